"""Trace a file on an input of the learner's, and draw what came of it."""

import sys
from dataclasses import replace

from gridcoach.own.stepping import traced_view
from gridcoach.render.markup import tag
from gridcoach.run.submission import Submission
from gridcoach.ui.files import File, Result, Traced
from gridcoach.ui.jobs import Job, Tracing
from gridcoach.ui.practice import Practice
from gridcoach.ui.troubles import result_of


def trace(practice: Practice, job: Job, file: File, wanted: Tracing) -> None:
    stamp = file.stamp
    try:
        practice.folder.read(file.path)
        result = _traced(practice, job, file, wanted)
    except Exception as error:
        result = result_of(error)
    with practice.changing():
        practice.look()
        job.check()
        practice.files[file.id].traced = Traced(wanted, stamp, result)


def _traced(practice: Practice, job: Job, file: File, wanted: Tracing) -> Result:
    submission, judged = Submission(str(practice.folder.root / file.path)), file.judged
    if file.problem and not file.problem.error:
        submission = replace(submission, companions=file.problem.required().companions_of(submission))
    opening = judged.opening if judged and (judged.input or "").split() == wanted.input.split() else None
    rounds = range(wanted.first_round, sys.maxsize)
    view, summary = traced_view(submission, wanted.input, file.puzzle, rounds, opening, job.check)
    return Result(tag("p.muted", summary), view)
