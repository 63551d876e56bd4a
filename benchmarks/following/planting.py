"""Plant seeded slips in the right programs, and write those that fail as a folder of cases."""

import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from benchmarks.following.cases import LANGUAGES
from benchmarks.following.labels import PARTS, RightProgram, right_program
from benchmarks.following.slips import COMPOUND, SINGLE, Slip, Slips, applied
from gridcoach import catalog
from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.text import decode_output
from gridcoach.run.crashes import describe_ending
from gridcoach.run.program import built
from gridcoach.run.submission import Submission

LIMITS = Limits(seconds=1, megabytes=512)
LONGEST_BOARD = 1000
DRAWS, DRAWS_OF_A_KIND = 200, 4


def plant(folder: Path, seed: int, count: int, is_wanted: Callable[[Path, str], bool]) -> Iterator[Path]:
    """The folder of each wanted case. One that is there already is left as it is."""
    for row, (puzzle, names) in enumerate(PARTS.items()):
        for column, name in enumerate(names):
            program = right_program(puzzle, name)
            suffix, taken = program.path.suffix, {program.source}
            for number in range(1, count + 1):
                case = folder / puzzle / f"{suffix[1:]}-{seed}-{number}"
                if not is_wanted(case, LANGUAGES[suffix]):
                    continue
                if not (case / "label.json").exists():
                    # This spreads the compound quarter evenly over the puzzles and the languages.
                    kinds = SINGLE if (row + column + seed + number) % 4 else COMPOUND
                    random = SeededRandom(f"{seed} {puzzle} {name} {number}")
                    _write(case, program, *_failing_slip(program, kinds, random, taken))
                taken.add((case / f"wrong{suffix}").read_bytes())
                yield case


def _failing_slip(
    program: RightProgram, kinds: tuple[str, ...], random: SeededRandom, taken: set[bytes]
) -> tuple[str, Slip]:
    def fails(slip: Slip) -> bool:
        return _screened(program.puzzle, program.path.suffix, applied(program.source, slip)) == "fails"

    if _screened(program.puzzle, program.path.suffix, program.source) != "passes":
        raise SystemExit(f"{program.path} does not pass the screen, even without a slip.")
    slips = Slips(program, LANGUAGES[program.path.suffix])
    for _kind in range(DRAWS // DRAWS_OF_A_KIND):
        kind = random.pick(kinds)
        for _draw in range(DRAWS_OF_A_KIND):
            slip = slips.draw(kind, random)
            is_new = slip and applied(program.source, slip) not in taken
            # If one half of a pair were harmless, a single edit would mend the program.
            if is_new and all(fails((half,)) for half in slip) and fails(slip):
                return kind, slip
    raise SystemExit(f"No further slip makes {program.path} fail.")


@cache
def _screened(puzzle_name: str, suffix: str, source: bytes) -> str:
    puzzle = catalog.by_name(puzzle_name)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"main{suffix}"
        path.write_bytes(source)
        with built(Submission(str(path)), LIMITS.megabytes) as program:
            if program.build_errors is not None:
                return "does not build"
            for board in puzzle.standard_boards:
                if len(data := str(board).encode()) <= LONGEST_BOARD:
                    run = program.workers[0].run(data, LIMITS, warm=True)
                    # In the other languages, the compiler would have refused such a slip.
                    if b"NameError" in run.errors:
                        return "does not build"
                    if describe_ending(run) or puzzle.check(board, decode_output(run.output), Deadline()):
                        return "fails"
    return "passes"


def _write(case: Path, program: RightProgram, kind: str, slip: Slip) -> None:
    spans = [(change.node.start_byte, change.node.end_byte) for change in slip]
    label = {
        "program": program.path.name,
        "kind": kind,
        "compound": kind in COMPOUND,
        "rules": sorted({rule for span in spans for rule in program.rules_between(*span)}),
    }
    case.mkdir(parents=True, exist_ok=True)
    (case / f"wrong{program.path.suffix}").write_bytes(applied(program.source, slip))
    (case / f"mended{program.path.suffix}").write_bytes(program.source)
    # Last, since it shows that the case is whole.
    (case / "label.json").write_text(json.dumps(label) + "\n", encoding="utf-8")
    print(f"planted {case}: {kind}", file=sys.stderr, flush=True)
