"""The boards of `gen`, those that blizzard programs are judged on, and the steps towards smaller ones.

Only bursts score, so a mistake shows only if marbles burst after it. Most random commands burst nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile

from gridcoach.core.errors import InputError
from gridcoach.core.grid import Grid, frozen
from gridcoach.core.i18n import _
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.shrinking import lowered, shortened
from gridcoach.puzzles.blizzard.rules import (
    BlizzardBoard,
    BlizzardRules,
    Line,
    Track,
    closed,
    take_out,
    track_of,
)

_RULES = BlizzardRules()
_VALUES = (1, 2, 3)
_TRIES = 8

# What random boards seldom hold. Each is N, the marbles along the track, and the commands as d and s.
_WRITTEN = (
    # Chains that meet, so that the order of the bursts decides.
    (5, "331332233322232333223323", "22"),
    (7, "122121112122112123222111222111221112123222111222", "43"),
    (7, "223222112221121122111221112211211121222112111222", "22"),
    # Long runs side by side, twice; then a run of seven or more, and one of nine.
    (5, "331313331113331112133113", "42"),
    (7, "2223322231333223332233322232333222333223332223", "33"),
    (7, "13311313331113331113313311331", "13"),
    (7, "1312111223322122333221112233322212233221112", "23"),
    # The new marbles fill the track exactly, and the last of them count.
    (5, "211122212121112121", "21 12"),
    (5, "333111331113331113331133", "31 41 12"),
    # The new marbles are fewer than the old, and the last of them count.
    (5, "11331331333111", "42 41"),
    (5, "112223331211122211333", "32 11"),
    # A single run grows until it bursts.
    (5, "1", "21 41 11 42 42 11 11 32"),
    (5, "333", "22 11 22 11 21 42 32 32"),
    # The track is empty, struck empty or burst empty. A stray 1 on it would grow and burst in the same way.
    (5, "", "11 21 41 11 42 42 11 11 32"),
    (5, "2", "31 21 41 11 42 42 11 11 32"),
    (5, "33133", "21 21 41 11 42 42 11 11 32"),
)


def bursting(random: SeededRandom, size: int = 5, rounds: int = 3, density: float = 0.8) -> BlizzardBoard:
    """A seed's board is a promise, so no draw here may ever change."""
    if size % 2 == 0:
        raise InputError(_("Expected an odd size N, but found {found}.").format(found=size))
    track = track_of(size)
    line = _runs(random, round(density * track.length), _VALUES, (1, 2, 3))
    return _aimed(random, _primed(random, track, line), rounds)


def varied(random: SeededRandom, size: int, most_rounds: int) -> BlizzardBoard:
    """With two values, each burst joins its neighbours. A fault at the line's end shows if that bursts."""
    track = track_of(size)
    count = random.pick((track.length, track.length, random.between(0, track.length), random.between(1, 12)))
    values = random.shuffled(_VALUES)[: random.pick((2, 2, 3))]
    line = _runs(random, count, values, random.pick(((1, 2, 3), (1, 1, 2), (2, 3, 3), (1, 1, 1, 3))))
    return _aimed(random, _primed(random, track, line), random.between(1, most_rounds))


def _runs(random: SeededRandom, count: int, values: Sequence[int], lengths: Sequence[int]) -> Line:
    line: Line = []
    while len(line) < count:
        line += [random.pick([value for value in values if [value] != line[-1:]])] * random.pick(lengths)
    return line[:count]


def _primed(random: SeededRandom, track: Track, line: Line) -> BlizzardBoard:
    """A board with one command, most of whose struck marbles lie within a run that then bursts."""
    command = random.between(1, 4), random.pick((track.size // 2, random.between(1, track.size // 2)))
    for at in track.ray(*command):
        if 0 < at < len(line) and random.chance(0.8):
            value = line[at - 1]
            before = len(list(takewhile(value.__eq__, reversed(line[:at]))))
            later = list(dropwhile(value.__eq__, line[at:]))
            line = [*line[:at], value % 3 + 1, *[value] * random.between(4 - before, 3), *later]
    return BlizzardBoard(track.grid_of(line), (command,))


def _aimed(random: SeededRandom, board: BlizzardBoard, rounds: int) -> BlizzardBoard:
    """Add commands. Each is the first of a few random ones that bursts something, or else the last."""
    track, grid, commands = track_of(board.size), board.rows, list(board.commands)
    while len(commands) < rounds:
        line = track.line_of(grid := _after(BlizzardBoard(grid, (commands[-1],))))
        for _try in range(_TRIES):
            command = random.between(1, 4), random.between(1, track.size // 2)
            take_out(struck := line.copy(), track.ray(*command))
            if _RULES.bursting(closed(struck), 1):
                break
        commands.append(command)
    return replace(board, commands=tuple(commands))


def _after(board: BlizzardBoard) -> Grid:
    *_steps, end = _RULES.play(board)
    return frozen(end.cells)


def _chain(
    random: SeededRandom, size: int, command: tuple[int, int], inner: int, outer: int
) -> BlizzardBoard:
    """The last struck marble has runs of these lengths on its sides, which burst pair after pair."""
    track = track_of(size)
    *others, middle = track.ray(*command)
    before = middle - len(others)
    waves = min(before // inner, (track.length - middle - 1) // outer)
    values = _runs(random, before, _VALUES, [1])
    line = [value for value in values for _marble in range(inner)][:before][::-1]
    line += [value for value in values[:waves] for _marble in range(outer)]
    for at in (*others, middle):
        line.insert(at, min(set(_VALUES) - set(line[max(0, at - 1) : at + 1])))
    return BlizzardBoard(track.grid_of(line), (command,))


def chosen(random: SeededRandom) -> Iterator[BlizzardBoard]:
    for size, marbles, commands in _WRITTEN:
        pairs = tuple((int(word[0]), int(word[1])) for word in commands.split())
        yield BlizzardBoard(track_of(size).grid_of([*map(int, marbles)]), pairs)
    for size, copies, most_rounds in ((3, 10, 6), (5, 16, 8), (7, 16, 12), (9, 6, 20), (15, 3, 30)):
        yield from (varied(random, size, most_rounds) for _copy in range(copies))
    # No marble, and a few, which must be left alone or grow until they burst.
    for size, line in ((3, []), (49, []), (3, [1]), (5, [3]), (5, [2, 2]), (9, [1, 2, 3])):
        yield _aimed(random, BlizzardBoard(track_of(size).grid_of(line), ((1, 1),)), 12)
    # The longest chains, and one that bursts the last cell of the largest track.
    yield from (_chain(random, 7, (direction, 2), 2, 2) for direction in (1, 2, 3, 4))
    yield _chain(random, 49, (1, 17), 2, 2)
    yield _chain(random, 49, (1, 24), 3, 1)
    for size in (7, 9, 9, 25):
        yield _primed(random, track_of(size), _runs(random, size * size - 1, (1, 2), (2, 3)))
    # The most commands, and then the most work.
    yield from (bursting(random, size, 100, 1) for size in (3, 5, 11))
    yield bursting(random, 47, 4, 1)
    longest = tuple((random.between(1, 4), 24) for _round in range(100))
    yield replace(bursting(random, 49, 1, 1), commands=longest)


def smaller(board: BlizzardBoard) -> Iterator[BlizzardBoard]:
    track, commands = track_of(board.size), board.commands
    line = track.line_of(board.rows)
    yield from (BlizzardBoard(board.rows, fewer) for fewer in shortened(commands))
    # Every command leaves a board within the limits, so a game can start later.
    for played in sorted({len(commands) - 1, len(commands) // 2, 1} - {0, len(commands)}, reverse=True):
        yield BlizzardBoard(_after(replace(board, commands=commands[:played])), commands[played:])
    for size in sorted({3, 5, 7, board.size // 2 | 1, board.size - 2} & set(range(3, board.size))):
        inner = track_of(size)
        nearer = tuple((direction, min(distance, size // 2)) for direction, distance in commands)
        yield from (BlizzardBoard(inner.grid_of(part), nearer) for part in (line, line[-inner.length :]))
    yield from (BlizzardBoard(track.grid_of(fewer), commands) for fewer in shortened(tuple(line)))
    yield from (BlizzardBoard(board.rows, simpler) for simpler in lowered(commands, 1))
    yield from (BlizzardBoard(simpler, commands) for simpler in lowered(board.rows, 1))
