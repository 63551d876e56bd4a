"""A program's routine, learned from the moves that it gets right: which code does which stage."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from gridcoach.follow.align import Sighting
from gridcoach.follow.outline import Statement
from gridcoach.follow.record.plan import Plan
from gridcoach.follow.trial import Stretch, Trial


def fused_stages(trials: Sequence[Trial]) -> set[str]:
    """The stages whose result the program seldom holds, though it goes on to later ones."""
    seen: Counter[str] = Counter()
    for trial in trials:
        for before, match in pairwise(trial.matches):
            seen[trial.game.moves[match.move].step.stage] += 1
            seen.subtract([move.step.stage for move in trial.game.moves[before.move + 1 : match.move]] * 4)
    return {stage for stage, count in seen.items() if count < 0}


class Routine:
    def __init__(self, plan: Plan, trials: Sequence[Trial]) -> None:
        self.plan, self.outline = plan, plan.outline
        starts = [trial.stretches[0] for trial in trials if trial.stretches]
        readers = Counter(each.making[-1].statement for each in starts if each.making).most_common(1)
        self.round_loops = self._round_loops(
            [self.outline.statements[k] for k, _n in readers if k is not None]
        )
        self.boards = self._boards(trials)
        """The variables that hold the board, or a step's result."""
        self._lasting = set(filter(self._outlives_a_round, self.boards))
        self._stages = self._learn_stages(trials)
        self._seen: Counter[str] = Counter()
        self._keepers: dict[str, list[set[int]]] = defaultdict(list)
        for trial in trials:
            for k, stretch in enumerate(trial.stretches[1:], 1):
                is_last_move = trial.matches[k].move == len(trial.game.moves) - 2
                self._seen[stretch.move.step.stage] += not is_last_move
                if k + 1 < len(trial.stretches):
                    self._keepers[stretch.move.step.stage].append(self._kept_in(trial, k))

    def block(self, statement: Statement) -> Statement:
        """The outermost loop around a statement, short of the loop over the rounds."""
        return next((loop for loop in reversed(statement.loops) if loop not in self.round_loops), statement)

    def writer(self, sighting: Sighting) -> Statement | None:
        return None if sighting.statement is None else self.outline.statements[sighting.statement]

    def stages(self, statement: Statement | None) -> set[str]:
        """The stages for which a statement's block was seen to write the board."""
        return self._stages.get(self.block(statement), set()) if statement else set()

    def blocks_of(self, stage: str) -> list[Statement]:
        return [block for block, stages in self._stages.items() if stage in stages]

    def stages_together(self, one: str, other: str) -> bool:
        return any({one, other} <= stages for stages in self._stages.values())

    def works_with(self, first: Statement, other: Statement) -> bool:
        """Whether two writers are in one block, or in one function that is not the one with the rounds."""
        is_helper = all(loop.function != first.function for loop in self.round_loops)
        return self.block(first) is self.block(other) or (is_helper and first.function == other.function)

    def is_board(self, name: str) -> bool:
        return any(self.plan.variables[variable] == name for variable in self.boards)

    def lasts(self, variable: int) -> bool:
        return variable in self._lasting

    def drops(self, trial: Trial) -> bool:
        """Whether the last move that was seen stayed in a copy, while the game went on with another board."""
        if len(trial.stretches) < 2:
            return False
        last, kept = trial.stretches[-1], self._kept_in(trial, len(trial.stretches) - 1)
        usual = self._keepers[last.move.step.stage]
        if 2 * len(usual) >= self._seen[last.move.step.stage] and usual:
            return len(usual) >= 3 and not set.intersection(*usual) <= kept
        return not kept and not self._passes_on(trial, last)

    def _passes_on(self, trial: Trial, last: Stretch) -> bool:
        if any(each.statement is None and last.move.shown_by(each.cells) for each in last.keeping[1:]):
            return True
        following = next((each for each in trial.sightings[last.end :] if each.variable in self.boards), None)
        writer = self.writer(following) if following else None
        held = {self.plan.variables[variable] for variable in last.holders if self.lasts(variable)}
        maker = self.writer(last.making[-1])
        if writer is None or (maker and self.works_with(maker, writer)):
            return False
        return any(each.reads & held for each in self.block(writer).whole)

    def _kept_in(self, trial: Trial, index: int) -> set[int]:
        earlier = set().union(*(stretch.holders for stretch in trial.stretches[:index]))
        stretch = trial.stretches[index]
        written = {each.variable for each in stretch.keeping if each.statement is not None}
        return stretch.holders & written & earlier & self._lasting

    def _round_loops(self, readers: list[Statement]) -> set[Statement]:
        """The loops that no other is around, apart from one over test cases, which also reads the input."""
        loops = [each for each in self.outline.statements if each.kind == "loop"]
        inside = {loop: self.outline.reached(loop.whole) - {loop} for loop in loops}
        over_cases = {
            loop
            for loop in loops
            if any(each in inside[loop] and each.loops[:2].count(loop) == 0 for each in readers)
        }
        within_others = set().union(*(inside[loop] for loop in loops if loop not in over_cases))
        return set(loops) - within_others

    def _outlives_a_round(self, variable: int) -> bool:
        name = self.plan.variables[variable]
        function, dot, _local = name.rpartition(".")
        if not dot:
            return not name.endswith("()")
        own = self.outline.functions.get(function, [])
        return not self.round_loops or not self.round_loops.isdisjoint(self.outline.reached(own))

    @staticmethod
    def _boards(trials: Sequence[Trial]) -> set[int]:
        """On a board with little on it, any fresh array may look like a move, so one sighting is too few."""
        counts: Counter[int] = Counter()
        for trial in trials:
            counts.update(
                set().union(*(each.holders for each in trial.stretches if len(set(each.move.state)) > 1))
            )
        return {variable for variable, count in counts.items() if 10 * count >= max(counts.values())}

    def _learn_stages(self, trials: Sequence[Trial]) -> dict[Statement, set[str]]:
        making: dict[Statement, Counter[str]] = defaultdict(Counter)
        keeping: dict[Statement, Counter[str]] = defaultdict(Counter)
        for trial in trials:
            for k, stretch in enumerate(trial.stretches[1:], 1):
                made = trial.game.moves[trial.matches[k - 1].move + 1 : trial.matches[k].move + 1]
                kept = stretch.keeping[1:] if k + 1 < len(trial.stretches) else []
                for counts, sightings in ((making, stretch.making), (keeping, kept)):
                    writers = filter(
                        None, (self.writer(each) for each in sightings if each.variable in self.boards)
                    )
                    for block in set(map(self.block, writers)):
                        counts[block].update(move.step.stage for move in made)
        return {
            block: {stage for stage, count in counts.items() if 6 * count >= max(counts.values())}
            for block, counts in (keeping | making).items()
        }
