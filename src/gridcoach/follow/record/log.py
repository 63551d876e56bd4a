"""The log that the probes write, in every language, and the recording that is read from it.

12 13 -14 -14        statements 12 and 13 began, and then loop 13 (-14 is ~13) began two turns
=2 [[1,0],[0,2]]     variable 2 now holds this: a number, or lists of them, as JSON
@7                   place 7 was passed, and its variables hold what was last logged of them
!7                   place 7 has been passed too often to be a step of the game, and is logged no more
cut                  the log is full, and the program was stopped
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gridcoach.follow.record.places import Place


@dataclass(frozen=True, slots=True)
class Passing:
    order: int
    """Its place among all the passings of the run."""
    time: int
    """The length of the trace so far."""
    values: dict[str, str]
    """What each variable held, as JSON."""


@dataclass(eq=False)
class Recording:
    trace: list[int] = field(default_factory=list)
    passings: dict[Place, list[Passing]] = field(default_factory=dict)
    crowded: set[Place] = field(default_factory=set)
    """The places whose later passings are missing."""
    was_cut: bool = False
    output: str | None = None
    """None unless the run ended well."""
    exit_code: int = 0
    errors: str = ""

    @property
    def last_statement(self) -> int:
        return max(self.trace[-1], ~self.trace[-1])

    def statements(self, start: int = 0, end: int | None = None) -> set[int]:
        """The numbers of those that ran between two times."""
        return {max(number, ~number) for number in set(self.trace[start:end])}


def read_log(text: str, places: Sequence[Place], names: Sequence[str], statements: int) -> Recording:
    recording, held, order = Recording(), dict[str, str](), 0
    try:
        for line in filter(None, text.split("\n")):
            if line[0] == "=":
                variable, _space, value = line[1:].partition(" ")
                held[names[int(variable)]] = value
            elif line[0] == "@":
                place, order = places[int(line[1:])], order + 1
                values = {name: held.get(name, "null") for name in place.names}
                recording.passings.setdefault(place, []).append(Passing(order, len(recording.trace), values))
            elif line[0] == "!":
                recording.crowded.add(places[int(line[1:])])
            else:
                numbers = list(map(int, line.split()))
                if numbers and max(max(numbers), ~min(numbers)) >= statements:
                    raise ValueError(line)
                recording.trace += numbers
    except (ValueError, IndexError):
        # Besides `cut`: the program was killed in the middle of a line, or wrote over the probes' memory.
        recording.was_cut = True
    return recording
