"""All that the judge needs of a puzzle: inputs, and a way to tell a right output. It may have rules too."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, cycle, islice
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar

from gridcoach.core.cases import Framing
from gridcoach.core.commands import CommandList
from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import CheckerError
from gridcoach.core.rule import Rule
from gridcoach.core.scene import Story
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Answer, Board, Fault

if TYPE_CHECKING:
    from gridcoach.core.built_in import BuiltIn

B = TypeVar("B", bound=Board)
Origin = Literal["given", "format", "generator", "guessed", "joined", "puzzle", "shrunk"]
"""Where a board came from. Only a guessed or a shrunk one may be illegal for all that we were told."""

_MIXED_BOARDS = 1500
MOST_OUTPUT_MEGABYTES = 32


@dataclass(frozen=True)
class Limits:
    """What a program may use for one board."""

    seconds: float
    megabytes: int
    output_megabytes: int = 1


class Puzzle(ABC, Generic[B]):
    name: ClassVar[str]
    limits: Limits
    language_bonus: ClassVar[bool]
    """Whether slower languages get more time."""
    default_seconds: ClassVar[float] = math.inf
    """When our own solver gives up, where the user sets no limit."""
    hunted_extras: ClassVar[int] = 0
    """How many of a hunt's boards the judge adds last, where small boards hide too much."""
    has_many_answers: ClassVar[bool] = False
    """Whether an output can be right without being the solver's own, word for word."""
    has_checker: bool = False
    """Whether a program of the learner's decides that."""
    has_oracle: bool = True
    """If not, only a learner's tests have answers."""
    tries_limits_alone: bool = False
    """Whether it draws inputs all the same, for time, memory and crashes."""
    rules: Sequence[Rule] = ()
    framing: Framing | None = None
    """If its inputs are in the exam's form."""

    @property
    def built_in(self) -> "BuiltIn[Any] | None":
        """That of one case. None for a learner's own problem, of which only inputs and answers are known."""
        return None

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def short_title(self) -> str:
        return self.title

    @property
    @abstractmethod
    def witnesses(self) -> list[B]:
        """A few small boards that are known to be legal."""

    @abstractmethod
    def within_limits(self, board: B) -> bool: ...

    @abstractmethod
    def solve(self, board: B, deadline: Deadline) -> Answer: ...

    @abstractmethod
    def check(self, board: B, output: str, deadline: Deadline) -> Fault | None: ...

    @abstractmethod
    def answers_within(self, board: B, output: str) -> list[str]:
        """The parts of an output that may be the answer, if the rest is debug prints."""

    @abstractmethod
    def chosen_boards(self, random: SeededRandom) -> Iterable[B]:
        """Boards for each clause and each extreme. With the witnesses, they are the standard boards."""

    @abstractmethod
    def small_board(self, random: SeededRandom) -> B:
        """A board that takes any program no time, and on which a mistake is likely to change the answer."""

    @abstractmethod
    def middle_board(self, random: SeededRandom) -> B:
        """A board with room for rarer things to happen, which the plain rules still play in milliseconds."""

    @abstractmethod
    def smaller(self, board: B) -> Iterator[B]:
        """Boards one step away, the boldest first. Those no lighter, or outside the limits, are dropped."""

    def any_board(self, random: SeededRandom) -> B:
        """What a hunt tries."""
        return self.small_board(random) if random.chance(0.7) else self.middle_board(random)

    def extra_boards(self, random: SeededRandom) -> Iterator[B]:
        """Mostly small: there a rare arrangement is likeliest to decide the answer, and costs least."""
        mix = ([self.small_board] * 13 + [self.middle_board]) * 7 + [self.any_board]
        seen = set(self.standard_boards)

        def unseen(kinds: Sequence[Callable[[SeededRandom], B]]) -> Iterator[B]:
            for kind in cycle(kinds):
                if (board := kind(random)) not in seen:
                    seen.add(board)
                    yield board

        return chain(islice(unseen(mix), _MIXED_BOARDS), islice(unseen([self.any_board]), self.hunted_extras))

    @property
    def extra_count(self) -> int:
        """The most that `extra_boards` yields."""
        return _MIXED_BOARDS + self.hunted_extras

    def largest_boards(self, on_wait: Callable[[], object]) -> Iterator[list[B]]:
        """Those that are too costly to be standard boards, a few at a time. The doubtful ones come last.

        `on_wait` is called while they are made, and may raise to cancel.
        """
        return iter(())

    def scaled_down(self, board: B) -> list[B]:
        """For one of the largest boards, others of its shape at a half, a quarter and so on."""
        return []

    def untried(self, lines: int, values: int) -> str:
        """A sentence on what an AC leaves open, given the most lines and values that an input had."""
        return ""

    @property
    def notes(self) -> Sequence[str]:
        """What the user should know of the files that the puzzle was made from."""
        return ()

    def has_answer(self, board: B) -> bool:
        return True

    def accepts(self, board: B, output: str) -> bool:
        """For the output of a copy, on which no verdict rests. It may be too strange for a checker."""
        try:
            return not self.check(board, output, Deadline())
        except CheckerError:
            return False

    def answer_length(self, board: B) -> int:
        """In bytes. It may be 0 for a puzzle whose answers are all short."""
        return 0

    def limits_on(self, board: B, limits: Limits) -> Limits:
        """With room for a right output, even one that has more spaces or decimal places than the answer."""
        room = min(MOST_OUTPUT_MEGABYTES, 1 + (3 * self.answer_length(board) >> 20))
        return replace(limits, output_megabytes=room)

    def is_doubtful(self, board: B, verdict: str) -> bool:
        """Whether a right program may get this verdict there, because the input may be illegal."""
        return False

    def loosened(self, board: B) -> B | None:
        """The same board, for `smaller` to go on from where no step is left that is sure to be legal."""
        return None

    def commands_in(self, board: B) -> CommandList | None:
        return None

    def answer_to(self, text: str) -> str | None:
        """For a beginning of a list of commands, if it can be known."""
        return None

    def confirm(self, board: B) -> bool:
        """Whether a verdict may rest on the answer so far. If not, every earlier answer is void."""
        return True

    def origin(self, board: B) -> Origin:
        return "puzzle"

    def provenance(self, board: B) -> str:
        """A sentence on where a failing board came from, if the user needs one."""
        return ""

    @property
    def guessed_format(self) -> str:
        """What its extra boards are drawn from, if that is only a guess."""
        return ""

    def weight(self, board: B) -> tuple[int, ...]:
        """A strict order on boards: the lighter is the simpler."""
        numbers = [int(word) for word in str(board).split()]
        return len(numbers), len(numbers) - numbers.count(0), sum(numbers), *numbers

    def warnings(self, board: B) -> list[str]:
        """What is odd about a board that was read."""
        return []

    def show_output(self, board: B, output: str) -> Story | None:
        """Someone's answer with its fault marked, if this puzzle's answers can be drawn."""
        return None

    def prepare_for_many(self) -> None:
        """Load whatever pays off only over many thousands of boards."""

    @cached_property
    def standard_boards(self) -> list[B]:
        """What every program must pass, the shortest first."""
        boards = [*self.witnesses, *self.chosen_boards(SeededRandom(f"{self.name} cases"))]
        return sorted(dict.fromkeys(boards), key=lambda board: (board.size, len(str(board))))
