"""Prove each wrong program's own later version as its repair: as it is, and disguised as a chat reply."""

import argparse
import json
import statistics
import sys
import tempfile
from dataclasses import asdict
from fnmatch import fnmatch
from itertools import groupby
from pathlib import Path

from benchmarks.following.cases import Case, case_folders, read_case
from benchmarks.following.reports import measured, subject
from benchmarks.repairs.checks import Checks, checks_for, is_true
from benchmarks.repairs.disguises import as_reply
from benchmarks.timing import GRIDCOACH, table
from gridcoach.core.text import decode_source


def outcome(case: Case, checks: Checks, as_functions: bool) -> dict:
    def judged(source: Path, *more: object):
        return measured([GRIDCOACH, "judge", *subject(source), "--json", *map(str, more)], False)

    wrong, mended = (decode_source(path.read_bytes()) for path in (Path(case.wrong), case.mended))
    reply, as_functions = as_reply(wrong, mended, case.language, as_functions)
    accepted, plain = judged(case.mended), judged(Path(case.wrong), "--repair", case.mended)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "reply.md")).write_text(reply, encoding="utf-8")
        disguised = judged(Path(case.wrong), "--repair", path)
    return {
        "case": f"{case.puzzle}/{case.folder.name}",
        "language": case.language,
        "as_functions": as_functions,
        "objections": [checks.objection(case, each.report) for each in (plain, disguised)],
        "is_true": is_true(case, plain.report),
        "ratios": [round(each.cpu_seconds / accepted.cpu_seconds, 2) for each in (plain, disguised)],
        "reports": [asdict(each) for each in (accepted, plain, disguised)],
    }


def row(name: str, outcomes: list[dict]) -> list[object]:
    claims = [each["is_true"] for each in outcomes if each["is_true"] is not None]
    return [
        name,
        len(outcomes),
        *(sum(each["objections"][at] is None for each in outcomes) for at in (0, 1)),
        f"{sum(claims)} of {len(claims)}",
        *(f"{statistics.median(each['ratios'][at] for each in outcomes):.1f}" for at in (0, 1)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.repairs", description=__doc__)
    parser.add_argument("programs", type=Path, help="a folder of PROBLEM/NAME/{wrong,mended}.EXT")
    parser.add_argument("--name", default="*", help="only cases whose PROBLEM/NAME fits, as in a shell")
    parser.add_argument(
        "--dump", type=argparse.FileType("x", encoding="utf-8"), help="write each case as JSON"
    )
    options, outcomes = parser.parse_args(), []
    folders = [
        each
        for each in case_folders(options.programs)
        if fnmatch(f"{each.parent.name}/{each.name}", options.name)
    ]
    for problem, group in groupby(folders, lambda folder: folder.parent):
        with checks_for(problem) as checks:
            for folder in group:
                outcomes.append(found := outcome(read_case(folder), checks, len(outcomes) % 2 == 1))
                print(
                    *(value for key, value in found.items() if key != "reports"), file=sys.stderr, flush=True
                )
                if options.dump:
                    print(json.dumps(found), file=options.dump, flush=True)
    if not outcomes:
        parser.error("there is no such case")
    groups = {
        name: [each for each in outcomes if each["language"] == name]
        for name in sorted({each["language"] for each in outcomes})
    }
    groups |= {"replies of functions": [each for each in outcomes if each["as_functions"]], "all": outcomes}
    header = ["", "pairs", "proven as it is", "as a reply", "true values", "CPU in AC runs", "as a reply"]
    table(header, [row(name, group) for name, group in groups.items() if group])


if __name__ == "__main__":
    main()
