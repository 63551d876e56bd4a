"""Which readings are paired, and which may then be said to differ. A run here is a table of states."""

from dataclasses import dataclass

from gridcoach.locate.compare.pairing import Lesson, Moment, comparisons_of, differences_in, pairings_of

RISING = [1, 2, 3, 4, 5, 6]


@dataclass
class Table:
    states: dict
    is_whole: bool = True

    def readings(self):
        return self.states

    def course(self, reading):
        states = enumerate(self.states.get(reading, ()), 1)
        return {(number,): Moment(number, state) for number, state in states if state is not None}


def lesson(own, other, must_agree=True):
    return Lesson(Table(own), Table(other), must_agree)


def differences(own, other, *lessons, is_mended=False):
    comparisons = list(comparisons_of(Table(own), Table(other), pairings_of(lessons)))
    return [(each.own, each.other, *each.key) for each in differences_in(comparisons, is_mended)]


def test_readings_that_always_agreed_differ_where_their_states_do():
    taught = lesson({"a": RISING, "b": RISING[::-1]}, {"x": RISING})
    assert differences({"a": [1, 9, 3], "b": [7, 7, 7]}, {"x": [1, 2, 3]}, taught) == [("a", "x", 2)]


def test_one_disagreement_on_a_passing_input_ends_a_pairing_from_that_round_on():
    agreeing = [lesson({"a": [k, k]}, {"x": [k, k]}) for k in RISING]
    assert differences({"a": [9, 9]}, {"x": [1, 1]}, *agreeing, lesson({"a": [7, 0]}, {"x": [7, 1]})) == [
        ("a", "x", 1)
    ]
    assert differences({"a": [9, 9]}, {"x": [1, 1]}, *agreeing, lesson({"a": [0]}, {"x": [1]})) == []


def test_a_failing_input_speaks_only_for_a_pairing():
    failing = lesson({"a": [*RISING, 0]}, {"x": [*RISING, 7]}, must_agree=False)
    [pairing] = pairings_of([failing, lesson({"a": [0]}, {"x": [1]}, must_agree=False)])
    assert (pairing.inputs, pairing.until, pairing.ends_alike) == (1, float("inf"), False)


def test_four_states_are_too_few():
    assert pairings_of([lesson({"a": RISING[:4] * 9}, {"x": RISING[:4] * 9})]) == []


def test_a_point_that_is_passed_by_breaks_nothing_but_does_not_end_alike():
    [whole], [gapped] = (
        pairings_of([lesson({"a": own}, {"x": RISING})]) for own in (RISING, [None, *RISING[1:]])
    )
    assert (whole.ends_alike, gapped.ends_alike, gapped.until) == (True, False, float("inf"))


def test_a_reading_that_agrees_with_one_partner_differs_from_none_unless_a_mended_copy_taught():
    runs = {"a": [1], "copy": [2]}, {"x": [1]}, lesson({"a": RISING, "copy": RISING}, {"x": RISING})
    assert differences(*runs) == []
    assert differences(*runs, is_mended=True) == [("copy", "x", 1)]
