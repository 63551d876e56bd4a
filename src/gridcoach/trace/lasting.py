"""The variables that last from round to round, and so make up the state of the game.

One lasts if a round, or what follows the rounds, uses it before it has given it a whole new value.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from gridcoach.run.syntax import text_of
from gridcoach.trace.layout import PRINTING, READING, Layout
from gridcoach.trace.sites import Function, Sites, Watched
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Statement

_FILLERS = {"memset", "fill", "fill_n", "clear", "assign"}


def lasting_of(sites: Sites, layout: Layout) -> set[Watched]:
    """Without rounds, all that outlives a step."""
    if (loop := layout.loop) is None:
        steps = [each for each in layout.depths if each not in layout.opened]
        counters = {name for each in sites.holder if each.kind == "loop" for name in _counters(each)}
        return {each for step in steps for each in sites.visible(step).values() if each.name not in counters}
    function = sites.function_of(loop)
    body = sites.children(loop) if isinstance(loop, Function) else [loop]
    later = [each for each, depth in layout.depths.items() if depth < 2 and _follows(sites, each, body[0])]
    outside = {
        each for step in layout.opened if layout.depths[step] < 2 for each in sites.visible(step).values()
    }
    outside |= {
        each
        for each in sites.watched
        if each.function is None
        or (each.function is function and (each.name == "this" or (function is loop and each.is_parameter)))
    }
    used = _used_first(sites, body, layout.has_commands) | _used_first(sites, later)
    # The callers of the loop's function may hold the state, and have handed it on.
    handed = {
        each for each in outside if each.name == "this" or (each.function is not function and each.function)
    }
    handed = {
        each
        for each in handed
        if not (each.variable and each.variable.is_number)
        and not (each.is_parameter and each.function and each.function.name == "main")
    }
    return outside & used | handed | set(_exchanged(sites, layout))


def _exchanged(sites: Sites, layout: Layout) -> Iterator[Watched]:
    """What a round reads or prints, such as its command, tells what it is about."""
    steps = (each for each, depth in layout.depths.items() if depth == 2 and each not in layout.opened)
    for step in steps:
        visible = sites.visible(step)
        for each in step.whole:
            read = {text_of(nodes.indexed(target)[0]) for target in each.targets} or each.names
            names = read if READING & each.names else each.names if PRINTING & step.names else set()
            yield from (visible[name] for name in names & visible.keys())


def is_a_literal(watched: Watched) -> bool:
    """Whether its first value is written out in the source, as that of a table of offsets is."""
    holder = watched.variable.node.parent if watched.variable else None
    while holder and not (value := nodes.field(holder, "right", "value")):
        holder = holder.parent if holder.type.endswith(("declarator", "pattern_list")) else None
    return bool(holder) and not re.search(
        r"[^\W\d]", re.sub(r"""'[^']*'|"[^"]*"|new \w+|#.*|//.*""", "", text_of(value))
    )


def _follows(sites: Sites, statement: Statement, loop: Statement) -> bool:
    earlier = sites.children(sites.parent(statement) or sites.holder[statement])
    return loop in sites.reached(earlier[: earlier.index(statement)])


def _used_first(sites: Sites, statements: Iterable[Statement], by_blocks: bool = False) -> set[Watched]:
    """With `by_blocks`, a new value counts only in its own block, as each command takes its own branch."""
    used, renewals = set[Watched](), defaultdict[Watched, list[range]](list)
    for statement in _in_order(sites, statements, set()):
        visible, renewed, node = sites.visible(statement), _renewed(sites, statement), statement.node
        for name in statement.names & visible.keys():
            if name in renewed:
                block = node.parent if by_blocks and node.parent else sites.outline.root
                renewals[visible[name]].append(range(*block.byte_range))
            elif not any(node.start_byte in span for span in renewals[visible[name]]):
                used.add(visible[name])
    return used


def _in_order(sites: Sites, statements: Iterable[Statement], seen: set[Function]) -> Iterator[Statement]:
    for statement in statements:
        for function in sites.callees(statement):
            if function not in seen:
                seen.add(function)
                yield from _in_order(sites, sites.children(function), seen)
        yield statement
        yield from _in_order(sites, sites.children(statement), seen)


def _counters(loop: Statement) -> set[str]:
    """In Python, since other languages forget them."""
    target = nodes.field(loop.node, "left")
    return set(map(text_of, nodes.unpacked(target))) if target else set()


def _renewed(sites: Sites, statement: Statement) -> set[str]:
    """The names that it gives a value without reading them. Filling every cell counts."""
    if statement.kind == "loop":
        start = nodes.field(statement.node, "initializer", "init")
        return _counters(statement) | set(re.findall(r"(\w+)\s*=", text_of(start)))
    if statement.calls & _FILLERS:
        return statement.names
    uses, renewed = list(map(text_of, statement.of(nodes.NAMES))), set()
    for target in statement.targets:
        root, depth = nodes.indexed(target)
        holder = next(each for each in nodes.ancestors(target) if each.type not in nodes.TARGET_LISTS)
        is_assigned = statement.is_declaration or (
            holder.type in nodes.ASSIGNMENTS and nodes.operator_of(holder) in ("", "=")
        )
        is_whole = target == root or (
            target.type in nodes.SUBSCRIPTS and _is_in_loops(sites, statement, depth)
        )
        if is_assigned and is_whole and uses.count(text_of(root)) == 1:
            renewed.add(text_of(root))
    return renewed


def _is_in_loops(sites: Sites, statement: Statement | None, count: int) -> bool:
    """So many, with no branch between, whose counters are its indexes."""
    names = statement.names if statement else set()
    for _loop in range(count):
        statement = statement and sites.parent(statement)
        if statement is None or statement.kind != "loop" or names.isdisjoint(_renewed(sites, statement)):
            return False
    return True
