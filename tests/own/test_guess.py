import re

import pytest

from gridcoach.core.errors import InputError
from gridcoach.core.seeded import SeededRandom
from gridcoach.own.format import Format
from gridcoach.own.format.guess import guess
from tests.own.formats import FORMATS

SAMPLES = {
    "turrets": "4 4 2/0 3 9 0/12 0 7 7/0 25 0 1/6 0 0 0",
    "knights": "5 3 3/0 1 0 0 2/0 0 1 0 0/2 0 0 0 1/0 0 2 0 0/1 0 0 0 0/"
    "1 1 2 2 6/2 4 2 1 3/5 2 1 3 8/2 0/2 3/1 1",
    "guns": "4 3 5/0 2 0 7/1 0 0 3/0 4 6 0/0 0 2 5/1 1 2 6/2 3 0 2/4 2 3 9",
    "tag": "5 3 1 4/1 2 1/4 4 2/5 1 1/2 2",
    "marbles": "5 6/######/#R..O#/#.#..#/#..B.#/######",
    "robot": "5 6/1 1 2/1 1 1 1 1 1/1 0 0 1 0 1/1 0 1 1 0 1/1 0 0 0 0 1/1 1 1 1 1 1",
    "baby-shark": "4/1 5 0 1/0 0 0 4/4 0 0 9/1 0 5 2",
    "firestorm": "2 3/0 0 1 0/0 3 0 0/0 0 1 0/0 4 4 0/2 0 1",
    "rain": "3 2/71 35 38/3 52 0/11 68 58/8 3/1 3",
    "shark": "3 2/-1 -1 0/0 2 1/-1 2 1",
    "tornado": "3/4 70 9/15 0 0/33 8 2",
}


def text(written):
    return written.replace("/", "\n") + "\n"


@pytest.mark.parametrize("name", SAMPLES)
def test_a_guess_draws_varied_inputs_that_the_statement_allows(name):
    is_legal, random = FORMATS[name][1], SeededRandom(1)
    assert is_legal(text(SAMPLES[name]))
    guessed = Format(guess([text(SAMPLES[name])]))
    inputs = {guessed.small(random) for _draw in range(40)}
    assert len(inputs) > 30
    assert all(map(is_legal, inputs)), guessed.text


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.variations
def test_a_guess_allows_its_sample(name):
    random, real = SeededRandom(3), Format(FORMATS[name][0])
    for sample in (real.small(random), real.small(random)):
        assert Format(guess([sample])).allows(sample)


def guessed(*samples):
    return re.sub("(?m)^#.*\n", "", guess(samples))


def test_a_square_sample_keeps_two_sizes_and_a_second_input_widens_them():
    square, oblong = text("3 3/1 2 2/2 1 1/1 1 2"), text("2 4/1 2 2 1/2 1 1 2")
    assert guessed(square) == text("N = 3..5 odd, M = 3..5 odd/N x M grid of 1..2")
    assert guess([square, oblong]) == text("N = 2..5, M = 3..6/N x M grid of 1..2")


def test_test_cases_and_joined_digits_are_seen():
    cases = guess([text("2/3/1 2 3/4 5 6/7 8 9/2/1 1/2 5")])
    assert cases == text("T = 1..2/T times/  N = 2..5/  N x N grid of 1..9")
    assert guessed(text("2 3/110/011")) == text('N = 2..4 even, M = 3..5 odd/N x M grid of "10"')


def test_what_no_format_can_say_is_refused():
    with pytest.raises(InputError, match=r"sample\.txt: No format could be guessed"):
        guess(["".join(f"w{at} " * (1 + at % 3) + "\n" for at in range(40))], "sample.txt")
