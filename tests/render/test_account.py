"""The terminal, the page, the picture, a group's table and the JSON say the same of one report."""

import html
import re
from dataclasses import replace

import pytest
from rich.console import Console

from gridcoach import catalog
from gridcoach.cli.reports import ReportPrinter
from gridcoach.core.puzzle import Limits
from gridcoach.judge.report import Counterexample, Report
from gridcoach.locate.findings import Findings, Held, Mark, Tried, WrongStep, Wrote
from gridcoach.render.account import clipped
from gridcoach.render.group import Outcome
from gridcoach.render.report_data import report_data
from gridcoach.render.report_page import report_page
from gridcoach.render.report_picture import report_picture

SHARK = catalog.by_name("shark")
HELD = Held("a", "a[1][1]", "<b>", 1, 2, 0, "statement", 3, is_new=True)
STEP = WrongStep(1, "fall", HELD, None, (0, 0), None, "program", 9, None, None, None)
MARKS = Mark(2, None, Tried(20, 20, 0, 40), is_sure=True), Mark(3, None, Wrote("a[1][1]", "<b>"))
REPORT = Report(
    "a.py",
    SHARK,
    "Python",
    Limits(1, 9),
    "a = 0\nfirst(a)\nsecond(a)\n",
    verdict="WA",
    counterexample=Counterexample(SHARK.written("1 1/1"), "0", "1"),
    findings=Findings(MARKS, STEP),
)


def in_terminal(report):
    console = Console(record=True, width=200)
    printer = ReportPrinter(console, details=False, shows_hint=False)
    printer.news(report)
    printer.finish(report, "")
    return console.export_text()


def without_markup(text):
    return html.unescape(re.sub(r"<[^>]*>", "", text.replace("</text>", " ")))


@pytest.mark.parametrize(
    "shown",
    [
        in_terminal,
        lambda report: without_markup(report_page(report)),
        lambda report: without_markup(report_picture(report)),
    ],
    ids=["terminal", "page", "picture"],
)
def test_each_form_gives_the_sentences_of_the_json_and_the_marked_lines(shown):
    data, text = report_data(REPORT), " ".join(shown(REPORT).replace("`", "").split())
    assert data["notes"] == [
        "Round 1, Gravity. After line 2, `a[1][1]` is <b>, and by the rules cell (0, 0) is empty. "
        "Line 3 wrote that."
    ]
    for words in (
        *data["notes"],
        *(mark["reason"] for mark in data["location"]["marks"]),
        "first(a)",
        "second(a)",
    ):
        assert words.replace("`", "") in text


def test_the_verdict_is_printed_once():
    assert in_terminal(REPORT).count("Wrong answer") == 1


def test_a_groups_table_gives_a_line_only_if_it_is_sure():
    unsure = replace(REPORT, findings=Findings(MARKS[1:]))
    assert [Outcome("a.py", each).cause for each in (REPORT, unsure)] == [
        "Wrong answer, line 2",
        "Wrong answer",
    ]


def test_a_long_output_is_cut_round_its_first_wrong_line():
    text = "\n".join(map(str, range(1, 100)))
    assert clipped(text, 4, wanted=23).split("\n") == [
        "(lines 1 to 21 are left out)",
        "22",
        "23",
        "24",
        "25",
        "...",
    ]


def test_a_marked_neighbour_is_shown_once_with_its_sign():
    assert re.findall(r"(?m)^(.) (\d) \| ", in_terminal(REPORT)) == [(" ", "1"), (">", "2"), ("?", "3")]


def test_the_end_of_a_long_main_line_is_shown_and_its_neighbours_are_cut():
    condition = " and ".join(["a > 0"] * 30)
    shown = in_terminal(replace(REPORT, text=f"a = {condition} or b\nfirst({condition} or c)\nsecond(a)\n"))
    assert f"first({condition} or c)" in shown
    assert "or b" not in shown
