"""The log that the probes write, in every language, and the recording that is read from it.

    12 13 15                       the statements that began, in order
    grid 15 2 3|0 1 -1 0|2 0 0 1   after statement 15, variable 2 has 3 rows, and rows 0 and 2 are new
    value 4 7                      operand 4 was 7
    shared 15 2                    after statement 15, the rows of variable 2 are one and the same list
    cut                            the log is full, and the program was stopped

A flat list is a grid of one row. A statement of -1 means that the change was made under another name.
"""

from dataclasses import dataclass, field

from gridcoach.core.grid import Grid


@dataclass(frozen=True, slots=True)
class Change:
    time: int
    """How many statements had begun."""
    statement: int | None
    variable: int
    rows: Grid


@dataclass
class Recording:
    trace: list[int] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    values: list[tuple[int, int, str]] = field(default_factory=list)
    """The time, the operand and its value."""
    shared_rows: dict[tuple[int, int], None] = field(default_factory=dict)
    """Each statement and variable, in the order in which they were first seen."""
    cut: bool = False


def read_log(text: str) -> Recording:
    recording = Recording()
    grids: dict[int, list[tuple[int, ...]]] = {}
    for line in text.splitlines():
        kind, _space, rest = line.partition(" ")
        time = len(recording.trace)
        try:
            if kind == "grid":
                head, *changed = rest.split("|")
                statement, variable, height = map(int, head.split())
                rows = grids[variable] = [*grids.get(variable, ()), *[()] * height][:height]
                for row in changed:
                    index, *cells = map(int, row.split())
                    rows[index] = tuple(cells)
                writer = statement if statement >= 0 else None
                recording.changes.append(Change(time, writer, variable, tuple(rows)))
            elif kind == "value":
                operand, value = rest.split(" ", 1)
                recording.values.append((time, int(operand), value))
            elif kind == "shared":
                statement, variable = map(int, rest.split())
                recording.shared_rows[statement, variable] = None
            elif kind == "cut":
                recording.cut = True
                break
            else:
                recording.trace += map(int, line.split())
        except (ValueError, IndexError):
            # The program was killed in the middle of a line, or wrote over the probes' memory.
            recording.cut = True
            break
    return recording
