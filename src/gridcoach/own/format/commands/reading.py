"""Read a list of commands. Two layouts may differ only in their limits, so each is checked as it comes."""

from collections import Counter
from collections.abc import Sequence

from gridcoach.core.i18n import _
from gridcoach.core.text import quoted
from gridcoach.own.format.arithmetic import Names, evaluate
from gridcoach.own.format.choices import NUMBER
from gridcoach.own.format.commands.ledger import Ledger, with_names
from gridcoach.own.format.commands.model import Command, Commands, Filled, Group, Layout
from gridcoach.own.format.model import BreachError, Part, working_out


class _MisfitError(Exception):
    """A line does not have a layout's shape."""


def read_commands(item: Commands, part: Part, lines: Sequence[tuple[int, list[str]]], ledger: Ledger) -> None:
    """Fills in the part. It raises `BreachError` only for a line that has no layout's shape."""
    first, between, last = map(item.placed, ("first", None, "last"))
    names, counts = part.names, Counter[Layout]()
    for at, (line, words) in enumerate(lines):
        layouts = (first if at == 0 else ()) or (last if at == len(lines) - 1 else ()) or between
        command, objection = _command(item, layouts, words, line, names, ledger)
        if objection and not part.breach:
            part.breach = BreachError(objection, command.layout.line, line)
        if command.layout.place == "first":
            names = with_names(command.layout.body, command.filled, names)
        part.commands.append(command)
        counts[command.layout] += 1
    part.lasting, end = names, lines[-1][0] if lines else None
    for layout in (each for each in (*first, *last) if not counts[each]):
        raise BreachError(_("The input lacks this command."), layout.line, end)
    for layout in between:
        with working_out(layout.line):
            if (objection := _miscount(layout, counts[layout], names)) and not part.breach:
                part.breach = BreachError(objection, layout.line, end)


def _command(
    item: Commands, layouts: Sequence[Layout], words: list[str], line: int, names: Names, ledger: Ledger
) -> tuple[Command, str]:
    """By the first layout that allows it, or else the first of its shape, with the reason against that."""
    refused, misfit = None, None
    for layout in layouts:
        if layout.code not in (None, words[0]) and item.is_a_list:
            continue
        try:
            filled, used = _filled(layout.body, words, 0, names)
            if used < len(words):
                message = _("The line goes on too long, with {found}.")
                raise _MisfitError(message.format(found=quoted(" ".join(words[used:]))))
            command = Command(" ".join(words), layout, filled, line)
            if not (objection := ledger.admit(layout.body, filled, names)):
                return command, ""
            refused = refused or (command, objection)
        except _MisfitError as error:
            misfit = misfit or BreachError(str(error), layout.line, line)
        except ArithmeticError:
            with working_out(layout.line):
                raise
    if refused:
        return refused
    codes = ", ".join(dict.fromkeys(quoted(each.code) for each in layouts if each.code))
    message = _("Expected {name}, but found {found}.").format(
        name=codes or _("the end of the input"), found=quoted(words[0])
    )
    raise misfit or BreachError(message, layouts[0].line if len(layouts) == 1 else item.line, line)


def _filled(group: Group, words: list[str], at: int, names: Names) -> tuple[Filled, int]:
    """With the index of the next word."""
    if group.is_one_word:
        # A word of other letters breaks a limit, and not the layout. It then counts as its first part.
        parts = group.pattern.fullmatch(_word(words, at))
        return list(parts.groups()) if parts else [words[at], *[""] * (len(group.fields) - 1)], at + 1
    filled: Filled = []
    for each in group.fields:
        if isinstance(each, Group):
            if not 0 <= (count := evaluate(each.count, names)) <= len(words):
                raise _too_short(words)
            filled.append([])
            for _turn in range(count):
                turn, at = _filled(each, words, at, names)
                filled[-1].append(turn)
            continue
        filled.append(word := _word(words, at))
        at += 1
        if each.is_a_number and not NUMBER.fullmatch(word):
            raise _MisfitError(_("Expected a whole number, but found {found}.").format(found=quoted(word)))
        if each.name:
            names = {**names, each.name: int(word)}
    return filled, at


def _word(words: list[str], at: int) -> str:
    if at == len(words):
        raise _too_short(words)
    return words[at]


def _too_short(words: list[str]) -> _MisfitError:
    return _MisfitError(_("The line is too short: {found}.").format(found=quoted(" ".join(words))))


def _miscount(layout: Layout, count: int, names: Names) -> str:
    if count < (fewest := evaluate(layout.fewest, names)):
        message = _("Expected at least {bound} of this command, but found {count}.")
        return message.format(bound=fewest, count=count)
    if count > (most := evaluate(layout.most, names)):
        return _("Expected at most {bound} of this command, but found {count}.").format(
            bound=most, count=count
        )
    return ""
