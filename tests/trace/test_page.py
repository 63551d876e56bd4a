"""The page that steps through a run, as a file and as a view of `ui`, in Chromium."""

from contextlib import contextmanager

import pytest

from tests.browsers import HALF_A_LAPTOP, chromium, marked_lines, scrolls_sideways, watched_page
from tests.support import ROOT, run, write
from tests.trace.test_runs import CRASHES
from tests.trace.tracing import COMMANDS, GOATS, line_of, linked, play, program, source
from tests.ui.serving import address_of, save_by_rename, serving

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def opened(tmp_path, browser):
    @contextmanager
    def opened(path, text, *options, **settings):
        run("trace", path, "-o", tmp_path / "trace.html", *options, stdin=text).check_returncode()
        with watched_page(browser, (tmp_path / "trace.html").as_uri(), **settings) as page:
            page.wait_for_selector("trace-view.ready")
            yield page

    return opened


def where(page):
    return " ".join(page.inner_text(".where").split())


def cells(page, pane=".own"):
    return page.eval_on_selector_all(f"{pane} .tiles .cell", "cells => cells.map(cell => cell.item)")


def test_every_step_shows_the_board_and_the_pieces_forwards_and_backwards(opened):
    def pieces():
        return page.eval_on_selector_all(".piece", "pieces => pieces.map(piece => piece.parentNode.steps)")

    path, phases = program("goats.py"), list(play(GOATS))
    with opened(path, GOATS) as page:
        for key, order in (("ArrowRight", phases), ("ArrowLeft", phases[::-1])):
            for number, phase, board, goats, _score in order:
                line = line_of(path, f"    {phase}(")
                assert (where(page), marked_lines(page)) == (
                    f"Round {number} after {phase}() at line {line}",
                    [line],
                )
                assert cells(page) == [cell for row in board for cell in row]
                assert pieces() == sorted(map(list, {tuple(goat[:2]) for goat in goats}))
                page.keyboard.press(key)
            page.keyboard.press("ArrowLeft")


def test_a_cell_leads_to_its_writes_and_a_write_into_its_call(opened):
    with opened(program("goats.py"), GOATS) as page:
        assert page.eval_on_selector(".piece i", "arrow => arrow.style.rotate") == "0rad"
        page.click(".own .tiles .cell >> nth=5")
        expect(page.locator(".writes li b")).to_have_text(["new → 4", "4 → 0", "0 → 1"])
        page.click(".writes li >> nth=2")
        assert where(page) == "Round 2 after line 28"
        for key, place in (
            ("ArrowUp", "after turn 2"),
            ("ArrowUp", "after line 26"),
            ("ArrowDown", "after turn 1"),
        ):
            page.keyboard.press(key)
            assert place in where(page)


@pytest.mark.thorough
def test_pins_and_hidden_variables_and_the_round_outlast_a_reload(opened):
    def names():
        return page.locator(".own .panel figcaption code").all_inner_texts()

    with opened(program("goats.py"), GOATS, viewport=HALF_A_LAPTOP, color_scheme="dark") as page:
        page.click(".others button >> text=dr")
        page.click("[aria-label='Pin: dr']")
        page.click("[aria-label='Hide: goats']")
        page.keyboard.press("PageDown")
        page.reload()
        page.wait_for_selector("trace-view.ready")
        assert (names(), where(page)[:7], scrolls_sideways(page)) == (["dr", "board"], "Round 2", False)


def test_a_crash_is_the_last_step(tmp_path, opened):
    with opened(source(tmp_path, "a.py", CRASHES["a.py"]), "") as page:
        page.keyboard.press("End")
        assert where(page) == "Round 3 where it stopped, at line 4"
        page.keyboard.press("ArrowLeft")
        assert where(page) == "Round 3 in line 7, which did not end"


def test_the_puzzles_step_beside_a_phase_is_the_one_like_it(opened):
    folder = ROOT / "examples" / "shark"
    with opened(folder / "rainbow_fixed.py", (folder / "board.txt").read_text(), "--lang", "ko") as page:
        page.click(".outline button >> text=gravity() >> nth=0")
        assert page.inner_text(".phases [aria-pressed=true]") == "중력"
        assert [-2 if cell == "." else cell for cell in cells(page, ".beside-run")] == cells(page)


def test_the_learners_strings_stay_text(tmp_path, opened):
    word = "</div></script><img src=x>"
    text = f'words = {{}}\nfor turn in range(2):\n    words["{word}"] = "{word}" * turn\n    print(*words)\n'
    with opened(source(tmp_path, "a.py", text), "") as page:
        page.keyboard.press("End")
        assert (page.inner_text(".printed pre").strip(), page.locator("img").count()) == (word, 0)
        assert word in page.inner_text(".own .state")


@pytest.mark.thorough
def test_the_practice_page_traces_any_source_and_keeps_its_round_through_saves(tmp_path, browser):
    text = program("goats.py").read_text()
    path = write(tmp_path / "풀이" / "goats.py", text)
    with (
        serving(path.parent, tmp_path / "cache") as server,
        watched_page(browser, server.url + address_of(path.name)) as page,
    ):
        page.click("text=Just step through it")
        page.fill("#board", GOATS)
        page.keyboard.press("Control+Enter")
        page.wait_for_selector("trace-view.ready")
        page.keyboard.press("PageDown")
        page.keyboard.press("ArrowRight")
        assert where(page) == "Round 2 after eat() at line 33"
        save_by_rename(path, "(\n" + text)
        expect(page.locator(".trouble")).to_contain_text("does not compile")
        save_by_rename(path, "\n" + text)
        expect(page.locator(".where")).to_have_text("Round 2after eat() at line 34")
        assert page.input_value("#board") == GOATS


def test_a_round_shows_its_command_and_says_what_the_terminal_says_of_heaps_and_lists(tmp_path, opened):
    with opened(linked(tmp_path, "py"), COMMANDS) as page:
        page.click(".outline button:has-text('5: 200 4')")
        assert " ".join(page.inner_text(".own .command").split()) == "Line 6 of the input 200 4"
        page.click(".outline button:has-text('6: 300')")
        page.click("[data-move=forward]")
        said = page.inner_text(".own .state")
    wanted = (
        "pq is a heap, with [-4, 4] on top",
        "Out of pq: [-5, 5].",
        "head is a linked list",
        "5 → 3 → 9 → 4",
    )
    assert [words for words in wanted if words not in said] == []
