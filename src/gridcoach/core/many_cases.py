"""A puzzle in the exam's form, as one more puzzle, whose boards are batches of the other's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, pairwise
from typing import Any

from gridcoach.core.built_in import BuiltIn
from gridcoach.core.cases import USUAL, Answers, Batch, Framing, selections
from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Origin, Puzzle
from gridcoach.core.reader import Number, Reader
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Board, Fault

# A program may keep its answers in an array, and ten is the fewest cases that an exam usually has.
_MOST_JOINED, MOST_CASES = 10, 1000
_EXTRAS_JOINED, _SIZES_JOINED, _WITNESS_PAIRS = 3, 5, 8
_SHARED = (
    "name",
    "limits",
    "language_bonus",
    "default_seconds",
    "has_many_answers",
    "rules",
    "has_checker",
    "has_oracle",
    "tries_limits_alone",
)


def parse_cases(puzzle: BuiltIn[Any], read: Reader) -> Batch:
    (count,) = read.header(Number(_("a count of cases T"), 1, MOST_CASES))
    return USUAL.join(*[puzzle.parse(read) for _case in range(count)])


class ManyCases(Puzzle[Batch]):
    """It finds a failure and makes it small. What is wrong with a case alone is for `single` to tell."""

    framing: Framing

    def __init__(self, single: Puzzle[Any], framing: Framing = USUAL) -> None:
        self.single, self.framing = single, framing
        vars(self).update({name: getattr(single, name) for name in _SHARED})

    @property
    def built_in(self) -> BuiltIn[Any] | None:
        return self.single.built_in

    def solve(self, board: Batch, deadline: Deadline) -> Answers:
        return Answers(tuple(str(self.single.solve(case, deadline)) for case in board.cases), board.framing)

    def check(self, board: Batch, output: str, deadline: Deadline) -> Fault | None:
        answers = board.framing.answers_in(output, board.count)
        if isinstance(answers, Fault):
            return answers
        for at, (lines_before, answer) in enumerate(answers):
            if fault := self.check_case(board, at, answer, deadline):
                message = _("Case #{number}: {message}").format(number=at + 1, message=fault.message)
                return replace(fault, message=message, line=lines_before + (fault.line or 1), column=None)
        return None

    def check_case(self, board: Batch, at: int, answer: str, deadline: Deadline) -> Fault | None:
        return self.single.check(board.cases[at], answer, deadline)

    @cached_property
    def witnesses(self) -> list[Batch]:
        singles = self.single.witnesses
        pairs = [(case, case) for case in singles[:2]] + list(pairwise(singles))[:_WITNESS_PAIRS]
        return list(
            dict.fromkeys([*map(self.framing.join, singles), *(self.framing.join(*pair) for pair in pairs)])
        )

    def chosen_boards(self, random: SeededRandom) -> Iterator[Batch]:
        """Each case alone, then large beside small both ways round, and last as many as an exam has."""
        by_size = self.single.standard_boards
        yield from map(self.framing.join, by_size)
        smaller_half = by_size[: len(by_size) // 2 + 1]
        for large in by_size[:: -max(1, len(by_size) // _SIZES_JOINED)]:
            small = random.pick(smaller_half)
            yield from (self.framing.join(large, small), self.framing.join(small, large))
        if by_size:
            yield self.framing.join(*(random.pick(smaller_half) for _case in range(_MOST_JOINED)))
            # What piles up from case to case outgrows its array only after several large ones.
            yield self.framing.join(*reversed(by_size[-_MOST_JOINED:]))

    def extra_boards(self, random: SeededRandom) -> Iterator[Batch]:
        singles = self.single.extra_boards(random)
        while cases := list(islice(singles, _EXTRAS_JOINED)):
            yield self.framing.join(*cases)

    @property
    def extra_count(self) -> int:
        return -(-self.single.extra_count // _EXTRAS_JOINED)

    def largest_boards(self, on_wait: Callable[[], object]) -> Iterator[list[Batch]]:
        return (list(map(self.framing.join, cases)) for cases in self.single.largest_boards(on_wait))

    def small_board(self, random: SeededRandom) -> Batch:
        return self.framing.join(self.single.small_board(random), self.single.small_board(random))

    def middle_board(self, random: SeededRandom) -> Batch:
        return self.framing.join(self.single.middle_board(random), self.single.small_board(random))

    def any_board(self, random: SeededRandom) -> Batch:
        return self.framing.join(*(self.single.any_board(random) for _case in range(random.between(1, 4))))

    def smaller(self, board: Batch) -> Iterator[Batch]:
        yield from selections(board)
        cases = board.cases
        for at, case in enumerate(cases):
            simpler = [*cases, *self.single.witnesses]
            for other in (each for group in (simpler, self.single.smaller(case)) for each in group):
                if self.single.weight(other) < self.single.weight(case):
                    yield self.framing.join(*cases[:at], other, *cases[at + 1 :])

    def weight(self, board: Batch) -> tuple[int, ...]:
        weights = [self.single.weight(case) for case in board.cases]
        return board.count, sum(each[0] for each in weights), *(part for each in weights for part in each)

    def within_limits(self, board: Batch) -> bool:
        return bool(board.cases) and all(map(self.single.within_limits, board.cases))

    def confirm(self, board: Batch) -> bool:
        return all(map(self.single.confirm, board.cases))

    def is_doubtful(self, board: Batch, verdict: str) -> bool:
        return any(self.single.is_doubtful(case, verdict) for case in board.cases)

    def has_answer(self, board: Batch) -> bool:
        return all(map(self.single.has_answer, board.cases))

    def answer_length(self, board: Batch) -> int:
        return sum(map(self.single.answer_length, board.cases))

    def untried(self, lines: int, values: int) -> str:
        return self.single.untried(lines, values)

    @property
    def notes(self) -> Sequence[str]:
        return self.single.notes

    def origin(self, board: Batch) -> Origin:
        origins = set(map(self.single.origin, board.cases))
        doubts: Sequence[Origin] = ("guessed", "format", "generator", "puzzle")
        return next((origin for origin in doubts if origin in origins), "joined")

    def warnings(self, board: Batch) -> list[str]:
        return list(dict.fromkeys(text for case in board.cases for text in self.single.warnings(case)))

    def answers_within(self, board: Board, output: str) -> list[str]:
        return []

    def prepare_for_many(self) -> None:
        self.single.prepare_for_many()

    @property
    def guessed_format(self) -> str:
        return self.single.guessed_format

    @property
    def short_title(self) -> str:
        return self.single.short_title

    @property
    def title(self) -> str:
        return self.single.title
