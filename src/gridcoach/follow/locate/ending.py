"""The suspects for how a game ends: what stops it, the answer's arithmetic, or an endless loop."""

from collections import Counter

from gridcoach.follow.locate.flow import guards, origins, returns, with_guards
from gridcoach.follow.outline import Outline, Statement
from gridcoach.follow.play import Play
from gridcoach.follow.record.log import Recording
from gridcoach.follow.routine import Routine, reads_input

_SHORT_LOOP = 10


def exits(outline: Outline, loop: Statement) -> list[Statement]:
    """A loop's head, and the conditions under which it is left."""
    leaving = [
        each
        for each in loop.whole
        if each.kind == "return"
        or "exit" in each.calls
        or (each.node.type == "break_statement" and each.loops[0] is loop)
    ]
    tests = [guard for each in leaving for guard in guards(outline, each)[:1]]
    return [loop, *(tests or [each for each in loop.children if each.kind == "branch"][:2])]


def stopping(play: Play, routine: Routine) -> list[Statement]:
    """The conditions that end the game, and where their values come from."""
    outline = routine.outline
    ran = {outline.statements[number] for number in set(play.recording.trace)}
    loops = [loop for loop in routine.round_loops if any(map(routine.stages, outline.reached(loop.whole)))]
    tests = [each for loop in sorted(loops, key=lambda each: each.number) for each in exits(outline, loop)]
    fed = origins(outline, tests, {each for each in ran if not routine.stages(each)}, depth=2)
    return [*tests, *with_guards(outline, [each for each in fed if not reads_input(each)])]


def answering(play: Play, routine: Routine, output: int, outputs: int) -> list[Statement]:
    """The statement that prints one of the outputs, and where its value comes from."""
    outline = routine.outline
    ran = dict.fromkeys(outline.statements[number] for number in play.recording.trace)
    printing = [each for each in ran if each.prints and len(each.reads) > 1][-outputs:]
    printing = printing[output : output + 1] if len(printing) == outputs else printing
    sound = {each for each in ran if not any(map(routine.is_board, each.writes))}
    found = origins(outline, printing, sound, depth=5)
    arithmetic = [each for each in found[1:] if each.kind == "plain" and each.reads & each.writes]
    near = [
        each for statement in arithmetic[:1] for each in statement.loops if each not in routine.round_loops
    ]
    after_game = (
        set(play.recording.trace[play.sightings[play.matches[-1].sighting].time :])
        if play.sightings
        else set()
    )
    last = [each for each in with_guards(outline, found) if each.number in after_game]
    return [*with_guards(outline, arithmetic[:2]), *near, *with_guards(outline, found), *last]


def endless(outline: Outline, recording: Recording) -> list[Statement]:
    """The loop or the recursive call that a stopped program was never seen to leave, and its way out."""
    tail = Counter(outline.statements[number] for number in recording.trace[len(recording.trace) // 2 :])

    def covered(statement: Statement) -> tuple[int, int]:
        inside = outline.reached(statement.whole)
        return sum(count for each, count in tail.items() if each in inside), statement.kind == "loop"

    repeating = [each for each in tail if each.kind == "loop" or each.function in each.calls]
    if not repeating:
        return []
    culprit = max(repeating, key=covered)
    if culprit.function in set().union(*(each.calls for each in culprit.whole)):
        calls = [each for each in culprit.whole if each.function in each.calls]
        return [*with_guards(outline, calls), *outline.functions[culprit.function]]
    tests = exits(outline, culprit)
    tested = set().union(*(each.reads for each in tests))
    feeding = [each for each in culprit.whole if each.writes & tested and each.kind == "plain"]
    is_short = len(culprit.whole) <= _SHORT_LOOP and not any(
        each.calls & outline.functions.keys() for each in culprit.whole
    )
    return [
        *tests,
        *feeding,
        *(guard for each in feeding[:2] for guard in guards(outline, each)[:2]),
        *(culprit.whole if is_short else ()),
        *with_guards(outline, returns(outline, [*tests, *feeding])),
    ]
