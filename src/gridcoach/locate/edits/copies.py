"""One build of a program that can run with any one of its edits, and that counts its own work.

The job gives the ticks allowed, and then the edit. A tick is one turn of a loop, or one call. The copy stops
when its ticks run out, and writes a byte 1 to standard error for each 64 that it used. So what an edit shows
does not depend on how busy the machine is.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_output
from gridcoach.locate.edits.catalogue import Edit
from gridcoach.locate.edits.schema import Schema
from gridcoach.run.program import Program
from gridcoach.run.syntax import text_of, walk
from gridcoach.run.worker import Worker
from gridcoach.trace.instrumenter import UNOPTIMISED, Hook, Refusal, give_job, instrument
from gridcoach.trace.source import nodes
from gridcoach.trace.source.rewriting import Wrap, at_start_of, first_values, rewritten
from gridcoach.trace.source.subject import Subject

_TICKS_FOR_A_BYTE = 64
# What a start and a tick cost in microseconds, roughly, so that one budget means a like wait anywhere.
_WARM_START = {"Python": 700, "Java": 1500}
_FORKED_START, _CHARACTER_COST = 4000, 0.3
_TICK_COST = {"Python": 0.6, "Java": 0.1}
_NATIVE_START, _NATIVE_TICK, _COLD_START = 10_000 if sys.platform == "win32" else 900, 0.02, 30_000


@dataclass(frozen=True)
class Outcome:
    output: str | None
    """None if the run crashed, or was stopped."""
    ticks: int
    was_stopped: bool
    cost: float


class EditedCopy:
    def __init__(
        self,
        program: Program,
        language: str,
        limits: Limits,
        edits: Sequence[Edit],
        job: Callable[[Edit | None], tuple[list[int], str]],
    ) -> None:
        self.workers, self.edits = program.workers, edits
        self.tick_cost = _TICK_COST.get(language, _NATIVE_TICK)
        self._program, self._language, self._limits, self._job = program, language, limits, job

    def runner(self, worker: Worker, edit: Edit | None) -> Callable[[bytes, int], Outcome]:
        """It takes an input and the ticks allowed. With no edit, it runs the program as it was written."""
        numbers, text = self._job(edit)

        def run(data: bytes, allowed: int) -> Outcome:
            give_job(worker, (allowed, *numbers), text)
            done = worker.run(data, self._limits, warm=True)
            ticks = allowed if done.excess else done.errors.count(1) * _TICKS_FOR_A_BYTE
            output = None if done.code or done.excess else decode_output(done.output)
            start = _FORKED_START if self._program.forks else _WARM_START.get(self._language, _NATIVE_START)
            start = _COLD_START if self._language in _WARM_START and not done.warm else start
            cost = start + ticks * self.tick_cost + len(text) * _CHARACTER_COST
            cost += self._limits.seconds * 1e6 if done.excess in ("time", "idle") else 0
            return Outcome(output, ticks, output is None and ticks + _TICKS_FOR_A_BYTE > allowed, cost)

        return run


@contextmanager
def edited_copy(
    subject: Subject, edits: Sequence[Edit], limits: Limits, deadline: Deadline
) -> Iterator[EditedCopy | None]:
    """None if it does not build."""
    hook = _Parts(subject, edits) if subject.outline.is_python else _Arms(subject, edits)
    with instrument(hook, limits.megabytes, deadline) as program:
        yield EditedCopy(program, subject.outline.language, limits, hook.held, hook.job) if program else None


class _Ticking(Hook):
    name, native_flags = "edits", UNOPTIMISED

    def _ticks(self) -> Iterator[Wrap]:
        outline = self.outline
        loops = (each.node for each in outline.statements if each.kind == "loop" and outline.runs_code(each))
        # A constructor must begin with its call of another, and a constant expression can count nothing.
        functions = (
            node
            for node in walk(outline.root)
            if node.type in nodes.FUNCTIONS - {"constructor_declaration"}
            and "constexpr" not in text_of(node).partition("(")[0]
        )
        for node in (*loops, *functions):
            if (body := nodes.field(node, "body")) and (nodes.items(body) or not outline.is_python):
                yield at_start_of(outline, body, self.statement("tick"))

    def _new_ticks(self, edit: Edit) -> list[Wrap]:
        """For an `if` that becomes a loop."""
        body = nodes.field(edit.statement.node, "consequence") if edit.patches[0].text == "while" else None
        return [at_start_of(self.outline, body, self.statement("tick"))] if body else []


class _Arms(_Ticking):
    """A compiled source, which holds all of its edits."""

    def __init__(self, subject: Subject, edits: Sequence[Edit]) -> None:
        super().__init__(subject)
        common = [*self._ticks(), *first_values(self.outline, subject.variables)]
        self._schema = Schema(self.outline, edits, common, self._new_ticks, self.named(""))

    @property
    def held(self) -> Sequence[Edit]:
        return self._schema.held

    def text(self) -> str:
        return self._schema.text()

    def leave_out(self, refusal: Refusal) -> bool:
        return self._schema.leave_out(refusal)

    def job(self, edit: Edit | None) -> tuple[list[int], str]:
        return self._schema.job(edit), ""


class _Parts(_Ticking):
    """A Python source, cut at its top level, so that an edit costs the compiling of one part."""

    def __init__(self, subject: Subject, edits: Sequence[Edit]) -> None:
        super().__init__(subject)
        outline, self.held, self._common = subject.outline, edits, list(self._ticks())
        starts = [node.start_byte for node in nodes.items(outline.root) if not node.start_point[1]]
        spans = (range(start, end) for start, end in pairwise([*starts, len(outline.data)]))
        self._plain = {span: rewritten(outline, self._common, (), span) for span in spans}

    def text(self) -> str:
        return self.statement("run", "globals()")

    def job(self, edit: Edit | None) -> tuple[list[int], str]:
        parts = dict(self._plain)
        for span in parts:
            if edit and (patches := [patch for patch in edit.patches if patch.node.start_byte in span]):
                parts[span] = rewritten(self.outline, [*self._common, *self._new_ticks(edit)], patches, span)
        return [], "\0".join(parts.values())
