"""A few lines that describe a problem's input. They draw inputs, check them and shrink them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain

from gridcoach.core.errors import InputError
from gridcoach.core.files import read_bytes, shown_name
from gridcoach.core.i18n import _
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.text import decode_source, words_in
from gridcoach.own.format import syntax
from gridcoach.own.format.arithmetic import LARGEST
from gridcoach.own.format.commands.model import Commands
from gridcoach.own.format.drawing import Drawing
from gridcoach.own.format.largest import Largest
from gridcoach.own.format.legality import MOST_VALUES, check
from gridcoach.own.format.model import Block, BreachError, Case, Column, Repeat, all_parts, parts_of, text_of
from gridcoach.own.format.reading import read
from gridcoach.own.format.scale import Scale, measures
from gridcoach.own.format.shapes import highest, lowest
from gridcoach.own.format.shrinking import steps

_ATTEMPTS = 300
_LOWEST = Scale(0, 0, 0, LARGEST, "lowest")
# The largest inputs are tried last, and cost too much to be shrunk towards or joined. This one does not.
_LARGE_BYTES = 30_000
_MOST_CASES = 10
# Weighing each value of a longer input takes many times its size in memory. It shrinks by their count alone.
_MOST_WEIGHED = 1 << 20


def _small(random: SeededRandom) -> Scale:
    return Scale(random.pick((4, 5, 6, 7)), random.pick((3, 6, 10)), 2, random.pick((3, 10, 10, 30, 100)))


def _middle(random: SeededRandom) -> Scale:
    return Scale(random.pick((8, 10, 13)), random.pick((10, 20, 40)), 3, random.pick((10, 30, 100, 1000)))


class Format:
    """Raises `InputError` if the text is malformed, or if no input that it describes can be found."""

    def __init__(self, text: str, source: str | None = None) -> None:
        self.text, self.source = text, source
        try:
            self._block = syntax.parse(text)
            _refuse_fixed_excess(self._block, 1)
            self._sizes = measures(self._block)
            example = self._case(SeededRandom("example"), self._any_scale)
            self._require_each_command(example)
        except InputError as error:
            raise InputError(error.message, error.line, source) from None
        except BreachError as breach:
            message = _("No input was found that meets this line.") + " " + breach.message
            raise InputError(message, breach.format_line, source) from None
        self.largest = Largest(self._block, self._sizes)
        self.allows = lru_cache(256)(lambda text: self.objection(text) is None)
        """Whether an input is legal."""
        self._example = text_of(example)
        columns = (field for item, _part in parts_of(example) for field in item.fields)
        spans = [c.values.given({}).spans for c in columns if isinstance(c, Column) and c.values.letters]
        self.letters = "".join(chr(span.start) for column in spans for span in column)
        """Its characters, the plainest first."""

    @classmethod
    def from_file(cls, path: str) -> "Format":
        return cls(decode_source(read_bytes(path)), shown_name(path))

    def small(self, random: SeededRandom, style: SeededRandom | None = None) -> str:
        """Inputs of one style have much the same sizes, and the same values are common in them."""
        return self._drawn(random, _small, style)

    def middle(self, random: SeededRandom, style: SeededRandom | None = None) -> str:
        return self._drawn(random, _middle, style)

    def extremes(self, random: SeededRandom) -> Iterator[str]:
        """The smallest sizes, the lowest and highest values, and last a large input of mixed values."""
        scales = [
            _LOWEST,
            *(Scale(0, 0, 0, LARGEST, "lowest", values) for values in (lowest, highest)),
            *(Scale(6, 6, 2, 30, "any", values) for values in (lowest, highest)),
            Scale(6, 6, 2, LARGEST, "highest"),
        ]
        for scale in scales:
            with suppress(BreachError):
                yield text_of(self._case(random, lambda random, scale=scale: scale, 10))  # type: ignore[misc]
        if large := self.largest.drawn(
            Scale(LARGEST, LARGEST, _MOST_CASES, LARGEST, "highest"), _LARGE_BYTES
        ):
            yield large.text

    def objection(self, text: str, layout_only: bool = False) -> InputError | None:
        """Why an input is not legal, at its own line. With `layout_only`, its values may be any."""
        try:
            case = read(self._block, text)
            if not layout_only:
                check(case)
        except BreachError as breach:
            message = _("This does not fit line {line} of the format.").format(line=breach.format_line)
            return InputError(f"{message} {breach.message}", breach.input_line)
        return None

    def smaller(self, text: str) -> Iterator[str]:
        """Legal inputs one step simpler, the boldest first."""
        seen = {hash(text)}
        with suppress(BreachError, ArithmeticError):
            for step in steps(read(self._block, text), self._sizes):
                if hash(step) not in seen and self.allows(step):
                    seen.add(hash(step))
                    yield step

    def first_command(self, text: str) -> int | None:
        """Its line, if the input has the layout and ends with a list of commands."""
        if isinstance(last := self._block[-1], Commands) and last.is_a_list:
            with suppress(BreachError):
                return next((each.line for each in read(self._block, text)[-1].commands), None)
        return None

    def _require_each_command(self, example: Case) -> None:
        """An input can do without any one layout, so one that can never stand would go unnoticed."""
        lists = [part for part in all_parts(example) if isinstance(part.item, Commands)]
        drawn = {command.layout for part in lists for command in part.commands}
        items = (part.item for part in lists if isinstance(part.item, Commands) and part.item.is_a_list)
        for layout in dict.fromkeys(each for item in items for each in item.layouts if each not in drawn):
            self._case(SeededRandom("example"), partial(self._scale_with, layout.line))

    def _scale_with(self, line: int, random: SeededRandom) -> Scale:
        return replace(self._any_scale(random), needed_line=line)

    def _any_scale(self, random: SeededRandom) -> Scale:
        large = Scale(100, 1000, _MOST_CASES, LARGEST)
        return random.pick([_LOWEST, large, *[_small(random), _middle(random)] * 4])

    def _drawn(
        self, random: SeededRandom, scale: Callable[[SeededRandom], Scale], style: SeededRandom | None
    ) -> str:
        for kind in (scale, self._any_scale):
            with suppress(BreachError):
                return text_of(self._case(random, kind, style=style))
        return self._example

    def _case(
        self,
        random: SeededRandom,
        scale: Callable[[SeededRandom], Scale],
        attempts: int = _ATTEMPTS,
        style: SeededRandom | None = None,
    ) -> Case:
        """Raises the commonest breach if every attempt fails."""
        breaches: list[BreachError] = []
        work = 0
        while len(breaches) < attempts and work < MOST_VALUES:
            drawing = Drawing(random, style or random, scale(style or random), self._sizes)
            try:
                check(case := drawing.case(self._block, {}))
                if any(
                    part.commands or any(chain(*(row.values for row in part.rows)))
                    for part in all_parts(case)
                ):
                    return case
                breaches.append(BreachError(_("The input would be empty."), self._block[0].line))
            except BreachError as breach:
                breaches.append(breach)
            work += drawing.work
        ((line, _count),) = Counter(breach.format_line for breach in breaches).most_common(1)
        raise next(breach for breach in breaches if breach.format_line == line)


def _refuse_fixed_excess(block: Block, times: int) -> None:
    """Repeats whose counts are plain numbers multiply up, whatever is drawn."""
    for item in block:
        if isinstance(item, Repeat) and isinstance(item.count, int):
            if times * item.count > MOST_VALUES:
                message = _("The input would hold more than {limit} values.")
                raise BreachError(message.format(limit=MOST_VALUES), item.line)
            _refuse_fixed_excess(item.block, times * item.count)


def weight(text: str, letters: str = "") -> tuple[int, ...]:
    """A strict order on inputs, which `Format.smaller` descends: fewer values first, then plainer ones."""
    if len(text) > _MOST_WEIGHED:
        return words_in(text), len(text)
    ranks = [
        2 * abs(int(number)) + number.startswith("-")
        if number
        else letters.find(letter)
        if letter in letters
        else len(letters) + ord(letter)
        for number, letter in re.findall(r"(-?[1-9][0-9]{0,18}|0)|(\S)", text)
    ]
    return len(text.split()), len(ranks) - ranks.count(0), sum(ranks), len(ranks), *ranks
