"""Every command, from a folder named in Hangul. CI runs this file under Windows CPython too."""

import json
import subprocess

import pytest

from tests.support import COMMAND, ROOT, SHARK, run, run_json, write

EXAMPLES = ROOT / "examples" / "shark"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    temporary = tmp_path / "임시 폴더"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    yield tmp_path / "백준 풀이 (1)"
    assert list(temporary.iterdir()) == []


def test_gen_solve_and_check_with_the_sat_engine(folder):
    text = run("gen", "border", "--size", 12, "--family", "solvable", "--seed", 1).stdout
    board = write(folder / "국경.txt", text.replace("\n", "\r\n").encode("utf-16"))
    answer = write(folder / "답.txt", run("solve", board).stdout)
    assert answer.read_text().startswith("yes\n")
    assert run_json("check", board, answer)["right"]


def test_trace_a_source_in_cp949(folder):
    text = "판 = [[0, 0], [0, 0]]\nfor 턴 in range(2):\n    판[턴][턴] += 1\n    print('끝', 턴)\n"
    source = write(folder / "풀이.py", text.replace("\n", "\r\n").encode("cp949"))
    steps = run_json("trace", source, "--show", "판")["steps"]
    assert [(step["values"], step["printed"]) for step in steps[-2:]] == [
        ({"판": [[1, 0], [0, 1]]}, ""),
        ({}, "끝 1\n"),
    ]
    assert [each["round"] for each in run_json("trace", source, "--why", "판[1][1]")["writes"]] == [None, 2]
    assert run("trace", source, "-o", folder / "단계.html").returncode == 0


def test_explain_in_korean_through_a_cp949_pipe(folder, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp949")
    command = [*COMMAND, "explain", write(folder / "상어.txt", SHARK), "--lang", "ko"]
    assert "최종 점수는 18점입니다." in subprocess.run(command, capture_output=True).stdout.decode("cp949")
    subprocess.run([*command, "-o", folder / "풀이.html"], capture_output=True, check=True)
    assert "상어.txt" in (folder / "풀이.html").read_text(encoding="utf-8")


@pytest.mark.thorough
def test_judge_a_right_a_wrong_and_a_hanging_program(folder):
    texts = (
        (EXAMPLES / "right_bfs.py").read_bytes(),
        (EXAMPLES / "rainbow_visited.py").read_bytes(),
        "while 1: 0",
    )
    sources = [write(folder / f"풀이 {number}.py", text) for number, text in enumerate(texts)]
    reports = [
        json.loads(line)
        for line in run("judge", "shark", *sources, "--time-limit", 3, "--json").stdout.splitlines()
    ]
    assert [report["verdict"] for report in reports] == ["AC", "WA", "TLE"]
    assert reports[0]["cpu_seconds"] > 0
    assert reports[0]["memory_megabytes"] > 1
    assert reports[1]["counterexample"]["input"] == "2 2\n1 0\n2 2\n"


def test_export(folder):
    assert run("export", "shark", folder).returncode == 0
    assert (folder / "data/sample/001.in").read_bytes() == b"2 2\n1 0\n2 2\n"
