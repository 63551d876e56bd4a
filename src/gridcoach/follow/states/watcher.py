"""Watch a program beside a simulation's rules."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from gridcoach.core.grid import places
from gridcoach.core.simulation import Simulation
from gridcoach.core.values import Board
from gridcoach.follow.evidence import Mending, Recordings
from gridcoach.follow.marks import choosing
from gridcoach.follow.record import Window
from gridcoach.follow.record.log import Recording
from gridcoach.follow.states import pictures
from gridcoach.follow.states.blame import from_steps
from gridcoach.follow.states.game import Game
from gridcoach.follow.states.readings import Rectangle, parsed
from gridcoach.follow.states.watching import Watch, watch
from gridcoach.locate.findings import Failure, Findings, Location, Mark
from gridcoach.locate.writers import WrongCell
from gridcoach.trace.source.outline import Statement
from gridcoach.trace.source.subject import Subject
from gridcoach.trace.values import at_path

_ENOUGH_RIGHT = 10


@dataclass(frozen=True)
class BesideRules:
    puzzle: Simulation[Any]
    subject: Subject
    failure: Failure

    def window(self, board: Board) -> Window:
        return Game(self.puzzle, board).window

    def watch(self, recordings: Recordings, mended: Mapping[Board, Recording] | None) -> "Seen | None":
        watching = partial(
            watch, self.puzzle, recordings.failing, recordings.passing, self.subject.is_native, mended
        )
        misread = [] if mended else [misreading.forms[0] for misreading in self.failure.misreadings]
        found = watching(misread)
        if misread and not (found and found.is_trusted):
            found = watching()
        return Seen(self, found) if found and (found.is_trusted or not mended) else None


@dataclass(frozen=True)
class Seen:
    beside: BesideRules
    watched: Watch

    @property
    def statements(self) -> Collection[int] | None:
        """Even a departure that is not trusted is a fair guess at where to begin."""
        own = self.watched.failing[0]
        return own.statements if own.is_wrong else None

    @property
    def leading(self) -> set[Statement]:
        """What the wrong step leads to: the comparisons of a wrong choice, or else all of the step."""
        own, outline = self.watched.failing[0], self.beside.subject.outline
        ran = {outline.statements[number] for number in self.statements or () if self.watched.is_trusted}
        return (pictures.choice_notes(own) and choosing(ran)) or ran

    @property
    def wrong_cell(self) -> WrongCell | None:
        """In the first wrong board, if the program keeps that as a grid or a flat list."""
        own = self.watched.failing[0]
        seen = own.board if self.watched.is_trusted and own.kind == "wrong" and not own.part else None
        if not (seen and isinstance(seen.state, tuple) and isinstance(seen.right, tuple)):
            return None
        name, reading = seen.link.view.name, seen.link.view.reading
        if not isinstance(reading, Rectangle) or reading.source == "pieces":
            return None
        state, right, before = seen.state, seen.right, own.play.game.boards[own.last_right]
        differing = [(r, c) for (r, c), value in places(state) if value != right[r][c]]
        # No line has written a cell that should have changed and did not.
        r, c = next(((r, c) for r, c in differing if state[r][c] != before[r][c]), differing[0])
        (top, left), track = reading.corner, own.play.game.shape.track
        if reading.source == "flat" and (r, c) not in track:
            return None
        path = [top + r, left + c] if reading.source == "grid" else [left + track.index((r, c))]
        lines = {self.beside.subject.outline.statements[number].line for number in own.statements}
        return WrongCell(
            name,
            path,
            at_path(parsed(seen.passing.values[name]), path),
            own.play.game.steps[seen.step].round,
            lines,
        )

    @property
    def is_clear(self) -> bool:
        own = self.watched.failing[0]
        is_one_step = own.kind == "right" or (own.kind == "wrong" and len(own.steps) == 1)
        return (
            is_one_step
            and not any(departure.kind != "right" for departure in self.watched.passing)
            and len(self.watched.passing) >= _ENOUGH_RIGHT
        )

    def findings(self, marks: tuple[Mark, ...], mending: Mending) -> Findings:
        puzzle, failure, own = self.beside.puzzle, self.beside.failure, self.watched.failing[0]
        findings = from_steps(puzzle, self.watched, failure, mending).findings(puzzle, failure, marks)
        if not self.watched.is_trusted:
            return findings
        location: Location | None = findings.location
        if own.kind != "unseen":
            step = own.play.game.steps[pictures.step_of(own)]
            location = replace(
                location or Location(()),
                sentence=pictures.sentence(own),
                round=step.round or None,
                step=step.stage,
                frames=pictures.compared_frames(own),
            )
        return replace(
            findings,
            location=location,
            replay=tuple(pictures.replay(own, location.lines if location else ())),
        )
