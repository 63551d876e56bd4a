import os
import subprocess
import sys

import pytest

import gridcoach
from tests.support import need, run, write


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    (folder / "border").mkdir()
    for name in ("shark", "border"):
        assert run("export", name, folder / name).returncode == 0
    return folder


def status(interpreter, script, data, *arguments):
    """Isolated, so that a validator that leans on gridcoach fails."""
    return subprocess.run(
        [interpreter, "-I", "-S", script, *arguments], input=data, capture_output=True
    ).returncode


@pytest.mark.parametrize("name", ["shark", "border"])
def test_every_answer_file_is_right(packages, name):
    inputs = list((packages / name / "data").glob("*/*.in"))
    assert len(inputs) > 100
    for path in inputs:
        assert (
            gridcoach.check(gridcoach.parse(path.read_bytes()), path.with_suffix(".ans").read_bytes()) is None
        )


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        (
            "shark",
            b"2 2\n1 0\n-1 2\n",
            [b"2 1\n1 0\n-1 2\n", b"2 2\n1 0\n", b"1 6\n1\n", b"1 1\r\n1\r\n", b"\xff", b""],
        ),
        ("border", b"2\nA.\n.Z\n", [b"2\nAA\n..\n", b"2\nab\n..\n", b"1\nA\n", b"2\nAB\n..", b"\xff", b""]),
    ],
)
def test_the_input_validator(packages, name, good, bad):
    script = packages / name / "input_validators/validate.py"
    assert [status(sys.executable, script, data) for data in (good, *bad)] == [42] + [1] * len(bad)


@pytest.mark.parametrize("interpreter", [sys.executable, "pypy3"], ids=["cpython", "pypy"])
def test_the_output_validator_stands_alone_and_survives_anything(packages, tmp_path, interpreter):
    script, samples = packages / "border/output_validators/validate.py", packages / "border/data/sample"
    fence = (samples / "001.ans").read_bytes()
    outputs = [
        (1, fence.replace(b"\n", b" \r\n")),
        (2, b"no"),
        (2, fence),
        (1, b""),
        (1, bytes(range(256))),
        (1, b"no"),
    ]
    statuses = [
        status(
            need(interpreter), script, output, samples / f"00{case}.in", samples / f"00{case}.ans", tmp_path
        )
        for case, output in outputs
    ]
    assert statuses == [42, 42, 43, 43, 43, 43]
    assert "a fence exists" in (tmp_path / "judgemessage.txt").read_text()


def test_a_folder_in_use_is_refused_and_untouched(tmp_path):
    notes = write(tmp_path / "notes.txt", "mine")
    assert [run("export", "shark", target).returncode for target in (tmp_path, notes, notes / "inside")] == [
        2,
        2,
        2,
    ]
    assert (os.listdir(tmp_path), notes.read_text()) == (["notes.txt"], "mine")
