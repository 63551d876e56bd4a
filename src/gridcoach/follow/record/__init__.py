"""Run a copy of a program with probes in it, and record its statements and what its variables held."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_output
from gridcoach.core.values import Board
from gridcoach.follow.record.log import Recording, read_log
from gridcoach.follow.record.places import Place, places_of
from gridcoach.follow.record.probing import Probing
from gridcoach.locate.workers import on_every_core
from gridcoach.run.program import Program
from gridcoach.run.worker import Worker
from gridcoach.trace.instrumenter import give_job, instrument, logged_run
from gridcoach.trace.source.outline import Outline
from gridcoach.trace.source.rewriting import Patch
from gridcoach.trace.source.subject import Subject

MOST_ROWS = 70
# These only stop what the probes cannot count, such as a long call of a library.
_LIMITS = Limits(seconds=3, megabytes=1024)


@dataclass(frozen=True)
class Window:
    """How much of a run is recorded. Work is counted, so a recording is the same on a busy machine."""

    rows: int
    """Of a grid, so many rows and columns. Of a flat list, the square of it."""
    passings: int
    """Of each place."""
    statements: int = 40_000


@dataclass(frozen=True)
class Recorder:
    outline: Outline
    places: Sequence[Place]
    names: Sequence[str]
    program: Program
    deadline: Deadline

    def record(self, runs: Sequence[tuple[Board, Window]]) -> list[Recording]:
        return on_every_core(self.program.workers, self._record, runs, self.deadline)

    def _record(self, worker: Worker, run: tuple[Board, Window]) -> Recording:
        board, window = run
        give_job(worker, (min(window.rows, MOST_ROWS), window.passings, window.statements))
        done, text = logged_run(worker, str(board).encode(), _LIMITS)
        recording = read_log(text, self.places, self.names, len(self.outline.statements))
        recording.was_cut |= done.excess is not None
        recording.exit_code, recording.errors = done.code, decode_output(done.errors)
        recording.output = None if recording.was_cut or done.code else decode_output(done.output)
        return recording


@contextmanager
def recorder_of(
    subject: Subject,
    deadline: Deadline,
    like: Recorder | None = None,
    patches: Sequence[Patch] = (),
    flags: Sequence[str] = (),
) -> Iterator[Recorder | None]:
    """None if the copy does not build. One that is `like` another has its places, and may have `patches`."""
    places = like.places if like else places_of(subject.outline, subject.variables)
    probing = Probing(subject, places, patches, flags)
    with instrument(probing, _LIMITS.megabytes, deadline) as program:
        yield Recorder(subject.outline, places, probing.names, program, deadline) if program else None
