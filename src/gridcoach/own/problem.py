"""A learner's own problem, as one more puzzle."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path

from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import InputError, UndecidedError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.misreading import Misreading, Misreadings, Variant
from gridcoach.core.puzzle import Origin, Puzzle
from gridcoach.core.reader import Reader
from gridcoach.core.scene import Story
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Fault
from gridcoach.judge.judge import Plan
from gridcoach.own.board import OwnBoard, TextAnswer, first_difference
from gridcoach.own.folder import inside
from gridcoach.own.format import Format, weight
from gridcoach.own.format.guess import guess
from gridcoach.own.format.reading import NUMBER
from gridcoach.own.generator import built_generator
from gridcoach.own.materials import Materials
from gridcoach.own.reference import Reference, quoting
from gridcoach.own.saved import Test, read_tests, read_text
from gridcoach.own.supply import FormatSupply, GeneratorSupply, Supply
from gridcoach.run.process import never
from gridcoach.run.program import built
from gridcoach.run.submission import Submission

_WITNESSES, _TESTS_FOR_THE_REFERENCE = 12, 5
# When so many inputs in a row get no answer, the next will probably get none either.
_MOST_UNANSWERED, _MOST_HANGS = 60, 4


class OwnProblem(Puzzle[OwnBoard]):
    """Making one reads its files, and runs nothing. It answers and draws inputs only within `running`."""

    name = ""
    is_built_in = False
    language_bonus = True
    rules = ()
    misreadings = Misreadings()
    options = ()

    def __init__(self, materials: Materials) -> None:
        if lack := materials.lack:
            raise InputError(lack)
        self.materials = materials
        self.limits = materials.limits
        self.reference: Submission | None = materials.reference
        self._tests = self._read_tests()
        self._answers = {OwnBoard.of(test.input, "given", test.source): test.answer for test in self._tests}
        samples = self._read_sample(materials.sample) if materials.sample else []
        self.inputs = [board for path in materials.inputs for board in self._read_input(path)]
        """Those of `--input`, on which alone the verdict then rests."""
        self.examples = list(dict.fromkeys([*self._answers, *samples]))
        """The tests and the sample."""
        self.format = self._written_format() if materials.format else self._guessed_format(samples)
        self.is_guessed = self.format is not None and not materials.format
        self.searches = bool(materials.format or materials.generator or materials.sample)
        """Whether the learner asked for inputs of ours. If not, any that are guessed may only teach."""
        self.thrown_away = 0
        """The drawn inputs to which the reference gave no answer."""
        self._solver: Reference | None = None
        self._supply: Supply | None = None
        self._witnesses: list[OwnBoard] = []

    def _read_tests(self) -> list[Test]:
        tests, folder = self.materials.tests, self.materials.folder
        return (
            [] if not tests else read_tests(tests, partial(inside, folder)) if folder else read_tests(tests)
        )

    def _read_sample(self, path: str) -> list[OwnBoard]:
        return [_given(path)]

    def _read_input(self, path: str) -> list[OwnBoard]:
        return [_given(path)]

    def _written_format(self) -> Format:
        """Its limits may be narrower than the statement's. With another layout, no input of it is legal."""
        assert self.materials.format
        written = Format.from_file(self.materials.format)
        for board in self.examples:
            if misfit := written.objection(str(board), layout_only=True):
                raise InputError(misfit.message, misfit.line, board.source)
        return written

    def _guessed_format(self, samples: list[OwnBoard]) -> Format | None:
        if self.materials.generator or not self.reference:
            return None
        boards = list(dict.fromkeys([*samples, *sorted([*self.inputs, *self.examples], key=_length)]))
        try:
            return Format(guess(map(str, boards), boards[0].source))
        except InputError:
            if samples:
                raise
            return None

    @contextmanager
    def running(self, on_wait: Callable[[], object] = never) -> Iterator["OwnProblem"]:
        """Builds the reference and the generator. `on_wait` is called meanwhile, and may raise to cancel."""
        with ExitStack() as cleanup:
            cleanup.callback(self._stop)
            vars(self).pop("standard_boards", None)
            if reference := self.reference:
                language = reference.language
                limits = language.limits(self.limits, True) if language else self.limits
                program = cleanup.enter_context(built(reference, limits.megabytes, on_wait=on_wait))
                if program.build_errors is not None:
                    raise quoting(_("The reference does not build:"), program.build_errors, reference.name)
                self._solver = Reference(program, limits)
                self._try_the_reference(self._solver, reference.name)
            if path := self.materials.generator:
                self._supply = GeneratorSupply(cleanup.enter_context(built_generator(path, on_wait)))
            elif self.format:
                self._supply = FormatSupply(self.format, "guessed" if self.is_guessed else "format")
            self._witnesses = self._first_boards()
            yield self

    def plan(self, plan: Plan) -> Plan:
        """The plan with this problem's inputs and reference. Tests come first, even in a hunt."""
        if plan.hunt_seconds is not None and not self.searches:
            raise InputError(_("A hunt needs new inputs: give a format, a sample or a generator."))
        return replace(plan, boards=self.inputs, examples=self.examples, reference=self.reference)

    def _stop(self) -> None:
        self._solver = self._supply = None

    def _try_the_reference(self, solver: Reference, name: str) -> None:
        """One that contradicts a test would have a right program called wrong."""
        for board in sorted(self._answers, key=_length)[:_TESTS_FOR_THE_REFERENCE]:
            reply = solver.reply(str(board), solver.search_seconds)
            fault = first_difference(self._answers[board], reply.answer) if reply.answer else None
            if fault and solver.confirm(str(board)):
                message = _("The reference fails the test {test}, so one of the two is wrong.")
                raise quoting(f"{message.format(test=board.source)} {fault.message}", "", name)
        for board in (*self.inputs, *self.examples):
            if board not in self._answers:
                self._require_answer(solver, board, name)

    def _require_answer(self, solver: Reference, board: OwnBoard, name: str) -> None:
        if (reply := solver.reply(str(board))).answer is None:
            message = _("The reference gives no answer to {input}. Check that this input is legal.")
            raise quoting(f"{message.format(input=board.source)} {reply.trouble}", "", name)

    def _first_boards(self) -> list[OwnBoard]:
        """Small boards that are known to be legal."""
        if self._supply and not self.is_guessed:
            random = SeededRandom("witnesses")
            draws = (self._supply.small(random) for _draw in range(_MOST_UNANSWERED))
            if drawn := list(islice(self._answered(draws, insists=True), _WITNESSES)):
                return list(dict.fromkeys(drawn))
        return sorted(self.examples or self.inputs, key=_length)[:_WITNESSES]

    def _answered(self, boards: Iterable[OwnBoard], insists: bool = False) -> Iterator[OwnBoard]:
        """It gives up on a reference that keeps failing. With `insists`, answering none is an error."""
        assert self._solver
        assert self.reference
        unanswered = hangs = 0
        for board in boards:
            if (reply := self._solver.reply(str(board), self._solver.brief_seconds)).answer is not None:
                unanswered, hangs, insists = 0, 0, False
                yield board
                continue
            self.thrown_away += 1
            unanswered, hangs = unanswered + 1, hangs + (insists and reply.waited is not None)
            if unanswered >= _MOST_UNANSWERED or hangs >= _MOST_HANGS:
                if not insists:
                    return
                message = _("The reference answers none of the inputs that were drawn. Are they legal?")
                last = _("This was the last:")
                raise quoting(f"{message} {reply.trouble} {last}", str(board), self.reference.name)

    def test_answer(self, board: OwnBoard) -> str | None:
        return self._answers.get(board)

    def _answer(self, board: OwnBoard) -> str | None:
        return self._answers.get(board) or (self._solver.reply(str(board)).answer if self._solver else None)

    def _brief_answer(self, board: OwnBoard) -> str | None:
        return self._solver.reply(str(board), self._solver.brief_seconds).answer if self._solver else None

    def solve(self, board: OwnBoard, deadline: Deadline) -> TextAnswer:
        if (answer := self._answer(board)) is None:
            raise UndecidedError(_("No answer to this input is known."))
        return TextAnswer(answer)

    def check(self, board: OwnBoard, output: str, deadline: Deadline) -> Fault | None:
        """Where the reference has no answer, nothing can be held against an output."""
        answer = self._answer(board)
        return None if answer is None else first_difference(answer, output)

    def confirm(self, board: OwnBoard) -> bool:
        """A fresh process must give it too. An input of the learner's is not dropped in silence."""
        if board in self._answers or (self._solver and self._solver.confirm(str(board))):
            return True
        if self._solver and self.reference and board.origin == "given":
            self._require_answer(self._solver, board, self.reference.name)
        return False

    def origin(self, board: OwnBoard) -> Origin:
        return board.origin

    def provenance(self, board: OwnBoard) -> str:
        if board.origin == "given":
            return _("This input is {file}.").format(file=board.source) if board.source else ""
        if board.origin == "generator":
            return _("The generator printed this input for the seed {seed}.").format(seed=board.source)
        if board.origin == "format":
            return _("This input fits the format. If the statement forbids it, narrow the format.")
        return _("Check that this input is legal: it comes from a guessed format, so it proves nothing yet.")

    @property
    def guessed_format(self) -> str:
        return self.format.text if self.format and self.is_guessed and self.searches else ""

    def answers_within(self, board: OwnBoard, output: str) -> list[str]:
        """Where answers vary in length, more numbers may be a wrong answer, and are not taken for prints."""
        words, count = output.split(), len((self._answer(board) or output).split())
        lengths = [len((self._answer(known) or "").split()) for known in self._witnesses]
        is_fixed = len(lengths) > 2 and set(lengths) == {count}
        splits = [(words[-count:], words[:-count]), (words[:count], words[count:])]
        if not any(rest and (is_fixed or not all(map(NUMBER.fullmatch, rest))) for _part, rest in splits):
            return []
        return [" ".join(part) + "\n" for part, _rest in splits]

    @property
    def witnesses(self) -> list[OwnBoard]:
        return self._witnesses

    def chosen_boards(self, random: SeededRandom) -> Iterator[OwnBoard]:
        """The examples, and the extremes of a format that the learner wrote."""
        yield from self.examples
        if self.format and self._solver and not self.is_guessed:
            for text in self.format.extremes(random):
                if self._solver.reply(text, self._solver.search_seconds).answer is not None:
                    yield OwnBoard.of(text, "format")

    @cached_property
    def standard_boards(self) -> list[OwnBoard]:
        """None of them is guessed."""
        boards = chain(self.chosen_boards(SeededRandom("own cases")), self._witnesses)
        return sorted(dict.fromkeys(boards), key=lambda board: (board.size, _length(board)))

    @property
    def extra_count(self) -> int:
        return self._supply.count if self._supply and self.searches else 0

    def extra_boards(self, random: SeededRandom) -> Iterator[OwnBoard]:
        """Those after the standard boards. They end, however few inputs the problem has."""
        seen = set(self.standard_boards)
        if self._supply and self.searches:
            for board in self._answered(self._supply.for_judging(random, self._brief_answer)):
                if board not in seen:
                    seen.add(board)
                    yield board

    def small_board(self, random: SeededRandom) -> OwnBoard:
        return self._drawn(random, self._supply.small if self._supply else None)

    def middle_board(self, random: SeededRandom) -> OwnBoard:
        return self._drawn(random, self._supply.middle if self._supply else None)

    def any_board(self, random: SeededRandom) -> OwnBoard:
        return self._drawn(random, self._supply.any if self._supply else None)

    def _drawn(self, random: SeededRandom, kind: Callable[[SeededRandom], OwnBoard] | None) -> OwnBoard:
        if kind:
            with suppress(StopIteration):
                return next(self._answered(kind(random) for _draw in range(_MOST_UNANSWERED)))
        return random.pick(self._witnesses or self.examples)

    def smaller(self, board: OwnBoard) -> Iterator[OwnBoard]:
        """A guessed format shrinks only a guessed board, since it would make a sure failure unsure."""
        if self.format and self.is_guessed == (board.origin == "guessed"):
            for text in self.format.smaller(str(board)):
                yield OwnBoard.of(text, "guessed" if self.is_guessed else "format")

    def weight(self, board: OwnBoard) -> tuple[int, ...]:
        return weight(str(board), self.format.letters if self.format else "")

    def within_limits(self, board: OwnBoard) -> bool:
        """The limits of what the learner gave are not known. A board of ours must also have an answer."""
        if board.origin == "given":
            return True
        if self.format and not self.format.allows(str(board)):
            return False
        return self._brief_answer(board) is not None

    def warnings(self, board: OwnBoard) -> list[str]:
        misfit = self.format.objection(str(board)) if self.format and not self.is_guessed else None
        return [str(InputError(misfit.message, misfit.line, board.source or None))] if misfit else []

    def written(self, text: str) -> OwnBoard:
        return OwnBoard.of(text)

    def parse(self, read: Reader) -> OwnBoard:
        raise InputError(_("A problem of your own takes its inputs as they are, and parses none."))

    def explain(self, board: OwnBoard, rounds: range | None, deadline: Deadline) -> Story:
        raise InputError(_("The rules of a problem of your own are not known, so it has no steps to show."))

    def variant(self, misreadings: Sequence[Misreading], forms: Sequence[type]) -> Variant[OwnBoard]:
        raise InputError(_("The rules of a problem of your own are not known, so it has no steps to show."))

    @property
    def folder(self) -> Path:
        return self.materials.folder or Path()

    @property
    def short_title(self) -> str:
        return self.materials.title or _("Your own problem")

    @property
    def title(self) -> str:
        return self.short_title


def _given(path: str) -> OwnBoard:
    return OwnBoard.of(read_text(path), "given", shown_name(path))


def _length(board: OwnBoard) -> int:
    return sum(map(len, board.rows))
