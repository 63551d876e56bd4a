"""Find the puzzles' folders, and tell which puzzle a name or a text means."""

import os
import pkgutil
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import islice, tee
from pathlib import Path
from typing import Any

from gridcoach import puzzles
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.errors import InputError
from gridcoach.core.files import refuse_oversized
from gridcoach.core.i18n import _
from gridcoach.core.lines import Line, board_lines
from gridcoach.core.many_cases import parse_cases
from gridcoach.core.text import quoted, squeezed
from gridcoach.core.tolerant_reader import ContestReader, TolerantReader
from gridcoach.core.values import Board

# These were released alone, so a text that one of them takes is theirs, whoever else would take it.
_FIRST = ("shark", "border")
_PROBLEM_NUMBERS, _YEARS = range(1000, 40_000), range(2015, 2040)
# Other problems of BOJ, whose usual file names hold a title or a name of ours.
_NAMESAKES = {
    17086: ("아기 상어 2", r"(?:아기상어|babyshark)\(?2(?!\d)"),
    19236: ("청소년 상어", r"(?:teen(?:ager?)?|youth)shark"),
    19237: ("어른 상어", r"adultshark"),
    20056: ("마법사 상어와 파이어볼", r"fireball"),
}
_FOLDERS = sorted(module.name for module in pkgutil.iter_modules(puzzles.__path__))


class AmbiguousBoardError(InputError):
    """The text is a board of several puzzles."""


@dataclass(frozen=True)
class Reading:
    puzzle: BuiltIn[Any]
    board: Board
    warnings: list[tuple[int | None, str]]
    """Each with its line, if it has one."""


@dataclass(frozen=True)
class _Refusal:
    puzzle: BuiltIn[Any]
    error: InputError
    reader: TolerantReader


def _load(folder: str) -> BuiltIn[Any]:
    puzzle: BuiltIn[Any] = import_module(f"{puzzles.__name__}.{folder}").PUZZLE
    return puzzle


def all_puzzles() -> list[BuiltIn[Any]]:
    """In a good order to learn them."""
    return sorted(map(_load, _FOLDERS), key=lambda puzzle: puzzle.difficulty)


def find(name: str | int) -> BuiltIn[Any] | None:
    """By its name, number or Korean title, a last word of no other title, or a twin with its rules."""
    if name in _FOLDERS:
        return _load(str(name))
    known, wanted = all_puzzles(), squeezed(str(name))
    for puzzle in known:
        if wanted in map(squeezed, (puzzle.name, str(puzzle.number), puzzle.korean_title)):
            return puzzle
        if puzzle.twin and not puzzle.twin.rules and wanted in puzzle.twin.names:
            return puzzle
    holders = [puzzle for puzzle in known if wanted in puzzle.korean_title]
    return holders[0] if [each.korean_title.split()[-1] for each in holders] == [wanted] else None


def twin_of(name: str) -> BuiltIn[Any] | None:
    """The puzzle whose twin has this name, whatever its rules."""
    return next((each for each in all_puzzles() if each.twin and squeezed(name) in each.twin.names), None)


def by_name(name: str | int) -> BuiltIn[Any]:
    if found := find(name):
        return found
    if (like := twin_of(str(name))) and like.twin:
        message = _(
            "Codetree's {twin} is like {puzzle}, but has other rules. "
            "To judge a solution of it, name no puzzle, and give --against."
        )
        raise InputError(message.format(twin=like.twin.title, puzzle=like.name))
    names = ", ".join(f"{puzzle.name} ({puzzle.number})" for puzzle in all_puzzles())
    message = _("Expected a puzzle, one of {names}, but found {found}.")
    raise InputError(message.format(names=names, found=quoted(str(name))))


def puzzle_in_path(path: str | os.PathLike[str]) -> BuiltIn[Any] | None:
    """The one puzzle that the nearest part of a path names by its number; or else title; or else name."""
    found = _named_in(path)
    return found if isinstance(found, BuiltIn) else None


def why_no_puzzle(path: str | os.PathLike[str]) -> str:
    """A sentence on a path in which `puzzle_in_path` finds none."""
    found = _named_in(path)
    return found if isinstance(found, str) else _("Its path names no puzzle.")


def _named_in(path: str | os.PathLike[str]) -> BuiltIn[Any] | str | None:
    """A puzzle, or else a sentence on the other problem that the path may mean."""
    parts = [unicodedata.normalize("NFKC", part) for part in reversed(Path(os.path.abspath(path)).parts)]
    known = all_puzzles()
    for part in parts:
        numbers = [int(digits) for digits in re.findall(r"\d+", part)]
        if named := [each for each in known if each.number in numbers]:
            return named[0] if len(named) == 1 else None
    # Other problems have titles and names that contain ours.
    for number in (int(digits) for part in parts[:2] for digits in re.findall(r"(?<!\d)[1-9]\d*", part)):
        if number in _PROBLEM_NUMBERS and number not in _YEARS:
            message = _("Its path has the number {number}, which is not one of gridcoach's puzzles.")
            return message.format(number=number)
    found = _named_in_words(parts, known)
    # Where the path names both a puzzle and its twin, the judge's report tells of the twin.
    for each in known:
        if each is not found and each.twin and each.twin.rules and each.twin.is_in_path(path):
            message = _(
                "Its path names Codetree's {twin}, whose rules differ from {puzzle}'s, so it needs --against."
            )
            return message.format(twin=each.twin.title, puzzle=each.name)
    return found


def _named_in_words(parts: list[str], known: list[BuiltIn[Any]]) -> BuiltIn[Any] | str | None:
    for part in parts:
        if named := [each for each in known if _has_title(part, each)]:
            return _namesake(part) or (named[0] if len(named) == 1 else None)
    # English words are too common to trust far from the file.
    for part in parts[:2]:
        words = "-".join(re.findall("[A-Z]?[a-z]+|[A-Z]+", part)).lower()
        if named := [each for each in known if f"-{each.name}-" in f"-{words}-"]:
            longest = max(named, key=lambda each: len(each.name))
            return _namesake(part) or (longest if all(each.name in longest.name for each in named) else None)
    return None


def _namesake(name: str) -> str | None:
    for number, (title, pattern) in _NAMESAKES.items():
        if re.search(pattern, squeezed(name)):
            message = _(
                "Its name may mean problem {number}, {title}, which is not one of gridcoach's puzzles."
            )
            return message.format(number=number, title=title)
    return None


def _has_title(name: str, puzzle: BuiltIn[Any]) -> bool:
    """People shorten a title to its last word, where that is long enough to be no other word."""
    if puzzle.twin and not puzzle.twin.rules and puzzle.twin.is_named_in(name):
        return True
    last_word = puzzle.korean_title.split()[-1]
    return squeezed(last_word if len(last_word) >= 4 else puzzle.korean_title) in squeezed(name)


def read(data: str | bytes, puzzle: BuiltIn[Any] | None = None) -> Reading:
    refuse_oversized(len(data))
    lines = tee(board_lines(data), 1)[0]
    first_line = next(_copy(lines))
    tries = [_try(puzzle, _copy(lines))] if puzzle else _try_all(lines)
    readings = [each for each in tries if isinstance(each, Reading)]
    if len(readings) == 1:
        return readings[0]
    if readings:
        names = _(" and ").join(reading.puzzle.name for reading in readings)
        raise AmbiguousBoardError(_("This text is a board of {names} alike.").format(names=names))
    refusal = max(
        (each for each in tries if isinstance(each, _Refusal)), key=lambda each: each.reader.likeness
    )
    others = [each.puzzle.name for each in _try_all(lines) if isinstance(each, Reading)] if puzzle else []
    # With one slip, a board can fit another puzzle by chance.
    others = [] if refusal.reader.has_the_shape else others
    hint = ""
    if others:
        hint = _("This looks like a board of {name}.").format(name=others[0])
    elif _starts_with_a_count(lines):
        message = _(
            "Expected a board, but found a count of test cases first. Keep one board, with no count. "
            "The commands judge, solve and explain read this form with --cases."
        )
        raise InputError(message, first_line[0])
    elif not puzzle and refusal.reader.line:
        hint = _("The text was read as a board of {name}.").format(name=refusal.puzzle.name)
    raise InputError(f"{refusal.error.message} {hint}".rstrip(), refusal.error.line)


def read_within_limits(data: str | bytes, puzzle: BuiltIn[Any]) -> Board:
    """The error names the line and the limit of the contest's that the board breaks."""
    board = read(data, puzzle).board
    puzzle.parse(reader := ContestReader(board_lines(data)))
    reader.end()
    return board


def read_cases(data: str | bytes, puzzle: BuiltIn[Any] | None = None) -> Reading:
    """A count, and that many boards. The reading's board is a `Batch`."""
    refuse_oversized(len(data))
    lines = tee(board_lines(data), 1)[0]
    number, words, _raw = next(_copy(lines))
    if len(words) > 1:
        raise InputError(_("Expected a count of cases alone on the first line."), number)
    tries = [_try(each, _copy(lines), cases=True) for each in ([puzzle] if puzzle else all_puzzles())]
    readings = [each for each in tries if isinstance(each, Reading)]
    readings = [each for each in readings if each.puzzle.name in _FIRST][:1] or readings
    if len(readings) > 1:
        names = _(" and ").join(reading.puzzle.name for reading in readings)
        raise AmbiguousBoardError(_("This text is a board of {names} alike.").format(names=names))
    if readings:
        return readings[0]
    refusals = [each for each in tries if isinstance(each, _Refusal)]
    raise max(refusals, key=lambda each: each.reader.likeness).error


def _copy(lines: Iterator[Line]) -> Iterator[Line]:
    """Every reader starts at the top, and no line is split twice."""
    return tee(lines)[1]


def _try(puzzle: BuiltIn[Any], lines: Iterator[Line], cases: bool = False) -> Reading | _Refusal:
    reader = TolerantReader(lines)
    try:
        board = parse_cases(puzzle, reader) if cases else puzzle.parse(reader)
        reader.end()
    except InputError as error:
        return _Refusal(puzzle, error, reader)
    return Reading(puzzle, board, [*reader.warnings, *((None, text) for text in puzzle.warnings(board))])


def _try_all(lines: Iterator[Line]) -> list[Reading | _Refusal]:
    tries = []
    for folder in dict.fromkeys([*_FIRST, *_FOLDERS]):
        tries.append(_try(_load(folder), _copy(lines)))
        if folder in _FIRST and isinstance(tries[-1], Reading):
            break
    return tries


def _starts_with_a_count(lines: Iterator[Line]) -> bool:
    """Whether the first line is a lone number, and the rest is that many boards of one puzzle."""
    rest = _copy(lines)
    words = next(rest)[1]
    if len(words) > 1 or not re.fullmatch("[1-9][0-9]?", words[0]):
        return False
    for puzzle in all_puzzles():
        remaining = _copy(rest)
        try:
            for _board in range(int(words[0])):
                if not list(islice(_copy(remaining), 1)):
                    break
                puzzle.parse(reader := TolerantReader(remaining))
            else:
                reader.end()
                return True
        except InputError:
            continue
    return False
