"""Run a probed copy of a program, and record its statements, its grids and the values that it compares."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.core.values import Board
from gridcoach.follow.record import c, cpp, java, python
from gridcoach.follow.record.log import Recording, read_log
from gridcoach.follow.record.survey import Survey
from gridcoach.run.process import Run
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from gridcoach.run.worker import Worker

LANGUAGES = {
    "C": c.instrumentation,
    "C++": cpp.instrumentation,
    "Java": java.instrumentation,
    "Python": python.instrumentation,
}
# The probes' own arrays hold this many rows, with the padding.
MOST_ROWS, PADDING = 64, 2
# Work is counted in statements, so that a report does not depend on how busy the machine is.
SHORT_RUN, LONG_RUN = 50_000, 600_000
_ALL_RUNS, _STARTING, _CELLS_FOR_A_STATEMENT = 3_000_000, 5_000, 4
# These only stop what the probes cannot count, such as a long call of a library.
_RUN_SECONDS, _ALL_SECONDS, _LEAST_MEGABYTES = 3.0, 8.0, 512


class Recorder:
    def __init__(self, worker: Worker, limits: Limits, deadline: Deadline) -> None:
        self._worker, self._limits, self._deadline = worker, limits, deadline
        self._work, self._seconds = 0, 0.0
        self._is_patient: bool | None = None

    @property
    def spent(self) -> float:
        """The share of the allowed work that is done."""
        return max(self._work / _ALL_RUNS, self._seconds / _ALL_SECONDS)

    def record_statements(self, board: Board, statements: int) -> tuple[Run, Recording]:
        """No grid is as large as asked for here, so hardly any is logged."""
        return self.record(board, MOST_ROWS, MOST_ROWS**2, statements)

    def record_briefly(
        self, board: Board, size: int, shortest_list: int, statements: int
    ) -> tuple[Run, Recording]:
        """The first run to be cut short is repeated at length, to tell a wasteful program from a hang."""
        run, recording = self.record(board, size, shortest_list, LONG_RUN if self._is_patient else statements)
        if recording.cut and self._is_patient is None:
            run, recording = self.record(board, size, shortest_list, LONG_RUN)
            self._is_patient = not recording.cut
        return run, recording

    def record(self, board: Board, size: int, shortest_list: int, statements: int) -> tuple[Run, Recording]:
        """Grids of `size` rows are logged, and flat lists from `shortest_list` items up."""
        self._deadline.check()
        size, log = min(size, MOST_ROWS), self._worker.folder / "gridcoach.probe"
        window = f"{size} {size + PADDING} {min(shortest_list, size * size)} {statements}\n"
        (self._worker.folder / "gridcoach.window").write_bytes(window.encode())
        log.write_bytes(b"")
        run = self._worker.run(str(board).encode(), self._limits, warm=True)
        recording = read_log(log.read_text(encoding="ascii", errors="replace"))
        recording.cut |= run.excess is not None
        self._work += _STARTING + (statements if recording.cut else len(recording.trace))
        self._work += len(recording.changes) * size * size // _CELLS_FOR_A_STATEMENT
        self._seconds += run.seconds
        return run, recording


@contextmanager
def recorder_of(
    submission: Submission, survey: Survey, limits: Limits, deadline: Deadline, flags: tuple[str, ...] = ()
) -> Iterator[Recorder | None]:
    """None if the probed copy does not build."""
    probes = LANGUAGES[survey.outline.language](survey)
    limits = Limits(_RUN_SECONDS, max(limits.megabytes, _LEAST_MEGABYTES))
    with built(submission, limits.megabytes, replace(probes, flags=(*probes.flags, *flags))) as program:
        yield Recorder(program.workers[0], limits, deadline) if program.build_errors is None else None
