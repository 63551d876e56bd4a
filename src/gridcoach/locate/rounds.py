"""A run as the state after each of its rounds."""

from dataclasses import dataclass, field
from functools import cached_property

from gridcoach.locate.views import Cells, Content, Counting, Key, View, views_of
from gridcoach.trace.lasting import lasting_of
from gridcoach.trace.recording import Recording
from gridcoach.trace.sites import Watched
from gridcoach.trace.tree import Node
from gridcoach.trace.values import Step, Value, decoded, decoded_at, held


@dataclass(frozen=True, eq=False)
class Rounds:
    recording: Recording
    _states: dict[tuple[View, Counting, int], frozenset[tuple[Key, Content]]] = field(default_factory=dict)

    def is_left_early(self, number: int) -> bool:
        """As the last round is by a `break` or a `return`, unless that is the last statement."""
        recording = self.recording
        if number < max(recording.rounds.values()) or not (loop := recording.job.layout.loop):
            return False
        last = recording.sites.children(loop)[-1]
        return not any(node.site is last and node.round == number for node in recording.tree.nodes)

    @cached_property
    def ended(self) -> dict[int, Node]:
        """By their numbers, those that were recorded to their end."""
        nodes, loop = self.recording.tree.closed, self.recording.job.layout.loop
        return {
            node.round: node for node in nodes if node.kind == "turn" and node.site is loop and node.is_whole
        }

    def value(self, variable: Watched, number: int) -> Value:
        """After a round. Round 0 ends as the first begins."""
        return decoded(self._texts[number].get(variable, ""))

    def state(self, view: View, counting: Counting, number: int) -> frozenset[tuple[Key, Content]]:
        if (key := (view, counting, number)) not in self._states:
            self._states[key] = counting.applied_to(self.views[number].get(view, {}))
        return self._states[key]

    @cached_property
    def views(self) -> dict[int, dict[View, Cells]]:
        known: dict[tuple[Watched, str], dict[View, Cells]] = {}
        for pair in {pair for texts in self._texts.values() for pair in texts.items()}:
            known[pair] = views_of(pair[0], decoded(pair[1]))
        return {
            number: {view: cells for pair in texts.items() for view, cells in known[pair].items()}
            for number, texts in self._texts.items()
        }

    def lives(self, variable: Watched, number: int) -> bool:
        return variable in self._texts[number]

    def settled_at(self, variable: Watched, path: list[Step], number: int) -> float | None:
        """How far into a round a place last changed, from 0 to 1. None if it did not."""
        turn, before, last = self.ended[number], None, None
        for time, texts in zip(range(turn.end + 1), self.recording.replay(), strict=False):
            if time >= turn.start:
                now = decoded_at(held(texts[variable.number], texts).text, path)
                before, last = now, time if time > turn.start and now != before else last
        return None if last is None else (last - turn.start) / (turn.end - turn.start)

    @cached_property
    def _texts(self) -> dict[int, dict[Watched, str]]:
        """Of the variables that last from round to round."""
        recording = self.recording
        lasting = sorted(lasting_of(recording.sites, recording.job.layout), key=lambda each: each.number)
        ends = {turn.end: number for number, turn in self.ended.items()}
        ends |= {self.ended[1].start: 0} if 1 in self.ended else {}
        found = {0: dict[Watched, str]()}
        for time, state in recording.states_at(ends).items():
            found[ends[time]] = {each: state[each].text for each in lasting if each in state}
        return found
