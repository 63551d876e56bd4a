"""What a puzzle must offer. Commands are written against these, and know no puzzle by name.

`Puzzle` is enough for solve, check and gen. `Narrator` adds pictures; `Course` adds judging and export.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from gridcoach.core.deadline import Deadline
from gridcoach.core.knobs import Knobs
from gridcoach.core.reading import Line
from gridcoach.core.scene import Story
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Answer, Board, Fault

B = TypeVar("B", bound=Board)
B_contra = TypeVar("B_contra", bound=Board, contravariant=True)


class Narrator(Protocol[B_contra]):
    def explain(self, board: B_contra, rounds: range | None, deadline: Deadline) -> Story:
        """The right steps: all of them, or those of some rounds."""

    def show_output(self, board: B_contra, output: str) -> Story | None:
        """Someone's answer with its fault marked, if the puzzle's answers can be drawn."""


class Limits(NamedTuple):
    seconds: float
    megabytes: int


class Misreading(NamedTuple):
    """`behaviour` and `rule` are untranslated sentences: what the program seems to do, and what is right."""

    id: str
    behaviour: str
    rule: str


class Package(NamedTuple):
    """A puzzle's own part of a Kattis package: a folder of files in which `@name@` stands for a value."""

    folder: Path
    values: Mapping[str, str]
    samples: Sequence[Board]


class Theory(Protocol[B_contra]):
    """The rules as they would be under some misreadings; under none, the true rules."""

    @property
    def misreadings(self) -> Sequence[Misreading]: ...

    def predict(self, board: B_contra) -> Hashable | None:
        """The gist of the answer under these rules, or None if they leave it open."""

    def allows(self, board: B_contra, output: str) -> bool: ...

    def contrast(self, board: B_contra, output: str) -> Story | None:
        """Where these rules and the true ones part, on the way to this output."""


class Course(Protocol[B]):
    limits: Limits
    language_bonus: bool

    def within_limits(self, board: B) -> bool: ...

    def cases(self) -> list[B]:
        """The boards that every program must pass, in the order in which to try them."""

    def fresh(self, random: SeededRandom) -> B:
        """A board within the limits, of any size and family."""

    def prepare_for_many(self) -> None:
        """Load whatever pays off only over thousands of boards."""

    def answers_within(self, board: B, output: str) -> list[str]:
        """The parts of an output that may be the answer, if the rest is debug prints."""

    def theories(self) -> Sequence[Theory[B]]:
        """The true rules first, then each misreading, then each pair."""

    def witnesses(self) -> list[B]:
        """For each misreading, a small board that shows it."""

    def probe(self, random: SeededRandom) -> B:
        """A small board on which theories are likely to differ."""

    def weight(self, board: B) -> tuple[int, ...]:
        """A strict order on boards: the lighter is the simpler."""

    def smaller(self, board: B) -> Iterator[B]:
        """Boards one step away, the boldest steps first. The caller drops those that are no lighter."""

    def package(self) -> Package: ...


class Puzzle(Protocol[B]):
    name: str
    number: int
    default_seconds: float
    """The time limit where the user gives none."""

    def recognises(self, second_word: str) -> bool:
        """Whether a text is this puzzle's, going by the word after N."""

    def parse(self, lines: Iterator[Line]) -> B: ...

    def warnings(self, board: B) -> list[str]: ...

    def solve(self, board: B, deadline: Deadline) -> Answer: ...

    def check(self, board: B, output: str, deadline: Deadline) -> Fault | None: ...

    def generate(self, size: int | None, seed: int, knobs: Knobs) -> B: ...

    def narrator(self) -> Narrator[B]: ...

    def course(self) -> Course[B]: ...
