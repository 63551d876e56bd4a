"""`gridcoach trace`."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from gridcoach import catalog
from gridcoach.cli.pictures import claim_output, save
from gridcoach.cli.signals import stop_in_order_on_signals
from gridcoach.cli.status import Status, tell
from gridcoach.cli.status_line import StatusLine
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.errors import InputError
from gridcoach.core.files import STANDARD_INPUT, read_bytes, shown_name
from gridcoach.core.i18n import _
from gridcoach.core.scene import Story
from gridcoach.core.text import printable
from gridcoach.own.beside import story_beside
from gridcoach.own.saved import read_text
from gridcoach.render.data import as_json
from gridcoach.render.terminal import new_console, say
from gridcoach.render.trace import data, text
from gridcoach.run.submission import Submission
from gridcoach.trace.job import ALL_ROUNDS
from gridcoach.trace.recording import Recording
from gridcoach.trace.sight import EVERYTHING, Sight
from gridcoach.trace.tracer import USUAL_SECONDS, BuildError, Tracer, tracing
from gridcoach.trace.wording import notes_on, summary
from gridcoach.trace.writes import parse_path, writes_of

_MOST_LINES = 20


@dataclass(frozen=True)
class _Asked:
    source: str
    input: str
    puzzle: BuiltIn[Any] | None
    is_puzzle_named: bool
    other: str | None


def run(options: Namespace) -> int:
    asked = _asked(options)
    path = parse_path(options.why) if options.why is not None else None
    if path and (options.output or options.against or options.show):
        raise InputError(
            _("The option --why goes with neither -o, --show nor --against. On the page, click the cell.")
        )
    sources = [asked.source, *filter(None, [asked.other])]
    claim_output(options, [*sources, asked.input, *(options.companions or ())], (".html",))
    for source in sources:
        read_bytes(source)
    if asked.input == STANDARD_INPUT and sys.stdin and sys.stdin.isatty():
        tell(
            _("Paste the input, then press {keys}.").format(
                keys="Ctrl-Z, Enter" if os.name == "nt" else "Ctrl-D"
            )
        )
    given = read_text(asked.input, may_be_empty=True)
    stop_in_order_on_signals()
    try:
        with ExitStack() as cleanup:
            line = cleanup.enter_context(StatusLine())
            tracers = [
                cleanup.enter_context(
                    tracing(
                        _submission(options, source),
                        given,
                        options.time_limit or USUAL_SECONDS,
                        lambda: line.show(_("Tracing...")),
                    )
                )
                for source in sources
            ]
            if options.case and not options.round and tracers[0].layout.are_rounds_cases:
                options.round, options.case = range(options.case, options.case + 1), None
            showing = _Showing(options, asked, tracers, line)
            if path:
                showing.writes(path)
            else:
                showing.steps()
    except BuildError as error:
        tell(str(error))
        return Status.WRONG
    return Status.DONE


def _asked(options: Namespace) -> _Asked:
    words: list[str] = list(options.words)
    named = catalog.find(words[0]) if len(words) > 1 and not os.path.isfile(words[0]) else None
    source, *inputs = words[named is not None :]
    if len(inputs) > 1:
        raise InputError(
            _("Expected a source and one input, but found more files."), source=shown_name(inputs[1])
        )
    other = options.against
    if other is not None and not os.path.isfile(other) and (puzzle := catalog.find(other)):
        named, other = puzzle, None
    by_path = catalog.puzzle_in_path(source) if other is None else None
    return _Asked(source, inputs[0] if inputs else STANDARD_INPUT, named or by_path, named is not None, other)


def _submission(options: Namespace, source: str) -> Submission:
    submission = Submission(source, pypy=options.pypy)
    return Submission(
        source, pypy=options.pypy, companions=tuple(filter(submission.takes, options.companions or ()))
    )


class _Showing:
    def __init__(self, options: Namespace, asked: _Asked, tracers: list[Tracer], line: StatusLine) -> None:
        self._options, self._asked, self._tracers, self._line = options, asked, tracers, line
        self._names = [name.strip() for name in (options.show or "").split(",") if name.strip()]

    def writes(self, path: list[Any]) -> None:
        options, tracer = self._options, self._tracers[0]
        rounds = options.round or ALL_ROUNDS
        recording, steps = tracer.writes(path, rounds, options.case or 0)
        found = (each for each in writes_of(recording, steps) if options.case in (None, each.case))
        writes = [each for each in found if not options.round or each.round in rounds]
        sight, notes = Sight(recording), notes_on(tracer, recording)
        self._line.clear()
        if options.json:
            _print(
                data.as_object(
                    {**_facts(tracer, notes), "writes": [data.write_as_json(each, sight) for each in writes]}
                )
            )
            return
        console = new_console()
        text.print_writes(console, options.why.strip(), writes, sight)
        if not writes:
            say(console, _("No change was seen, or there is no such place. Indexes are the program's own."))
        for note in notes:
            say(console, _("Note: {note}").format(note=note))

    def steps(self) -> None:
        options = self._options
        if options.output:
            from gridcoach.render.trace.page import Side, trace_page

            sights = self._sights(options.round or ALL_ROUNDS, options.case or 0, is_fine=True)
            sides = [Side(tracer, sight) for tracer, sight in zip(self._tracers, sights, strict=True)]
            page = trace_page(sides, self._story(sights[0]))
            self._line.clear()
            save(options.output, page, options.force)
        if options.json:
            self._json(self._sights(options.round or ALL_ROUNDS, options.case or 0))
        elif not options.output:
            self._text(self._sights(options.round or text.USUAL_ROUNDS, options.case or 1))

    def _sights(self, rounds: range, case: int, is_fine: bool = False) -> list[Sight]:
        def record(tracer: Tracer) -> Recording:
            return (tracer.statements if is_fine else tracer.phases)(
                rounds, case if tracer.layout.cases else 0
            )

        sights = [Sight(record(tracer), self._names) for tracer in self._tracers]
        self._refuse_what_is_not_there(sights)
        # The other program has names of its own.
        return [
            sights[0],
            *(Sight(each.recording) if any(each.unknown_names()) else each for each in sights[1:]),
        ]

    def _refuse_what_is_not_there(self, sights: list[Sight]) -> None:
        options, tracer, recording = self._options, self._tracers[0], sights[0].recording
        for name in sights[0].unknown_names():
            if all(name in sight.unknown_names() for sight in sights):
                raise tracer.unknown_name(name, sights[0].names())
        source = shown_name(tracer.source)
        if options.case and options.case > (cases := max(1, recording.cases)):
            message = _("There is no case {wanted}: the number of cases that the program began is {count}.")
            raise InputError(message.format(wanted=options.case, count=cases), source=source)
        played = (
            recording.rounds.get(recording.job.case)
            if recording.job.case
            else max(recording.rounds.values(), default=0)
        )
        if options.round and recording.job.layout.loop and options.round.start > max(1, played or 0):
            message = _("There is no round {wanted}: the number of rounds that the program began is {count}.")
            raise InputError(message.format(wanted=options.round.start, count=played or 0), source=source)

    def _story(self, sight: Sight) -> Story | None:
        if (puzzle := self._asked.puzzle) is None or self._asked.other:
            return None
        job = sight.recording.job
        try:
            return story_beside(puzzle, self._tracers[0].input, job.rounds, job.case)
        except InputError as error:
            if self._asked.is_puzzle_named:
                raise InputError(error.message, error.line, shown_name(self._asked.input)) from None
            return None

    def _json(self, sights: list[Sight]) -> None:
        own, *others = (
            {**_facts(tracer, notes_on(tracer, sight.recording)), "steps": data.steps_as_json(sight)}
            for tracer, sight in zip(self._tracers, sights, strict=True)
        )
        story = self._story(sights[0]) if self._asked.is_puzzle_named else None
        self._line.clear()
        _print(
            data.as_object(
                {**own, "against": data.as_object(others[0]) if others else story and as_json(story)}
            )
        )

    def _text(self, sights: list[Sight]) -> None:
        options, console, tracer, recording = (
            self._options,
            new_console(),
            self._tracers[0],
            sights[0].recording,
        )
        story = self._story(sights[0])
        width = text.side_width(console, len(sights) + bool(story))
        narrations = [
            text.Narration(sight, width, not options.round and sight is sights[0], not console.is_terminal)
            for sight in sights
        ]
        sides = [
            (each.source, narration.sections())
            for each, narration in zip(self._tracers, narrations, strict=True)
        ]
        sides += [(story.title, text.story_sections(story, width))] if story else []
        notes = [notes_on(each, sight.recording) for each, sight in zip(self._tracers, sights, strict=True)]
        self._line.clear()
        say(console, f"{tracer.source}: {summary(recording, recording.job.case)}")
        text.print_sections(console, sides)
        for each, own_notes in zip(self._tracers, notes, strict=True):
            prefix = f"{each.source}: " if len(self._tracers) > 1 else ""
            say(console)
            _listing(console, prefix + _("Output"), each.outcome.output or _("nothing"))
            if each.outcome.has_crashed:
                _listing(console, prefix + _("Error output"), each.outcome.errors)
            for note in own_notes:
                say(console, prefix + note, "bold")
        for sentence in self._ways_on(sights[0], max(sides[0][1]), narrations[0].is_cut):
            say(console, sentence, "dim")

    def _ways_on(self, sight: Sight, last_shown: int, is_cut: bool) -> Iterator[str]:
        options, recording = self._options, sight.recording
        played = recording.rounds.get(recording.job.case, 0)
        if not options.round and played > last_shown:
            message = _("Rounds 1 to {shown} of {count:,} are shown. For another, add --round {next}.")
            yield message.format(
                shown=last_shown, count=played, next=played if recording.stop else last_shown + 1
            )
        if is_cut:
            yield _("Some steps are left out. For all of them, add --round 1-.")
        if recording.cases > 1 and not options.case:
            yield _("Case 1 of {count:,} is shown. For another, add --case 2.").format(count=recording.cases)
        shown = {name for state in sight.samples for name in sight.parts(state)}
        for name in self._names:
            if name != EVERYTHING and not any(
                name in re.split("[.@]", each) or name == each for each in shown
            ):
                yield _("{name} lives only inside a phase. For its values, add --why {name}").format(
                    name=name
                )
        if shared := next((name for name in sorted(shown) if "@" in name), None):
            name, _at, line = shared.partition("@")
            message = _("{label} is the variable {name} that line {line} declares.")
            yield message.format(label=shared, name=name, line=line.partition(".")[0])
        if not self._names and (
            hidden := [
                name
                for name in sight.names()
                if name not in {*shown, "_"} and not name.startswith(("self.", "this."))
            ]
        ):
            yield _("For other variables, add --show all, or some of these: --show {names}").format(
                names=",".join(hidden[:12])
            )
        yield _(
            'To see what changed a cell, add --why "name[2][1]". To step through it all, add -o trace.html.'
        )


def _facts(tracer: Tracer, notes: list[str]) -> dict[str, object]:
    outcome = tracer.outcome
    return {
        "format": data.FORMAT,
        "source": tracer.source,
        "output": outcome.output,
        "errors": outcome.errors,
        "notes": notes,
    }


def _print(pieces: Iterator[str]) -> None:
    sys.stdout.writelines(pieces)
    print(flush=True)


def _listing(console: Any, title: str, content: str) -> None:
    lines = content.rstrip("\n").expandtabs().split("\n")
    kept = (
        lines
        if len(lines) <= _MOST_LINES
        else [*lines[: _MOST_LINES // 2], "...", *lines[-_MOST_LINES // 2 :]]
    )
    say(console, f"{title}:", "bold")
    console.out("\n".join(printable(line[:400]) for line in kept), highlight=False)
