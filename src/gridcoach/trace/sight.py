"""What is shown of a recording: which variables, and which of their rows and columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from gridcoach.core.commands import InputLine
from gridcoach.trace.commands import commands_by_round
from gridcoach.trace.extents import Shape, ends_of, extents_of, firsts_of, has_blank_edges, is_blank, shape_of
from gridcoach.trace.lasting import is_a_literal, lasting_of
from gridcoach.trace.layout import ranks_from_one
from gridcoach.trace.recording import Recording, labels_of
from gridcoach.trace.sites import Watched
from gridcoach.trace.structures import HAS_LINKS, heaps_of, with_chains
from gridcoach.trace.values import Held, Value, decoded, parts_of

EVERYTHING = "all"
# So many states tell how much of an array is used. One that uses more is widened when it is shown.
_MOST_SAMPLES = 60

State = dict[Watched, Held]


@dataclass(frozen=True)
class Part:
    """A variable, or a field of one."""

    value: Value
    same_as: str = ""
    shares_rows_with: str = ""


class Sight:
    """`names` are those that were asked for. Without any, it shows the state of the game."""

    def __init__(self, recording: Recording, names: Sequence[str] = ()) -> None:
        self.recording = recording
        self._names = [name.removeprefix("self.").removeprefix("this.") for name in names]
        is_taken = any(each.name == EVERYTHING for each in recording.sites.watched)
        self._is_everything = EVERYTHING in names and not is_taken
        self.decoded, self.shown = lru_cache(256)(decoded), lru_cache(256)(self._shown)

    def _shown(self, text: str) -> Value:
        return with_chains(self.decoded(text)) if HAS_LINKS.search(text) else self.decoded(text)

    @cached_property
    def heaps(self) -> dict[str, int]:
        return heaps_of(self.recording.sites)

    @cached_property
    def commands(self) -> Mapping[int, InputLine]:
        """By their rounds."""
        return commands_by_round(self.recording)

    @cached_property
    def samples(self) -> list[State]:
        """The last of them is from the end of the run."""
        recording = self.recording
        times = [
            node.end
            for node in recording.tree.closed
            if node.site in recording.job.layout.depths or not node.site
        ]
        return self._states_at({*times[:: 1 + len(times) // _MOST_SAMPLES], *times[-1:]})

    @cached_property
    def versions(self) -> dict[Watched, list[str]]:
        found: dict[Watched, dict[str, None]] = {}
        for state in self.samples:
            for each, now in state.items():
                found.setdefault(each, {})[now.text] = None
        return {each: list(texts) for each, texts in found.items()}

    @cached_property
    def constants(self) -> set[Watched]:
        """Those that are written out in the source, and are never given another value."""
        changed: dict[int, int] = {}
        for event in self.recording.log.events:
            for change in event.changes:
                changed[change.variable] = changed.get(change.variable, 0) + bool(
                    change.head or change.tail or change.middle
                )
        written = {
            name
            for each in self.recording.sites.holder
            if each.loops or each.function
            for name in each.writes
            if not each.is_declaration
        }
        return {
            each
            for each in self.versions
            if changed.get(each.number, 0) < 2 and is_a_literal(each) and each.name not in written
        }

    @cached_property
    def usual(self) -> set[Watched]:
        """A board that each round draws afresh does not last, but is shown if there is no other."""
        sites, layout = self.recording.sites, self.recording.job.layout
        chosen = lasting_of(sites, layout) - self.constants - self._cleared()
        changing = [
            each for each, texts in self.versions.items() if len(texts) > 1 and self._holds_a_grid(each)
        ]
        return chosen if chosen.intersection(changing) else chosen | set(changing)

    @cached_property
    def extents(self) -> dict[Shape, list[range]]:
        parts = [
            (each, value)
            for each, texts in self.versions.items()
            for text in texts
            for _name, value in parts_of("", decoded(text))
        ]
        read = (
            each for each in self.usual if len(self.versions.get(each, ())) <= 2 and not is_a_literal(each)
        )
        sizes = {each: value for each, value in parts if type(value) is int}
        fields = (
            value for each, value in parts if type(value) is int and self.versions[each][-1].startswith("{")
        )
        return extents_of(
            (value for _each, value in parts),
            [*(sizes[each] for each in read if each in sizes), *fields],
            ranks_from_one(self.recording.sites),
        )

    def window(self, value: Value) -> list[range]:
        """For each index that the value takes, those to show."""
        shape = shape_of(value)
        ends = ends_of(value)
        usual = self.extents.get(shape) or list(map(range, ends))
        has_margins = any(each.start for each in usual) and has_blank_edges(value)
        firsts = firsts_of(value) if has_margins else [0] * len(shape)
        return [
            range(min(one.start, max(has_margins, first)), max(one.stop, end))
            for one, end, first in zip(usual, ends, firsts, strict=True)
        ]

    def parts(self, state: State) -> dict[str, Part]:
        chosen = {
            each: now
            for each, now in state.items()
            if self.is_named(each, state) and (self._names or each in self.usual)
        }
        labels = labels_of(chosen)
        names = {each.number: labels.get(each, each.name) for each in state}
        found = {}
        for each, label in labels.items():
            now = state[each]
            is_second_name = any(other.number == now.same_as for other in chosen)
            if is_second_name and each.is_parameter:
                continue
            same_as, sharer = (
                names.get(-1 if number is None else number, "")
                for number in (now.same_as, now.shares_rows_with)
            )
            for name, value in parts_of(label, self.shown(now.text)):
                if self._wants(name):
                    found[name] = Part(value, same_as if is_second_name else "", sharer)
        return found

    def shows(self, variable: Watched) -> bool:
        return (
            any(self.is_named(variable, state) for state in self.samples if variable in state)
            if self._names
            else variable in self.usual
        )

    def is_named(self, variable: Watched, state: State) -> bool:
        """Whether it, or a field of it, was asked for. All are, if none was."""
        if self._wants(variable.name):
            return True
        text = state[variable].text
        return text.startswith("{") and any(
            self._wants(name) for name, _value in parts_of(variable.name, self.shown(text))
        )

    def names(self) -> list[str]:
        """Of every part that was seen."""
        pairs = ((each, text) for each, texts in self.versions.items() for text in texts[-1:])
        return list(
            dict.fromkeys(
                name for each, text in pairs for name, _value in parts_of(each.name, self.shown(text))
            )
        )

    def unknown_names(self) -> Iterator[str]:
        known = [*self.names(), *(each.name for each in self.recording.sites.watched)]
        return (
            name
            for name in self._names
            if not self._is_everything and not any(_names_part([name], each) for each in known)
        )

    def _cleared(self) -> set[Watched]:
        """The collections that are blank between all rounds, as marks of what was visited are."""
        loop = self.recording.job.layout.loop
        rounds = [
            node
            for node in self.recording.tree.closed
            if node.kind == "turn" and node.site is loop and node.is_whole
        ]
        states = self._states_at(
            {time for node in rounds[: _MOST_SAMPLES // 6] for time in (node.start, node.end)}
        )
        values = [{each: self.decoded(now.text) for each, now in state.items()} for state in states]
        blank = (
            each
            for each in self.versions
            if all(isinstance(state.get(each), list) and is_blank(state[each]) for state in values[1:])
            and is_blank(values[0].get(each))
        )
        return set(blank) if len(rounds) > 1 else set()

    def _states_at(self, times: set[int]) -> list[State]:
        return list(self.recording.states_at(times).values())

    def _wants(self, part: str) -> bool:
        return not self._names or self._is_everything or _names_part(self._names, part)

    def _holds_a_grid(self, variable: Watched) -> bool:
        values = (
            value
            for text in self.versions[variable][-2:]
            for _name, value in parts_of("", self.decoded(text))
        )
        return any(len(shape := shape_of(value)) > 1 and min(shape[:2]) > 2 for value in values)


def _names_part(names: Iterable[str], part: str) -> bool:
    dotted = f".{part.partition('@')[0]}."
    return any(f".{name}." in dotted or name == part for name in names)
