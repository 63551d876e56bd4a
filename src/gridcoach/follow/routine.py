"""A program's routine, learned from the moves that it gets right: which code does which stage."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, reduce
from itertools import pairwise
from operator import or_

from gridcoach.follow import nodes
from gridcoach.follow.align import Match, Sighting
from gridcoach.follow.game import State
from gridcoach.follow.outline import Statement
from gridcoach.follow.play import Play, Stretch
from gridcoach.follow.record.survey import Survey
from gridcoach.run.syntax import text_of

_MOST_BY_CHANCE = 4
_READING = {"input", "readline", "scanf", "cin", "readLine", "nextInt", "nextToken"}


def reads_input(statement: Statement) -> bool:
    return any(text_of(name) in _READING for name in statement.of(nodes.NAMES))


def fused_stages(plays: Sequence[Play]) -> set[str]:
    """The stages whose result the program often never holds, though it goes on to later ones."""
    seen, passed, due = Counter[str](), Counter[str](), Counter[str]()
    for play in plays:
        stages = [move.step.stage for move in play.game.moves]
        due.update(stages[match.move + 1] for match in play.matches if match.move + 1 < len(stages))
        for before, match in pairwise(play.matches):
            seen[stages[match.move]] += 1
            passed.update(stages[before.move + 1 : match.move])
    # Where the next stage has nothing to do, even a fused one is seen, so many passes count on their own.
    often = {stage for stage, count in passed.items() if count > min(2 * seen[stage], _MOST_BY_CHANCE)}
    return {stage for stage in often if 3 * passed[stage] > due[stage]}


def _scratch_copies(plays: Sequence[Play]) -> set[int]:
    """The variables that take the board only to be written over, as when a search marks its way in a copy."""
    given = {each.variable for play in plays for start in play.stretches[:1] for each in start.making[-1:]}
    balance = Counter[int]()
    for before, stretch in (pair for play in plays for pair in pairwise(play.stretches)):
        state, last = stretch.move.state, dict[int, State]()
        for each in (*stretch.making, *stretch.keeping):
            if each.variable in given and each.cells == state:
                balance.update(
                    {name: -1 if cells in (state, before.move.state) else 1 for name, cells in last.items()}
                )
                break
            last[each.variable] = each.cells
    return {variable for variable, spoiled in balance.items() if spoiled > 0} - given


def _usual(counts: Counter[str], most: Counter[str]) -> set[str]:
    """A block's stages, less those that it seldom shows, beside its others or beside another block."""
    rare = {stage for stage, count in counts.items() if count <= 2 and 2 * count < most[stage]}
    return {stage for stage, count in counts.items() if 8 * count >= max(counts.values())} - rare


def _by_chance(block: Statement, alone: Mapping[Statement, set[str]]) -> set[str]:
    """Code with a stage of its own has no part in one that other code makes alone.

    It can seem to: a gravity that lifts a piece before it puts it down may complete a removal for a moment.
    """
    return set().union(*alone.values()) - alone[block] if block in alone else set()


class Routine:
    def __init__(self, survey: Survey, plays: Sequence[Play]) -> None:
        self.survey, self.outline = survey, survey.outline
        self.round_loops = self._round_loops(plays)
        self.boards = self._boards(plays) - _scratch_copies(plays)
        """The variables that hold the board, or a step's result."""
        self._lasting = set(filter(self._outlives_a_round, self.boards))
        self._stages = self._learn_stages(plays)
        self.active = {self.block(each) for play in plays for each in self.writers(play.sightings)}
        """The blocks that were ever seen to change a board."""
        self._seen: Counter[str] = Counter()
        self._keepers: dict[str, list[set[int]]] = defaultdict(list)
        for play in plays:
            for k, stretch in enumerate(play.stretches[1:], 1):
                is_last_move = play.matches[k].move == len(play.game.moves) - 2
                self._seen[stretch.move.step.stage] += not is_last_move
                if k + 1 < len(play.stretches):
                    self._keepers[stretch.move.step.stage].append(self._kept_in(play, k))

    def block(self, statement: Statement) -> Statement:
        """The outermost loop around a statement, short of the loop over the rounds."""
        return next((loop for loop in reversed(statement.loops) if loop not in self.round_loops), statement)

    def writer(self, sighting: Sighting) -> Statement | None:
        return None if sighting.statement is None else self.outline.statements[sighting.statement]

    def stages(self, statement: Statement | None) -> set[str]:
        """The stages for which a statement's block was seen to write the board."""
        return self._stages.get(self.block(statement), set()) if statement else set()

    def stages_around(self, statement: Statement) -> set[str]:
        """The same for any statement, going by its function where that does nothing but one step."""
        if stages := self.stages(statement):
            return stages
        fellows = [stages for block, stages in self._stages.items() if self.works_with(statement, block)]
        return fellows[0] if fellows and all(each == fellows[0] for each in fellows) else set()

    def blocks_of(self, stage: str) -> list[Statement]:
        return [block for block, stages in self._stages.items() if stage in stages]

    def stages_together(self, one: str, other: str) -> bool:
        return any({one, other} <= stages for stages in self._stages.values())

    def works_with(self, first: Statement, other: Statement) -> bool:
        """Whether two writers are in one block, or in one function that is not the one with the rounds."""
        is_helper = all(loop.function != first.function for loop in self.round_loops)
        return self.block(first) is self.block(other) or (is_helper and first.function == other.function)

    def is_board(self, name: str) -> bool:
        return name in self._board_names

    def writes_board(self, statement: Statement) -> bool:
        return statement.kind != "loop" and any(map(self.is_board, statement.writes))

    @cached_property
    def _board_names(self) -> set[str]:
        """With the parameters that are given a board, which no probe looks at if they are only read."""
        outline, names = self.outline, {self.survey.variables[variable] for variable in self.boards}
        passed = [
            (outline.variable(statement.function, argument), f"{nodes.callee(call)}.{parameter}")
            for statement in outline.statements
            for call in statement.of(nodes.CALLS)
            for argument, parameter in zip(
                nodes.arguments(call), outline.parameters.get(nodes.callee(call), ()), strict=False
            )
        ]
        while more := {parameter for argument, parameter in passed if argument in names} - names:
            names |= more
        return names

    def lasts(self, variable: int) -> bool:
        return variable in self._lasting

    def begins_round(self, play: Play, one: Sighting, later: Sighting) -> bool:
        """Whether the loop over the rounds came round between two sightings."""
        between = set(play.recording.trace[one.time : later.time])
        return any(loop.number in between for loop in self.round_loops)

    def is_chance(self, play: Play, match: Match) -> bool:
        """Whether a move was shown by the code of another stage."""
        stages = self.stages(self.writer(play.sightings[match.sighting])) if match.move else set()
        return bool(stages) and play.game.moves[match.move].step.stage not in stages

    def learn_wrong(self, firsts: Iterable[tuple[Sighting, set[str]]]) -> None:
        """Code that was never right belongs to the stages in whose place it wrote first."""
        votes: dict[Statement, list[set[str]]] = defaultdict(list)
        for sighting, stages in firsts:
            if (writer := self.writer(sighting)) and not self.stages(writer):
                votes[self.block(writer)].append(stages)
        self._stages |= {block: max(stages, key=stages.count) for block, stages in votes.items()}

    def drops(self, play: Play) -> bool:
        """Whether the last move that was seen stayed in a copy, while the game went on with another board."""
        if len(play.stretches) < 2:
            return False
        last, kept = play.stretches[-1], self._kept_in(play, len(play.stretches) - 1)
        usual = self._keepers[last.move.step.stage]
        if 2 * len(usual) >= self._seen[last.move.step.stage] and usual:
            return len(usual) >= 3 and not set.intersection(*usual) <= kept
        return not kept and not self._passes_on(play, last)

    def _passes_on(self, play: Play, last: Stretch) -> bool:
        if any(each.statement is None and each.cells == last.move.state for each in last.keeping[1:]):
            return True
        following = next((each for each in play.sightings[last.end :] if each.variable in self.boards), None)
        writer = self.writer(following) if following else None
        held = {self.survey.variables[variable] for variable in last.holders if self.lasts(variable)}
        maker = self.writer(last.making[-1])
        if writer is None or (maker and self.works_with(maker, writer)):
            return False
        return any(each.reads & held for each in self.block(writer).whole)

    def _kept_in(self, play: Play, index: int) -> set[int]:
        earlier = set().union(*(stretch.holders for stretch in play.stretches[:index]))
        stretch = play.stretches[index]
        written = {each.variable for each in stretch.keeping if each.statement is not None}
        return stretch.holders & written & earlier & self._lasting

    def _round_loops(self, plays: Sequence[Play]) -> set[Statement]:
        """The loops that no other is around, apart from one over test cases: that reads, and runs once."""
        loops = [each for each in self.outline.statements if each.kind == "loop"]
        inside = {loop: self.outline.reached(loop.whole) - {loop} for loop in loops}
        over_cases = {
            loop
            for loop in loops
            if any(reads_input(each) for each in inside[loop])
            and all(play.recording.trace.count(loop.number) <= 2 for play in plays)
        }
        # A game may also be played by a function that calls itself for the next round.
        recursive = (
            body for name, body in self.outline.functions.items() if any(name in each.calls for each in body)
        )
        within = [
            *(inside[loop] for loop in loops if loop not in over_cases),
            *map(self.outline.reached, recursive),
        ]
        return set(loops).difference(*within)

    def _outlives_a_round(self, variable: int) -> bool:
        name = self.survey.variables[variable]
        function, dot, _local = name.rpartition(".")
        if not dot:
            return not name.endswith("()")
        own = self.outline.functions.get(function, [])
        return not self.round_loops or not self.round_loops.isdisjoint(self.outline.reached(own))

    @staticmethod
    def _boards(plays: Sequence[Play]) -> set[int]:
        """On a board with little on it, any fresh array may look like a move, so one sighting is too few."""
        counts: Counter[int] = Counter()
        for play in plays:
            counts.update(
                set().union(*(each.holders for each in play.stretches if len(set(each.move.state)) > 1))
            )
        # Marks of the colours that a search has met can look like the start, but not on every board.
        moved = set().union(*(each.holders for play in plays for each in play.stretches[1:]))
        most = max(counts.values(), default=0)
        return {name for name, count in counts.items() if 10 * count >= (1 if name in moved else 9) * most}

    def _learn_stages(self, plays: Sequence[Play]) -> dict[Statement, set[str]]:
        counts: dict[Statement, Counter[str]] = defaultdict(Counter)
        alone: dict[Statement, set[str]] = defaultdict(set)
        for play in plays:
            for k, (before, stretch) in enumerate(pairwise(play.stretches), 1):
                made = play.game.moves[play.matches[k - 1].move + 1 : play.matches[k].move + 1]
                makers = self.writers(stretch.making)
                if not makers or self._spans_rounds(play, stretch):
                    continue
                # A copy that leaves the board as it is belongs to the step whose code it is in.
                is_confirmed = k + 1 < len(play.stretches)
                copiers = self.writers([*before.keeping[1:], *(stretch.keeping if is_confirmed else ())])
                copiers = [each for each in copiers if self._serves(each, makers[-1])]
                stages = set().union(*(play.game.stages_like(move.step.stage) for move in made))
                for block in set(map(self.block, makers + copiers)):
                    counts[block].update(stages)
                if len(blocks := set(map(self.block, makers))) == 1:
                    alone[blocks.pop()] |= stages
        most = reduce(or_, counts.values(), Counter[str]())
        found = {block: _usual(seen, most) - _by_chance(block, alone) for block, seen in counts.items()}
        return {block: stages for block, stages in found.items() if stages}

    def writers(self, sightings: list[Sighting]) -> list[Statement]:
        writers = (self.writer(each) for each in sightings if each.variable in self.boards)
        return [writer for writer in writers if writer]

    def _spans_rounds(self, play: Play, stretch: Stretch) -> bool:
        writes = [
            each for each in stretch.making if each.variable in self.boards and each.statement is not None
        ]
        return self.begins_round(play, writes[0], writes[-1])

    def _serves(self, copier: Statement, maker: Statement) -> bool:
        if copier.function != maker.function:
            return maker in self.outline.reached([copier])
        made = {name for name in maker.writes if self.is_board(name)}
        return bool(made & (copier.reads - copier.writes) or copier.writes & (maker.reads - maker.writes))
