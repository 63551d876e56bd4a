"""A recording in the terminal: each phase of each round, with what it changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from gridcoach.core.i18n import _
from gridcoach.core.scene import Story
from gridcoach.core.text import printable
from gridcoach.render.terminal import say
from gridcoach.render.text_board import BOLD, DIM, Lines, painter
from gridcoach.render.trace.panels import Panels, beside, flowed
from gridcoach.render.trace.structures import sentences_on
from gridcoach.render.wrapping import wrapped
from gridcoach.trace.recording import Step
from gridcoach.trace.sight import Part, Sight
from gridcoach.trace.values import MISSING
from gridcoach.trace.wording import place_of, title_of
from gridcoach.trace.writes import Write

USUAL_ROUNDS = range(1, 11)
BEFORE, AFTER = 0, -1
"""The sections that are no rounds."""
_MOST_LINES, _MOST_STEPS, _MOST_PRINTED, _MOST_WRITES = 160, 40, 12, 200
_INDENT, _GAP = "  ", 3
_COMMAND = Style(bold=True, underline=True)

Sections = dict[int, Lines]
"""By their rounds."""


class Narration:
    """With `is_brief`, it stops once there is enough to read. A file or a pager lets a table overflow."""

    def __init__(self, sight: Sight, width: int, is_brief: bool, may_overflow: bool = False) -> None:
        self._sight, self._recording, self._is_brief = sight, sight.recording, is_brief
        self._width, self._panels = width - len(_INDENT), Panels(sight, width - len(_INDENT), may_overflow)
        self._before: dict[str, Part] = {}
        self._has_skipped = False
        self.is_cut = False

    def sections(self) -> Sections:
        job = self._recording.job
        steps = [step for step in self._recording.steps() if not job.case or step.case in (0, job.case)]
        if job.layout.loop is None:
            return {BEFORE: list(self._steps(steps))}
        first = next((at for at, step in enumerate(steps) if step.round or step.kind == "stop"), len(steps))
        first += first < len(steps) and steps[first].kind == "gap" and steps[first].round == job.rounds.start
        title = _("Before round {number}").format(number=job.rounds.start)
        sections = {
            BEFORE: self._whole(title, steps[first - 1], steps[:first] if job.rounds.start == 1 else ())
            if first
            else []
        }
        for number, group in groupby(
            steps[first:],
            lambda step: step.round if step.kind in ("phase", "call") and step.round in job.rounds else AFTER,
        ):
            some, number = list(group), number or AFTER
            is_full = (
                self._is_brief
                and sum(map(len, sections.values())) > _MOST_LINES
                and number > job.rounds.start
            )
            if is_full or (
                number == AFTER
                and not self._is_brief
                and some[-1].kind != "stop"
                and any(step.kind == "gap" for step in some)
            ):
                self._has_skipped = True
            else:
                sections.setdefault(number, self._command(number)).extend(self._steps(some))
        return sections

    def _command(self, number: int) -> Lines:
        if not (command := self._sight.commands.get(number)):
            return []
        title = _("Round {number} is line {line} of the input").format(number=number, line=command.number)
        return [
            [],
            [
                Segment(
                    f"{title}: {_clipped(printable(command.text), max(12, self._width - cell_len(title)))}",
                    _COMMAND,
                )
            ],
        ]

    def _steps(self, steps: Sequence[Step]) -> Iterator[list[Segment]]:
        shown = 0
        for step in steps:
            place = place_of(step.case, step.round)
            if self._is_brief and shown >= _MOST_STEPS and step is not steps[-1]:
                self._has_skipped = self.is_cut = True
                continue
            if step.kind == "gap":
                self._has_skipped = True
                continue
            title = f"{place}, {title_of(step)}" if place else title_of(step)
            title = title[0].upper() + title[1:]
            lines = (
                self._whole(title, step, [step])
                if self._has_skipped or step.kind == "stop"
                else self._changes(title, step)
            )
            shown += bool(lines)
            yield from lines

    def _whole(self, title: str, step: Step, printing: Sequence[Step]) -> Lines:
        self._before, self._has_skipped = {}, False
        parts = self._sight.parts(step.state)
        if step.kind == "stop":
            # The local variables tell most of why it stopped there.
            parts = Sight(self._recording, [*parts, *self._names_at(step)]).parts(step.state)
        return self._block(
            title, step, parts, "".join(each.printed for each in printing if each.kind != "gap")
        )

    def _names_at(self, step: Step) -> list[str]:
        statements = (each for each in self._recording.sites.holder if each.line == step.line)
        return [name for each in statements for name in each.names]

    def _changes(self, title: str, step: Step) -> Lines:
        parts = self._sight.parts(step.state) if step.changed else self._before
        if not step.printed and all(self._before.get(name) == part for name, part in parts.items()):
            self._before = parts
            return (
                [[], [Segment(title, BOLD), Segment(": " + _("no change"), DIM)]]
                if step.is_a_call and step.round and parts
                else []
            )
        return self._block(
            title, step, parts, step.printed, quotes=step.kind == "phase" and not step.is_a_call
        )

    def _block(
        self, title: str, step: Step, parts: dict[str, Part], printed: str, quotes: bool = False
    ) -> Lines:
        before, self._before = self._before, parts
        changed = {name: part for name, part in parts.items() if before.get(name) != part}
        panels, sentences = [], list(_remarks(changed, before))
        for name, part in changed.items():
            if not part.same_as:
                old, depth = (
                    before[name].value if name in before else MISSING,
                    self._sight.heaps.get(_bare(name)),
                )
                # A push moves other items too, and stars on those would hide the one that came.
                panels += self._panels.of(name, part.value, MISSING if depth == 0 else old)
                sentences += sentences_on(name, part.value, old, depth, partial(self._panels.text, most=60))
        remarks = [
            [Segment(line)] for sentence in sentences for line in wrapped(printable(sentence), self._width)
        ]
        body = [*flowed(panels, self._width), *remarks, *self._printed(printed)]
        code = step.code if quotes or step.kind == "stop" else ""
        room = self._width - cell_len(title)
        quotation = Segment(
            f": {_clipped(printable(code.expandtabs(1)), room)}" if code and room > 12 else "", DIM
        )
        return [[], [Segment(title, BOLD), quotation], *([Segment(_INDENT), *line] for line in body)]

    def _printed(self, text: str) -> Lines:
        lines = printable(text.removesuffix("\n").expandtabs()).split("\n") if text else []
        lines = [*lines[:_MOST_PRINTED], "..."] if lines[_MOST_PRINTED + 1 :] else lines
        label = _("prints") + " | "
        return [
            [Segment(label, DIM), Segment(_clipped(line, self._width - cell_len(label)))] for line in lines
        ]


def _bare(name: str) -> str:
    return name.rpartition(".")[2].partition("@")[0]


def _remarks(parts: Mapping[str, Part], before: Mapping[str, Part]) -> Iterator[str]:
    for name, part in parts.items():
        if name in before and replace(before[name], value=part.value) == part:
            continue
        if part.same_as:
            yield _("{name} and {other} are one object, so a change to one is a change to both.").format(
                name=name, other=part.same_as
            )
        elif part.shares_rows_with == name:
            yield _("Some rows of {name} are one object, so a change to one is a change to all.").format(
                name=name
            )
        elif part.shares_rows_with:
            message = _("{name} shares rows with {other}, so a change to such a row is a change to both.")
            yield message.format(name=name, other=part.shares_rows_with)


def _clipped(text: str, most: int) -> str:
    return text if cell_len(text) <= most else set_cell_size(text, max(0, most - 3)) + "..."


def story_sections(story: Story, width: int) -> Sections:
    """A puzzle's own steps, to stand beside a program's."""
    paint, sections = painter(story, width), Sections()
    for at, chapter in enumerate(story.chapters):
        lines = sections.setdefault(chapter.round or (AFTER if at else BEFORE), [])
        for frame in chapter.frames:
            notes = [
                [Segment(_INDENT + line)]
                for note in frame.notes
                for line in wrapped(note, width - len(_INDENT))
            ]
            title = f"{chapter.title}, {frame.title}" if chapter.round else frame.title
            lines += [
                [],
                [Segment(title, BOLD)],
                *notes,
                *([Segment(_INDENT), *line] for line in paint(frame)),
            ]
    return sections


def print_sections(console: Console, sides: Sequence[tuple[str, Sections]]) -> None:
    """Of several, round by round beside each other, for the rounds that the first shows."""
    width = side_width(console, len(sides))
    numbers = sorted({*sides[0][1], AFTER}, key=lambda number: (number == AFTER, number))
    blocks = [[sections.get(number, []) for _name, sections in sides] for number in numbers]
    names = [[[], [Segment(printable(name), BOLD)], [Segment("-" * width, DIM)]] for name, _sections in sides]
    for panels in [names, *blocks] if len(sides) > 1 else blocks:
        lines = beside(panels, _GAP, width)
        console.print(
            Segments([segment for line in lines for segment in (*Segment.simplify(line), Segment.line())]),
            crop=False,
            end="",
        )


def side_width(console: Console, sides: int) -> int:
    return (max(console.width, 1 if console.is_terminal else 50 * sides) - _GAP * (sides - 1)) // sides


def print_writes(console: Console, place: str, writes: Sequence[Write], sight: Sight) -> None:
    panels = Panels(sight, console.width)
    say(console, _("Changes of {place}: {count:,}.").format(place=place, count=len(writes)), "bold")
    for write in writes[:_MOST_WRITES]:
        where = [
            place_of(write.case, write.round),
            _("line {line}").format(line=write.line),
            f"{write.function}()" if write.function else "",
        ]
        title = printable(", ".join(filter(None, where)))
        code = printable(write.code.expandtabs(1))
        change = f"{panels.text(write.before, 60) or _('new')} -> {panels.text(write.after, 60) or _('gone')}"
        read = printable(
            ", ".join(f"{name} = {panels.text(value, 40)}" for name, value in write.read.items())
        )
        lines = [
            [
                Segment(title[0].upper() + title[1:], BOLD),
                Segment(f": {_clipped(code, max(20, console.width - cell_len(title) - 2))}", DIM),
            ],
            [Segment(_INDENT + change), Segment(f"    {read}" if read else "", DIM)],
        ]
        console.print(
            Segments([segment for line in lines for segment in (*line, Segment.line())]), crop=False, end=""
        )
    if writes[_MOST_WRITES:]:
        message = _("These are the first {count}. For later ones, add --round {number}- or --json.")
        say(console, message.format(count=_MOST_WRITES, number=max(1, writes[_MOST_WRITES].round)))
