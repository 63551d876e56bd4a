"""The exam's form: several cases go in, and a labelled answer comes out for each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import ClassVar

from gridcoach.core.i18n import _
from gridcoach.core.text import quoted
from gridcoach.core.values import Answer, Board, Fault

ONE_CASE = "1\n"
LABEL_FAULT = "label"

_WORDS = r"(?i:test ?case|test|case|tc|scenario|data ?set|problem) ?"
_FIRST_LABEL = re.compile(
    rf"\s*(?P<before>(?:{_WORDS})?# ?|{_WORDS})1(?P<after>:|\.?(?!\S))(?P<gap> *\n|\s|$)?"
)


@dataclass(frozen=True)
class Framing:
    """How cases become one input, and answers one output. The default is a count, and labels such as `#1`."""

    label: str = "#{}"
    gap: str = " "
    """What stands between a label and its answer."""
    after_count: str = ""
    """The rest of the count's line, such as the mark for a right answer."""
    fixed: int = 0
    """The number of cases in every input, where there is no count."""
    number: str = ""
    """What each case starts with, where that is its number, as in "{}\\n"."""
    filler: tuple[str, str] = ("", "")
    """A short case and its answer, which make up the fixed number. Only their labels are judged."""
    is_hidden: bool = False
    """With it, a program runs as if it took one bare case: we frame the input, and take off the label."""

    def hidden(self) -> "Framing":
        return replace(self, is_hidden=True)

    def text(self, cases: Sequence[str]) -> str:
        head = "" if self.fixed else f"{len(cases)}{self.after_count}\n"
        filled = [*cases, *[self.filler[0]] * (self.fixed - len(cases))]
        return head + "".join(self.number.format(at) + case for at, case in enumerate(filled, 1))

    def join(self, *cases: Board) -> "Batch":
        cases = cases[: self.fixed or None]
        rows = tuple(row for case in cases for row in case.rows)
        return Batch(rows, self.text(list(map(str, cases))), cases, len(cases), self)

    def labelled(self, answers: Sequence[str]) -> str:
        filled = [*answers, *[self.filler[1]] * (self.fixed - len(answers))]
        return "".join(
            self.label.format(at) + self.gap + answer.strip("\n") + "\n"
            for at, answer in enumerate(filled, 1)
        )

    def has_label(self, output: str, number: int = 1) -> bool:
        return bool(self._pattern(number).search(output))

    def first_answer(self, output: str) -> str:
        """The output of one case as the plain form has it. Every line keeps its number."""
        end = self._pattern(2).search(output) if self.fixed else None
        return self._pattern(1).sub("", output[: end.start()] if end else output, count=1)

    def count_in(self, output: str) -> int:
        """How many labels follow each other from the first."""
        return len(self._labels(output, count(1)))

    def answers_in(self, output: str, cases: int) -> list[tuple[int, str]] | Fault:
        """What follows each label, with the number of lines before that label."""
        labels = self._labels(output, range(1, max(cases, self.fixed) + 1))
        if labels and output[: labels[0].start()].strip():
            labels = []
        if len(labels) < max(cases, self.fixed):
            return self._missing_label(output, labels[-1].end() if labels else 0, len(labels) + 1)
        answers, lines, counted = [], 0, 0
        for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(output)], strict=True):
            lines, counted = lines + output.count("\n", counted, label.start()), label.start()
            answers.append((lines, output[label.end() : end]))
        return answers[:cases]

    def _pattern(self, number: int) -> re.Pattern[str]:
        words = "[ \t]+".join(map(re.escape, self.label.format(number).split()))
        ending = r"(?!\S)" if self.gap else ""
        return re.compile(rf"(?m)^[ \t]*{words}{ending}[ \t]*")

    def _labels(self, output: str, numbers: Iterable[int]) -> list[re.Match[str]]:
        labels: list[re.Match[str]] = []
        for number in numbers:
            if (label := self._pattern(number).search(output, labels[-1].end() if labels else 0)) is None:
                break
            labels.append(label)
        return labels

    def _missing_label(self, output: str, start: int, number: int) -> Fault:
        label, lookalike = self.label.format(number), re.escape(self.label.partition("{")[0]) + r"\d.*"
        stray = re.compile(r"\S.*" if number == 1 else lookalike).search(output, start)
        if stray is None:
            return Fault(LABEL_FAULT, _("No answer has the label {label}.").format(label=label))
        message = _("Expected a line that starts with the label {label} and a space, but found {found}.")
        line = output.count("\n", 0, stray.start()) + 1
        found = quoted(output.split("\n")[line - 1].strip())
        return Fault(LABEL_FAULT, message.format(label=label, found=found), line)


USUAL = Framing()


def labels_of(output: str) -> Framing | None:
    """The usual framing with the labels of this output, if it starts with one."""
    if (first := _FIRST_LABEL.match(output)) is None:
        return None
    gap = "" if first["gap"] is None else "\n" if "\n" in first["gap"] else " "
    return Framing(f"{first['before']}{{}}{first['after']}", gap)


@dataclass(frozen=True)
class Batch(Board):
    """One input in the exam's form. Its text alone makes two equal."""

    puzzle: ClassVar[str] = ""
    rows: tuple[tuple[int, ...] | str, ...] = field(compare=False)
    text: str
    cases: tuple[Board, ...] = field(compare=False)
    """None at all for a learner's test whose cases cannot be told apart."""
    count: int = field(compare=False)
    framing: Framing = field(compare=False)
    has_one_limit: bool = field(default=False, compare=False)
    """Whether the time limit is for all of its cases together, and not for each."""

    def under_one_limit(self) -> "Batch":
        return replace(self, has_one_limit=True)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Answers(Answer):
    answers: tuple[str, ...]
    framing: Framing = USUAL

    def __str__(self) -> str:
        return self.framing.labelled(self.answers)


def as_batch(board: Board, framing: Framing = USUAL) -> Batch:
    return board if isinstance(board, Batch) else framing.join(board)


def framed(board: Board, framing: Framing | None) -> Board:
    return as_batch(board, framing) if framing else board


def limits_in(board: Board) -> int:
    """How many times an input gets the time limit."""
    return board.count if isinstance(board, Batch) and not board.has_one_limit else 1


def selections(batch: Batch) -> Iterator[Batch]:
    """Fewer of its cases in the same order, though two at least, the boldest first."""
    cases = batch.cases

    def chosen() -> Iterable[tuple[Board, ...]]:
        yield from (cases[at : at + 2] for at in range(len(cases) - 1))
        yield from (cases[:end] for end in range(3, len(cases)))
        yield from (cases[start:] for start in reversed(range(1, len(cases) - 2)))
        yield from (cases[:at] + cases[at + 1 :] for at in range(len(cases)))

    return (batch.framing.join(*some) for some in chosen() if 2 <= len(some) < len(cases))
