"""What a program held in one place at one time, and the line that last wrote it."""

from collections.abc import Sequence
from dataclasses import replace

from gridcoach.core.text import printable
from gridcoach.locate.compare.pairing import Key
from gridcoach.locate.compare.played import SECONDS, Played, Reading
from gridcoach.locate.findings import Held
from gridcoach.trace import job as jobs
from gridcoach.trace.sites import Watched
from gridcoach.trace.values import MISSING, Step, at_path, path_text, written
from gridcoach.trace.writes import Write, writes_of

# A value stands within a sentence.
_MOST_CHARACTERS = 40


def held_in(run: Played, reading: Reading, key: Key, path: Sequence[Step], since: int) -> Held:
    """`since` is the last time at which all was seen to be right."""
    node, outline = run.passes[reading.point][key], run.recording.sites.outline
    variable, whole = run.watching.variables[reading.name], run.value(reading.name, node.end)
    value, writes = at_path(whole, path), writes_until(run, variable, path, node.end)
    writer = writes[-1].line if writes and writes[-1].after == value else None
    return Held(
        printable(variable.name),
        printable(path_text(variable.name, path, whole)),
        None if value is MISSING else printable(written(value, outline.language, _MOST_CHARACTERS)),
        node.round,
        node.line,
        sum(each.round == node.round and each.end < node.end for each in run.passes[reading.point].values()),
        "statement" if node.kind != "turn" else "round" if node.site is run.watching.layout.loop else "turn",
        writer,
        writes == [],
        outline.function_at(writer or node.line),
        value != at_path(run.value(reading.name, since), path),
        bool(reading.way.counting.first_value),
    )


def writes_until(run: Played, variable: Watched, path: Sequence[Step], time: int) -> list[Write] | None:
    """It takes one more run, with a watch on that place, up to the same pass of the same probe."""
    watching, job, events = run.watching, run.recording.job, run.recording.log.events
    probe = events[time].probe
    passes = sum(event.probe == probe and not event.is_stop for event in events[: time + 1])
    focusing = jobs.focusing(job.sites, job.layout, job.rounds, job.case, jobs.Focus([variable], path))
    stop = {probe: jobs.Level.LOGS | jobs.Level.FOCUSES}
    tables = [*focusing.tables[: jobs.COARSE], *(table | stop for table in focusing.tables[jobs.COARSE :])]
    recording = watching.copy.run(
        replace(focusing, tables=tables, megabytes=job.megabytes), str(run.board), SECONDS
    )
    log = recording.log
    times = [at for at, event in enumerate(log.events) if event.probe == probe and not event.is_stop]
    if not 0 < passes <= len(times) or log.is_full:
        return None
    so_far = replace(recording, log=replace(log, events=log.events[: times[passes - 1] + 1]))
    return list(writes_of(so_far, path))
