import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridcoach
from gridcoach import catalog
from tests.support import BORDER, ROOT, SHARK, board, border_boards, run, shark_boards, write

INPUTS = ROOT / "tests" / "inputs"
REFUSED = {
    "border.fence-character.txt": (2, "a dot or a letter", '"|"'),
    "border.long-row.txt": (3, "length 3", "length 4"),
    "empty.txt": (1, "size N", "nothing"),
    "shark.colour-above-m.txt": (3, "M = 1", '"3"'),
    "shark.extra-row.txt": (5, "end here", '"1 1 1"'),
    "shark.huge-n.txt": (1, "from 1 to 1000", '"1000000000"'),
    "shark.short-row.txt": (3, "length 3", "length 2"),
}


@pytest.mark.parametrize("path", sorted((INPUTS / "same").iterdir()), ids=lambda path: path.name)
def test_a_file_as_people_save_it_equals_its_clean_twin(path):
    clean = path.with_name(f"{path.name.split('.')[0]}.clean.txt")
    assert str(gridcoach.parse(path.read_bytes())) == clean.read_text()


@pytest.mark.parametrize("clean", [SHARK, BORDER])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\u2028"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ", ";"),
        lambda text: text.replace(" ", "\u3000").replace("2", "２").replace("A", "Ａ"),
        lambda text: text.replace("-", "–").replace(" ", "\xa0").encode("cp1252"),
        lambda text: "\n".join(f'"{word}"' for word in text.split()),
        lambda text: " ".join(text.split()),
        lambda text: text.replace("1", "1.0"),
        lambda text: text.replace("1", "1.000e+00"),
        lambda text: text.replace("-1", "(1)"),
        lambda text: "\n".join(str(tuple(line.split())) for line in text.splitlines()),
        lambda text: text + "\x1a",
        lambda text: f"21609 Shark Middle School\n1. Input\n{text}",
        lambda text: text.replace("\n", " // 크기\n", 1),
        lambda text: text.replace("\n", "  # a row\n"),
        lambda text: f"1 // 예제\n{text}",
        lambda text: text.replace("A", "A\u3000").replace(" ", "\u3000").encode("cp949"),
        lambda text: text.replace("1", "1."),
        lambda text: text.replace("2", "0.200e+01"),
        lambda text: f"21609 상어 중학교\nSample input 1:\n# from class\n\n{text}",
        lambda text: "".join(f"    {line}  \n" for line in text.splitlines()),
    ],
)
def test_whole_kinds_of_saving(clean, save):
    assert str(gridcoach.parse(save(clean))) == clean


@pytest.mark.parametrize("path", sorted((INPUTS / "refused").iterdir()), ids=lambda path: path.name)
def test_a_bad_file_gets_one_message_with_place_expected_and_found(path):
    line, expected, found = REFUSED[path.name]
    done = run("solve", path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert f"{path}:{line}: " in done.stderr
    assert done.stderr.index(expected) < done.stderr.rindex(found)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("2 1/1 1 1/1", 2, "length 2"),
        ("2 1/1 1", 2, "ends after 1"),
        ("601/1 1/1 1", 1, "a size N and a number of colours M"),
        ("1/2 2/1 0/2 2", 1, "count of test cases"),
        ("1/3/A../.B./..C", 1, "count of test cases"),
        ("2/1 1/1/2 1/1 1/1 1", 1, "count of test cases"),
        ("3 3 3/1 1 1/1 1 1/1 1 1", 1, "first line"),
        ("2 1/1 x/1 1", 2, "board of shark"),
        ("22 1 " + "1 " * 30, 1, "484 cells"),
        ("0 1", 1, "size N"),
        ("1 0/0", 1, "number of colours"),
        ("1 1/-2", 2, '"-2"'),
        ("1 1/0.5", 2, '"0.5"'),
        ("9" * 5000 + " 1", 1, "size N"),
        ("501/A", 1, "1 to 500"),
        ("AB/BA", 1, "size N"),
        ("2/A가/..", 2, "가"),
        ("2/A\x1b/..", 2, "\\x1b"),
    ],
)
def test_nothing_doubtful_is_guessed(text, line, words):
    with pytest.raises(gridcoach.InputError) as caught:
        board(text)
    assert caught.value.line == line
    assert words in str(caught.value)


def test_what_is_no_text_file_is_named_as_such(tmp_path):
    causes = {
        tmp_path / "missing.txt": "no such file",
        tmp_path: "a folder",
        write(tmp_path / "picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0"): "binary",
        write(tmp_path / "huge.txt", b"1 " * 9_000_000): "16 MiB",
    }
    for path, cause in causes.items():
        done = run("solve", path)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert str(path) in done.stderr
        assert cause in done.stderr


@given(shark_boards() | border_boards(6))
def test_a_board_survives_its_own_text(start):
    assert gridcoach.parse(str(start)) == start


@given(st.binary(max_size=40) | st.text("0123-.AB \n,²\x00", max_size=30))
def test_any_text_gives_a_board_or_our_own_error(text):
    try:
        parsed = gridcoach.parse(text)
    except gridcoach.InputError as error:
        parsed = str(error)
    assert isinstance(parsed, gridcoach.Board) or parsed.isprintable()


def test_lower_case_is_drawn_as_typed_and_twins_get_a_warning():
    done = run("solve", stdin="2\naA\n..\n")
    assert "a | A" in done.stdout
    assert "a/A" in done.stderr
    assert run("solve", stdin="2\nab\n..\n").stderr == ""


@pytest.mark.parametrize(("text", "line"), [("3/A../.B./yes", 4), ("4/Grid/A.../.B../....", 2)])
def test_a_word_that_is_read_as_a_row_gets_a_warning_with_its_line(text, line):
    assert f"<stdin>:{line}: " in run("solve", stdin=text.replace("/", "\n")).stderr


def test_a_large_board_whose_only_korean_is_the_ellipsis():
    clean = str(gridcoach.generate("border", 20))
    assert str(gridcoach.parse(clean.replace("...", "…").encode("cp949"))) == clean


@pytest.mark.parametrize(
    ("text", "line", "typed"),
    [
        ("alert(1)", 1, "alert(1)"),
        ("2 2\n1 alert(1)\n1 1", 2, "alert(1)"),
        ("2 2\n[1, 1]\n[1, (7)]", 3, "(7)]"),
        ("2 2\n1 ９９\n1 1", 2, "９９"),
        ("2\n2\n1\n–7\n1\n1", 4, "–7"),
        ("2 (2)\n1 1\n1 1", 1, "(2)"),
        ("2 2\n1 1\n1 1\nf(3); 'a'", 4, "f(3); 'a'"),
        ("2,2,1,1,1,1,f(3),4", 1, "f(3),4"),
    ],
)
def test_an_error_quotes_what_was_typed(text, line, typed):
    with pytest.raises(gridcoach.InputError) as raised:
        gridcoach.parse(text, "shark")
    assert (raised.value.line, f'"{typed}"' in raised.value.message) == (line, True)


def test_a_board_with_one_slip_is_not_said_to_be_another_puzzles():
    with pytest.raises(gridcoach.InputError) as refusal:
        gridcoach.parse("3 1\n1 2 1\n1 0 2\n2 2 1\n5 1\n", "blizzard")
    assert (refusal.value.line, "looks like" in str(refusal.value)) == (5, False)


def test_a_board_past_the_contests_limits_is_refused_by_its_line_where_those_count():
    shark, text = catalog.by_name("shark"), "2 9\n1 1\n9 1\n"
    assert catalog.read(text, shark).board.size == 2
    with pytest.raises(gridcoach.InputError, match=r":1: .*5"):
        catalog.read_within_limits(text, shark)
