"""Put drawn inputs to the reference, and keep count of those that it answers."""

from collections.abc import Iterable, Iterator

from gridcoach.core.i18n import _
from gridcoach.own.board import OwnBoard
from gridcoach.own.reference import Reference, Reply, quoting

FEWEST_ANSWERED = 10
"""A reference must answer one drawn input in so many."""
# When so many inputs in a row get no answer, the next will probably get none either.
MOST_UNANSWERED, _MOST_HANGS = 60, 4
# No input that a format draws as a small or a middle one comes near this.
_SMALL_CHARACTERS = 5000


class Draws:
    """Without a reference, every input counts as answered."""

    def __init__(self, reference: Reference | None) -> None:
        self._reference = reference
        self._was_answered: dict[int, bool] = {}
        self._last_unanswered: tuple[OwnBoard, str] | None = None

    def reply(self, board: OwnBoard) -> Reply:
        """A generator's input may be as large as any, and so may one that a large input has shrunk to."""
        assert self._reference
        text = str(board)
        if board.origin == "generator" or len(text) > _SMALL_CHARACTERS:
            return self._reference.reply(text, self._reference.limits.seconds)
        return self._reference.brief_reply(text)

    def answered(self, boards: Iterable[OwnBoard]) -> Iterator[OwnBoard]:
        """It gives up on a reference that keeps failing."""
        unanswered = hangs = 0
        for board in boards:
            if not self._reference:
                yield board
                continue
            reply = self.reply(board)
            self._was_answered[hash(board)] = reply.answer is not None
            if reply.answer is not None:
                unanswered = 0
                yield board
                continue
            self._last_unanswered = board, reply.trouble
            unanswered, hangs = unanswered + 1, hangs + (reply.waited is not None)
            if unanswered >= MOST_UNANSWERED or (
                hangs >= _MOST_HANGS and not any(self._was_answered.values())
            ):
                return

    def require_answers(self) -> None:
        """Raises `InputError` if the reference has answered too few for an AC to mean anything."""
        answered, drawn = sum(self._was_answered.values()), len(self._was_answered)
        if self._reference and self._last_unanswered and answered * FEWEST_ANSWERED < drawn:
            board, trouble = self._last_unanswered
            message = _(
                "The reference answers only {answered} of the {drawn} inputs that were drawn, so either "
                "it is wrong or they are not legal. It gives no answer to the one below."
            )
            message = message.format(answered=answered, drawn=drawn)
            raise quoting(f"{message} {trouble}", str(board), self._reference.name)
