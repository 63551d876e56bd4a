"""Which edits are found to mend a program, and at what cost. The copy here only pretends to run."""

from types import SimpleNamespace

from gridcoach.core.deadline import Deadline
from gridcoach.locate.edits.catalogue import Edit
from gridcoach.locate.edits.copies import Outcome
from gridcoach.locate.edits.scoring import try_edits
from gridcoach.locate.samples import Sample, Samples
from gridcoach.own.board import OwnBoard

FAILING, PASSING = range(20), range(20, 60)
PUZZLE = SimpleNamespace(accepts=lambda board, output: output == "right")


def tried(*behaviours):
    """Each is a boldness, and the inputs that the edit on the next line gets right."""
    edits = {Edit(None, line, [], boldness): right for line, (boldness, right) in enumerate(behaviours, 1)}
    runs = []

    def runner(worker, edit):
        def run(data, allowed):
            runs.append(edit.line)
            return Outcome("right" if int(data) in edits[edit] else "wrong", 0, False, 1)

        return run

    def samples(numbers):
        return [
            Sample(PUZZLE, OwnBoard.of(str(n)), "", Outcome("", 0, False, 1), lambda board, output: output)
            for n in numbers
        ]

    copy = SimpleNamespace(edits=list(edits), workers=[None], tick_cost=1, runner=runner)
    results = try_edits(copy, Samples(samples(FAILING), samples(PASSING)), False, Deadline())
    return [(each.edit.line, round(each.score, 2), each.inputs) for each in results], runs


def test_a_useless_edit_costs_one_run_and_a_bold_one_none_once_a_mild_one_is_perfect():
    results, runs = tried((0, PASSING), (1, range(60)), (2, range(60)))
    assert (results, runs.count(1), runs.count(3)) == ([(2, 1, 60)], 1, 0)


def test_an_edit_that_breaks_the_very_last_input_is_only_a_lead():
    assert tried((0, range(59)), (2, range(60)))[0] == [(2, 1, 60)]
    assert tried((0, range(59)))[0] == [(1, 0.97, 60)]


def test_leads_are_ranked_by_what_they_mend_less_what_they_break():
    most, careless = {*range(15), *PASSING}, {*FAILING, *range(20, 40)}
    assert tried((0, careless), (2, most), (0, FAILING))[0] == [(2, 0.75, 60), (1, 0.5, 60)]
