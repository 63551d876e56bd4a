from collections import Counter

import pytest

from gridcoach.core.errors import InputError
from gridcoach.core.seeded import SeededRandom
from gridcoach.own.format import Format, weight
from tests.own.formats import FORMATS, numbers
from tests.support import write

every_format = pytest.mark.parametrize(("text", "is_legal"), FORMATS.values(), ids=FORMATS)


def drawn(text, count, size="small"):
    described, random = Format(text), SeededRandom(1)
    return [getattr(described, size)(random) for _draw in range(count)]


@every_format
def test_drawn_inputs_are_legal_varied_and_small_whatever_the_limits(text, is_legal):
    small, middle = drawn(text, 60), drawn(text, 15, "middle")
    assert all(map(is_legal, small + middle))
    assert len(set(small)) > 40
    assert max(len(each.split()) for each in small) < 200
    assert max(len(each.split()) for each in middle) < 600
    assert small[:5] == drawn(text, 5)


@pytest.mark.thorough
@every_format
def test_the_extremes_are_legal(text, is_legal):
    extremes = list(Format(text).extremes(SeededRandom(1)))
    assert len(extremes) > 3
    assert all(map(is_legal, extremes))


def test_the_extremes_reach_the_limits_while_that_costs_little():
    smallest, *_others, largest = Format(FORMATS["turrets"][0]).extremes(SeededRandom(1))
    assert (numbers(smallest)[0], numbers(largest)[0]) == ([4, 4, 1], [10, 10, 1000])
    *_others, largest = Format("N = 1..10^9\nN values of 0..1").extremes(SeededRandom(1))
    assert len(largest.split()) == pytest.approx(15_000, abs=20)


@every_format
def test_legality_agrees_with_the_oracle_when_a_value_changes(text, is_legal):
    described, random, verdicts = Format(text), SeededRandom(2), Counter()
    for original in drawn(text, 150):
        lines = [line.split() for line in original.splitlines()]
        line = random.pick(lines)
        at = random.below(len(line))
        if line[at].lstrip("-").isdigit():
            line[at] = str(random.pick([-1, 0, 1, 2, 9, int(line[at]) + 1, int(line[at]) - 1]))
        else:
            place = random.below(len(line[at]))
            line[at] = line[at][:place] + random.pick(".#RL") + line[at][place + 1 :]
        changed = "".join(" ".join(line) + "\n" for line in lines)
        try:
            expected = bool(is_legal(changed))
        except (ValueError, IndexError):
            expected = False
        assert described.allows(changed) == expected, changed
        verdicts[expected] += 1
    assert min(verdicts[True], verdicts[False]) > 5


@every_format
def test_every_shrinking_step_is_legal(text, is_legal):
    steps = [step for original in drawn(text, 2) for step in Format(text).smaller(original)]
    assert steps
    assert all(map(is_legal, steps))


def shrunk(described, text, fails=lambda text: True):
    def is_better(step):
        return weight(step, described.letters) < weight(text, described.letters) and fails(step)

    while step := next(filter(is_better, described.smaller(text)), None):
        text = step
    return text


def test_shrinking_keeps_pieces_and_commands_together():
    def moves_a_knight_of_77(text):
        (size, n, _q), *rest = numbers(text)
        return any(rest[size + who - 1][4] == 77 for who, _way in rest[size + n :])

    start = "4 3 2\n0 2 1 0\n0 0 1 0\n1 1 0 1\n0 0 2 0\n1 1 2 1 5\n2 2 1 2 9\n3 4 2 1 77\n1 2\n3 3\n"
    smallest = shrunk(Format(FORMATS["knights"][0]), start, moves_a_knight_of_77)
    assert smallest == "3 1 1\n0 0 0\n0 0 0\n0 0 0\n1 1 1 1 77\n1 0\n"


def test_characters_shrink_to_the_first_and_numbers_towards_zero():
    assert shrunk(Format('N = 2..9\nN x N grid of "x.#"'), "3\n#.#\n.#.\n##x\n") == "2\nxx\nxx\n"
    assert shrunk(Format("-9..9, -9..-3, 4..9"), "-7 -8 9\n") == "0 -3 4\n"


def test_wide_ranges_give_ties_and_large_values_too():
    grids = [each.split() for each in drawn("4 x 4 grid of 1..100000", 100)]
    assert sum(len(set(grid)) <= 5 for grid in grids) > 20
    assert sum(len(set(grid)) == 16 and max(map(int, grid)) > 50_000 for grid in grids) > 5


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        ("2+3*4, 2^3^2, 10-3-2, -2^2, 7/2, (1+2)*3, max(1, min(5, 4))", {"14 512 5 -4 3 9 4\n"}),
        ("1..6 even, -3..0 odd", {f"{a} {b}\n" for a in (2, 4, 6) for b in (-3, -1)}),
        ("N = 0~1\nN values of 5\nN lines of 6", {"0\n\n", "1\n5\n6\n"}),
        ('1 × 2 grid of “A”..“B” spaced\n(1, 2) is "B"', {"A B\n", "B B\n"}),
        ("1 line of n = 1..2, n values of 1..2 distinct sorted", {"1 1\n", "1 2\n", "2 1 2\n"}),
        ("cells from 0\ncell in 3 x 4 not border", {"1 1\n", "1 2\n"}),
        ("2 x 2 grid of 0..1\n(1..2, 1) is 1\nat most 2 of 1", {"1 0\n1 0\n"}),
    ],
)
def test_a_format_gives_just_these_inputs(text, inputs):
    assert set(drawn(text, 150)) == inputs


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("# nothing", 1, "empty"),
        ("N = 1..5\nN x M grid of 0..1", 2, '"M" is no number'),
        ("N = 1..5\nN x N of 0..1", 2, '"grid of"'),
        ("N = 5,7", 1, "5 or 7"),
        ("N = 1..5\nN = 2", 2, "taken"),
        ("N = 1..5\nN lines of a = 1..3\na values of 1", 3, '"a" is no number'),
        ("N = __import__('os').getpid()", 1, "no number"),
        ("N = 1..5\nN lines of cell", 2, "cell in N x N"),
        ("exactly 1 of 9", 1, "a grid just above"),
        ('2 x 2 grid of ".#"\nexactly 1 of 9', 2, "in quotes"),
        ("T = 1..2\nT times\nN = 1", 2, "indented"),
        ("N = 5..1", 1, "no value"),
        ("N = 1..5\nN / 0", 2, "divides by zero"),
        ("9^9^9^9", 1, "beyond"),
        ("9" * 5000, 1, "at most 10"),
        ("(" * 300, 1, "200 words"),
        ("(" * 199, 1, "a number or a name"),
        ("3 x 3 grid of 0..6\nexactly 1 of 9", 2, "Add them"),
        ("2 x 2 grid of 0..1\nat least 5 of 1", 2, "at least 5"),
        ("N = 4..9\nN lines of 1..3 distinct", 2, "too few values"),
        ("2 x 2 grid of 0..1\n5 lines of cell apart", 2, "No cell is left"),
        ("a = 1..3, b = 4..5 where a > b", 1, "where"),
        ("N = 10^6..10^9\nN x N grid of 0..1", 2, "more than 300000"),
        ("10^9 times\n  0 lines of 1", 1, "more than 300000"),
        ("".join(f"{' ' * depth}2 times\n" for depth in range(60)) + " " * 60 + "1", 19, "more than 300000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_format_is_refused_with_its_place_and_cause(tmp_path, text, line, cause):
    path = str(write(tmp_path / "format.txt", text))
    with pytest.raises(InputError, match=cause) as caught:
        Format.from_file(path)
    assert (caught.value.source, caught.value.line) == (path, line)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_a_format_is_read_as_notepad_saves_it(tmp_path, encoding):
    text = FORMATS["tag"][0]
    saved = Format.from_file(str(write(tmp_path / "f.txt", text.replace("\n", "\r\n").encode(encoding))))
    assert saved.small(SeededRandom(1)) == drawn(text, 1)[0]


def test_an_objection_names_both_lines():
    objection = Format("N = 1..3\nN x N grid of 0..6 or 9").objection("2\n\n0 0\n0 7\n")
    assert (
        str(objection) == "<text>:4: This does not fit line 2 of the format. Expected 0..6 or 9, but found 7."
    )
    assert "too soon" in Format("N = 1..10^18\nN lines of 0 values of 1").objection(f"{10**18}\n").message
