"""Score the reports on wrong programs whose repair is known: planted slips, or a folder of real programs."""

import argparse
import shlex
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from benchmarks.following.cases import LANGUAGES, Case, case_folders, read_case
from benchmarks.following.planting import plant
from benchmarks.following.reports import Coach, Outcome
from benchmarks.following.scores import score
from benchmarks.following.tables import print_tables
from benchmarks.timing import GRIDCOACH


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.following", description=__doc__)
    add, add_source = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add_source(
        "--keep", type=Path, metavar="DIR", help="plant here, and reuse the cases that are here already"
    )
    add_source(
        "--programs", type=Path, metavar="DIR", help="score each PUZZLE/NAME/{wrong,mended}.EXT in here"
    )
    add_source("--rescore", type=Path, metavar="FILE", help="score a dump again, and run nothing")
    add("--seed", type=int, default=1, help="the seed of the slips")
    add("--slips", type=int, default=3, help="the slips to plant in each program")
    add("--plant-only", action="store_true", help="with --keep, judge nothing")
    add("--puzzle", nargs="+", help="only these puzzles")
    add("--language", nargs="+", choices=sorted(set(LANGUAGES.values())), help="only these languages")
    add(
        "--name",
        nargs="+",
        metavar="PATTERN",
        help="only cases whose NAME or PUZZLE/NAME fits, as in a shell",
    )
    add("--gridcoach", default=GRIDCOACH, metavar="PATH", help="the gridcoach to run; by default, this one")
    add("--extra", type=shlex.split, default=[], metavar="FLAGS", help='more for it, as --extra="--pypy"')
    add(
        "--timed",
        action="store_true",
        help="judge the mended programs too, for a ratio, and sample the memory",
    )
    add("--dump", type=Path, metavar="FILE", help="write a JSON line for each case, with its whole report")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.plant_only and not options.keep:
        parser.error("--plant-only needs --keep")
    if options.dump and options.dump.exists():
        parser.error(f"{options.dump} exists already")
    is_wanted = partial(_is_wanted, options)
    with tempfile.TemporaryDirectory() as scratch:
        if options.rescore:
            dumped = map(Outcome.from_line, options.rescore.read_text(encoding="utf-8").splitlines())
            outcomes = [each for each in dumped if is_wanted(each.case.folder, each.case.language)]
        else:
            if options.programs:
                folders = case_folders(options.programs)
            else:
                folders = list(plant(options.keep or Path(scratch), options.seed, options.slips, is_wanted))
            if options.plant_only:
                return
            cases = [case for case in map(read_case, folders) if is_wanted(case.folder, case.language)]
            coach = Coach([options.gridcoach], options.extra, options.timed)
            outcomes = list(_judge_each(coach, cases, options.dump))
    if not outcomes:
        parser.error("there is no such case")
    print_tables(outcomes)


def _is_wanted(options: argparse.Namespace, folder: Path, language: str) -> bool:
    puzzle, names = folder.parent.name, (folder.name, f"{folder.parent.name}/{folder.name}")
    return (
        puzzle in (options.puzzle or [puzzle])
        and language in (options.language or [language])
        and any(fnmatch(name, pattern) for name in names for pattern in options.name or ["*"])
    )


def _judge_each(coach: Coach, cases: Iterable[Case], dump: Path | None) -> Iterator[Outcome]:
    with ExitStack() as stack:
        lines = dump and stack.enter_context(dump.open("x", encoding="utf-8"))
        for case in cases:
            outcome = coach.outcome(case)
            if lines:
                print(outcome.as_line(), file=lines, flush=True)
            print(_progress(outcome), file=sys.stderr, flush=True)
            yield outcome


def _progress(outcome: Outcome) -> str:
    case, report = outcome.case, outcome.wrong.report
    found, marks = score(case, report), (report.get("location") or {}).get("lines")
    words = [
        report.get("verdict", "no report"),
        "main line" if found.is_main_line else "among five" if found.is_among_five else "missed",
        f"true {case.true_lines}, marked {marks or []}",
        *([f"names {found.naming}"] if found.naming else []),
        *(f"false: {each}" for each in found.falsehoods),
        f"{outcome.wrong.wall_seconds:.1f} s",
    ]
    return f"{case.puzzle}/{case.folder.name}: {'; '.join(words)}"
