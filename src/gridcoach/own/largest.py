"""The largest inputs of a format, with what the reference made of them."""

from collections.abc import Callable, Iterator
from itertools import islice

from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import _
from gridcoach.own.board import OwnBoard
from gridcoach.own.format import Format
from gridcoach.own.format.largest import Large
from gridcoach.own.reference import Reference
from gridcoach.run.pool import FirstHit
from gridcoach.run.system import cores


class LargestBoards:
    """They are drawn once, when a program first gets this far."""

    def __init__(self, written: Format, reference: Reference | None) -> None:
        self._largest, self._inputs, self._reference = written.largest, written.largest.inputs(), reference
        self._drawn: list[Large] = []
        self.unanswered: dict[OwnBoard, str] = {}
        """With the reference's trouble."""
        self.late: set[OwnBoard] = set()
        """Those that took the reference longer than its own limit."""

    def groups(self, on_wait: Callable[[], object]) -> Iterator[list[OwnBoard]]:
        """As many as there are cores, so that a failure on the first ones is not kept waiting."""
        inputs, doubtful = self._each(), []
        while boards := self._asked(
            list(islice(inputs, self._reference.cores if self._reference else cores())), on_wait
        ):
            is_sure = {board: board not in self.unanswered and board not in self.late for board in boards}
            doubtful += [board for board in boards if not is_sure[board]]
            yield [board for board in boards if is_sure[board]]
        yield sorted(doubtful, key=self.unanswered.__contains__)

    def scaled_down(self, board: OwnBoard) -> list[OwnBoard]:
        text = str(board)
        texts = (
            each for large in self._drawn if large.text == text for each in self._largest.scaled_down(large)
        )
        return [OwnBoard.of(each, "format") for each in texts]

    def _each(self) -> Iterator[Large]:
        yield from list(self._drawn)
        for large in self._inputs:
            self._drawn.append(large)
            yield large

    def _asked(self, inputs: list[Large], on_wait: Callable[[], object]) -> list[OwnBoard]:
        if reference := self._reference:
            self._ask(reference, inputs, on_wait)
        return [OwnBoard.of(large.text, "format") for large in inputs]

    def _ask(self, reference: Reference, inputs: list[Large], on_wait: Callable[[], object]) -> None:
        def ask(core: int, large: Large, cancelled: Callable[[], bool]) -> None:
            board = OwnBoard.of(large.text, "format")
            # A shape that it cannot answer when small is probably illegal, and not worth a long wait.
            if large.like and reference.brief_reply(large.like).answer is None:
                reply = reference.brief_reply(large.text)
            else:
                reply = reference.reply(large.text, cancelled=cancelled)
            if reply.answer is None and not cancelled():
                self.unanswered[board] = reply.trouble
            elif reply.seconds > reference.limits.seconds:
                self.late.add(board)

        FirstHit(inputs, ask, lambda nothing: False, Deadline()).run(range(reference.cores), on_wait)

    @property
    def were_tried(self) -> bool:
        return bool(self._drawn)

    @property
    def untried(self) -> str:
        sentences = []
        if self._drawn and all(large.short_of for large in self._drawn):
            short = max(self._drawn, key=lambda large: len(large.text)).short_of
            sizes = ", ".join(f"{name} = {value:,}" for name, value in short.items())
            message = _("The stated sizes were not reached together: the largest input had {sizes}.")
            sentences.append(message.format(sizes=sizes))
        if self.unanswered:
            message = _(
                "The reference gave no answer to {count} of the {total} largest inputs, so the program's "
                "answers to those were not checked."
            )
            sentences.append(message.format(count=len(self.unanswered), total=len(self._drawn)))
        return " ".join(sentences)
