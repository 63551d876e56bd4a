"""From suspect statements to the few lines that are marked."""

from collections.abc import Iterable
from itertools import pairwise

from gridcoach.follow.findings import MOST_LINES, WIDEST_GAP
from gridcoach.follow.outline import Statement

_MOST_PLACES, _MOST_OF_A_STATEMENT = 2, 5


def marked(suspects: Iterable[Statement], most: int = MOST_LINES) -> tuple[int, ...]:
    """The lines of the likeliest suspects, which come first, that fit in two places."""
    waiting, functions = list(dict.fromkeys(suspects)), dict[int, str | None]()
    while taken := next((each for each in waiting if _fits(functions | _lines(each), most)), None):
        functions |= _lines(taken)
        waiting.remove(taken)
    return tuple(sorted(functions))


def _lines(statement: Statement) -> dict[int, str | None]:
    return dict.fromkeys(statement.lines[:_MOST_OF_A_STATEMENT], statement.function)


def _fits(functions: dict[int, str | None], most: int) -> bool:
    pairs = pairwise(sorted(functions))
    breaks = sum(later - line > WIDEST_GAP or functions[line] != functions[later] for line, later in pairs)
    return len(functions) <= most and breaks < _MOST_PLACES
