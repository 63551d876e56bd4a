"""Put units into a source, and take them out, so that what is left is still well formed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gridcoach.repair.units import Body, Text, Unit
from gridcoach.run.syntax import Edit, spliced

_STEP = "    "
_END_OF_LINE = re.compile(rb"[ \t]*(?:(?:#|//).*|/\*.*\*/[ \t]*)?$", re.M)
# It stands where a unit was, until it is known whether that frees the whole line.
_GAP = "\0"


@dataclass(frozen=True, eq=False)
class Patch:
    edit: Edit
    body: Body
    owner: Unit | None = None
    """The unit whose body that is, if this changes which units it has."""
    growth: int = 0


@dataclass(frozen=True)
class Place:
    """One body of a program."""

    text: Text
    body: Body
    owner: Unit | None = None

    @property
    def indent(self) -> str:
        for unit in self.body.units[:1]:
            if not self.text.before(unit.start).strip():
                return self.text.indent_at(unit.start)
        return self.text.indent_at(self.owner.start) + _STEP if self.owner else ""

    def inside(self, unit: Unit) -> "Place":
        assert unit.body
        return Place(self.text, unit.body, unit)

    def with_head(self, old: Unit, other: Text, new: Unit) -> Patch:
        head = other.moved(new.start, new.head_end, self.text.indent_at(old.start))
        return Patch((old.start, old.head_end, head), self.body)

    def replacing(self, old: Sequence[Unit], other: Text, new: Sequence[Unit]) -> Patch:
        code = other.moved(new[0].start, new[-1].end, self.indent) if new else _GAP
        return Patch((old[0].start, old[-1].end, code), self.body, self.owner, len(new) - len(old))

    def inserting(self, at: int, other: Text, new: Unit) -> Patch:
        """Before the unit of that number."""
        units, fresh = self.body.units, f"\n{self.indent}"
        code = other.moved(new.start, new.end, self.indent)
        if units and not at:
            return Patch((units[0].start, units[0].start, code + fresh), self.body, self.owner, 1)
        offset, ends_line = _after(self.text, units[at - 1].end if at else self.body.start)
        # A space that follows would put Python's next statement out of line.
        rest = "" if ends_line else fresh + _GAP
        return Patch((offset, offset, fresh + code + rest), self.body, self.owner, 1)


def patched(text: Text, patches: Iterable[Patch]) -> str:
    by_body = defaultdict[Body, list[Patch]](list)
    for patch in patches:
        by_body[patch.body].append(patch)
    # Where several bodies end at one place, the innermost is finished first.
    edits = [
        edit
        for body in sorted(by_body, key=lambda each: -each.depth)
        for edit in _edits(text, body, by_body[body])
    ]
    marked = spliced(text.data, edits, range(len(text.data)))
    return re.sub(f"{_GAP}[ \t]*", "", re.sub(f"(?m)^[ \t{_GAP}]*{_GAP}[ \t]*\n", "", marked))


def _edits(text: Text, body: Body, patches: Sequence[Patch]) -> Iterator[Edit]:
    """A body with no braces gets some, and in Python lines of its own."""
    owner = next((each.owner for each in patches if each.owner), None)
    if owner is None or body.has_braces or not body.units:
        yield from (each.edit for each in patches)
        return
    first, place = body.units[0].start, Place(text, body, owner)
    if not text.is_python:
        yield owner.head_end, owner.head_end, " {"
    if text.before(first).strip():
        yield owner.head_end, first, f"\n{place.indent}"
    if text.is_python and len(body.units) + sum(each.growth for each in patches) == 0:
        yield first, first, "pass"
    yield from (each.edit for each in patches)
    if not text.is_python:
        end, _ends_line = _after(text, body.units[-1].end)
        yield end, end, f"\n{text.indent_at(owner.start)}}}"


def _after(text: Text, offset: int) -> tuple[int, bool]:
    """The end of its line, if only a comment follows, and whether that is so."""
    rest = _END_OF_LINE.match(text.data, offset)
    return (rest.end(), True) if rest else (offset, False)
