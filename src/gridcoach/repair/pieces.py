"""Put some functions, and whatever comes with them, in their places in a program."""

import builtins
import re
import textwrap
from collections.abc import Iterator, Sequence

from gridcoach.repair.patching import Patch, Place, patched
from gridcoach.repair.units import Text, Unit, likeness, without_comments
from gridcoach.run.syntax import text_of
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline
from gridcoach.trace.source.variables import Variables

# A statement that shares this much with one of the program's takes its place.
_LEAST_LIKENESS = 0.6
_OPENINGS = ("#include", "import", "from", "using")


def is_whole(program: Text, code: Text) -> bool:
    """Whether it starts and reads by itself, and needs nothing that only the program has."""
    text = without_comments(code.source, code.language)
    signs = (r"input|stdin|open", r"print|stdout") if code.is_python else (r"main\s*\(",)
    runs = not all(each.defines or _is_an_opening(each) for each in code.top.units)
    if not (
        (runs if code.is_python else _has_opening(code))
        and all(re.search(rf"\b(?:{each})", text) for each in signs)
    ):
        return False
    used = {
        name
        for name, uses in Outline(text, code.language).uses.items()
        if not all(map(nodes.is_member_name, uses))
    }
    # A program may give a name of the library, such as `input`, a value of its own.
    return not (used & _declared(program, is_wide=True)) - _declared(code, is_wide=False) - set(dir(builtins))


def with_pieces(program: Text, code: str) -> str | None:
    """None if nothing in the code has a place in the program."""
    pieces = Text(without_comments(textwrap.dedent(code), program.language), program.language)
    top = Place(program, program.top)
    patches = list(_patches(top, pieces, pieces.top.units))
    is_placed = any(each.edit[0] < each.edit[1] for each in patches)
    is_a_helper = not pieces.root.has_error and all(
        each.defines or _is_an_opening(each) for each in pieces.top.units
    )
    return patched(program, patches) if patches and (is_placed or is_a_helper) else None


def _patches(top: Place, pieces: Text, units: Sequence[Unit]) -> Iterator[Patch]:
    places = list(_wide_places(top))
    homes = {unit: _home_of(unit, places) for unit in units}
    taken = set[Unit]()
    # What is new goes before the first function that may need it.
    functions = [home for unit, home in homes.items() if home and unit.defines]
    every = (
        (place, old) for place in places for old in place.body.units if old.defines and not _is_a_class(old)
    )
    place, first = min(functions or every, key=lambda each: each[1].start, default=(top, None))
    for unit, home in homes.items():
        if home and _is_a_class(unit) and unit.body and _holds_functions(home[1]):
            yield from _patches(home[0].inside(home[1]), pieces, unit.body.units)
        elif home and home[1] not in taken:
            taken.add(home[1])
            yield home[0].replacing([home[1]], pieces, [unit])
        elif _is_an_opening(unit):
            yield top.inserting(0, pieces, unit)
        elif unit.words != ("...",):
            yield place.inserting(place.body.units.index(first) if first else 0, pieces, unit)


def _home_of(unit: Unit, places: Sequence[Place]) -> tuple[Place, Unit] | None:
    olds = [(place, old) for place in places for old in place.body.units if old.defines == unit.defines]
    if _is_an_opening(unit):
        return next((each for each in olds if each[1].words == unit.words), None)
    if not unit.defines:
        olds = [
            each
            for each in olds
            if _first_name(each[1]) == _first_name(unit) and likeness(each[1], unit) >= _LEAST_LIKENESS
        ]
    return max(olds, key=lambda each: likeness(each[1], unit), default=None)


def _first_name(unit: Unit) -> str:
    return next((text_of(each) for each in unit.names if each.type == "identifier"), "")


def _wide_places(place: Place) -> Iterator[Place]:
    """Where a function may stand."""
    yield place
    for unit in place.body.units:
        yield from _wide_places(place.inside(unit)) if unit.body and _holds_functions(unit) else ()


def _holds_functions(unit: Unit) -> bool:
    return bool(unit.body and any(each.defines for each in unit.body.units))


def _is_a_class(unit: Unit) -> bool:
    return bool(unit.defines and {"class", "struct"} & set(unit.words) and "(" not in unit.words)


def _is_an_opening(unit: Unit) -> bool:
    return bool(unit.words) and unit.words[0] in _OPENINGS


def _has_opening(text: Text) -> bool:
    return any(each.words[:1] == ("#include",) or _is_a_class(each) for each in text.top.units)


def _declared(text: Text, is_wide: bool) -> set[str]:
    """If `is_wide`, only what all of it can name."""
    variables = Variables(Outline(text.source, text.language)).all
    wide = (
        each for each in variables if not is_wide or not each.scope.parent or each.scope.type == "class_body"
    )
    return {each.name for each in wide} | {each.defines for each in text.top.whole}
