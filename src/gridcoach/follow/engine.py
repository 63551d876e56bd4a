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
from gridcoach.follow.hazards import Hazard, hazards_on, traceback_line, warnings_of
from gridcoach.follow.locate import location_of
from gridcoach.follow.locate.accidents import Accident, crash_at, hazard_at
from gridcoach.follow.outline import Outline
from gridcoach.follow.record import LANGUAGES, LONG_RUN, Recorder, recorder_of
from gridcoach.follow.record.log import Recording
from gridcoach.follow.record.survey import Survey
from gridcoach.follow.steps import follow_steps, replay_steps
from gridcoach.run.process import Run
from gridcoach.run.submission import Submission

_NATIVE = ("C", "C++")
_MOST_SOURCE_LINES, _MOST_NOTES, _BOARDS_CHECKED = 2000, 2, 6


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
            findings, crash = _probed(puzzle, submission, survey, recorder, failure)
        hazards = checking.result() if checking else [[]]
    findings = replace(findings, rules=findings.rules or unknown, source=survey.outline.source)
    return _with_hazards(findings, survey, failure, crash, hazards, warnings_of(failure.warnings, submission))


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
    if language not in LANGUAGES:
        return None
    source = decode_source(read_bytes(submission.name))
    return Survey(Outline(source, language)) if source.count("\n") <= _MOST_SOURCE_LINES else None


def _unfollowed() -> str:
    message = _("Only a source in C, C++, Java or Python, of up to {most} lines, can be followed to a line.")
    return message.format(most=_MOST_SOURCE_LINES)


def _unbuilt() -> str:
    return _("The program could not be followed: a copy of it with probes does not build.")


def _probed(
    puzzle: Puzzle[Any], submission: Submission, survey: Survey, recorder: Recorder | None, failure: Failure
) -> tuple[Findings, Accident | None]:
    """What the probed copy shows, and the original's crash if its line is known."""
    line = traceback_line(failure.errors, submission.name) if failure.verdict == "RE" else None
    crash = crash_at(survey.outline, line) if line else None
    if recorder is None:
        return Findings(notes=(_unbuilt(),)), crash
    run, recording = recorder.record_statements(failure.board, LONG_RUN // 4)
    if not _fails_alike(run, recording, failure):
        note = _("The program could not be followed: a copy of it with probes answers otherwise.")
        return Findings(notes=(note,)), crash
    if isinstance(puzzle, Simulation):
        return follow_steps(puzzle, recorder, survey, failure), crash
    return follow_answers(puzzle, recorder, survey, failure), crash


def _fails_alike(run: Run, recording: Recording, failure: Failure) -> bool:
    if recording.cut:
        return True
    if failure.verdict == "RE":
        return run.code != 0
    return run.code == 0 and (
        failure.verdict in ("TLE", "MLE") or decode_output(run.output).split() == failure.output.split()
    )


def _with_hazards(
    findings: Findings,
    survey: Survey,
    failure: Failure,
    crash: Accident | None,
    hazards: list[list[Hazard]],
    warnings: list[Hazard],
) -> Findings:
    """Many programs read outside an array on every board, harmlessly. That is a note, not the place."""
    location, here = findings.location, hazards[0]
    everywhere = set.intersection(*({each.line for each in found} for found in hazards))
    telling = [each for each in here if each.line not in everywhere]
    if failure.verdict == "RE":
        chosen = (telling or here[::-1])[:1]
    elif location is None or not any(each.result == "pass" for each in findings.rules):
        chosen = [*telling, *here, *warnings][:1] if location is None else []
    else:
        chosen = [] if location.board and location.board.size <= 6 else telling[:1]
    accident = hazard_at(survey.outline, chosen[0]) if chosen else crash if location is None else None
    if accident:
        findings = replace(findings, location=location_of(accident, failure.board), replay=())
    others = [each.sentence for each in (*telling, *here, *warnings) if not (accident and each in chosen)]
    by_line = {
        each.line: each.sentence for each in reversed([*telling, *here, *warnings]) if each.sentence in others
    }
    return replace(findings, notes=(*findings.notes, *list(reversed(by_line.values()))[:_MOST_NOTES]))
