"""The whole of following one program, from building its probed copy to the findings."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from dataclasses import replace
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.files import read_bytes
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits, Puzzle
from gridcoach.core.simulation import Simulation
from gridcoach.core.text import decode_output, decode_source
from gridcoach.core.values import Board
from gridcoach.follow.answers import follow_answers
from gridcoach.follow.boards import chosen_games
from gridcoach.follow.findings import Failure, Findings, RuleResult
from gridcoach.follow.hazards import crash_at, hazards_on, traceback_line, warnings_of
from gridcoach.follow.locate.undefined import with_hazards
from gridcoach.follow.outline import Outline
from gridcoach.follow.record import LANGUAGES, LONG_RUN, Recorder, recorder_of
from gridcoach.follow.record.log import Recording
from gridcoach.follow.record.survey import Survey
from gridcoach.follow.steps import follow_steps, replay_steps
from gridcoach.run.process import Run
from gridcoach.run.submission import Submission
from gridcoach.run.syntax import has_parser

_NATIVE = ("C", "C++")
_MOST_SOURCE_LINES, _BOARDS_CHECKED = 2000, 6


def follow(
    puzzle: Puzzle[Any], submission: Submission, limits: Limits, failure: Failure, deadline: Deadline
) -> Findings:
    """A result for each rule, and the place of the fault. `deadline` is checked between runs."""
    unknown = tuple(RuleResult(rule, "unknown") for rule in puzzle.rules)
    survey = _survey(submission)
    if survey is None or failure.verdict == "CE":
        return Findings(unknown, notes=() if survey else (_unfollowed(),))
    with ThreadPoolExecutor(2) as pool:
        # The boards are chosen while the compiler works.
        choosing = pool.submit(chosen_games, puzzle) if isinstance(puzzle, Simulation) else None
        is_native = survey.outline.language in _NATIVE
        boards = [failure.board, *puzzle.witnesses[:_BOARDS_CHECKED]]
        checking = (
            pool.submit(copy_context().run, hazards_on, submission, survey, boards, deadline)
            if is_native
            else None
        )
        with recorder_of(submission, survey, limits, deadline) as recorder:
            wait([choosing] if choosing else [])
            findings = _probed(puzzle, survey, recorder, failure)
        hazards = checking.result() if checking else [[]]
    findings = replace(findings, rules=findings.rules or unknown, source=survey.outline.source)
    if failure.verdict == "RE" and (line := traceback_line(failure.errors, submission.name)):
        hazards = [[crash_at(line)]]
    warnings = warnings_of(failure.warnings, submission)
    return with_hazards(findings, survey.outline, failure, hazards, warnings)


def replay(
    puzzle: Puzzle[Any], submission: Submission, limits: Limits, board: Board, deadline: Deadline
) -> Findings:
    """The game on one board beside the program's own, which may be right."""
    survey = _survey(submission)
    if survey is None or not isinstance(puzzle, Simulation):
        return Findings(
            notes=() if survey else (_unfollowed(),), source=survey.outline.source if survey else None
        )
    with recorder_of(submission, survey, limits, deadline) as recorder:
        findings = (
            replay_steps(puzzle, recorder, survey, board) if recorder else Findings(notes=(_unbuilt(),))
        )
    return replace(findings, source=survey.outline.source)


def stray_access(
    submission: Submission, limits: Limits, boards: Sequence[Board], deadline: Deadline
) -> list[str]:
    """A note for an accepted C or C++ program that does something undefined on the first or last boards."""
    survey = _survey(submission) if submission.language and submission.language.name in _NATIVE else None
    if survey is None:
        return []
    tried = list(dict.fromkeys([*boards[:_BOARDS_CHECKED], *boards[-_BOARDS_CHECKED:]]))
    found = [hazard for hazards in hazards_on(submission, survey, tried, deadline) for hazard in hazards]
    warning = _("It did no harm here, but it may with another compiler.")
    return [f"{hazard.sentence} {warning}" for hazard in found[:1]]


def _survey(submission: Submission) -> Survey | None:
    language = submission.language.name.replace("PyPy", "Python") if submission.language else ""
    if language not in LANGUAGES or not has_parser():
        return None
    source = decode_source(read_bytes(submission.name))
    return Survey(Outline(source, language)) if source.count("\n") <= _MOST_SOURCE_LINES else None


def _unfollowed() -> str:
    message = _("Only a source in C, C++, Java or Python, of up to {most} lines, can be followed to a line.")
    return message.format(most=_MOST_SOURCE_LINES)


def _unbuilt() -> str:
    return _("The program could not be followed: a copy of it with probes does not build.")


def _probed(puzzle: Puzzle[Any], survey: Survey, recorder: Recorder | None, failure: Failure) -> Findings:
    if recorder is None:
        return Findings(notes=(_unbuilt(),))
    run, recording = recorder.record_statements(failure.board, LONG_RUN // 4)
    if not _fails_alike(run, recording, failure):
        return Findings(
            notes=(_("The program could not be followed: a copy of it with probes answers otherwise."),)
        )
    try:
        if isinstance(puzzle, Simulation):
            return follow_steps(puzzle, recorder, survey, failure)
        return follow_answers(puzzle, recorder, survey, failure)
    except LookupError:
        # A program that writes outside its arrays can garble its own log, and that must not cost the verdict.
        return Findings(notes=(_("The program could not be followed: its log makes no sense."),))


def _fails_alike(run: Run, recording: Recording, failure: Failure) -> bool:
    if recording.cut or failure.verdict == "MLE":
        return True
    if failure.verdict in ("RE", "TLE"):
        return run.code != 0
    return run.code == 0 and decode_output(run.output).split() == failure.output.split()
