"""What has been released. A failure here is a broken promise: mend the product, and never the test."""

import hashlib
import inspect
import json
import random

import pytest

import gridcoach
from gridcoach.cli.main import main
from tests.support import ROOT, SHARK, run, run_json, write

SOLVING, OUTPUTS = "--puzzle --time-limit", "-o --output --force --json"
RUNNING = f"--command --pypy --time-limit --strict --save {OUTPUTS}"
FLAGS = {
    "solve": SOLVING,
    "check": f"{SOLVING} {OUTPUTS}",
    "gen": "--size --seed --family --colours --colors --species --black --rainbow --density",
    "explain": f"{SOLVING} {OUTPUTS} --round --plain --empty --stage",
    "judge": f"{RUNNING} --input",
    "hunt": f"{RUNNING} --seconds --seed",
    "export": "",
}
FAMILIES = [
    ("shark", "random"),
    ("shark", "patches"),
    ("shark", "checkerboard"),
    ("border", "random"),
    ("border", "solvable"),
]


def digest(texts):
    return hashlib.sha256("".join(map(str, texts)).encode()).hexdigest()[:12]


def printed(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return capsys.readouterr().out


def test_the_names_of_the_api():
    names = "Answer Board BorderAnswer BorderBoard Fault GridcoachError InputError SharkAnswer SharkBoard"
    assert {*names.split(), "UndecidedError", "check", "generate", "parse", "solve"} <= set(gridcoach.__all__)


@pytest.mark.parametrize(
    ("name", "by_position", "by_name"),
    [
        ("parse", "text puzzle", ""),
        ("solve", "board", "time_limit"),
        ("check", "board output", "time_limit"),
        ("generate", "puzzle size", "seed family colours density black rainbow"),
        ("SharkBoard", "rows colours", ""),
        ("BorderBoard", "rows", ""),
        ("SharkAnswer", "score", ""),
        ("BorderAnswer", "board fence", ""),
        ("Fault", "kind message line column cells", ""),
        ("InputError", "message line source", ""),
    ],
)
def test_the_arguments_of_the_api(name, by_position, by_name):
    signature = inspect.signature(getattr(gridcoach, name))
    assert list(signature.parameters)[: len(by_position.split())] == by_position.split()
    assert set(by_name.split()) <= set(signature.parameters)


def test_the_fields_of_the_values():
    board = gridcoach.parse(SHARK, 21609)
    assert (board.puzzle, board.size, board.colours, board.rows[0]) == ("shark", 3, 2, (-1, -1, 0))
    assert board == gridcoach.SharkBoard(board.rows, 2)
    assert gridcoach.solve(board) == gridcoach.SharkAnswer(18)
    assert vars(gridcoach.check(board, b"\n17")) == {
        "kind": "wrong-score",
        "message": 'Expected the score 18, but found "17".',
        "line": 2,
        "column": None,
        "cells": (),
    }


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags(command):
    words = run(command, "--help").stdout.replace(",", " ").split()
    assert {"--lang", *FLAGS[command].split()} <= set(words)


def test_the_keys_of_a_report(tmp_path):
    source, board = ROOT / "examples/shark/rainbow_visited.py", write(tmp_path / "in", "2 2\n1 0\n2 2\n")
    report = run_json("judge", "shark", source, "--input", board)
    keys = "source puzzle language verdict cases cpu_seconds memory_megabytes misreadings notes errors seed"
    assert set(keys.split()) <= set(report)
    assert report["counterexample"] == {"input": "2 2\n1 0\n2 2\n", "expected": "9\n", "got": "8\n"}
    assert report["notes"][0] == 'Expected the score 9, but found "8".'


def test_a_seed_gives_the_same_board_for_ever(capsys):
    options = {
        "shark": [{}, {"colours": 9, "black": 0.3}, {"rainbow": 0.95}, {"black": 0.95}],
        "border": [{}, {"colours": 1}, {"colours": 26, "density": 0.9}],
    }
    boards = [
        gridcoach.generate(puzzle, size, seed=seed, family=family, **chosen)
        for puzzle, family in FAMILIES
        for chosen in (options[puzzle] if family != "checkerboard" else [{}, {"colours": 3}])
        for size in (None, 1, 12)
        for seed in (-1, 0, 7)
    ]
    boards += [printed(capsys, "gen", name, "--seed", 3, "--species", 4) for name in ("shark", "17500")]
    assert digest(boards) == "c8395167aa17"


def test_explain_keeps_format_1_and_its_plain_boards(capsys, tmp_path):
    outputs = []
    for puzzle, family in FAMILIES:
        for seed in range(6):
            path = write(tmp_path / "board", str(gridcoach.generate(puzzle, seed=seed, family=family)))
            story = json.loads(printed(capsys, "explain", path, "--json"))
            keys = "round stage cells marked moves turned fence regions facts"
            frames = [[frame[key] for key in keys.split()] for frame in story["frames"]]
            outputs.append(
                json.dumps([story["format"], story["puzzle"], story["size"], frames], sort_keys=True)
            )
            if puzzle == "shark":
                outputs.append(printed(capsys, "explain", path, "--plain"))
    assert digest(outputs) == "72f687d6f89e"


def saved_texts():
    """Small boards in every layout, with the puzzle and the clean text that each must give."""
    chance = random.Random(1)
    for _text in range(1500):
        n, puzzle = 1 + int(chance.random() * 5), "shark" if chance.random() < 0.7 else "border"
        values = range(0 if chance.random() < 0.7 else -1, 10) if puzzle == "shark" else "..ABz"
        rows = [[str(values[int(chance.random() * len(values))]) for _c in range(n)] for _r in range(n)]
        header = [str(n), "9"] if puzzle == "shark" else [str(n)]
        cells = [cell for row in rows for cell in row]
        clean = "".join(f"{(' ' if puzzle == 'shark' else '').join(line)}\n" for line in (header, *rows))
        for lines in (
            [header, *rows],
            [header + cells],
            [header, cells],
            [header + rows[0], *rows[1:]],
            [*([word] for word in header), *rows],
            [[word] for word in header + cells],
            [header, *(cells[at : at + 2 * n] for at in range(0, n * n, 2 * n))],
        ):
            yield "\n".join(map(" ".join, lines)), puzzle, clean


def test_a_text_that_was_shark_or_border_still_is():
    for text, puzzle, clean in saved_texts():
        board = gridcoach.parse(text)
        assert (board.puzzle, str(board)) == (puzzle, clean), text
