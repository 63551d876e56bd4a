import os
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

import gridcoach
from gridcoach.core import files
from tests.support import BORDER, SHARK, need_posix, run, run_json, write

LARGE = [gridcoach.generate("shark", 20), gridcoach.generate("border", 20, family="solvable")]


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("text", [SHARK, BORDER, *map(str, LARGE)], ids=len)
@pytest.mark.variations
def test_a_pipe_gets_plain_text_within_80_columns(text, language):
    output = run("explain", "--lang", language, stdin=text).stdout
    assert "\x1b" not in output
    assert 30 < max(map(cell_len, output.splitlines())) <= 80


def test_stages_stand_side_by_side_and_marks_need_no_colour():
    output = run("explain", "--round", 1, stdin=SHARK).stdout
    assert "1  0  2 <1>   1  0  2  .    1  0  2  .    1 -1  2  2    1 -1  2  2" in output
    assert "Round 2" not in output


def test_no_color_is_obeyed():
    assert "\x1b[48" in run("explain", stdin=SHARK, FORCE_COLOR="1", TERM="xterm-256color").stdout.replace(
        ";48", "\x1b[48"
    )
    assert (
        "48;" not in run("explain", stdin=SHARK, FORCE_COLOR="1", TERM="xterm-256color", NO_COLOR="1").stdout
    )


def test_plain_boards_are_bare():
    output = run("explain", "--plain", "--empty", "-9", "--stage", "settle", stdin=SHARK).stdout
    assert output == "-9 -9 -9\n-1 2 2\n-1 0 -1\n\n-9 -9 -1\n-9 -9 -9\n-9 -1 -1\n\n"
    assert run("explain", "--plain", stdin=SHARK).stdout.count("\n\n") == 8


def test_json_has_its_documented_shape():
    data = run_json("explain", stdin=SHARK)
    assert {key: data[key] for key in data if key != "frames"} == {"format": 1, "puzzle": "shark", "size": 3}
    assert [frame["stage"] for frame in data["frames"]] == [
        "choose",
        "remove",
        "fall",
        "turn",
        "settle",
    ] * 2 + ["end"]
    keys = [
        "round",
        "stage",
        "title",
        "notes",
        "cells",
        "marked",
        "moves",
        "turned",
        "fence",
        "regions",
        "facts",
    ]
    assert all(list(frame) == keys for frame in data["frames"] + run_json("explain", stdin=BORDER)["frames"])
    assert data["frames"][1]["cells"] == [[-1, -1, None], [0, 2, None], [-1, 2, None]]
    assert data["frames"][-1]["facts"] == {"total": 18}


def test_a_picture_is_well_formed_and_keeps_a_file_name_as_text(tmp_path):
    need_posix()
    source = write(tmp_path / "<b>&\x1b.txt", SHARK)
    assert run("explain", source, "-o", tmp_path / "steps.svg").returncode == 0
    picture = ElementTree.parse(tmp_path / "steps.svg").getroot()
    words = "".join(picture.itertext())
    assert "<b>&\\x1b.txt" in words
    assert "The score is 18." in words


def test_a_picture_of_a_whole_large_game_has_few_enough_elements_to_open(tmp_path):
    run("explain", "-o", tmp_path / "game.svg", stdin=str(LARGE[0]))
    assert 1000 < len(list(ElementTree.parse(tmp_path / "game.svg").iter())) < 10_000


def test_a_file_is_replaced_only_with_force_and_an_input_never(tmp_path):
    page = write(tmp_path / "page.html", SHARK)
    assert run("explain", "-o", page, stdin=SHARK).returncode == 2
    assert run("explain", page, "-o", page, "--force").returncode == 2
    assert page.read_text() == SHARK
    assert run("explain", "-o", page, "--force", stdin=SHARK).returncode == 0
    assert page.read_bytes().startswith(b"<!doctype html>")
    assert os.listdir(tmp_path) == ["page.html"]


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def disk_full(*paths):
        raise OSError(28, "No space left on device")

    page = write(tmp_path / "page.html", "old")
    monkeypatch.setattr(os, "replace", disk_full)
    with pytest.raises(gridcoach.InputError, match="No space left"):
        files.write_atomically(str(page), "new", force=True)
    assert (page.read_text(), os.listdir(tmp_path)) == ("old", ["page.html"])
