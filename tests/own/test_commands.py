"""Formats for lists of commands, held against a plainly written checker."""

import pytest

from gridcoach.core.commands import commands_in
from gridcoach.core.errors import InputError
from gridcoach.core.seeded import SeededRandom
from gridcoach.own.format import Format, weight
from gridcoach.own.format.guess import guess

DEPOT = """
Q = 3..300
Q commands
  first: 100, n = 2..40, m = 0..30, m times (u = 1..n, v = 1..n where u != v), permutation of 1..n
  200, 1..9999 rising time, 1..500 new crate, -1 or live crate
  at least 1: 300, 1..9999 rising time, live crate gone
  400, used crate, 1..3 letters of "ab" & word "/" & 1..n
  at most 2: word "stop", "LR"
  last: 900
"""
SMALL = "6\n100 2 1 1 2 2 1\n200 3 7 -1\n200 4 8 7\n300 9 7\n400 7 ab/2\n900\n"


def is_a_depot(text):
    (count,), first, *between, last = (line.split() for line in text.splitlines())
    n, m, *rest = map(int, first[1:])
    pairs = list(zip(rest[: 2 * m : 2], rest[1 : 2 * m : 2], strict=True))
    checks = [
        int(count) == len(between) + 2 <= 300,
        first[0] == "100",
        last == ["900"],
        2 <= n <= 40,
        m <= 30,
    ]
    checks += [1 <= u <= n and 1 <= v <= n and u != v for u, v in pairs]
    checks.append(sorted(rest[2 * m :]) == list(range(1, n + 1)))
    used, live, now = set(), set(), 0
    for code, *values in between:
        if code in ("200", "300"):
            checks.append(now < (now := int(values[0])) <= 9999)
        if code == "200":
            checks += [values[1] not in used, 1 <= int(values[1]) <= 500, values[2] in live | {"-1"}]
            used.add(values[1])
            live.add(values[1])
        elif code == "300":
            checks.append(values[1] in live)
            live.discard(values[1])
        elif code == "400":
            word, number = values[1].split("/")
            checks += [values[0] in used, 1 <= len(word) <= 3, set(word) <= set("ab"), 1 <= int(number) <= n]
        else:
            checks.append([code, *values] in (["stop", "L"], ["stop", "R"]))
    codes = [line[0] for line in between]
    return all(checks) and "300" in codes and codes.count("stop") <= 2


def drawn(written, count=60):
    random = SeededRandom("commands")
    return [
        *(written.small(random) for _draw in range(count)),
        written.middle(random),
        *written.extremes(random),
    ]


def shrunk(written, text, fails):
    def lighter():
        return (each for each in written.smaller(text) if weight(each) < weight(text) and fails(each))

    while step := next(lighter(), None):
        text = step
    return text


def test_every_drawn_input_is_legal_and_every_layout_is_drawn():
    written = Format(DEPOT)
    largest = [each.text for each in written.largest.inputs()]
    texts = [*drawn(written), *largest]
    assert all(map(is_a_depot, texts))
    assert all(map(written.allows, texts))
    assert {line.split()[0] for text in texts for line in text.splitlines()[2:]} == {
        "200",
        "300",
        "400",
        "stop",
        "900",
    }
    assert largest[0].startswith("300\n100 40 30 ")


def test_among_the_largest_inputs_is_one_that_first_only_brings_things_in():
    written = Format("Q = 1..2000\nQ commands\n  200, 1..9999 new id\n  400\n  at most 9: 500\n")
    halves = [[line[:3] for line in each.text.splitlines()[1:]] for each in written.largest.inputs()]
    assert any(
        set(codes[:1000]) == {"200"} and "400" in codes[1000:] and "500" in codes[1000:] for codes in halves
    )


def test_each_step_of_shrinking_is_legal():
    written = Format(DEPOT)
    steps = [step for text in drawn(written, 6) if len(text) < 500 for step in written.smaller(text)]
    assert len(steps) > 300
    assert all(map(is_a_depot, steps))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("200 4 8 7", "200 4 7 -1", 4, "Expected a new value"),
        ("200 4 8 7", "200 3 8 7", 4, "out of order"),
        ("200 4 8 7", "200 4 8 8", 4, "Expected live crate or -1"),
        ("400 7 ab/2", "300 10 7", 6, "Expected live crate"),
        ("400 7 ab/2", "400 9 ab/2", 6, "Expected used crate"),
        ("ab/2", "ac/2", 6, "letters of"),
        ("ab/2", "ab/3", 6, "Expected 1..2"),
        ("1 1 2 2 1", "1 1 1 2 1", 2, "where"),
        ("1 1 2 2 1", "1 1 2 2 2", 2, "stands twice"),
        ("300 9 7", "stop L", 7, "at least 1 of this command"),
        ("300 9 7", "700 1", 5, 'Expected "200", "300"'),
        ("300 9 7", "300 9", 5, "too short"),
        ("6\n100", "7\n100", 7, "ends too soon"),
    ],
)
def test_an_illegal_input_gets_its_line_and_the_cause(old, new, line, words):
    written = Format(DEPOT)
    assert written.allows(SMALL)
    error = written.objection(SMALL.replace(old, new))
    assert (error.line, words in error.message) == (line, True)


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("", 2, "Expected the layouts"),
        ("  300, used id", 3, "No line brings in a value of id"),
        ("  400\n  200, 1..9 new id, used id", 4, "No command before it"),
        ("  400\n  300, 5..3", 4, "A range holds no value"),
        ("  400\n  at least 99: 300", 4, "no room"),
        ("  400\n  first: 100", 4, "above the others"),
        ("  last: 400\n  last: 500", 4, "Only one command"),
        ("  seldom: 400", 3, "at most or at least"),
        ("  200 1..9", 3, "a comma"),
        ("  200, 1..9 new", 3, "a name for this kind"),
        ("  200, 1..9 gone", 3, "live id gone"),
        ("  200, k times (1..9)", 3, "no number that was named"),
        ("  200, a = 1..9 where a > 9", 3, "where"),
        ("  200, 1..3 rising time", 3, "too few values"),
        ("  400\nup to 5 lines of 1..9\n1..9", 4, "nothing may follow"),
    ],
)
def test_a_malformed_or_impossible_format_gets_its_line_and_the_cause(body, line, words):
    with pytest.raises(InputError) as caught:
        Format(f"Q = 5..20\nQ commands\n{body}")
    assert (caught.value.line, words in caught.value.message) == (line, True)


@pytest.mark.parametrize(
    ("text", "legal", "illegal"),
    [
        ("up to 3 lines of 1..9, 1..9", "1 2\n3 4\n", "1 2\n" * 4),
        ("up to 2 times\n  N = 1..3\n  N values of 0..1", "1\n0\n2\n1 1\n", "1\n0\n" * 3),
        ('up to 4 commands\n  word "push", 1..9\n  word "pop"', "push 3\npop\n", "push\n"),
        ("N = 1..5\npermutation of 0..N-1", "3\n2 0 1\n", "3\n2 0 0\n"),
        ('N = 1..5\nN lines of 1..4 letters of "a".."c" distinct', "2\nab\nc\n", "2\nab\nab\n"),
        ("N = 1..5\nN values of 1..99 new key\nN lines of used key", "2\n7 9\n9\n9\n", "2\n7 9\n9\n8\n"),
        ('n = 1..3, word "x"\nn lines of 1..n', "2 x\n1\n2\n", "2 x\n1\n3\n"),
        (
            "used = 1..3, word = 1..3, 1..used new live = 1..2\nlive lines of 1..word",
            "2 1 2 1\n1\n",
            "2 1 3 1\n1\n",
        ),
    ],
)
def test_words_permutations_and_the_end_of_the_input(text, legal, illegal):
    written = Format(text)
    assert (written.allows(legal), written.allows(illegal)) == (True, False)
    assert all(map(written.allows, [*drawn(written, 10), *(each.text for each in written.largest.inputs())]))
    assert weight(shrunk(written, legal, bool)) < weight(legal)


def test_shrinking_drops_what_needs_a_dropped_id_and_keeps_the_order_of_ids():
    written = Format("Q = 1..999\nQ commands\n  200, 1..30000 new id\n  300, live id gone\n  400\n")
    noise = "".join(f"200 {each}\n400\n300 {each}\n" for each in range(100, 160))
    text = f"183\n200 27655\n{noise}200 24772\n300 27655\n"

    def takes_away_a_greater_id(text):
        ids = [int(line.split()[1]) for line in text.splitlines() if " " in line]
        return len(ids) > 2 and ids[0] == ids[-1] > ids[-2]

    assert shrunk(written, text, takes_away_a_greater_id) == "3\n200 2\n200 1\n300 2\n"


def test_a_size_that_must_be_a_multiple_goes_down_by_several():
    written = Format("first = 1\n1 commands\n  first: n = 1..30, m = 3, n values of 1..9 where n % m = 0")
    assert shrunk(written, "1\n9 3" + " 1" * 9 + "\n", bool) == "1\n3 3 1 1 1\n"


@pytest.mark.parametrize(
    ("sample", "lines"),
    [
        (
            "9\n100 5 3 0 1 40 1 2 31 4 2 55\n200 17 80 2\n200 13 95 0\n400\n"
            "300 17\n200 21 70 4\n500 3\n300 30\n400\n",
            [
                "first: 100, n = 5..7, m = 1..6, m times (a = 0..n-1, b = 0..n-1, 31..55 where a != b)",
                "200, 1..60 new id, 70..95, 0..n-1",
                "300, used id or 1..60",
                "500, 0..n-1",
            ],
        ),
        (
            "5\n100 4 2 31 17 58 44 3 2 3 1\n300 58\n500 2\n300 17\n500 1\n",
            [
                "n values of 1..116 new id, n values of 1..n where n % m = 0",
                "300, used id",
            ],
        ),
        (
            "5\n200 2 ann\n300 5\n200 6 bo\n300 9\n200 12 ann\n",
            ['200, 1..48 rising time, word "ann" or "bo"'],
        ),
        ("push 3\npop\npush 4\npop\n", ["up to 8 commands", 'word "push", 3..4']),
        ("3\n2 1 3\n1 2\n3 1 2 3\n", ["N lines of k = 1..6, k values of 1..3"]),
        ("3\nann 5\nbo 7\ncyd 5\n", ['N lines of word "ann" or "bo" or "cyd", 5..7']),
    ],
)
def test_a_guess_finds_layouts_groups_ids_and_times(sample, lines):
    guessed = guess([sample])
    assert [line for line in lines if line not in guessed] == []


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("7 3\n100 1 2\n400\n200 5\n", 2),
        ("2\n5 6\n3\n1 4\n2 1 1\n1 2\n", 4),
        ("push 1\npop\n", 1),
        ("3\n1 2\n2 3\n1 3\n", None),
        ("3\n7\n3 8\n8 1 0\n", None),
        ("2\nAB\nBA\n", None),
    ],
)
def test_commands_are_told_from_tables_and_grids(text, first):
    found = commands_in(text)
    assert (found and found.commands[0].number) == first


def test_a_beginning_of_a_list_has_its_count_made_right():
    assert commands_in("3 3\n100 1 2\n400\n200 5\n").up_to(2) == "3 2\n100 1 2\n400\n"
