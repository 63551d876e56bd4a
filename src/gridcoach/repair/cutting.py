"""Drop the changes that a repair does not need. This is Zeller's delta debugging."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from gridcoach.repair.changes import Change

Choice = frozenset[Change]
FirstPassing = Callable[[Sequence[Choice]], Choice | None]

# Each costs a build, and most are of no use.
_MOST_GROUPS = 6


def needed(changes: Sequence[Change], first_passing: FirstPassing) -> list[Change]:
    """With all of them the program passes, and with none it fails. It fails without any one that is left."""
    kept, size = list(changes), len(changes)
    while len(kept) > 1:
        size = min((size + 1) // 2, len(kept) // 2)
        while (found := first_passing(_without(kept, _pieces(kept, size)))) is not None:
            kept = [each for each in kept if each in found]
        if size == 1:
            if (found := first_passing(_without(kept, _related(kept)))) is None:
                break
            kept = [each for each in kept if each in found]
    return kept


def _without(kept: Sequence[Change], groups: Iterator[Sequence[Change]]) -> list[Choice]:
    choices = (frozenset(kept).difference(group) for group in groups)
    return list(dict.fromkeys(filter(None, choices)))


def _pieces(changes: Sequence[Change], size: int) -> Iterator[Sequence[Change]]:
    return (changes[at : at + size] for at in range(0, len(changes), size))


def _related(changes: Sequence[Change]) -> Iterator[Sequence[Change]]:
    """Those that may only be dropped together: they bring in or take away one name, or are in one body."""
    groups = defaultdict[object, list[Change]](list)
    for change in changes:
        names = change.names(change.old) ^ change.names(change.new)
        for key in (*sorted(names), change.patches[0].body):
            groups[key].append(change)
    several = dict.fromkeys(tuple(each) for each in groups.values() if 1 < len(each) < len(changes))
    return iter(sorted(several, key=len, reverse=True)[:_MOST_GROUPS])
