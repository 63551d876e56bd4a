"""The large-board engine against an oracle that simply tries every fence."""

import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import count, pairwise, product
from pathlib import Path
from random import Random
from string import ascii_letters

import pytest

import gridcoach
from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import GridcoachError, UndecidedError
from gridcoach.puzzles.border.sat import drafting, exact, find_fence
from gridcoach.puzzles.border.sat.carving import Carver
from gridcoach.puzzles.border.sat.components import Components
from gridcoach.puzzles.border.sat.construction import Construction, construct
from gridcoach.puzzles.border.sat.exact import solve_exactly
from gridcoach.puzzles.border.sat.mending import mend
from gridcoach.puzzles.border.sat.sketching import Sketch, Style, sketch_window
from gridcoach.puzzles.border.sat.terrain import EMPTY, Fence, Sides, Terrain
from gridcoach.puzzles.border.sat.work import Meter, Resumable, take_turns

BOARDS = Path(__file__).parents[2] / "benchmarks" / "boards"

Place = tuple[int, int]
Rows = Sequence[str]


def neighbours(place: Place, limit: int) -> list[Place]:
    y, x = place
    around = ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1))
    return [other for other in around if min(other) >= 0 and max(other) < limit]


def every_fence(size: int, path: Fence = ((0, 0),)) -> Iterator[Fence]:
    if path[-1] == (size, size):
        yield path
        return
    for corner in neighbours(path[-1], size + 1):
        if corner not in path:
            yield from every_fence(size, (*path, corner))


def regions_of(fence: Fence, size: int) -> list[list[Place]]:
    segments = {tuple(sorted(pair)) for pair in pairwise(fence)}
    unseen = set(product(range(size), range(size)))
    regions = []
    while unseen:
        region = [unseen.pop()]
        for cell in region:
            for other in neighbours(cell, size):
                (y, x), later = sorted((cell, other))
                if other in unseen and (later, (y + 1, x + 1)) not in segments:
                    unseen.remove(other)
                    region.append(other)
        regions.append(sorted(region))
    return sorted(regions)


@cache
def every_division(size: int) -> list[list[list[Place]]]:
    return [regions_of(fence, size) for fence in every_fence(size)]


def is_unmixed(rows: Rows, regions: list[list[Place]]) -> bool:
    return all(len({rows[y][x] for y, x in region} - {"."}) < 2 for region in regions)


def assert_valid(rows: Rows, fence: Fence | None) -> None:
    size = len(rows)
    assert fence is not None
    assert (fence[0], fence[-1]) == ((0, 0), (size, size))
    assert len(set(fence)) == len(fence)
    assert all(after in neighbours(before, size + 1) for before, after in pairwise(fence))
    assert is_unmixed(rows, regions_of(fence, size))


def random_board(size: int, species: int, density: float, random: Random) -> Rows:
    letters = ascii_letters[:species]
    cells = "".join(random.choice(letters) if random.random() < density else "." for _ in range(size * size))
    return [cells[start : start + size] for start in range(0, size * size, size)]


@cache
def judged_boards() -> list[tuple[Rows, bool]]:
    """Small boards of two or more species, each with whether it has a fence."""
    random = Random(1)
    boards = [
        random_board(size, species, density, random)
        for size, species, density in product((2, 3, 4), (2, 3, 5, 9), (0.3, 0.5, 0.8))
        for _ in range(6)
    ]
    return [
        (rows, any(is_unmixed(rows, regions) for regions in every_division(len(rows))))
        for rows in boards
        if len(set("".join(rows)) - {"."}) > 1
    ]


def planted_board(size: int, species: int, density: float, random: Random) -> Rows:
    """Animals in bands across the board, which a fence can part by winding to and fro."""
    letters = [ascii_letters[row * species // size] for row in range(size)]
    return ["".join(letter if random.random() < density else "." for _ in range(size)) for letter in letters]


def read_board(name: str) -> Rows:
    return (BOARDS / f"{name}.txt").read_text().split()[1:]


def run_alone(search: Callable[[Terrain, Meter], Resumable[Sides | None]], rows: Rows) -> Fence | None:
    terrain, meter = Terrain(rows), Meter(Deadline())
    sides = take_turns({meter: search(terrain, meter)})
    return None if sides is None else terrain.fence(sides)


@pytest.fixture(params=["whole", "tiled"])
def either_tiling(request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch) -> None:
    """Tiles are made tiny and given no margin, so that small boards meet their dead ends too."""
    if request.param == "tiled":
        monkeypatch.setattr(drafting, "_TILE_WIDTH", 2)
        monkeypatch.setattr(drafting, "_TILE_MARGIN", 0)


def test_the_oracle_knows_every_fence_and_meets_both_answers() -> None:
    assert [len(every_division(size)) for size in (1, 2, 3, 4)] == [2, 12, 184, 8512]
    answers = [has_fence for _, has_fence in judged_boards()]
    assert min(answers.count(True), answers.count(False)) > 30


@pytest.mark.parametrize(
    "solve",
    [lambda rows: find_fence(rows, Deadline()), lambda rows: run_alone(solve_exactly, rows)],
    ids=["engine", "exact search"],
)
def test_complete_searches_agree_with_the_oracle(solve: Callable[[Rows], Fence | None]) -> None:
    for rows, has_fence in judged_boards():
        if has_fence:
            assert_valid(rows, solve(rows))
        else:
            assert solve(rows) is None, rows


@pytest.mark.usefixtures("either_tiling")
def test_construction_alone_finds_each_fence_and_is_never_wrong() -> None:
    for rows, has_fence in judged_boards():
        if has_fence:
            assert_valid(rows, run_alone(construct, rows))
            continue
        search = construct(Terrain(rows), Meter(Deadline()))
        try:
            for _ in range(10):
                next(search)
        except StopIteration as finish:
            answer = finish.value
        else:
            answer = None
        assert answer is None, rows


@pytest.mark.usefixtures("either_tiling")
def test_construction_alone_agrees_with_the_exact_search_beyond_the_oracle() -> None:
    random = Random(2)
    for species, _ in product((2, 3, 4), range(12)):
        rows = random_board(7, species, 0.6 / species, random)
        if run_alone(solve_exactly, rows):
            assert_valid(rows, run_alone(construct, rows))


@pytest.mark.parametrize("species", [2, 3, 6, 7, 12])
@pytest.mark.parametrize("search", [construct, solve_exactly])
def test_each_search_handles_each_spelling_of_labels(
    search: Callable[[Terrain, Meter], Resumable[Sides | None]], species: int
) -> None:
    rows = planted_board(12, species, 0.9, Random(3))
    assert_valid(rows, run_alone(search, rows))


def test_the_exact_search_is_right_with_the_solver_for_large_boards(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(exact, "_LARGEST_GLUCOSE_SIZE", 0)
    for rows, has_fence in judged_boards():
        assert (run_alone(solve_exactly, rows) is not None) == has_fence, rows


def drafts_with_islands() -> Iterator[tuple[Terrain, Sides]]:
    random, meter = Random(4), Meter(Deadline())
    for species in (2, 3, 4) * 8:
        terrain = Terrain(random_board(12, species, 0.4 / species, random))
        sketch = Sketch(terrain.blank_sides(), [0] * len(terrain.content))
        sketch_window(terrain, terrain.land, sketch, Style(), random, meter)
        with suppress(drafting.NoDraftError):
            sides = take_turns({meter: drafting.draft(terrain, terrain.whole, sketch, meter)})
            if Components(terrain, sides, meter).islands:
                yield terrain, sides


def count_islands_of_sound_draft(terrain: Terrain, sides: Sides) -> int:
    components, width = Components(terrain, sides, Meter(Deadline())), terrain.width
    for cell in terrain.land:
        assert terrain.content[cell] in (EMPTY, components.species_at(cell))
    for cell in terrain.corners(terrain.land):
        assert not sides[cell] == sides[cell - width - 1] != sides[cell - 1] == sides[cell - width]
    return len(components.islands)


def carve_once(terrain: Terrain, components: Components, meter: Meter) -> bool:
    before = bytes(components.sides)
    Carver(terrain, components, meter).join_islands()
    return components.sides != before


def mend_once(terrain: Terrain, components: Components, meter: Meter) -> bool:
    return mend(terrain, components, components.islands[-1], 1, Random(0), meter)


@pytest.mark.parametrize("repair", [carve_once, mend_once])
def test_a_repair_removes_islands_and_breaks_no_rule(
    repair: Callable[[Terrain, Components, Meter], bool],
) -> None:
    meter, repairs = Meter(Deadline()), 0
    for terrain, sides in drafts_with_islands():
        before = count_islands_of_sound_draft(terrain, sides)
        while before and repair(terrain, Components(terrain, sides, meter), meter):
            after = count_islands_of_sound_draft(terrain, sides)
            assert after < before
            before, repairs = after, repairs + 1
    assert repairs > 10


@pytest.mark.parametrize(
    "name",
    [
        "border/maze-30-3-0.15-0.yes",
        "border/perturbed-10-3-0.15-0-9.yes",
        "border/perturbed-10-3-0.15-0-10.no",
        "border/perturbed-20-3-0.6-0-16.yes",
        "border/perturbed-20-3-0.6-0-17.no",
        "border/planted-30-5-0.15-0.yes",
        "border/scatter-20-2-0.3-0.yes",
        "border-large/maze-60-5-0.15-0.yes",
    ],
)
def test_benchmark_boards(name: str) -> None:
    rows = read_board(name)
    if name.endswith(".yes"):
        assert_valid(rows, find_fence(rows, Deadline()))
    else:
        assert find_fence(rows, Deadline()) is None


@pytest.mark.parametrize(("size", "species", "density"), [(60, 5, 0.15), (100, 3, 0.15), (100, 5, 0.4)])
@pytest.mark.variations
def test_a_tangled_board_of_gen_takes_little_work_for_each_cell(size, species, density):
    rows = gridcoach.generate(
        "border", size, seed=2, family="solvable", colours=species, density=density
    ).rows
    terrain, meter = Terrain(rows), Meter(Deadline())
    sides = take_turns({meter: meter.within(300 * size * size, construct(terrain, meter))})
    assert sides
    assert_valid(rows, terrain.fence(sides))


def test_a_rework_removes_a_stubborn_island_and_keeps_the_rest_of_the_picture():
    rows = gridcoach.generate("border", 48, seed=53, family="solvable", colours=5).rows
    terrain, meter = Terrain(rows), Meter(Deadline())
    first = take_turns({meter: Construction(terrain, meter)._draw_board(Style())})
    assert first.islands
    sides = take_turns({meter: Construction(terrain, meter).attempt(0)})
    assert_valid(rows, terrain.fence(sides))
    assert sum(sides[cell] != first.sides[cell] for cell in terrain.land) < len(terrain.land) // 5


@pytest.mark.parametrize("rows", [["."], ["A"], ["." * 50] * 50, ["z" * 50] * 50, ["aA", "aA"]])
def test_plain_boards(rows: Rows) -> None:
    assert_valid(rows, find_fence(rows, Deadline()))


def test_fifty_two_species() -> None:
    rows = planted_board(52, 52, 0.9, Random(5))
    assert_valid(rows, find_fence(rows, Deadline()))


def test_a_large_crowded_board_is_refuted() -> None:
    assert find_fence(random_board(200, 52, 0.5, Random(6)), Deadline()) is None


def test_another_process_and_another_thread_find_the_same_fence() -> None:
    rows = read_board("border/perturbed-15-3-0.15-0-22.yes")
    program = (
        "import sys; from gridcoach.core.deadline import Deadline; from gridcoach.puzzles.border import sat;"
        "print(sat.find_fence(sys.argv[1:], Deadline()))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program, *rows], text=True)
    with ThreadPoolExecutor(1) as pool:
        assert printed.strip() == str(pool.submit(find_fence, rows, Deadline()).result())


def test_an_exhausted_deadline_is_not_an_answer() -> None:
    rows = read_board("border-large/maze-200-2-0.15-0.yes")
    for seconds in (-1, 0.01):
        with pytest.raises(UndecidedError):
            find_fence(rows, Deadline(seconds))


# Thirteen pigeons in twelve holes keep the native solver busy for far longer than the test runs.
ENDLESS_SOLVE = """
from itertools import combinations
from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.border.sat.solver import Solver
from gridcoach.puzzles.border.sat.work import Meter

with Solver(Meter(Deadline(30))) as solver:
    pigeons = [solver.variables(12) for _ in range(13)]
    for holes in pigeons:
        solver.add(list(holes))
    for one, other in combinations(pigeons, 2):
        for mine, yours in zip(one, other):
            solver.add((-mine, -yours))
    for _ in range(2):
        try:
            print("solving", flush=True)
            list(solver.solve())
        except KeyboardInterrupt:
            print("interrupted", flush=True)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to a single process")
def test_ctrl_c_in_the_native_solver_is_a_keyboard_interrupt_every_time() -> None:
    with subprocess.Popen([sys.executable, "-c", ENDLESS_SOLVE], stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout
        for _ in range(2):
            assert child.stdout.readline() == "solving\n"
            time.sleep(0.1)
            child.send_signal(signal.SIGINT)
            assert child.stdout.readline() == "interrupted\n"
    assert child.returncode == 0


def test_ctrl_c_passes_through_the_engine() -> None:
    calls = count()

    def interrupt_midway(fraction_done: float | None) -> None:
        if next(calls) == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        find_fence(read_board("border-large/maze-60-5-0.15-0.yes"), Deadline(on_progress=interrupt_midway))


def test_a_missing_solver_is_explained(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "pysolvers", None)
    with pytest.raises(GridcoachError, match="pip install python-sat"):
        find_fence(["AB", ".."], Deadline())
