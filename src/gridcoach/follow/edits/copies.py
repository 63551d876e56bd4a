"""One build of a program that can run with any one of its edits, and that counts its own work.

Before each run, the file `gridcoach.job` in the worker's folder gives the ticks allowed and the edit, up to a
byte 1. A tick is one turn of a loop, or one call. The copy stops when its ticks run out, and writes a byte 1
to standard
error
for each 64 that it used. So what an edit shows does not depend on how busy the machine is.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_output
from gridcoach.follow.edits.catalogue import Edit
from gridcoach.follow.edits.schema import Schema
from gridcoach.follow.source import nodes
from gridcoach.follow.source.copies import built_copy, text_beside
from gridcoach.follow.source.outline import Outline
from gridcoach.follow.source.rewriting import Wrap, at_start_of, first_values, rewritten
from gridcoach.follow.source.subject import Subject
from gridcoach.run.program import Program
from gridcoach.run.syntax import text_of, walk
from gridcoach.run.worker import Worker

_TICKS_FOR_A_BYTE = 64
_NATIVE_CALL = "gridcoach_tick();"
_TICK = {"Python": "_gridcoach_tick()", "Java": "GridcoachEdits.tick();"}
# What a start and a tick cost in microseconds, roughly, so that one budget means about the same wait
# anywhere.
_WARM_START = {"Python": 700, "Java": 1500}
_FORKED_START = 4000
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
        job: Callable[[Edit | None], str],
    ) -> None:
        self.workers, self.edits = program.workers, edits
        self.tick_cost = _TICK_COST.get(language, _NATIVE_TICK)
        self._program, self._language, self._limits, self._job = program, language, limits, job

    def runner(self, worker: Worker, edit: Edit | None) -> Callable[[bytes, int], Outcome]:
        """It takes an input and the ticks allowed. With no edit, it runs the program as it was written."""
        job, path = self._job(edit).encode("utf-8", "surrogateescape"), worker.folder / "gridcoach.job"

        def run(data: bytes, allowed: int) -> Outcome:
            # Emptying a file makes some file systems write it out, which takes longer than the run.
            with open(os.open(path, os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)), "wb") as file:
                file.write(b"%d%b\1" % (allowed, job))
            done = worker.run(data, self._limits, warm=True)
            ticks = allowed if done.excess else done.errors.count(1) * _TICKS_FOR_A_BYTE
            output = None if done.code or done.excess else decode_output(done.output)
            start = _FORKED_START if self._program.forks else _WARM_START.get(self._language, _NATIVE_START)
            start = _COLD_START if self._language in _WARM_START and not done.warm else start
            cost = start + ticks * self.tick_cost
            cost += self._limits.seconds * 1e6 if done.excess in ("time", "idle") else 0
            return Outcome(output, ticks, output is None and ticks + _TICKS_FOR_A_BYTE > allowed, cost)

        return run


@contextmanager
def edited_copy(
    subject: Subject, edits: Sequence[Edit], limits: Limits, deadline: Deadline
) -> Iterator[EditedCopy | None]:
    """None if it does not build."""
    submission, outline, variables = subject.submission, subject.outline, subject.variables
    common = [*_ticks(outline), *first_values(outline, variables)]
    if outline.is_python:
        prelude = text_beside(__file__, "runtime/edits.py")
        with built_copy(
            submission,
            limits.megabytes,
            lambda: "_gridcoach_run(globals())",
            lambda refusal: False,
            prelude,
            (),
            deadline,
        ) as program:
            yield (
                EditedCopy(program, outline.language, limits, edits, _python_job(outline, common))
                if program
                else None
            )
        return
    schema, numbers = (
        Schema(outline, edits, common, partial(_new_ticks, outline)),
        {edit: number for number, edit in enumerate(edits, 1)},
    )

    def job(edit: Edit | None) -> str:
        return "".join(
            f" {word}" for word in ([numbers[edit], *schema.sites_of[numbers[edit]]] if edit else [0])
        )

    is_java = outline.language == "Java"
    prelude = text_beside(__file__, "runtime/Edits.java" if is_java else "runtime/edits.h")
    flags = (
        ("-Xmaxerrs", "400", "-nowarn")
        if is_java
        else ("-O0", "-w", str(Path(__file__).with_name("runtime") / "edits.c"))
    )
    with built_copy(
        submission, limits.megabytes, schema.text, schema.leave_out, prelude, flags, deadline
    ) as program:
        held = [edit for edit in edits if numbers[edit] in schema.sites_of]
        yield EditedCopy(program, outline.language, limits, held, job) if program else None


def _ticks(outline: Outline) -> Iterator[Wrap]:
    tick = _TICK.get(outline.language, _NATIVE_CALL)
    loops = (
        statement.node
        for statement in outline.statements
        if statement.kind == "loop" and outline.runs_code(statement)
    )
    # A constructor must begin with its call of another, and a constant expression can count nothing.
    functions = (
        node
        for node in walk(outline.root)
        if node.type in nodes.FUNCTIONS - {"constructor_declaration"}
        and "constexpr" not in text_of(node).partition("(")[0]
    )
    for node in (*loops, *functions):
        if (body := nodes.field(node, "body")) and (nodes.items(body) or not outline.is_python):
            yield at_start_of(outline, body, tick)


def _new_ticks(outline: Outline, edit: Edit) -> list[Wrap]:
    """For an `if` that becomes a loop."""
    body = nodes.field(edit.statement.node, "consequence") if edit.patches[0].text == "while" else None
    return [at_start_of(outline, body, _TICK.get(outline.language, _NATIVE_CALL))] if body else []


def _python_job(outline: Outline, ticks: Sequence[Wrap]) -> Callable[[Edit | None], str]:
    """The source itself, cut at its top level, so that an edit costs the compiling of one part."""
    starts = [node.start_byte for node in nodes.items(outline.root) if not node.start_point[1]]
    spans = [range(start, end) for start, end in pairwise([*starts, len(outline.data)])]
    plain = [rewritten(outline, ticks, (), span) for span in spans]

    def job(edit: Edit | None) -> str:
        parts = list(plain)
        for index, span in enumerate(spans):
            if edit and (patches := [patch for patch in edit.patches if patch.node.start_byte in span]):
                parts[index] = rewritten(outline, [*ticks, *_new_ticks(outline, edit)], patches, span)
        return "".join(f"\0{part}" for part in parts)

    return job
