"""What a trace says of itself, the same in the terminal and on the page."""

from gridcoach.core.i18n import _
from gridcoach.trace.job import MOST_MEGABYTES
from gridcoach.trace.recording import Recording, Step
from gridcoach.trace.sites import Function
from gridcoach.trace.tracer import Tracer


def summary(recording: Recording, case: int = 0) -> str:
    layout, rounds = recording.job.layout, recording.rounds
    if layout.loop is None:
        return _("No main loop ran, so there are steps but no rounds.")
    is_a_call = isinstance(layout.loop, Function)
    if layout.cases is None:
        message = (
            _("A round is a call of the function at line {line}. Rounds: {count:,}.")
            if is_a_call
            else _("A round is a turn of the loop at line {line}. Rounds: {count:,}.")
        )
        return message.format(line=layout.loop.line, count=rounds.get(0, 0))
    message = (
        _("A case is a turn of the loop at line {cases}, and a round a call of the function at line {line}.")
        if is_a_call
        else _("A case is a turn of the loop at line {cases}, and a round of the loop at line {line}.")
    )
    sentence = message.format(cases=layout.cases.line, line=layout.loop.line)
    return (
        f"{sentence} " + _("Rounds in case {case}: {count:,}.").format(case=case, count=rounds.get(case, 0))
        if case
        else sentence
    )


def place_of(case: int, number: int) -> str:
    """Nothing outside the cases and the rounds."""
    words = [_("Case {number}").format(number=case)] if case else []
    return ", ".join([*words, _("Round {number}").format(number=number)] if number else words)


def title_of(step: Step) -> str:
    if step.kind == "stop":
        return _("where it stopped, at line {line}").format(line=step.line)
    if step.kind == "call":
        return _("on entering {function}() at line {line}").format(function=step.function, line=step.line)
    if step.is_a_call:
        return _("after {function}() at line {line}").format(function=step.function, line=step.line)
    return _("after line {line}").format(line=step.line)


def notes_on(tracer: Tracer, recording: Recording) -> list[str]:
    notes, outcome = tracer.notes(recording), tracer.outcome
    if outcome.run.excess == "time":
        message = _("The program was stopped after {seconds:g} s. If it is only slow, raise --time-limit.")
        notes.append(message.format(seconds=tracer.seconds))
    elif outcome.trouble:
        notes.append(outcome.trouble)
    if outcome.trouble and len(recording.run.output) > len(outcome.run.output) and not outcome.run.excess:
        notes.append(_("The crash lost what the program had printed but not yet flushed. The steps show it."))
    if recording.log.is_full:
        events = recording.log.events
        last = next(
            (events[at - 1] for at, event in enumerate(events) if at and 0 in event.tables), events[-1]
        )
        message = (
            _("The recording is full at {size} MB, in round {number}. To go on, add --round {number}-.")
            if last.round
            else _("The recording is full at {size} MB, so later steps are missing. Use a smaller input.")
        )
        notes.append(message.format(size=MOST_MEGABYTES, number=last.round))
    return notes
