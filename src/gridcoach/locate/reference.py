"""Record a program beside a reference program, and tell where the two first differ."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gridcoach.core.i18n import _
from gridcoach.core.scene import MAX_SIZE_SHOWN, Cell, Frame, mismatch
from gridcoach.core.text import decode_output, printable
from gridcoach.locate.comparison import Difference, Reading, first_difference
from gridcoach.locate.findings import Failure, Parting, Shown, Side
from gridcoach.locate.rounds import Rounds
from gridcoach.locate.views import OPEN, Content, View
from gridcoach.locate.workers import on_every_core
from gridcoach.locate.writers import SECONDS, first_case, writes_in_round
from gridcoach.run.worker import Worker
from gridcoach.trace import job as jobs
from gridcoach.trace.probed import Probed
from gridcoach.trace.sight import Sight
from gridcoach.trace.values import MISSING, at_path, path_text, written

PASSING_INPUTS = 12
"""Each costs a new process for both programs. A pairing that is only chance seldom outlasts so many."""
# A passing input only has to show that a pairing holds. The failing one is followed as long as memory allows.
_PASSING_ROUNDS, _FAILING_ROUNDS, _MEGABYTES = range(1, 31), range(1, 301), 4


def parting_of(copies: tuple[Probed, Probed], failure: Failure, passing: Sequence[str]) -> Parting | None:
    texts = [str(failure.board), *passing[:PASSING_INPUTS]]
    own, theirs = (_played(copy, texts) for copy in copies)
    # A probe can change what a program does that reads outside an array.
    fails_alike = own and decode_output(own[0].recording.run.output).startswith(failure.output)
    if not (own and theirs and (fails_alike or failure.verdict != "WA")):
        return None
    failing, *pairs = zip(own, theirs, strict=True)
    difference = first_difference(failing, pairs)
    return _described(difference, copies, texts[0]) if difference else None


def _played(copy: Probed, texts: Sequence[str]) -> list[Rounds]:
    layout = copy.layout(max(texts[1:] or texts, key=len), SECONDS)
    stepping = jobs.stepping(copy.sites, layout, _PASSING_ROUNDS, first_case(layout), is_fine=False)

    def play(worker: Worker, at: int) -> Rounds:
        job = replace(stepping, rounds=_PASSING_ROUNDS if at else _FAILING_ROUNDS, megabytes=_MEGABYTES)
        return Rounds(copy.run(job, texts[at], SECONDS, worker))

    has_rounds = layout.loop and not layout.are_rounds_cases
    return on_every_core(copy.workers, play, range(len(texts)), copy.deadline) if has_rounds else []


@dataclass(frozen=True)
class _Told:
    side: Side
    value: str
    is_unchanged: bool


def _told(copy: Probed, run: Rounds, reading: Reading, difference: Difference, text: str) -> _Told:
    variable, path, layout = reading.view.variable, reading.path(difference.key), run.recording.job.layout
    assert layout.loop
    whole = run.value(variable, difference.round)
    value, place = at_path(whole, path), printable(path_text(variable.name, path, whole))
    writes = writes_in_round(copy, layout, text, [variable], path, difference.round)
    line = writes[-1].line if writes else layout.loop.line
    side = Side(line, copy.sites.outline.function_at(line), variable.name, place, bool(writes))
    words = _("missing") if value is MISSING else printable(written(value, copy.sites.outline.language, 40))
    return _Told(side, words, writes == [])


def _described(difference: Difference, copies: tuple[Probed, Probed], text: str) -> Parting:
    own, theirs = (
        _told(*each, difference, text)
        for each in zip(copies, difference.pair, difference.readings, strict=True)
    )
    facts = {
        "round": difference.round,
        "inputs": difference.inputs,
        "place": own.side.place,
        "value": own.value,
    }
    message = _("After round {round}, {place} is {value}, and the reference's {other} is {right}.")
    sentences = [message.format(**facts, other=theirs.side.place, right=theirs.value)]
    own_first, their_first = (reading.counting.first_value for reading in difference.readings)
    if own_first != their_first:
        message = _(
            "That far, the two agree on each passing input that was compared ({inputs}), if {name} counts "
            "from 1."
        )
        sentences.append(message.format(**facts, name=(own if own_first else theirs).side.place))
    else:
        sentences.append(
            _("That far, the two agree on each passing input that was compared ({inputs}).").format(**facts)
        )
    if own.is_unchanged:
        sentences.append(_("No line changed {place} in that round.").format(**facts))
    before, expected, got = _states(difference)
    # Where values count from 1, an empty cell cannot be told from a 1.
    frames = () if own_first or their_first else _frames(before, expected, got)
    return Parting(
        " ".join(sentences), difference.round, own.side, theirs.side, before, expected, got, frames
    )


def _states(difference: Difference) -> tuple[Shown | None, Shown, Shown]:
    """What both held before the round, if they agreed, and each after it, by the program's own indexes."""
    (own, theirs), (reading, other), number = difference.pair, _pictured(difference), difference.round
    first, less = reading.counting
    states = [reading.state(own, number - 1), other.state(theirs, number), reading.state(own, number)]
    is_shared = own.lives(reading.view.variable, number - 1) and states[0] == other.state(theirs, number - 1)
    keys = [tuple(index + first for index in key) for state in states for key, _content in state]
    steps = reading.view.steps
    holder = at_path(
        own.value(reading.view.variable, number), steps[: steps.index(OPEN)] if OPEN in steps else ()
    )
    used = [extent.stop for extent in Sight(own.recording).window(holder)]
    ends = [max([*used[axis:][:1], *(key[axis] + 1 for key in keys)]) for axis in range(reading.view.rank)]
    height, width = (min(end, MAX_SIZE_SHOWN + 1) for end in [1, 1, *ends][-2:])

    def shown(state: frozenset[tuple[tuple[int, ...], Content]]) -> Shown:
        cells = {
            (0, 0, *(index + first for index in key))[-2:]: _cell(content, less) for key, content in state
        }
        rows = [[cells.get((r, c), less) for c in range(width)] for r in range(height)]
        return rows[0][0] if not ends and isinstance(rows[0][0], int) else rows

    before, expected, got = map(shown, states)
    return before if is_shared else None, expected, got


def _pictured(difference: Difference) -> tuple[Reading, Reading]:
    """One column of a board is drawn with the rest of it."""
    wide, columns = [], set()
    for run, (view, counting) in zip(difference.pair, difference.readings, strict=True):
        *way, column = view.variable.name, *view.steps
        is_a_column = (
            way[-1:] == [OPEN] and view.rank == 1 and way[-2] in run.recording.sites.indexed_as_grids
        )
        if not (is_a_column and isinstance(column, int)) or counting.first_value:
            return difference.readings
        wide.append(Reading(View(view.variable, (*view.steps[:-1], OPEN)), counting))
        columns.add(column - counting.first_index)
    return (wide[0], wide[1]) if len(columns) == 1 else difference.readings


def _cell(content: Content, less: int) -> Cell:
    if isinstance(content, tuple):
        return ",".join(map(str, content))
    return content + less if isinstance(content, int) else content


def _frames(before: Shown | None, expected: Shown, got: Shown) -> tuple[Frame, ...]:
    if isinstance(expected, int) or isinstance(got, int) or isinstance(before, int):
        return ()
    marks = [mismatch(expected, got)]
    shared = [Frame("state", _("Both, before"), before)] if before else []
    return (
        *shared,
        Frame("state", _("The reference"), expected, overlays=marks),
        Frame("state", _("Your program"), got, overlays=marks),
    )
