"""Run a program on one input, both as it is and with probes, and record what is asked for."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property

from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import GridcoachError, InputError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import MOST_OUTPUT_MEGABYTES, Limits
from gridcoach.core.text import decode_output, printable, quoted
from gridcoach.run.crashes import describe_ending
from gridcoach.run.guard import GuardError
from gridcoach.run.process import Run
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from gridcoach.trace import job as jobs
from gridcoach.trace.job import ALL_ROUNDS, Focus, Job
from gridcoach.trace.layout import Layout
from gridcoach.trace.probed import Probed, probed
from gridcoach.trace.recording import Recording
from gridcoach.trace.source.subject import subject_of, unreadable
from gridcoach.trace.values import Step, decoded, parts_of

USUAL_SECONDS = 5.0
_MEGABYTES = 1024
# A copy with probes, built without the optimiser, is given so many times the program's own time.
_SLOWDOWN, _MOST_NAMED = 20, 40
_PAUSE_SECONDS = 0.1


class BuildError(GridcoachError):
    """The source does not build. The message holds the compiler's errors."""


@dataclass(frozen=True)
class Outcome:
    """Of the program itself, with no probes."""

    run: Run
    errors: str

    @property
    def output(self) -> str:
        return decode_output(self.run.output)

    @property
    def has_crashed(self) -> bool:
        """And has said why."""
        return bool(self.run.code and not self.run.excess and self.errors.strip())

    @property
    def trouble(self) -> str:
        return ending.sentence if (ending := describe_ending(self.run)) else ""


class Tracer:
    def __init__(self, copy: Probed, plain: "Future[Outcome]", text: str, seconds: float) -> None:
        self.sites, self.input, self.seconds = copy.sites, text, seconds
        self._copy, self._plain = copy, plain

    @property
    def source(self) -> str:
        return self.sites.subject.submission.name

    @property
    def outcome(self) -> Outcome:
        return _awaited(self._plain, self._copy.deadline)

    @cached_property
    def layout(self) -> Layout:
        return self._copy.layout(self.input, self.seconds)

    def phases(self, rounds: range = ALL_ROUNDS, case: int = 0) -> Recording:
        return self._recorded(jobs.stepping(self.sites, self.layout, rounds, case, is_fine=False))

    def statements(self, rounds: range = ALL_ROUNDS, case: int = 0) -> Recording:
        """Each one for as long as the budget lasts, and then the phases."""
        return self._recorded(jobs.stepping(self.sites, self.layout, rounds, case, is_fine=True))

    def writes(
        self, path: Sequence[Step], rounds: range = ALL_ROUNDS, case: int = 0
    ) -> tuple[Recording, list[Step]]:
        """The path starts with a name. With the recording comes the path within the variables in focus."""
        name, *steps = self._spelled_out(path)
        named = [each for each in self.sites.watched if each.name == name]
        # A parameter is most often another name for the variable that was meant.
        variables = [each for each in named if not each.is_parameter] or named
        job = jobs.focusing(self.sites, self.layout, rounds, case, Focus(variables, steps))
        return self._recorded(job), steps

    def notes(self, recording: Recording) -> list[str]:
        """What a reader must know to trust the recording."""
        outcome, log, notes = self.outcome, recording.log, []
        if log.given_up_for in ("time", "depth") or recording.run.excess:
            if not outcome.trouble:
                notes.append(
                    _("Recording took too much time or memory, so it stops before the program ends.")
                )
                if reached := max((event.round for event in log.events[-1:]), default=0):
                    notes.append(
                        _("To go on, add --round {number}-, or raise --time-limit.").format(number=reached)
                    )
        elif not (log.given_up_for or outcome.run.excess or _ends_alike(outcome.run, recording.run)):
            notes.append(
                _(
                    "The values come from a copy of the program, which did not print or end as the program "
                    "does. That happens where a program reads outside an array, uses a variable that has no "
                    "value yet, or depends on chance."
                )
            )
        return notes

    def unknown_name(self, name: str, more: Sequence[str] = ()) -> InputError:
        names = list(dict.fromkeys([*more, *(each.name for each in self.sites.watched)]))
        listed = ", ".join([*map(printable, names[:_MOST_NAMED]), *(["..."] if names[_MOST_NAMED:] else [])])
        message = _("The program has no variable {name}. It has these: {names}.")
        return InputError(
            message.format(name=quoted(name), names=listed or _("nothing")), source=shown_name(self.source)
        )

    def _spelled_out(self, path: Sequence[Step]) -> list[Step]:
        """A field may be named alone, or after `self`, for the object that outlives its methods."""
        is_own = path[0] in ("self", "this") and len(path) > 1
        if not is_own and any(each.name == path[0] for each in self.sites.watched):
            return list(path)
        field, *steps = path[is_own:]
        states = (step.state for step in self.phases(range(1, 2)).steps())
        parts = {
            part: variable.number
            for variable, text in dict.fromkeys(
                (variable, now.text) for state in states for variable, now in state.items()
            )
            if text.startswith("{")
            for part, _value in parts_of(variable.name, decoded(text))
        }
        if found := [part for part in parts if part.endswith(f".{field}")]:
            return [*min(found, key=parts.__getitem__).split("."), *steps]
        if is_own and any(each.name == path[0] for each in self.sites.watched):
            return list(path)
        raise self.unknown_name(str(path[0]), list(parts))

    def _recorded(self, job: Job) -> Recording:
        def allowed() -> float:
            ended = self._plain.done() and not self.outcome.run.excess
            return self.seconds + (_SLOWDOWN * self.outcome.run.seconds if ended else 0)

        recording = self._copy.run(job, self.input, seconds := allowed())
        is_late = recording.log.given_up_for == "time" and not self.outcome.run.excess
        return self._copy.run(job, self.input, allowed()) if is_late and allowed() > seconds else recording


@contextmanager
def tracing(
    submission: Submission,
    text: str,
    seconds: float = USUAL_SECONDS,
    on_wait: Callable[[], None] = lambda: None,
) -> Iterator[Tracer]:
    """Raises `BuildError`, or `InputError` if it cannot be traced. `on_wait` may raise to cancel."""
    if (subject := subject_of(submission, writes_out_loops=True)) is None:
        raise InputError(unreadable(), source=shown_name(submission.name))
    deadline, left = Deadline(on_progress=lambda done: on_wait()), threading.Event()
    with ThreadPoolExecutor(1) as pool, ExitStack() as cleanup:
        cleanup.callback(left.set)
        plain = pool.submit(_outcome, submission, text, seconds, left)
        try:
            copy = cleanup.enter_context(probed(subject, deadline))
        except GuardError:
            _awaited(plain, deadline)
            raise
        if copy is None:
            _awaited(plain, deadline)
            message = _(
                "The program builds, but the copy that would record it does not, so it cannot be traced."
            )
            raise InputError(message, source=shown_name(submission.name))
        yield Tracer(copy, plain, text, seconds)


def _ends_alike(plain: Run, copy: Run) -> bool:
    """A crash loses what a program has printed and not yet flushed, and a copy flushes at every step."""
    return (
        bool(copy.code) and copy.output.startswith(plain.output)
        if plain.code
        else (0, plain.output) == (copy.code, copy.output)
    )


def _outcome(submission: Submission, text: str, seconds: float, left: threading.Event) -> Outcome:
    def stop_once_left() -> None:
        if left.is_set():
            raise CancelledError

    limits = Limits(seconds, _MEGABYTES, MOST_OUTPUT_MEGABYTES)
    with built(submission, _MEGABYTES, on_wait=stop_once_left) as program:
        if program.build_errors is not None:
            message = _("{file} does not compile:").format(file=shown_name(os.path.basename(submission.name)))
            errors = program.build_errors.expandtabs().rstrip()
            raise BuildError(printable("\n".join([message, errors, *program.notes(text.encode(), limits)])))
        run = program.workers[0].run(text.encode(), limits, left.is_set)
        return Outcome(run, program.tidy(decode_output(run.errors)))


def _awaited(plain: "Future[Outcome]", deadline: Deadline) -> Outcome:
    while not wait([plain], _PAUSE_SECONDS).done:
        deadline.check()
    return plain.result()
