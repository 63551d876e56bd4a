"""The exam's form: a count and that many cases go in, and `#1` and an answer come out for each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar

from gridcoach.core.i18n import _
from gridcoach.core.text import quoted
from gridcoach.core.values import Answer, Board, Fault

ONE_CASE = "1\n"
LABEL_FAULT = "label"


@dataclass(frozen=True)
class Batch(Board):
    """One input in the exam's form. Its text alone makes two equal."""

    puzzle: ClassVar[str] = ""
    rows: tuple[tuple[int, ...] | str, ...] = field(compare=False)
    text: str
    cases: tuple[Board, ...] = field(compare=False)
    """None at all for a learner's test whose cases cannot be told apart."""

    @classmethod
    def of(cls, *cases: Board, text: str = "") -> "Batch":
        rows = tuple(row for case in cases for row in case.rows) or tuple(text.splitlines())
        return cls(rows, text or f"{len(cases)}\n" + "".join(map(str, cases)), cases)

    @property
    def count(self) -> int:
        return int(self.text.partition("\n")[0])

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Answers(Answer):
    answers: tuple[str, ...]

    def __str__(self) -> str:
        return "".join(f"#{number} {answer}" for number, answer in enumerate(self.answers, 1))


def as_batch(board: Board) -> Batch:
    return board if isinstance(board, Batch) else Batch.of(board)


def count_of(board: Board) -> int:
    return board.count if isinstance(board, Batch) else 1


def _label(number: int) -> re.Pattern[str]:
    return re.compile(rf"(?m)^[ \t]*#{number}(?!\S)[ \t]*")


def has_label(output: str, number: int = 1) -> bool:
    return bool(_label(number).search(output))


def without_label(output: str) -> str:
    """The output of one case as the plain form has it. Every line keeps its number."""
    return _label(1).sub("", output, count=1)


def answers_in(output: str, count: int) -> list[tuple[int, str]] | Fault:
    """What follows each label, with the number of lines before that label."""
    labels: list[re.Match[str]] = []
    for number in range(1, count + 1):
        start = labels[-1].end() if labels else 0
        label = _label(number).search(output, start)
        if label is None or (not labels and output[: label.start()].strip()):
            return _missing_label(output, start, number)
        labels.append(label)
    ends = [*(label.start() for label in labels[1:]), len(output)]
    return [
        (output.count("\n", 0, label.start()), output[label.end() : end])
        for label, end in zip(labels, ends, strict=True)
    ]


def _missing_label(output: str, start: int, number: int) -> Fault:
    stray = re.compile(r"\S.*" if number == 1 else r"#\d.*").search(output, start)
    if stray is None:
        return Fault(LABEL_FAULT, _("No answer has the label #{number}.").format(number=number))
    message = _("Expected a line that starts with the label #{number} and a space, but found {found}.")
    line = output.count("\n", 0, stray.start()) + 1
    found = quoted(output.split("\n")[line - 1].strip())
    return Fault(LABEL_FAULT, message.format(number=number, found=found), line)


def selections(batch: Batch) -> Iterator[Batch]:
    """Fewer of its cases in the same order, though two at least, the boldest first."""
    cases = batch.cases

    def chosen() -> Iterable[tuple[Board, ...]]:
        yield from (cases[at : at + 2] for at in range(len(cases) - 1))
        yield from (cases[:end] for end in range(3, len(cases)))
        yield from (cases[start:] for start in reversed(range(1, len(cases) - 2)))
        yield from (cases[:at] + cases[at + 1 :] for at in range(len(cases)))

    return (Batch.of(*some) for some in chosen() if 2 <= len(some) < len(cases))
