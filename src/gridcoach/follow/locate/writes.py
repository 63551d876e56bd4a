"""The suspects for a step that writes the board: the code that wrote it wrongly, or should have written."""

from gridcoach.follow.lapse import Lapse, differing
from gridcoach.follow.locate.flow import origins, sources, with_guards
from gridcoach.follow.outline import Statement
from gridcoach.follow.routine import Routine, reads_input


def wrong_writers(lapse: Lapse, routine: Routine) -> list[Statement]:
    outline, wrong = routine.outline, differing(lapse.own, lapse.right)
    writers, touched, cells = [], [], lapse.before
    for each in lapse.writes:
        if writer := routine.writer(each):
            writers.append(writer)
            touched += [writer] if wrong & differing(cells, each.cells) else []
        cells = each.cells
    seeds = list(dict.fromkeys([*touched, *writers]))
    ran = _ran(lapse, routine, lapse.writes[-1].time)
    # A board that is only copied back, or assigned from a call, was made elsewhere.
    called = outline.reached(seeds) & ran - set(seeds)
    filling = {
        each
        for each in ran
        if _fills_grid(routine, each)
        and routine.stages(each) <= lapse.play.game.stages_like(lapse.step.stage)
    }
    fellows = {each for each in ran if any(routine.works_with(seed, each) for seed in seeds)}
    makers = [*sorted(called, key=lambda each: each.number), *origins(outline, seeds, filling | fellows)]
    makers = [each for each in makers if _fills_grid(routine, each) and not reads_input(each)]
    return _with_their_code(
        routine, sorted([*makers, *seeds], key=lambda each: _only_copies(routine, each)), ran
    )


def idle_writers(lapse: Lapse, routine: Routine) -> list[Statement]:
    """The code for this step that ran and changed nothing, if any did."""
    outline, ran = routine.outline, _ran(lapse, routine, lapse.until)
    loops = {routine.block(each) for each in ran if each.kind == "loop"} - routine.round_loops
    entered = ran | outline.reached(each for loop in loops for each in loop.whole)
    writers = [each for each in outline.statements if each in entered and routine.writes_board(each)]
    found = [each for each in writers if lapse.step.stage in routine.stages(each)]
    unknown = [each for each in writers if not routine.stages_around(each)]
    # Code that lifts a piece and puts it back where it was has written, and still done nothing.
    undoing = routine.writers([*lapse.play.stretches[-1].keeping, *lapse.writes])
    found = found or [
        each for each in unknown if routine.block(each) not in routine.active or each in undoing
    ]
    # Once one step does nothing, the next may have nothing to do, so the code that ran first is at fault.
    order = list(dict.fromkeys(lapse.play.recording.trace[lapse.since : lapse.until]))
    times = {number: time for time, number in enumerate(order)}
    found.sort(key=lambda each: (not each.loops, times.get(routine.block(each).number, len(order))))
    return _with_their_code(routine, found, ran)


def closed_guards(lapse: Lapse, routine: Routine) -> list[Statement]:
    """The conditions that kept this step's code from running, and the calls behind them."""
    outline, ran = routine.outline, _ran(lapse, routine, lapse.until)
    blocks = [each for each in routine.blocks_of(lapse.step.stage) if each not in ran]
    entries = [each for block in blocks for each in (block, *outline.callers(block.function))]
    shut = [(entry.parent, entry) for entry in entries if entry not in ran and entry.parent in ran]
    return [each for guard, entry in shut if guard and guard.kind == "branch" for each in (guard, entry)]


def neighbouring_steps(lapse: Lapse, routine: Routine) -> list[Statement]:
    """Where a step is missing: the round's own statement for a step beside it, and the one towards it."""
    is_first = lapse.move.steps[0].stage in lapse.play.game.puzzle.idle_stages or lapse.index == 1
    outline, trace = routine.outline, lapse.play.recording.trace[: lapse.until if is_first else lapse.since]
    if not trace:
        return []
    last = outline.statements[trace[-1]]
    for statement in (outline.statements[number] for number in reversed(trace)):
        if not routine.round_loops.isdisjoint(last.loops):
            break
        last = statement if last.function in statement.calls else last
    block = routine.block(last)
    siblings = block.parent.children if block.parent else outline.functions[block.function]
    if is_first:
        return [*reversed([each for each in siblings if each.number < block.number][-2:])]
    return [block, last, *[each for each in siblings if each.number > block.whole[-1].number][:1]]


def dropped_writers(lapse: Lapse, routine: Routine) -> list[Statement]:
    """The code that made the right board in a copy, its end, and the call of it."""
    outline, ran = routine.outline, _ran(lapse, routine, lapse.until)
    makers = [writer for each in reversed(lapse.writes) if (writer := routine.writer(each))][:1]
    functions = [maker.function for maker in makers if routine.round_loops.isdisjoint(maker.loops)]
    calls = [each for function in functions for each in outline.callers(function) if each in ran]
    rest = [each for function in functions for each in outline.functions[function]]
    return [
        *calls[:1],
        *makers,
        *(routine.block(each) for each in makers),
        *rest[-1:],
        *rest[:1],
        *reversed(rest),
    ]


def _with_their_code(routine: Routine, writers: list[Statement], ran: set[Statement]) -> list[Statement]:
    outline, found = routine.outline, []
    # A helper that moves one piece is only half of a step. The other half is the loop that calls it.
    callers = [each for writer in writers[:1] for each in outline.callers(writer.function)]
    callers = [each for each in callers if routine.block(each) is not each and routine.block(each) in ran]
    for caller in callers[:1]:
        found += [
            writers[0],
            caller,
            *(each for each in caller.ancestors if each in routine.block(caller).whole),
        ]
    for writer in writers:
        block = routine.block(writer)
        around = [each for each in writer.ancestors if each in block.whole]
        # Conditions and loops say more than the plain statements between them.
        found += [writer, *around, *sorted(block.whole, key=lambda each: each.kind in ("plain", "jump"))]
    inputs = [each for statement in found for each in sources(outline, statement, ran)]
    near = [each for each in inputs if any(routine.works_with(writer, each) for writer in writers)]
    # A step may first list the cells to change, and write them afterwards.
    near = with_guards(outline, near)
    near += [each for statement in near for each in routine.block(statement).whole]
    called = sorted(outline.reached(found) & ran - set(found), key=lambda each: each.number)
    tables = [
        each
        for each in outline.functions[None]
        if not each.loops and each.of(["initializer_list", "array_initializer", "list"])
    ]
    tables = [
        table
        for table in tables
        if any(table.writes & each.reads for each in found) and not routine.writes_board(table)
    ]
    return [*found, *near, *called, *tables]


def _ran(lapse: Lapse, routine: Routine, until: int) -> set[Statement]:
    return {routine.outline.statements[k] for k in set(lapse.play.recording.trace[lapse.since : until])}


def _fills_grid(routine: Routine, statement: Statement) -> bool:
    return statement.kind == "return" or any(
        routine.survey.depth(name) >= 2 or routine.is_board(name) for name in statement.writes
    )


def _only_copies(routine: Routine, statement: Statement) -> bool:
    computes = statement.of(["binary_expression", "binary_operator", "unary_operator", "unary_expression"])
    return not computes and all(each.kind != "branch" for each in routine.block(statement).whole)
