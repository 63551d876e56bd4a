"""Draw a list of commands: which layout each has. It is legal as it is made, so it is not checked again."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from gridcoach.core.i18n import _
from gridcoach.own.format import shapes
from gridcoach.own.format.arithmetic import Names, evaluate
from gridcoach.own.format.commands.ledger import Ledger, with_names
from gridcoach.own.format.commands.model import Command, Commands, Layout
from gridcoach.own.format.commands.values import NoValueError, Taste, ValueDrawing
from gridcoach.own.format.model import BreachError, Part, working_out

# In these shapes of the largest inputs, one layout each fills the first half. That is what makes a heap or a
# list long before it is asked about. In the other shapes, all layouts are mixed.
_LED = (shapes.far_highest, shapes.rising, shapes.falling, shapes.far_next, shapes.far_plainest)
# A layout that has had no values so many times in a row is tried only where the others have none either.
_MOST_MISSES = 50


class CommandDrawing:
    def __init__(self, item: Commands, taste: Taste, ledger: Ledger) -> None:
        self._item, self._taste, self._ledger = item, taste, ledger
        self._values = ValueDrawing(taste, ledger)
        self._reasons: dict[Layout, str] = {}

    def fill(self, part: Part, count: int) -> None:
        first, last = self._item.placed("first"), self._item.placed("last")
        between, names = count - len(first) - len(last), part.names
        if between < 0 or (between and not self._item.placed(None)):
            raise BreachError(_("The count does not suit the commands that must stand."), self._item.line)
        self._taste.make_room(count)
        self._values.left = count
        for layout in first:
            part.commands.append(command := self._needed([layout], names))
            names = with_names(layout.body, command.filled, names)
        part.commands += self._between(between, len(last), names)
        part.commands += [self._needed([layout], names) for layout in last]
        part.lasting = names

    def _between(self, count: int, after: int, names: Names) -> list[Command]:
        fraction, layouts = self._taste.random.fraction, self._item.placed(None)
        owed, allowed = self._bounds(layouts, count, names)
        found, misses, weights = list[Command](), Counter[Layout](), list[float]()
        for at in range(count):
            self._values.left = count - at + after
            if at in (0, count // 2):
                shares = self._shares(layouts, allowed, count, is_early=at == 0)
                weights, misses = [], Counter()
            if not weights:
                is_usual = (allowed[each] > 0 and misses[each] < _MOST_MISSES for each in layouts)
                weights = list(
                    accumulate(share if usual else 0 for share, usual in zip(shares, is_usual, strict=True))
                )
            if owed and fraction() * (count - at) < len(owed):
                layout = self._taste.random.pick(owed)
            else:
                layout = layouts[bisect_right(weights, fraction() * weights[-1], hi=len(layouts) - 1)]
            if command := self._command(layout, names) if allowed[layout] else None:
                misses[layout] = 0
            else:
                misses[layout] += 1
                weights = [] if misses[layout] == _MOST_MISSES else weights
                others = [each for each in layouts if allowed[each] and each is not layout]
                command = self._needed(
                    self._taste.random.shuffled(others) or [layout][: allowed[layout]], names
                )
            found.append(command)
            allowed[command.layout] -= 1
            weights = weights if allowed[command.layout] else []
            if command.layout in owed:
                owed.remove(command.layout)
        for layout in owed[:1]:
            raise BreachError(self._reasons.get(layout) or _too_few(), layout.line)
        return found

    def _bounds(
        self, layouts: Sequence[Layout], count: int, names: Names
    ) -> tuple[list[Layout], dict[Layout, int]]:
        """Each layout as often as it must stand, and how often each may."""
        owed, allowed = list[Layout](), {}
        for layout in layouts:
            with working_out(layout.line):
                fewest = max(
                    evaluate(layout.fewest, names), int(layout.line == self._taste.scale.needed_line)
                )
                allowed[layout] = evaluate(layout.most, names)
            if fewest > min(count - len(owed), allowed[layout]):
                raise BreachError(_too_few(), layout.line)
            owed += [layout] * fewest
        return owed, allowed

    def _shares(
        self, layouts: Sequence[Layout], allowed: dict[Layout, int], count: int, is_early: bool
    ) -> list[float]:
        """For one half of the list. What may stand only seldom is spread over it."""
        style, shape = self._taste.style, self._taste.scale.shape
        if shape is None:
            # Little happens before something is brought in.
            brings = (is_early and any(slot.role == "new" for slot in each.body.slots) for each in layouts)
            return [(style.fraction() ** 2 + 0.05) * (3 if each else 1) for each in brings]
        free = [each for each in layouts if allowed[each] >= count // len(layouts)]
        leader = free[_LED.index(shape) % len(free)] if shape in _LED and free else None
        if is_early and leader:
            return [float(each is leader) for each in layouts]
        common = [each for each in free if each is not leader] or free
        seldom = (1.0 if is_early else 3.0) * max(1, len(common)) / count
        return [float(each in common) if each in free else allowed[each] * seldom for each in layouts]

    def _command(self, layout: Layout, names: Names) -> Command | None:
        try:
            filled = self._values.filled(layout.body, names, is_first=layout.place == "first")
        except NoValueError as error:
            self._ledger.forget()
            self._reasons[layout] = str(error)
            return None
        except ArithmeticError:
            with working_out(layout.line):
                raise
        self._ledger.keep()
        return Command(layout.body.written(filled), layout, filled)

    def _needed(self, layouts: Sequence[Layout], names: Names) -> Command:
        """By the first of them that can stand."""
        for layout in layouts:
            if command := self._command(layout, names):
                return command
        if not layouts:
            raise BreachError(_("The count does not suit the commands that must stand."), self._item.line)
        first = min(layouts, key=lambda layout: layout.line)
        raise BreachError(self._reasons[first], first.line)


def _too_few() -> str:
    return _("There is no room for this command to stand as often as it must.")
