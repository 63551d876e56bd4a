"""Heaps and linked lists, which a runtime records only as lists and as objects within objects.

`assets/trace/structures.js` does the same for the page.
"""

import re
from collections.abc import Iterator, Sequence

from gridcoach.run.syntax import text_of
from gridcoach.trace.sites import Sites
from gridcoach.trace.source import nodes
from gridcoach.trace.values import UNKNOWN, Members, Pairs, Value, Word, is_sequence

# The runtimes know links by the same beginnings.
_FORWARD, _BACK = ("nex", "nxt"), ("pre", "prv", "bef")
HAS_LINKS = re.compile(rf'"(?:{"|".join(_FORWARD)})\w*":(?:{{|null)')
_TABLE_OF_NEXT = re.compile(r"(?i)_?(?:next|nxt|nex)_?(?:id|idx|index|node|box|ptr|link)?s?")
_HEAP_CALLS = {"heappush", "heappop", "heapify", "heapreplace", "heappushpop"}
_HEAP_TYPE = re.compile(r"priority_queue|PriorityQueue")


class Chain(list[Value]):
    """The nodes of a linked list, in order."""


def heaps_of(sites: Sites) -> dict[str, int]:
    """The names of heaps, each with the number of indexes that lead to one."""
    found = {}
    for call in (call for each in sites.holder for call in each.of(nodes.CALLS)):
        arguments = nodes.items(call.named_children[-1]) if nodes.callee(call) in _HEAP_CALLS else []
        if arguments:
            place, depth = arguments[0], 0
            while place.type in nodes.SUBSCRIPTS:
                place, depth = place.named_children[0], depth + 1
            found[nodes.name_of(place)] = depth
    for each in () if sites.outline.is_python else sites.subject.variables.all:
        made = text_of(nodes.field(each.node.parent or each.node, "value"))
        if match := _HEAP_TYPE.search(each.base) or _HEAP_TYPE.match(made.removeprefix("new ")):
            found[each.name] = len(each.levels) + match.string[: match.start()].count("<")
    return found


def with_chains(value: Value) -> Value:
    """An object that links to the next becomes a list of nodes, unless its successor stands beside it."""
    if isinstance(value, dict):
        if _link(value):
            return Chain(map(_node, _followed(value)))
        return {name: with_chains(field) for name, field in value.items()}
    if not isinstance(value, list) or isinstance(value, Members):
        return value
    items = [item for _key, item in value] if isinstance(value, Pairs) else value
    nodes_ = [each for each in items if isinstance(each, dict) and _link(each)]
    if not any(isinstance(each, list | dict) for each in items):
        return value
    marks = {_mark(each) for each in nodes_}
    is_a_pool = any(_mark(after) in marks for each in nodes_ if isinstance(after := each[_link(each)], dict))
    shown = [_node(each) if is_a_pool and isinstance(each, dict) else with_chains(each) for each in items]
    return (
        Pairs([key, each] for (key, _item), each in zip(value, shown, strict=True))
        if isinstance(value, Pairs)
        else shown
    )


def _link(node: dict[str, Value]) -> str:
    links = (name for name, field in node.items() if name.startswith(_FORWARD) and _is_a_node(field, node))
    return next(links, "")


def _is_a_node(field: Value, beside: dict[str, Value]) -> bool:
    return field is None or field is UNKNOWN or (isinstance(field, dict) and field.keys() == beside.keys())


def _followed(node: Value) -> Iterator[dict[str, Value]]:
    while isinstance(node, dict):
        yield node
        node = node.get(_link(node))


def _mark(node: dict[str, Value]) -> str:
    return repr([field for name, field in node.items() if not name.startswith((*_FORWARD, *_BACK))])


def _node(node: dict[str, Value]) -> dict[str, Value]:
    """A link is shown as the first value of the node that it leads to."""

    def shown(name: str, field: Value) -> Value:
        if name.startswith((*_FORWARD, *_BACK)) and isinstance(field, dict):
            return Word(f"-> {next((each for each in field.values() if type(each) in (int, str)), '?')}")
        return field

    return {name: shown(name, field) for name, field in node.items()}


def chains_in(name: str, value: Value) -> list[list[int]]:
    """For a table such as `nxt`, which gives each number the next: the numbers in the order of its links."""
    if not _TABLE_OF_NEXT.fullmatch(name.rpartition(".")[2]) or not (
        is_sequence(value) or isinstance(value, Pairs)
    ):
        return []
    pairs: Sequence[Sequence[Value]] = value if isinstance(value, Pairs) else list(enumerate(value))
    if not all(type(key) is int and (after is None or type(after) is int) for key, after in pairs):
        return []
    end = -1 if any(after == -1 for _key, after in pairs) else 0
    # Where -1 ends a list, 0 is a node, unless it is only what the unused part of an array holds.
    is_filler = sum(after == 0 for _key, after in pairs) > 1
    links = {key: after for key, after in pairs if after not in (None, end) and (after or not is_filler)}
    targets, chains, seen = set(links.values()), [], set[int]()
    for start in sorted(links, key=lambda key: key in targets):
        chain = [start]
        while chain[-1] in links and chain[-1] not in seen:
            seen.add(chain[-1])
            chain.append(links[chain[-1]])
        chains += [chain] if chain[1:] else []
    return chains
