"""A learner's own problem in the exam's form. Whatever they have, it is taken apart into single cases."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, islice

from gridcoach.core.cases import USUAL, Answers, Batch, Framing, labels_of
from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import InputError
from gridcoach.core.files import MAX_FILE_BYTES, read_bytes, shown_name
from gridcoach.core.i18n import _
from gridcoach.core.many_cases import MOST_CASES, ManyCases
from gridcoach.core.puzzle import Origin
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.text import decode_source
from gridcoach.core.values import Board, Fault
from gridcoach.judge.judge import Plan
from gridcoach.own.board import OwnBoard
from gridcoach.own.checker import Checker
from gridcoach.own.format import Format
from gridcoach.own.format.cases import most_cases, of_one_case
from gridcoach.own.framing import Parts, count_in, cut_in, is_labelled, taken_apart
from gridcoach.own.materials import Materials
from gridcoach.own.problem import OwnProblem
from gridcoach.own.reference import Reference, built_reference, quoting
from gridcoach.own.reference_form import labelled_run
from gridcoach.own.saved import read_text
from gridcoach.own.saved_tests import Test


@contextmanager
def in_cases(
    materials: Materials, plan: Plan, on_wait: Callable[[], object]
) -> Iterator[tuple["OwnCases", Plan]]:
    """The running problem, and the plan with its inputs. `on_wait` is as for `OwnProblem.running`."""
    with ExitStack() as cleanup:
        solver, run = None, None
        if reference := materials.whole_reference:
            solver = cleanup.enter_context(built_reference(reference, materials.limits, on_wait))
            run = labelled_run(materials, solver, on_wait)
        has_one_limit = materials.states_time or plan.time_limit is not None
        single = _SingleCases(materials, solver if run else None, run, has_one_limit)
        if solver and run and single.reference:
            single.try_whole_tests(solver)
            solver.read_one_case(single.exam_form)
            single.reference = replace(single.reference, framing=single.exam_form.hidden())
        plan = replace(single.plan(plan), boards=single.given_inputs, examples=single.given_examples)
        cleanup.enter_context(single.running(on_wait, solver))
        yield OwnCases(single), plan


def as_read(materials: Materials) -> OwnProblem:
    """The problem, to look at, with nothing run. Its format may be of one case, and its tests of many."""
    try:
        return OwnProblem(materials)
    except InputError:
        if not materials.cases and not has_labelled_tests(materials):
            raise
        # Which of its files hold one case and which many, only a run of the reference can tell.
        return OwnProblem(replace(materials, format=None))


def has_labelled_tests(materials: Materials) -> bool:
    return any(is_labelled(test.input, test.answer) for test in materials.read_tests().tests)


@dataclass(frozen=True)
class _Given:
    """One of the learner's files."""

    source: str
    text: str
    """As the program gets it. Nothing for a single case, which is framed for it."""
    cases: list[OwnBoard]
    parts: Parts | None = None


class _SingleCases(OwnProblem):
    """Its tests, sample and inputs are the cases of the learner's, which it also keeps as they were.

    `solver` is a reference that prints labels, and `run` an input of its own with the output.
    """

    def __init__(
        self,
        materials: Materials,
        solver: Reference | None = None,
        run: tuple[str, str] | None = None,
        has_one_limit: bool = False,
    ) -> None:
        self._labelling, self._run = solver, run
        self._framing: Framing | None = None
        self._examples: list[_Given] = []
        self._inputs: list[_Given] = []
        text = decode_source(read_bytes(materials.format)) if materials.format else None
        labels = labels_of(run[1]) if run else None
        is_fixed = bool(run and labels and labels.count_in(run[1]) != count_in(run[0]))
        self._case_format = text and (of_one_case(text, is_fixed) if solver else text)
        self.most_cases = most_cases(text) if text and text != self._case_format else 0
        super().__init__(materials)
        self.sources: dict[Batch, str] = {}
        self.whole_answers: dict[Batch, list[str]] = {}
        self.given_inputs = [self._batch(given, has_one_limit) for given in self._inputs]
        self.given_examples = [self._batch(given, has_one_limit) for given in self._examples]
        self._comparison = self._comparison.knowing(
            each for whole in self.whole_answers.values() for each in whole
        )
        if self.exam_form.fixed and not self.exam_form.filler[0] and materials.generator:
            raise _inseparable(self._examples[0].source)

    @property
    def exam_form(self) -> Framing:
        """That of the first file whose cases are told apart, or else the reference's, or else any file's."""
        self._frame_as_the_reference()
        whole = (given.parts.framing for given in self._examples if given.parts)
        return self._framing or next(whole, USUAL)

    def _frame_as_the_reference(self) -> None:
        if self._framing is None and self._run:
            name = shown_name(self.materials.format or self.materials.generator or "")
            parts = taken_apart(*self._run, name, self._case_format, self._ask)
            self._framing, self._case_format = parts.framing, parts.case_format

    def _ask(self, text: str) -> str | None:
        assert self._labelling
        return self._labelling.reply(text, self._labelling.limits.seconds).answer

    def whole_output(self, batch: Batch) -> str | None:
        """None unless the reference prints labels."""
        return self._labelling.whole_output(batch) if self._labelling else None

    def _batch(self, given: _Given, has_one_limit: bool) -> Batch:
        batch = self.exam_form.join(*given.cases)
        if parts := given.parts:
            rows = batch.rows or tuple(given.text.splitlines())
            batch = Batch(rows, given.text, tuple(given.cases), parts.count, parts.framing, has_one_limit)
            self.whole_answers[batch] = parts.answers
        self.sources.setdefault(batch, given.source)
        return batch

    def _written_format(self) -> Format:
        assert self.materials.format
        self._frame_as_the_reference()
        return Format(self._case_format or "", shown_name(self.materials.format))

    def _read_tests(self) -> list[Test]:
        tests = []
        for test in super()._read_tests():
            if not is_labelled(test.input, test.answer):
                tests.append(test)
                self._examples.append(self._one_case(test.input, test.source))
                continue
            self._examples.append(given := self._many_cases(test.input, test.answer, test.source))
            answers = given.parts.answers if given.parts else []
            tests += [
                Test(case.source, str(case), answer)
                for case, answer in zip(given.cases, answers, strict=False)
            ]
        return tests

    def _read_sample(self, path: str) -> list[OwnBoard]:
        """It is in the reference's form."""
        text, source = read_text(path), shown_name(path)
        self._examples.append(
            given := self._read_counted(text, source) if self._labelling else self._one_case(text, source)
        )
        return given.cases

    def _read_input(self, path: str) -> list[OwnBoard]:
        self._inputs.append(given := self._read_counted(read_text(path), shown_name(path)))
        return given.cases

    def _read_counted(self, text: str, source: str) -> _Given:
        if self._labelling:
            reply = self._labelling.reply(text)
            if reply.answer and labels_of(reply.answer):
                return self._many_cases(text, reply.answer, source)
            if error := self._objection(self._labelling, OwnBoard.of(text, "given", source), None, reply):
                raise error
        if not (count := self.exam_form.fixed or count_in(text)):
            raise InputError(_("Expected a count of cases alone on the first line."), 1, source)
        if not (parts := cut_in([self.exam_form], text, source, count, self._case_format)).cases:
            raise _inseparable(source)
        return _Given(source, text, _numbered(parts.cases, source), parts)

    def _many_cases(self, text: str, output: str, source: str) -> _Given:
        parts = taken_apart(text, output, source, self._case_format, self._ask if self._labelling else None)
        if parts.cases and self._framing is None:
            self._framing, self._case_format = parts.framing, parts.case_format
        # Under another framing, such as another mark, the same case may have another answer.
        is_alike = self._framing and _essence(parts.framing) == _essence(self._framing)
        return _Given(source, text, _numbered(parts.cases, source) if is_alike else [], parts)

    def _one_case(self, text: str, source: str) -> _Given:
        if self._case_format and (misfit := self._written_format().objection(text, layout_only=True)):
            raise InputError(misfit.message, misfit.line, source)
        return _Given(source, "", [OwnBoard.of(text, "given", source)])

    def try_whole_tests(self, solver: Reference) -> None:
        """Those whose cases cannot be put to the reference one at a time."""
        for batch, answers in self.whole_answers.items():
            answer = batch.framing.labelled(answers)
            if not batch.cases and (
                error := self._objection(solver, batch, answer, solver.reply(str(batch)))
            ):
                raise error

    def source_of(self, board: Board) -> str:
        return self.sources.get(board, "") if isinstance(board, Batch) else super().source_of(board)

    def fault_in_whole(self, batch: Batch, output: str) -> Fault | None:
        return self._fault(batch, batch.framing.labelled(self.whole_answers[batch]), output)

    def fault_in_case(self, batch: Batch, at: int, answer: str) -> Fault | None:
        return self._comparison.fault(self.whole_answers[batch][at], answer)

    def _checked(self, checker: Checker, board: Board, answer: str, output: str) -> Fault | None:
        """A checker reads what the tests hold, or else what the reference prints."""
        has_labels = self.whole_answers if self.materials.tests else self._labelling
        if isinstance(board, Batch) or not has_labels:
            return super()._checked(checker, board, answer, output)
        framing = self.exam_form
        return checker.fault(
            framing.text([str(board)]), framing.labelled([output]), framing.labelled([answer])
        )


def _essence(framing: Framing) -> Framing:
    return replace(framing, gap="", filler=("", ""))


def _numbered(cases: list[str], source: str) -> list[OwnBoard]:
    name = _("case #{number} of {file}")
    return [
        OwnBoard.of(case, "given", name.format(number=at, file=source)) for at, case in enumerate(cases, 1)
    ]


def _inseparable(source: str) -> InputError:
    message = _("The cases of this input could not be told apart. Give the format of a case.")
    return InputError(message, source=source)


class OwnCases(ManyCases):
    """A test that holds many cases has its answers whole, since they may not be told apart."""

    def __init__(self, single: _SingleCases) -> None:
        super().__init__(single, single.exam_form)
        self._own = single

    def solve(self, board: Batch, deadline: Deadline) -> Answers:
        if board.cases:
            return super().solve(board, deadline)
        return Answers(tuple(self._own.whole_answers[board]), board.framing)

    def check(self, board: Batch, output: str, deadline: Deadline) -> Fault | None:
        if self.has_checker and not board.cases:
            return self._own.fault_in_whole(board, output)
        return super().check(board, output, deadline)

    def check_case(self, board: Batch, at: int, answer: str, deadline: Deadline) -> Fault | None:
        if board.cases:
            return super().check_case(board, at, answer, deadline)
        return self._own.fault_in_case(board, at, answer)

    def answer_length(self, board: Batch) -> int:
        return super().answer_length(board) if board.cases else sum(map(len, self._own.whole_answers[board]))

    @cached_property
    def witnesses(self) -> list[Batch]:
        return (
            list(dict.fromkeys(map(self._printable, super().witnesses)))
            or self._own.given_examples
            or self._own.given_inputs
        )

    def chosen_boards(self, random: SeededRandom) -> Iterator[Batch]:
        yield from self._own.given_examples
        yield from map(self._printable, super().chosen_boards(random))

    def largest_boards(self, on_wait: Callable[[], object]) -> Iterator[list[Batch]]:
        yield from super().largest_boards(on_wait)
        if count := min(self._own.most_cases, MOST_CASES):
            yield [self._printable(self.framing.join(*islice(cycle(self._own.witnesses), count)))]

    def untried(self, lines: int, values: int) -> str:
        message = _("No input had more than {count:,} cases.").format(count=MOST_CASES)
        fewer = message if self._own.most_cases > MOST_CASES else ""
        return f"{super().untried(lines, values)} {fewer}".strip()

    def confirm(self, board: Batch) -> bool:
        """Without a test to show it, the framing is our guess, and the reference must bear it out."""
        own = self._own
        if is_confirmed := super().confirm(board):
            output = own.whole_output(board) if board.cases and not own.whole_answers else None
            if output is not None and self.check(board, output, Deadline()):
                message = _(
                    "The reference does not give the same answers when these cases are in one input. Either "
                    "it expects another first line, or it fails to reset something. Give a test of many "
                    "cases, such as sample_input.txt with its output."
                )
                raise quoting(
                    message, str(board), own.materials.reference.name if own.materials.reference else ""
                )
        return is_confirmed

    def extra_boards(self, random: SeededRandom) -> Iterator[Batch]:
        return map(self._printable, super().extra_boards(random))

    def any_board(self, random: SeededRandom) -> Batch:
        return self._printable(super().any_board(random))

    def _printable(self, board: Batch) -> Batch:
        """Less its last cases, where the input or its answers would be larger than any file of tests."""
        while board.count > 1 and max(len(str(board)), self.answer_length(board)) > MAX_FILE_BYTES:
            board = self.framing.join(*board.cases[:-1])
        return board

    def weight(self, board: Batch) -> tuple[int, ...]:
        """Shrinking must not end at a test whose cases cannot be tried alone."""
        return super().weight(board) if board.cases else (sys.maxsize,)

    def within_limits(self, board: Batch) -> bool:
        return board in self._own.sources or super().within_limits(board)

    def origin(self, board: Batch) -> Origin:
        return "given" if board in self._own.sources else super().origin(board)

    def provenance(self, board: Batch) -> str:
        if source := self._own.sources.get(board):
            return _("This input is {file}.").format(file=source)
        cases = [case for case in board.cases if isinstance(case, OwnBoard)]
        if self.origin(board) == "joined":
            return _("This input is made of: {files}.").format(files=", ".join(case.source for case in cases))
        if self.origin(board) == "generator":
            return _("The cases of this input come from the generator, or from those that you gave.")
        return self._own.provenance(next(case for case in cases if case.origin == self.origin(board)))
