"""The words of one line of a format, and the sums and values that they spell."""

import re
import unicodedata
from collections.abc import Collection
from typing import NoReturn

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.text import quoted
from gridcoach.own.format.arithmetic import COMPARISONS, LARGEST, Condition, Expression
from gridcoach.own.format.choices import Values
from gridcoach.own.format.model import Span

_MOST_WORDS, _MOST_LETTERS = 200, 200
_WORD = re.compile(r"""#.*|"[^"]*"|'[^']*'|[0-9]+|[^\W\d]\w*|\.{2,3}|[<>!=]=|\S""")
_TYPESET = str.maketrans("\u2018\u2019\u201c\u201d\u2212\u2013", "''\"\"--")
_SPELLINGS = {
    **dict.fromkeys(["~", "\u223c", "...", "\u22ef"], ".."),
    **dict(zip("×≤≥≠", ["x", "<=", ">=", "!="], strict=True)),
    "==": "=",
    "center": "centre",
    "line": "lines",
    "value": "values",
}
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "%": 2, "^": 3}
_FUNCTIONS = ("min", "max")
TALLIES = ("exactly", "at", "between")
_RESERVED = {*TALLIES, *_FUNCTIONS, "cell", "cells", "box", "is", "where", "all", "centre", "border"}


class Words:
    """A cursor. `known` holds the names that a sum may use."""

    def __init__(self, text: str, line: int) -> None:
        text = unicodedata.normalize("NFKC", text.translate(_TYPESET)).expandtabs(4)
        found = [match for match in _WORD.finditer(text) if not match[0].startswith("#")]
        self.line, self.indent = line, found[0].start() if found else 0
        self.known: Collection[str] = ()
        self._words = [_SPELLINGS.get(match[0], match[0]) for match in found]
        self._at = 0
        if len(found) > _MOST_WORDS:
            self.refuse(_("Expected at most {limit} words on a line.").format(limit=_MOST_WORDS))
        outside_brackets = re.sub(r"""#.*|"[^"]*"|'[^']*'|\([^()]*\)""", "", text)
        if re.search("[0-9],[0-9]", outside_brackets):
            self.refuse(
                _(
                    "A comma between two digits is unclear. Write 1000 for a thousand, 5 or 7 for a choice, "
                    "and a space after the comma for the next value of the line."
                )
            )

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def peek(self, ahead: int = 0) -> str:
        """Empty at the end of the line."""
        return "".join(self._words[self._at + ahead : self._at + ahead + 1])

    def rest(self) -> list[str]:
        return self._words[self._at :]

    def next(self) -> str:
        word = self.peek()
        self._at += 1
        return word

    def put_back(self, word: str) -> None:
        self._words.insert(self._at, word)

    def take(self, *words: str) -> bool:
        """Pass over these words, if they come next."""
        matches = all(self.peek(ahead) == word for ahead, word in enumerate(words))
        self._at += len(words) * matches
        return matches

    def need(self, *words: str) -> None:
        if not self.take(*words):
            self.expected(quoted(" ".join(words)))

    def end(self) -> None:
        if self.peek():
            self.expected(_("a comma or the end of the line"))

    def expected(self, wanted: str) -> NoReturn:
        found = quoted(self.peek()) if self.peek() else _("the end of the line")
        self.refuse(_("Expected {name}, but found {found}.").format(name=wanted, found=found))

    def refuse(self, message: str) -> NoReturn:
        raise InputError(message, self.line)

    def sum_before(self, word: str) -> Expression | None:
        """The sum that comes next, if this word follows it. Both are then passed over."""
        start = self._at
        if word in self._words[start:]:
            try:
                expression = self.sum()
            except InputError:
                pass
            else:
                if self.take(word):
                    return expression
        self._at = start
        return None

    def sum(self, above: int = 0) -> Expression:
        left = self._term()
        while (precedence := _PRECEDENCE.get(self.peek(), 0)) > above:
            operation = self.next()
            left = operation, left, self.sum(precedence - (operation == "^"))
        return left

    def span(self) -> Span:
        low = self.sum()
        return low, self.sum() if self.take("..") else low

    def values(self) -> Values:
        letters, spans = self.is_quotation(), list[Span]()
        while not spans or self.take("or"):
            spans += self._letters() if letters else [self.span()]
        return Values(tuple(spans), letters)

    def bounds(self) -> Span:
        """The fewest and the most."""
        if self.take("exactly"):
            count = self.sum()
            return count, count
        if self.take("between"):
            fewest = self.sum()
            self.need("and")
            return fewest, self.sum()
        if self.take("at", "most"):
            return 0, self.sum()
        if not self.take("at", "least"):
            self.expected(_("first, last, exactly, between, at most or at least"))
        return self.sum(), LARGEST

    def condition(self) -> Condition:
        left = self.sum()
        if self.peek() not in COMPARISONS:
            self.expected(_("a comparison, such as < or !="))
        return Condition(left, self.next(), self.sum())

    def permutation(self) -> tuple[Expression, Values] | None:
        """Its length and its values, if one comes next."""
        if not self.take("permutation", "of"):
            return None
        low, high = self.span()
        return high if low == 1 else ("+", ("-", high, low), 1), Values(((low, high),))

    def new_name(self, known: Collection[str]) -> str:
        """With the sign after it."""
        if not (name := self.peek()).isidentifier():
            self.expected(_("a number or a name"))
        if name in known or name in _RESERVED:
            self.refuse(_("The name {name} is taken. Choose another.").format(name=quoted(name)))
        self.need(name, "=")
        return name

    def is_quotation(self, ahead: int = 0) -> bool:
        return self.peek(ahead).startswith(('"', "'"))

    def _letters(self) -> list[Span]:
        first = self.quotation()
        if not self.take(".."):
            return [(ord(letter), ord(letter)) for letter in first]
        last = self.quotation()
        codes = range(ord(first[0]), ord(last[0]) + 1)
        if (
            len(first + last) != 2
            or not 0 < len(codes) <= _MOST_LETTERS
            or not all(map(_is_visible, map(chr, codes)))
        ):
            self.refuse(_('Expected a short range of characters, such as "A".."Z".'))
        return [(codes[0], codes[-1])]

    def quotation(self) -> str:
        letters = self.peek()[1:-1]
        if not self.is_quotation() or not 0 < len(letters) <= _MOST_LETTERS or not _is_visible(letters):
            self.expected(_('characters in quotes with no space among them, such as ".#"'))
        self.next()
        return letters

    def _term(self) -> Expression:
        word = self.peek()
        if self.take("-"):
            inner = self.sum(_PRECEDENCE["*"])
            return -inner if isinstance(inner, int) else ("-", 0, inner)
        if self.take("("):
            inner = self.sum()
            self.need(")")
            return inner
        if word in _FUNCTIONS and self.take(word, "("):
            left = self.sum()
            self.need(",")
            right = self.sum()
            self.need(")")
            return word, left, right
        if word.isascii() and word.isdigit():
            if len(word) > len(str(LARGEST)) or int(word) > LARGEST:
                self.expected(_("a number of at most 10^18"))
            return int(self.next())
        if not word.isidentifier():
            self.expected(_("a number or a name"))
        if word not in self.known:
            message = _("{found} is no number that was named before. Name a number as in N = 1..10.")
            self.refuse(message.format(found=quoted(word)))
        return self.next()


def _is_visible(letters: str) -> bool:
    return letters.isprintable() and " " not in letters
