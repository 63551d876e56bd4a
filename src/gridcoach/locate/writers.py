"""The lines that wrote one place of a variable, in one round."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from gridcoach.trace import job as jobs
from gridcoach.trace.layout import Layout
from gridcoach.trace.probed import Probed
from gridcoach.trace.sites import Watched
from gridcoach.trace.values import Step, Value
from gridcoach.trace.writes import Write, writes_of

SECONDS = 2.0
"""For one recorded run. The inputs of a report are small, so this only stops an endless loop."""


@dataclass(frozen=True)
class WrongCell:
    name: str
    indexes: Sequence[int]
    value: Value
    round: int
    lines: Collection[int]
    """Those that ran since the last right state."""

    @property
    def place(self) -> str:
        return self.name + "".join(f"[{index}]" for index in self.indexes)


def writes_in_round(
    copy: Probed, layout: Layout, text: str, variables: Sequence[Watched], path: Sequence[Step], number: int
) -> list[Write] | None:
    """None if the recording did not get to the round's end."""
    focus = jobs.Focus(variables, path)
    recording = copy.run(
        jobs.focusing(copy.sites, layout, range(number, number + 1), first_case(layout), focus), text, SECONDS
    )
    last = recording.log.events[-1] if recording.log.events else None
    if recording.log.is_full or recording.run.excess or (last and last.is_stop and 0 < last.round < number):
        return None
    return [write for write in writes_of(recording, path) if write.round == number]


def writer_of(copy: Probed, text: str, cell: WrongCell) -> int | None:
    """The one line that gave the cell that value in that step, if there is just one."""
    name, *fields = cell.name.split(".")
    variables = [each for each in copy.sites.watched if each.name == name]
    if not (variables and cell.round and (layout := copy.layout(text, SECONDS)).loop):
        return None
    writes = writes_in_round(copy, layout, text, variables, [*fields, *cell.indexes], cell.round) or []
    lines = {write.line for write in writes if write.after == cell.value and write.line in cell.lines}
    return lines.pop() if len(lines) == 1 else None


def first_case(layout: Layout) -> int:
    """The report's input is one case, and any others only fill up a fixed number."""
    return 1 if layout.cases else 0
