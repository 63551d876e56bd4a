"""A copy of a program with probes in it, which records a run on any input."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from gridcoach.core.commands import commands_in
from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import MOST_OUTPUT_MEGABYTES, Limits
from gridcoach.run.worker import Worker
from gridcoach.trace import job as jobs
from gridcoach.trace.hooks import recording_hook
from gridcoach.trace.instrumenter import Hook, give_job, instrument, logged_run
from gridcoach.trace.job import Job
from gridcoach.trace.layout import Layout, Survey, layout_of
from gridcoach.trace.log import read_log
from gridcoach.trace.recording import Recording
from gridcoach.trace.sites import Sites
from gridcoach.trace.source.subject import Subject

_MEGABYTES = 2048
# By then, nearly every program has come to its main loop.
_SURVEY_SECONDS = 0.7


@dataclass(frozen=True)
class Probed:
    sites: Sites
    hook: Hook
    workers: Sequence[Worker]
    deadline: Deadline
    is_warm: bool = False
    """Many small runs are quicker so, but then it is not recorded which step printed what."""

    def layout(self, text: str, seconds: float) -> Layout:
        """As a run on this input shows it."""
        commands, first_line = commands_in(text), text.partition("\n")[0]
        if self.sites.subject.submission.one_case:
            # One case of a program that reads many is given to it after a count.
            first_line = "1"
        elif commands and commands.count_at == (0, 0):
            first_line = ""
        for allowed in (min(_SURVEY_SECONDS, seconds), seconds):
            log = self.run(jobs.counting(self.sites), text, allowed).log
            layout = layout_of(
                self.sites,
                Survey(log.counts, first_line, not (log.given_up_for or log.events), bool(commands)),
            )
            if layout.loop or not log.given_up_for:
                break
        return layout

    def run(self, job: Job, text: str, seconds: float, worker: Worker | None = None) -> Recording:
        worker = worker or self.workers[0]
        give_job(worker, job.numbers(seconds), job.text)
        # The runtime stops itself in good order. This limit is for a program that is stuck in a library.
        limits = Limits(2 * seconds + 1, _MEGABYTES, MOST_OUTPUT_MEGABYTES)
        run, log = logged_run(worker, text.encode(), limits, self._is_cancelled, self.is_warm)
        return Recording(job, read_log(log), run, self.hook.own_line, text)

    def _is_cancelled(self) -> bool:
        """A cancellation is raised, and not returned."""
        self.deadline.check()
        return False


@contextmanager
def probed(
    subject: Subject, deadline: Deadline, is_warm: bool = False, flags: Sequence[str] = ()
) -> Iterator[Probed | None]:
    """None if the copy does not build. `flags` are for a compiler of C or C++."""
    hook = recording_hook(sites := Sites(subject))
    hook.native_flags = (*hook.native_flags, *flags)
    with ExitStack() as cleanup:
        try:
            copy = cleanup.enter_context(instrument(hook, _MEGABYTES, deadline))
        except (SyntaxError, ValueError, RecursionError):
            copy = None
        yield Probed(sites, hook, copy.workers, deadline, is_warm) if copy else None
