"""The changes that turn a program into its repair. Any choice of them can be made."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from gridcoach.repair.patching import Patch, Place, patched
from gridcoach.repair.renaming import with_names_of
from gridcoach.repair.units import Text, Unit, likeness, without_comments
from gridcoach.run.syntax import text_of
from gridcoach.trace.source.rewriting import ChangeKind

_Pairs = tuple[tuple[Unit, Unit], ...]

# Two statements that share less than this are not one that was changed.
_LEAST_LIKENESS = 0.4
# What takes away more than this is another program, whose changes only work all together.
_MOST_OF_IT, _FEW_UNITS = 2 / 3, 5


@dataclass(frozen=True, eq=False)
class Change:
    patches: tuple[Patch, ...]
    kind: ChangeKind
    line: int
    old: tuple[Unit, ...] = ()
    new: tuple[Unit, ...] = ()
    is_in_a_head: bool = False

    def names(self, units: Sequence[Unit]) -> set[str]:
        inner = (each for unit in units if unit.body and not self.is_in_a_head for each in unit.body.whole)
        return {text_of(name) for unit in (*units, *inner) for name in unit.names}

    @property
    def size(self) -> int:
        """How many of the program's units it takes away."""
        return len(self.old) + sum(
            len(list(each.body.whole)) for each in self.old if each.body and not self.is_in_a_head
        )


class Changes:
    def __init__(self, program: str, repair: str, language: str) -> None:
        self._old = Text(program, language)
        self._new = with_names_of(self._old, Text(without_comments(repair, language), language))
        self.all = _with_moves(list(self._within(Place(self._old, self._old.top), self._new.top.units)))

    def made(self, changes: Iterable[Change]) -> str:
        """The program with those alone. All else stays as the learner wrote it."""
        chosen = set(changes)
        return patched(self._old, [patch for each in self.all if each in chosen for patch in each.patches])

    @property
    def add_up(self) -> bool:
        """Whether the program with all of them is the repair, but for names, comments and spacing."""
        return Text(self.made(self.all), self._old.language).key == self._new.key

    def amount_to_a_rewrite(self, changes: Iterable[Change]) -> bool:
        return sum(each.size for each in changes) > max(
            _FEW_UNITS, len(list(self._old.top.whole)) * _MOST_OF_IT
        )

    def _within(self, place: Place, new: Sequence[Unit]) -> Iterator[Change]:
        old = place.body.units
        # A function is the same one wherever it has been put.
        counts = Counter(each.defines for each in old), Counter(each.defines for each in new)
        twins = {
            each.defines: each
            for each in new
            if each.defines and counts[0][each.defines] == 1 == counts[1][each.defines]
        }
        old_keys, new_keys = (
            [each.defines if each.defines in twins else each.key for each in side] for side in (old, new)
        )
        for tag, start, end, new_start, new_end in SequenceMatcher(
            None, old_keys, new_keys, False
        ).get_opcodes():
            gone = [each for each in old[start:end] if each.defines not in twins]
            come = [each for each in new[new_start:new_end] if each.defines not in twins]
            yield from () if tag == "equal" else self._in_a_gap(place, start, gone, come)
        for unit in old:
            yield from self._between(place, unit, twins[unit.defines]) if unit.defines in twins else ()

    def _in_a_gap(self, place: Place, at: int, old: list[Unit], new: list[Unit]) -> Iterator[Change]:
        for one, other in _paired(old, new):
            gone, come = old[: old.index(one)], new[: new.index(other)]
            yield from self._unpaired(place, at, gone, come)
            yield from self._between(place, one, other)
            old, new, at = old[len(gone) + 1 :], new[len(come) + 1 :], place.body.units.index(one) + 1
        yield from self._unpaired(place, at, old, new)

    def _between(self, place: Place, old: Unit, new: Unit) -> Iterator[Change]:
        if old.words != new.words:
            pairs = zip(old.tokens, new.tokens, strict=False)
            first = next(
                (one.start_byte for one, other in pairs if text_of(one) != text_of(other)), old.start
            )
            patch = place.with_head(old, self._new, new)
            yield Change((patch,), "changed", self._old.line_at(first), (old,), (new,), is_in_a_head=True)
        if old.body and new.body:
            yield from self._within(place.inside(old), new.body.units)

    def _unpaired(self, place: Place, at: int, old: list[Unit], new: list[Unit]) -> Iterator[Change]:
        units, line_at = place.body.units, self._old.line_at
        # As where some statements are put under a condition, or taken from under one.
        is_regrouped = any(each.body for each in (*old, *new)) and not any(
            each.defines for each in (*old, *new)
        )
        if old and new and (is_regrouped or len(old) == len(new) == 1) and units[at : at + len(old)] == old:
            patch = place.replacing(old, self._new, new)
            yield Change((patch,), "changed", line_at(old[0].start), tuple(old), tuple(new))
            return
        kind: ChangeKind = "added after"
        if at and not (units[at - 1].body and units[at:]):
            line = line_at(units[at - 1].end)
        elif units[at:]:
            kind, line = "added before", line_at(units[at].start)
        else:
            line = line_at(place.body.start)
        for unit in new:
            yield Change((place.inserting(at, self._new, unit),), kind, line, new=(unit,))
        for unit in old:
            yield Change((place.replacing([unit], self._new, []),), "removed", line_at(unit.start), (unit,))


def _paired(old: Sequence[Unit], new: Sequence[Unit]) -> _Pairs:
    """In their order, so that they are as alike as can be in all."""
    row: list[tuple[float, _Pairs]] = [(0.0, ())] * (len(new) + 1)
    for one in old:
        above, row = row, [row[0]]
        for at, other in enumerate(new):
            score, (total, pairs) = _score(one, other), above[at]
            options = [above[at + 1], row[at], *([(total + score, (*pairs, (one, other)))] if score else [])]
            row.append(max(options, key=lambda each: each[0]))
    return row[-1][1]


def _score(one: Unit, other: Unit) -> float:
    if (one.body is None) != (other.body is None) or bool(one.tokens) != bool(other.tokens):
        return 0.0
    if one.body and one.words == other.words:
        return 1 + likeness(one, other)
    # A loop that is put under a condition is much like the two together, but its head is not.
    heads = likeness(replace(one, body=None), replace(other, body=None))
    whole = likeness(one, other)
    return whole if min(heads, whole) >= _LEAST_LIKENESS else 0.0


def _with_moves(changes: list[Change]) -> list[Change]:
    """A unit that is taken away, and put in somewhere else, is one change."""
    for gone in [each for each in changes if each.kind == "removed"]:
        alike = [each for each in changes if not each.old and each.new[0].key == gone.old[0].key]
        if come := min(alike, key=lambda each: abs(each.line - gone.line), default=None):
            changes.remove(gone)
            changes[changes.index(come)] = Change(
                (*gone.patches, *come.patches), "moved", gone.line, gone.old, come.new
            )
    return changes
