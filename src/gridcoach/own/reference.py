"""Somebody's accepted program, as the source of right answers."""

import threading
from collections import OrderedDict
from dataclasses import dataclass
from queue import SimpleQueue

from gridcoach.core.errors import InputError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_output, printable
from gridcoach.run.crashes import describe_ending
from gridcoach.run.program import Program
from gridcoach.run.worker import Worker

# Shrinking and following return to the same inputs. A long hunt must not keep them all.
_MOST_REMEMBERED = 20_000
# A search leaves out what takes the reference this share of its limit, so that a slower program has room.
_SEARCH_SHARE = 0.1
# Once some answers have shown how quick it is, a hang on a small input is not waited for that long.
_TELLING_ANSWERS, _BRIEF_SECONDS, _BRIEF_FACTOR = 10, 0.2, 10
_MOST_LINES_QUOTED = 12


@dataclass(frozen=True)
class Reply:
    """An answer, or else why there is none."""

    answer: str | None
    trouble: str = ""
    waited: float | None = None
    """For a run that was stopped, its limit, since more time may bring an answer."""


class Reference:
    """Any thread may ask. An answer may come from a warm run, until `confirm` has seen it in a fresh one."""

    def __init__(self, program: Program, limits: Limits) -> None:
        self._program, self.limits = program, limits
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in program.workers:
            self._idle.put(worker)
        self._replies: OrderedDict[str, Reply] = OrderedDict()
        self._lock = threading.Lock()
        self._brief_answers, self._slowest_brief = 0, 0.0

    @property
    def search_seconds(self) -> float:
        return self.limits.seconds * _SEARCH_SHARE

    @property
    def brief_seconds(self) -> float:
        if self._brief_answers < _TELLING_ANSWERS:
            return self.search_seconds
        return min(self.search_seconds, max(_BRIEF_SECONDS, _BRIEF_FACTOR * self._slowest_brief))

    def reply(self, text: str, seconds: float | None = None) -> Reply:
        seconds = seconds or self.limits.seconds
        known = self._replies.get(text)
        if known and (known.waited is None or known.waited >= seconds):
            return known
        return self._remembered(text, self._run(text, seconds, warm=True))

    def confirm(self, text: str) -> bool:
        """Whether a new process gives the same answer. If not, no earlier answer is relied on again."""
        known, fresh = self.reply(text), self._run(text, self.limits.seconds, warm=False)
        if (known.answer or "").split() == (fresh.answer or "").split():
            return fresh.answer is not None
        self._program.stop_warm_runs()
        with self._lock:
            self._replies.clear()
        again = self._run(text, self.limits.seconds, warm=False)
        self._remembered(
            text, fresh if again == fresh else Reply(None, _("Its output varies from run to run."))
        )
        return False

    def _run(self, text: str, seconds: float, warm: bool) -> Reply:
        worker = self._idle.get()
        try:
            run = worker.run(text.encode(), Limits(seconds, self.limits.megabytes), warm=warm)
        finally:
            self._idle.put(worker)
        if ending := describe_ending(run):
            return Reply(None, ending.sentence, seconds if ending.verdict == "TLE" else None)
        if not (output := decode_output(run.output)).strip():
            return Reply(None, _("It printed nothing."))
        if seconds <= self.search_seconds:
            with self._lock:
                self._brief_answers += 1
                self._slowest_brief = max(self._slowest_brief, run.seconds)
        return Reply(output)

    def _remembered(self, text: str, reply: Reply) -> Reply:
        with self._lock:
            self._replies[text] = reply
            if len(self._replies) > _MOST_REMEMBERED:
                self._replies.popitem(last=False)
        return reply


def quoting(message: str, text: str, path: str) -> InputError:
    """An error about a program, which ends with the first lines of some text."""
    lines = printable(text.strip("\n").expandtabs()).split("\n")
    shown = [line[:200] for line in lines[:_MOST_LINES_QUOTED]] + ["..."] * (len(lines) > _MOST_LINES_QUOTED)
    return InputError("\n".join([message, *shown]).rstrip(), source=shown_name(path))
