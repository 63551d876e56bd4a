"""What a step says of a heap, a map, a set or a linked list, beside its table."""

from collections import Counter
from collections.abc import Callable, Iterator

from gridcoach.core.i18n import N_, _
from gridcoach.trace.structures import Chain, chains_in
from gridcoach.trace.values import Members, Pairs, Value, is_sequence

WORDS = {
    "heap": N_("{name} is a heap, with {top} on top. The rest is in no order."),
    "heaps": N_("Each item of {name} is a heap, with its top first. The rest is in no order."),
    "came": N_("Into {name}: {items}."),
    "went": N_("Out of {name}: {items}."),
    "chain": N_("{name} is a linked list, shown in the order of its links."),
    "links": N_("The links of {name}: {chains}."),
}
_MOST_ITEMS, _MOST_LINKS = 6, 20


def sentences_on(
    name: str, value: Value, before: Value, heap_depth: int | None, text: Callable[[Value], str]
) -> Iterator[str]:
    if heap_depth is not None and isinstance(value, list) and value:
        yield _(WORDS["heaps" if heap_depth else "heap"]).format(name=name, top=text(value[0]))
    if (heap_depth == 0 and is_sequence(value)) or isinstance(value, Pairs | Members):
        now, old = (Counter(_members(each, text)) for each in (value, before))
        for key, items in (("came", now - old), ("went", old - now)) if isinstance(before, list) else ():
            if items:
                yield _(WORDS[key]).format(name=name, items=_few(list(items.elements()), ", ", _MOST_ITEMS))
    if isinstance(value, Chain) and value[1:]:
        yield _(WORDS["chain"]).format(name=name)
    if chains := chains_in(name, value):
        lists = [_few(list(map(str, each)), " -> ", _MOST_LINKS) for each in chains]
        yield _(WORDS["links"]).format(name=name, chains=_few(lists, "; ", _MOST_ITEMS))


def _members(value: Value, text: Callable[[Value], str]) -> Iterator[str]:
    """Of a map, its keys."""
    items = (
        [key for key, _item in value]
        if isinstance(value, Pairs)
        else value
        if isinstance(value, list)
        else []
    )
    return map(text, items)


def _few(words: list[str], joint: str, most: int) -> str:
    return joint.join([*words[:most], "..."] if words[most:] else words)
