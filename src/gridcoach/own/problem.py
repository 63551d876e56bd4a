"""A learner's own problem, as one more puzzle."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from gridcoach.core.commands import CommandList, commands_in
from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import InputError, UndecidedError
from gridcoach.core.files import MAX_FILE_BYTES, shown_name
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Origin, Puzzle
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Board, Fault
from gridcoach.judge.judge import Plan
from gridcoach.own.board import OwnBoard, TextAnswer
from gridcoach.own.checker import Checker, built_checker
from gridcoach.own.comparison import Comparison
from gridcoach.own.draws import FEWEST_ANSWERED, MOST_UNANSWERED, Draws
from gridcoach.own.format import Format, weight
from gridcoach.own.format.choices import NUMBER
from gridcoach.own.format.guess import guess
from gridcoach.own.generator import built_generator
from gridcoach.own.largest import LargestBoards
from gridcoach.own.materials import Materials
from gridcoach.own.reference import Reference, Reply, built_reference, quoting
from gridcoach.own.saved import read_text
from gridcoach.own.saved_tests import Test
from gridcoach.own.supply import FormatSupply, GeneratorSupply, Supply
from gridcoach.run.pool import FirstHit
from gridcoach.run.process import never
from gridcoach.run.submission import Submission

_WITNESSES = 12
_FIRST_DRAWS = _WITNESSES * FEWEST_ANSWERED


class OwnProblem(Puzzle[OwnBoard]):
    """Making one reads its files, and runs nothing. It answers and draws inputs only within `running`."""

    name = ""
    language_bonus = True

    def __init__(self, materials: Materials) -> None:
        if lack := materials.lack:
            raise InputError(lack)
        self.materials = materials
        self.limits, self.has_checker = materials.limits, materials.checker is not None
        self.reference: Submission | None = materials.whole_reference
        self.has_oracle = self.reference is not None
        self._notes: list[str] = []
        tests = self._read_tests()
        self._answers = {OwnBoard.of(test.input, "given", test.source): test.answer for test in tests}
        self._comparison = Comparison(materials.tolerance).knowing(self._answers.values())
        samples = self._read_sample(materials.sample) if materials.sample else []
        self.inputs = [board for path in materials.inputs for board in self._read_input(path)]
        """Those of `--input`, on which alone the verdict then rests."""
        self.examples = list(dict.fromkeys([*self._answers, *samples]))
        """The tests and the sample."""
        self.format = self._written_format() if materials.format else self._guessed_format(samples)
        self.is_guessed = self.format is not None and (materials.is_guess or not materials.format)
        self.searches = bool(materials.format or materials.generator or materials.sample)
        """Whether the learner asked for inputs of ours. If not, any that are guessed may only teach."""
        self.tries_limits_alone = self.searches and not self.has_oracle
        self._solver: Reference | None = None
        self._checker: Checker | None = None
        self._supply: Supply | None = None
        self._largest: LargestBoards | None = None
        self._witnesses: list[OwnBoard] = []
        self._draws = Draws(None)

    def _read_tests(self) -> list[Test]:
        found = self.materials.read_tests()
        self._notes += found.notes
        return found.tests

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
        boards = list(dict.fromkeys([*samples, *sorted([*self.inputs, *self.examples], key=_length)]))
        if self.materials.generator or not self.reference or not boards:
            return None
        try:
            return Format(guess(map(str, boards), boards[0].source))
        except InputError:
            if samples:
                raise
            return None

    @contextmanager
    def running(
        self, on_wait: Callable[[], object] = never, solver: Reference | None = None
    ) -> Iterator["OwnProblem"]:
        """Builds the problem's programs, but for a `solver` that is given. `on_wait` may raise to cancel."""
        with ExitStack() as cleanup:
            cleanup.callback(self._stop)
            vars(self).pop("standard_boards", None)
            if self.reference and not solver:
                solver = cleanup.enter_context(built_reference(self.reference, self.limits, on_wait))
            self._solver, self._draws = solver, Draws(solver)
            if path := self.materials.checker:
                self._checker = cleanup.enter_context(built_checker(path, on_wait))
            if path := self.materials.generator:
                self._supply = GeneratorSupply(
                    generator := cleanup.enter_context(built_generator(path, on_wait))
                )
                self._notes += [_ignored_seed()] if generator.ignores_its_seed() else []
            elif self.format:
                self._supply = FormatSupply(self.format, "guessed" if self.is_guessed else "format")
                self._largest = None if self.is_guessed else LargestBoards(self.format, solver)
            if solver:
                self._try_the_reference(solver, on_wait)
            self._witnesses = self._first_boards()
            self._learn_the_answers()
            self._try_the_checker()
            yield self

    def plan(self, plan: Plan) -> Plan:
        """The plan with this problem's inputs and reference. Tests come first, even in a hunt."""
        if plan.hunt_seconds is not None and not self.searches:
            raise InputError(_("A hunt needs new inputs: give a format, a sample or a generator."))
        return replace(plan, boards=self.inputs, examples=self.examples, reference=self.reference)

    def _stop(self) -> None:
        self._solver = self._supply = self._checker = None

    def _try_the_reference(self, solver: Reference, on_wait: Callable[[], object]) -> None:
        """One that contradicts a test would have a right program called wrong."""

        def objection(core: int, board: OwnBoard, cancelled: Callable[[], bool]) -> InputError | None:
            def now() -> InputError | None:
                reply = solver.reply(str(board), cancelled=cancelled)
                return self._objection(solver, board, self._answers.get(board), reply)

            # A warm run may have misled, and then a new process decides.
            return (found := now()) and (found if cancelled() or solver.confirm(str(board)) else now())

        boards = sorted(dict.fromkeys([*self.inputs, *self.examples]), key=_length)
        error, _count = FirstHit(boards, objection, bool, Deadline()).run(range(solver.cores), on_wait)
        if error:
            raise error

    def _objection(
        self, solver: Reference, board: Board, answer: str | None, reply: Reply
    ) -> InputError | None:
        source = self.source_of(board)
        if reply.answer is None or (answer and not reply.answer.strip()):
            message = _("The reference gives no answer to {input}. Check that this input is legal.")
            trouble = reply.trouble or _("It printed nothing.")
            return quoting(f"{message.format(input=source)} {trouble}", str(board), solver.name)
        if answer is not None and (fault := self._fault(board, answer, reply.answer)):
            message = _("The reference fails the test {test}, so one of the two is wrong.")
            return quoting(f"{message.format(test=source)} {fault.message}", str(board), solver.name)
        return None

    def source_of(self, board: Board) -> str:
        return board.source if isinstance(board, OwnBoard) else ""

    def _try_the_checker(self) -> None:
        """One that rejects an answer itself would reject any right program."""
        for board in filter(self.has_answer, self._witnesses[:1] if self._checker else ()):
            answer = self._answer(board) or ""
            if self._checker and (fault := self._checked(self._checker, board, answer, answer)):
                message = _("The checker rejects the very answer to this input, so one of the two is wrong.")
                raise quoting(f"{message} {fault.message}", str(board), self._checker.path)

    def _first_boards(self) -> list[OwnBoard]:
        """Small boards that are known to be legal."""
        if self._supply and not self.is_guessed and (self.has_oracle or not self.examples):
            drawn = list(islice(self._first_draws(), _WITNESSES))
            self._draws.require_answers()
            return list(dict.fromkeys(drawn))
        return sorted(self.examples or self.inputs, key=_length)[:_WITNESSES]

    def _first_draws(self) -> Iterator[OwnBoard]:
        supply, random = self._supply, SeededRandom("witnesses")
        return (
            self._draws.answered(supply.small(random) for _draw in range(_FIRST_DRAWS))
            if supply
            else iter(())
        )

    def _learn_the_answers(self) -> None:
        """Whether all are empty, and how they give fractions. A few answers can mislead on either."""
        known = [self._answer(board) or "" for board in (*self.inputs, *self.examples, *self._witnesses)]
        if self._solver and known and not any(map(str.strip, known)):
            if not any((self._answer(board) or "").strip() for board in self._first_draws()):
                message = _("The reference gives no answer: it printed nothing for any input.")
                raise quoting(message, "", self._solver.name)
        elif len(self._comparison.knowing(known).places) == 1 and not self.is_guessed:
            known += [self._answer(board) or "" for board in self._first_draws()]
        self._comparison = self._comparison.knowing(known)

    def test_answer(self, board: OwnBoard) -> str | None:
        return self._answers.get(board)

    def _answer(self, board: OwnBoard) -> str | None:
        if board in self._answers or not self._solver or not self.has_answer(board):
            return self._answers.get(board)
        return self._solver.reply(str(board)).answer

    def _brief_answer(self, board: OwnBoard) -> str | None:
        return self._draws.reply(board).answer if self._solver else None

    def has_answer(self, board: OwnBoard) -> bool:
        return not self._is_unanswered(board) if self.has_oracle else board in self._answers

    def _is_unanswered(self, board: OwnBoard) -> bool:
        return bool(self._largest and board in self._largest.unanswered)

    def answer_to(self, text: str) -> str | None:
        return self._solver.reply(text).answer if self._solver else None

    def commands_in(self, board: OwnBoard) -> CommandList | None:
        known = board.shrinker or self.format
        return commands_in(str(board), known.first_command(str(board)) if known else None)

    def answer_length(self, board: OwnBoard) -> int:
        return MAX_FILE_BYTES if (answer := self._answer(board)) is None else len(answer)

    def solve(self, board: OwnBoard, deadline: Deadline) -> TextAnswer:
        if (answer := self._answer(board)) is None:
            raise UndecidedError(_("No answer to this input is known."))
        return TextAnswer(answer)

    def check(self, board: OwnBoard, output: str, deadline: Deadline) -> Fault | None:
        """Where the reference has no answer, nothing can be held against an output."""
        answer = self._answer(board)
        return None if answer is None else self._fault(board, answer, output)

    def _fault(self, board: Board, answer: str, output: str) -> Fault | None:
        if self._checker is None:
            return self._comparison.fault(answer, output)
        return (
            None
            if answer.rstrip() == output.rstrip()
            else self._checked(self._checker, board, answer, output)
        )

    def _checked(self, checker: Checker, board: Board, answer: str, output: str) -> Fault | None:
        return checker.fault(str(board), output, answer)

    def confirm(self, board: OwnBoard) -> bool:
        """A fresh process must give it too. An input of the learner's is not dropped in silence."""
        solver = self._solver
        if board in self._answers or not self.has_answer(board) or (solver and solver.confirm(str(board))):
            return True
        if (
            solver
            and board.origin == "given"
            and (error := self._objection(solver, board, None, solver.reply(str(board))))
        ):
            raise error
        return False

    def is_doubtful(self, board: OwnBoard, verdict: str) -> bool:
        is_late = verdict == "TLE" and self._largest is not None and board in self._largest.late
        return board.origin == "guessed" or is_late or self._is_unanswered(board)

    def largest_boards(self, on_wait: Callable[[], object]) -> Iterator[list[OwnBoard]]:
        if self.searches:
            self._draws.require_answers()
        return self._largest.groups(on_wait) if self._largest else iter(())

    def scaled_down(self, board: OwnBoard) -> list[OwnBoard]:
        return self._largest.scaled_down(board) if self._largest else []

    def untried(self, lines: int, values: int) -> str:
        unchecked = ""
        if self.tries_limits_alone:
            unchecked = (
                _("With no reference, the answers to the other inputs were not checked.")
                if self._answers
                else _("With no tests and no reference, its answers were not checked.")
            )
        return f"{unchecked} {self._untried_sizes(lines, values)}".strip()

    def _untried_sizes(self, lines: int, values: int) -> str:
        if self._largest and self._largest.were_tried:
            return self._largest.untried
        if lines == 1:
            return _("Only inputs of one line were tried, and so not its speed on larger ones.")
        message = _(
            "Only inputs of up to {lines:,} lines and {values:,} values were tried, and so not its speed on "
            "larger ones."
        )
        return message.format(lines=lines, values=values)

    @property
    def notes(self) -> Sequence[str]:
        return self._notes

    def origin(self, board: OwnBoard) -> Origin:
        return board.origin

    def provenance(self, board: OwnBoard) -> str:
        if board.origin == "given":
            return _("This input is {file}.").format(file=board.source) if board.source else ""
        if board.origin == "shrunk":
            message = _(
                "The verdict rests on {original}. The input that is shown was cut down from it without a "
                "format, so it may break a promise of the statement."
            )
            return message.format(original=board.source)
        if board.origin == "generator":
            return _("The generator printed this input for the seed {seed}.").format(seed=board.source)
        if self._largest and board in self._largest.unanswered:
            message = _(
                "This input fits the format, but the reference gives no answer to it either: {trouble}"
            )
            return message.format(trouble=self._largest.unanswered[board])
        if self._largest and board in self._largest.late:
            return _("This input fits the format, but the reference also needs more than its time limit.")
        if board.origin == "format":
            return _("This input fits the format. If the statement forbids it, narrow the format.")
        return _("Check that this input is legal: it comes from a guessed format, so it proves nothing yet.")

    @property
    def guessed_format(self) -> str:
        return self.format.text if self.format and self.is_guessed and self.searches else ""

    def answers_within(self, board: OwnBoard, output: str) -> list[str]:
        """Where answers vary in length, more numbers may be a wrong answer, and are not taken for prints."""
        if self._checker:
            return []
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
        if self.format and self._supply and not self.is_guessed:
            for text in self.format.extremes(random):
                # The largest boards cover what takes the reference longer than this.
                if (
                    not (solver := self._solver)
                    or solver.reply(text, solver.small_seconds).answer is not None
                ):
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
            for board in self._draws.answered(self._supply.for_judging(random, self._brief_answer)):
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
                return next(self._draws.answered(kind(random) for _draw in range(MOST_UNANSWERED)))
        return random.pick(self._witnesses or self.examples)

    def smaller(self, board: OwnBoard) -> Iterator[OwnBoard]:
        """A guessed format shrinks only a guessed board, since it would make a sure failure unsure."""
        if board.shrinker:
            for text in board.shrinker.smaller(str(board)):
                yield OwnBoard.of(text, "shrunk", board.source, board.shrinker)
        elif self.format and self.is_guessed == (board.origin == "guessed"):
            for text in self.format.smaller(str(board)):
                yield OwnBoard.of(text, "guessed" if self.is_guessed else "format")

    def loosened(self, board: OwnBoard) -> OwnBoard | None:
        """By a format that is guessed from the board itself, and so keeps all that held in it."""
        is_described = self.format and not self.is_guessed and self.format.allows(str(board))
        if not self._solver or board.origin not in ("given", "generator") or is_described:
            return None
        try:
            shrinker = Format(
                guess(map(str, dict.fromkeys([board, *self._witnesses])), is_for_shrinking=True)
            )
        except InputError:
            return None
        seeded = _("the generator's input for the seed {seed}").format(seed=board.source)
        return OwnBoard(board.rows, "shrunk", board.source if board.origin == "given" else seeded, shrinker)

    def weight(self, board: OwnBoard) -> tuple[int, ...]:
        known = board.shrinker or self.format
        return weight(str(board), known.letters if known else "")

    def within_limits(self, board: OwnBoard) -> bool:
        """The limits of what the learner gave are not known. A board of ours must also have an answer."""
        if board.origin == "given":
            return True
        if (known := board.shrinker or self.format) and not known.allows(str(board)):
            return False
        return not self.has_oracle or self._brief_answer(board) is not None

    def warnings(self, board: OwnBoard) -> list[str]:
        misfit = self.format.objection(str(board)) if self.format and not self.is_guessed else None
        return [str(InputError(misfit.message, misfit.line, board.source or None))] if misfit else []

    @property
    def folder(self) -> Path:
        return self.materials.folder or Path()

    @property
    def title(self) -> str:
        return self.materials.title or _("Your own problem")


def _ignored_seed() -> str:
    return _(
        "The generator ignores its seed, so its inputs may repeat, and cannot be made again. "
        "Seed it with its first argument."
    )


def _given(path: str) -> OwnBoard:
    return OwnBoard.of(read_text(path), "given", shown_name(path))


def _length(board: OwnBoard) -> int:
    return sum(map(len, board.rows))
