"""The rules of border: how a fence is drawn, and what makes a drawing wrong.

This file is exported as it stands into problem packages. So it imports nothing of gridcoach, and runs on
Python 3.9.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

Place = tuple[int, int]
Side = tuple[Place, Place]
"""Two adjacent corners, the smaller first."""

NO_ANIMAL = "."


class UnwordedFault:
    """What is wrong, and where: `line` and `column` count from 1 in the output; the rest is on the board."""

    def __init__(
        self,
        kind: str,
        at: Place | None = None,
        expected: str = "",
        found: str = "",
        corners: Sequence[Place] = (),
        cells: Sequence[Place] = (),
    ) -> None:
        self.kind, self.expected, self.found = kind, expected, found
        self.line: int | None = at[0] if at else None
        self.column: int | None = at[1] if at else None
        self.corners, self.cells = tuple(corners), tuple(cells)


def side(a: Place, b: Place) -> Side:
    return (a, b) if a < b else (b, a)


def sides_of(fence: Sequence[Place]) -> set[Side]:
    return {side(fence[at - 1], fence[at]) for at in range(1, len(fence))}


def neighbours(place: Place) -> tuple[Place, ...]:
    r, c = place
    return (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)


def side_between(a: Place, b: Place) -> Side:
    """The side that two adjacent cells share."""
    r, c = max(a, b)
    return ((r, c), (r + 1, c)) if a[0] == b[0] else ((r, c), (r, c + 1))


def draw(rows: Sequence[str], sides: Collection[Side]) -> list[str]:
    n = len(rows)
    lines = ["#" * (4 * n + 3)]
    for r in range(n + 1):
        lines.append(
            "#+" + "".join("---+" if ((r, c), (r, c + 1)) in sides else "   +" for c in range(n)) + "#"
        )
        if r < n:
            bars = ["|" if ((r, c), (r + 1, c)) in sides else " " for c in range(n + 1)]
            lines.append("#" + "".join(f"{bars[c]} {rows[r][c]} " for c in range(n)) + bars[n] + "#")
    return [*lines, lines[0]]


def output_lines(output: str) -> tuple[list[str], int]:
    """The lines, less spaces at their ends and blank lines at either end; and the number of the first."""
    lines = [line.rstrip() for line in output.rstrip().split("\n")]
    blank = next((at for at, line in enumerate(lines) if line), 0)
    return lines[blank:], blank + 1


def says_no(output: str) -> bool:
    return output.strip() == "no"


def read_sides(n: int, output: str) -> set[Side]:
    """The sides that an output draws, whatever else may be wrong with it."""
    drawing = output_lines(output)[0][1:]
    sides: set[Side] = set()
    for y, line in enumerate(drawing[1 : 2 * n + 2]):
        r = y // 2
        if y % 2:
            sides.update(((r, c), (r + 1, c)) for c in range(n + 1) if line[4 * c + 1 : 4 * c + 2] == "|")
        else:
            sides.update(((r, c), (r, c + 1)) for c in range(n) if "-" in line[4 * c + 2 : 4 * c + 5])
    return sides


def layout_fault(rows: Sequence[str], output: str) -> UnwordedFault | None:
    """An output other than `no` must be `yes` and this board, drawn with some sides."""
    lines, first = output_lines(output)
    if lines[0].strip() == "no":
        return UnwordedFault("extra-text", (first + 1, 1), found=next(filter(None, lines[1:]), ""))
    if lines[0].strip() != "yes":
        return UnwordedFault("verdict", (first, 1), found=lines[0])
    wanted = draw(rows, read_sides(len(rows), output))
    for y, want in enumerate(wanted):
        number = first + 1 + y
        if y + 1 >= len(lines):
            return UnwordedFault("height", (number, 1), str(len(wanted)), str(y))
        got = lines[y + 1]
        if len(got) != len(want):
            return UnwordedFault(
                "width", (number, min(len(got), len(want)) + 1), str(len(want)), str(len(got))
            )
        if got != want:
            x = next(x for x in range(len(want)) if got[x] != want[x])
            if want[x] != "#" and y % 2 == 0 and x % 4 == 3:
                return UnwordedFault("animal", (number, x + 1), want[x], got[x], cells=[(y // 2 - 1, x // 4)])
            return UnwordedFault("frame" if want[x] == "#" else "character", (number, x + 1), want[x], got[x])
    if len(lines) > len(wanted) + 1:
        return UnwordedFault(
            "extra-text", (first + 1 + len(wanted), 1), found=next(filter(None, lines[len(wanted) + 1 :]))
        )
    return None


def follow(sides: Collection[Side], start: Place) -> list[Place]:
    """The corners along the sides from `start`, for as long as there is just one way on."""
    path, seen = [start], {start}
    while True:
        onward = [near for near in neighbours(path[-1]) if side(path[-1], near) in sides and near not in seen]
        if not onward or (len(onward) > 1 and len(path) > 1):
            return path
        path.append(onward[0])
        seen.add(onward[0])


def path_fault(n: int, sides: Collection[Side]) -> UnwordedFault | None:
    """The sides must be one path from the top left corner to the bottom right, and nothing else."""
    start, end = (0, 0), (n, n)
    degree = {start: 1, end: 1}  # As if the fence went on into the sea.
    for pair in sides:
        for corner in pair:
            degree[corner] = degree.get(corner, 0) + 1
    branches = [corner for corner, count in degree.items() if count > 2]
    if branches:
        return UnwordedFault("branch", corners=[min(branches)])
    path = follow(sides, start)
    if path[-1] != end:
        return UnwordedFault("gap", corners=[path[-1]])
    stray = set(degree) - set(path)
    if stray:
        loose = [corner for corner in stray if degree[corner] == 1]
        return UnwordedFault(
            "stray-piece" if loose else "stray-loop", corners=follow(sides, min(loose or stray))
        )
    return None


def walk(n: int, sides: Collection[Side], start: Place) -> dict[Place, Place]:
    """Every cell that an animal at `start` can reach, nearest first, with the cell that it comes from."""
    came_from, queue = {start: start}, [start]
    for cell in queue:
        for near in neighbours(cell):
            on_land = 0 <= near[0] < n and 0 <= near[1] < n
            if on_land and near not in came_from and side_between(cell, near) not in sides:
                came_from[near] = cell
                queue.append(near)
    return came_from


def regions(n: int, sides: Collection[Side]) -> Iterator[list[Place]]:
    seen: set[Place] = set()
    for r in range(n):
        for c in range(n):
            if (r, c) not in seen:
                region = list(walk(n, sides, (r, c)))
                seen.update(region)
                yield region


def meeting_fault(rows: Sequence[str], sides: Collection[Side]) -> UnwordedFault | None:
    """No region may hold two species. The fault's cells are a way from one animal to the other."""
    for region in regions(len(rows), sides):
        animals = [(r, c) for r, c in region if rows[r][c] != NO_ANIMAL]
        if len({rows[r][c] for r, c in animals}) > 1:
            # From any animal to its nearest stranger, and from there to that one's nearest: a short way.
            way = _way_to_stranger(rows, sides, _way_to_stranger(rows, sides, animals[0])[0])
            (r1, c1), (r2, c2) = way[0], way[-1]
            return UnwordedFault("species-meet", None, rows[r1][c1], rows[r2][c2], cells=way)
    return None


def _way_to_stranger(rows: Sequence[str], sides: Collection[Side], start: Place) -> list[Place]:
    came_from = walk(len(rows), sides, start)
    way = [next((r, c) for r, c in came_from if rows[r][c] not in (NO_ANIMAL, rows[start[0]][start[1]]))]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    return way


def find_fault(rows: Sequence[str], output: str) -> UnwordedFault | None:
    """The first thing wrong with an output that is not a plain `no`, which only a solver can judge."""
    fault = layout_fault(rows, output)
    if fault:
        return fault
    sides = read_sides(len(rows), output)
    fault = path_fault(len(rows), sides) or meeting_fault(rows, sides)
    if fault:
        first = output_lines(output)[1]
        r, c = (fault.corners or fault.cells)[0]
        fault.line, fault.column = (
            (first + 2 * r + 2, 4 * c + 2) if fault.corners else (first + 2 * r + 3, 4 * c + 4)
        )
    return fault
