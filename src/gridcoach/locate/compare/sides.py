"""Record a program, and compare it with whatever is known to be right."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.simulation import Simulation
from gridcoach.core.text import decode_output
from gridcoach.core.values import Board
from gridcoach.locate.compare import programs
from gridcoach.locate.compare.game import Game, PlayedBeside
from gridcoach.locate.compare.pairing import Lesson, pairings_of
from gridcoach.locate.compare.played import Played, Watching
from gridcoach.locate.compare.rules import Progress
from gridcoach.locate.findings import Failure, Teacher
from gridcoach.locate.samples import Samples
from gridcoach.trace.probed import Probed, probed
from gridcoach.trace.recording import Recording
from gridcoach.trace.source.subject import Subject

# Each costs a run of both sides. A pairing that is only chance seldom outlasts so many.
_PASSING_INPUTS, _FAILING_INPUTS = 10, 6


@dataclass(frozen=True)
class Recorded:
    watching: Watching
    recordings: dict[Board, Recording]

    def played(self) -> list[Played]:
        return [Played(self.watching, each, board) for board, each in self.recordings.items()]

    def beside(self, games: Sequence[Game]) -> list[PlayedBeside]:
        return [PlayedBeside(self.watching, self.recordings[game.board], game) for game in games]


class Sides:
    """Copies are built as they are needed, and last as long as `cleanup`."""

    def __init__(
        self, copy: Probed, failure: Failure, samples: Samples | None, cleanup: ExitStack, deadline: Deadline
    ) -> None:
        self._copy, self._failure, self._cleanup, self._deadline = copy, failure, cleanup, deadline
        # A run that has to be stopped takes long to record.
        failing = [each.board for each in samples.failing if not each.outcome.was_stopped] if samples else []
        self.passing = [each.board for each in samples.passing[:_PASSING_INPUTS]] if samples else []
        self._boards = list(dict.fromkeys([failure.board, *failing[:_FAILING_INPUTS], *self.passing]))
        self._mended = cache(self._record_mended)

    def beside_rules(self, puzzle: Simulation[Any], mended: str | None) -> list[Progress]:
        """For each board, the report's first. Nothing if no variable was seen to hold the board."""
        best: list[Progress] = []
        for found in self._taught(puzzle, mended) if self._own else ():
            best = max(best, found, key=_precision)
            if best and (best[0].ending or (best[0].wrong and _steps_in_doubt(best[0]) == 1)):
                break
        return best

    def beside_reference(self, reference: Subject, mended: str | None) -> programs.Found | None:
        if not (self._own and (other := self._record(reference))):
            return None
        own, theirs = self._own.played(), other.played()
        if mended and (teacher := self._mended(mended)):
            lessons = [Lesson(*pair) for pair in zip(teacher.played(), theirs, strict=True)]
            if found := programs.beside_reference(own[0], theirs[0], lessons, "repair"):
                return found
        lessons = [Lesson(one, two, one.board in self.passing) for one, two in zip(own, theirs, strict=True)]
        return programs.beside_reference(own[0], theirs[0], lessons[1:], "program")

    def beside_repair(self, mended: str) -> programs.Found | None:
        other = self._own and self._mended(mended)
        return (
            programs.beside_repair(self._own.played()[0], other.played()[0]) if self._own and other else None
        )

    def _taught(self, puzzle: Simulation[Any], mended: str | None) -> Iterator[list[Progress]]:
        """The cheapest teacher first."""
        assert self._own
        misread = [misreading.forms[0] for misreading in self._failure.misreadings]
        teachers: list[Teacher] = ["misreading" if misread else "program"]
        for teacher in [*teachers, "repair"] if mended else teachers:
            source = self._mended(mended) if mended and teacher == "repair" else self._own
            for forms in [(), *((each,) for each in puzzle.shortcuts)] if source else ():
                assert source
                own = taught = self._own.beside([Game(puzzle, board, forms) for board in self._boards])
                if teacher != "program":
                    rules = [*misread, *forms] if teacher == "misreading" else forms
                    taught = source.beside([Game(puzzle, board, rules) for board in self._boards])
                lessons = [
                    Lesson(run, run.game, teacher != "program" or run.board in self.passing) for run in taught
                ]
                pairings = pairings_of(lessons)
                if any(not pairing.other[0].part for pairing in pairings):
                    yield [Progress(run, pairings, teacher) for run in own]

    @cached_property
    def _own(self) -> Recorded | None:
        """None if the probes change how the program fails, as they can where it reads outside an array."""
        found = self._recorded(Watching.of(self._copy, self.passing or self._boards))
        run = found.recordings[self._failure.board].run
        is_alike = self._failure.verdict != "WA" or decode_output(run.output).startswith(self._failure.output)
        return found if is_alike else None

    def _record_mended(self, source: str) -> Recorded | None:
        return self._record(
            self._copy.sites.subject.with_source(source, writes_out_loops=True), is_mended=True
        )

    def _record(self, subject: Subject, is_mended: bool = False) -> Recorded | None:
        copy = self._cleanup.enter_context(probed(subject, self._deadline, is_warm=True))
        original = self._copy.sites if is_mended else None
        return self._recorded(Watching.of(copy, self.passing or self._boards, original)) if copy else None

    def _recorded(self, watching: Watching) -> Recorded:
        recordings = watching.record(self._boards)
        # A host that waits for more runs holds memory.
        for worker in watching.copy.workers[1:]:
            worker.close()
        return Recorded(watching, dict(zip(self._boards, recordings, strict=True)))


def _steps_in_doubt(progress: Progress) -> int:
    return sum(map(progress.game.writes, progress.doubted_steps))


def _precision(found: Sequence[Progress]) -> tuple[int, ...]:
    if not found:
        return (-1,)
    own = found[0]
    if own.wrong:
        return 1, -own.wrong.expected.time, -_steps_in_doubt(own)
    return 0, bool(own.ending), own.last_board
