"""The replay page, driven in a real browser."""

import os
import shutil

import pytest

import gridcoach
from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.shark import PUZZLE
from gridcoach.render.page import page as page_of
from tests.support import BORDER, ROOT, SHARK, need_posix, run, write

SHOWN_CELLS = """() => [...document.querySelectorAll('#boards .pieces use')].map(use => [
    use.y.baseVal.value / 40,
    use.x.baseVal.value / 40,
    Number(document.querySelector(use.href.baseVal).textContent),
])"""
MOVING = "() => document.getAnimations().map(animation => animation.effect.target.classList[0])"


@pytest.fixture(scope="module")
def browser():
    executable = shutil.which("chromium") or shutil.which("google-chrome")
    if not executable:
        pytest.skip("chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def visit(browser, tmp_path):
    pages, problems = [], []

    def open_page(*arguments, stdin="", **settings):
        path = tmp_path / f"{len(pages)}.html"
        run(*arguments, "-o", path, stdin=stdin)
        page = browser.new_page(offline=True, **settings)
        pages.append(page)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.url == path.as_uri() or problems.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert problems == []


def position(page):
    return int(page.input_value("#position"))


def test_every_step_shows_its_frame_forwards_and_backwards(visit):
    board = gridcoach.generate("shark", 5, seed=1)
    frames, page = PUZZLE.explain(board, None, Deadline()).frames, visit("explain", stdin=str(board))
    for key, order in (("ArrowRight", frames), ("ArrowLeft", frames[::-1])):
        for frame in order:
            cells = [
                [r, c, cell]
                for r, row in enumerate(frame.cells)
                for c, cell in enumerate(row)
                if cell is not None
            ]
            assert sorted(page.evaluate(SHOWN_CELLS)) == cells
            page.keyboard.press(key)


def test_the_controls(visit):
    page = visit("explain", stdin=SHARK)
    page.click("#next")
    page.click("#next")
    page.click("#previous")
    assert position(page) == 1
    page.select_option("#jump", label="Round 2")
    assert (position(page), page.inner_text("#chapter")) == (5, "Round 2")
    page.click("#stages >> text=Turn left")
    assert position(page) == 8
    page.fill("#position", "10")
    assert "The score is 18." in page.inner_text("#notes")
    page.keyboard.press("ArrowUp")
    assert position(page) == 5
    page.click("#play")
    page.click("[aria-label=Pause]")
    assert page.evaluate("timer") is None
    page.select_option("#speed", "5")
    page.click("#play")
    page.wait_for_selector("#next:disabled")
    assert page.get_attribute("#play", "aria-label") == "Play"


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_things_move_unless_motion_is_reduced(visit, motion):
    moved = set()
    for text in (str(gridcoach.generate("shark", 6, seed=1)), BORDER):
        page = visit("explain", stdin=text, reduced_motion=motion)
        for _step in range(4):
            moved.update(page.evaluate(f"() => {{ show(position + 1); return ({MOVING})(); }}"))
    assert moved == (set() if motion == "reduce" else {"gone", "pieces", "board", "wall", "tint"})


def test_a_phone_needs_no_sideways_scrolling_and_dark_is_dark(visit):
    board = str(gridcoach.generate("shark", 20))
    page = visit("explain", stdin=board, viewport={"width": 340, "height": 700}, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 29)"


def test_a_programs_name_and_output_stay_text(visit, tmp_path):
    need_posix()
    markup = "</pre></script><img src=x onerror=console.log(1)>$title"
    source = write(tmp_path / "<i>x.py", f"print({markup!r})")
    page = visit("judge", "shark", source)
    assert markup in page.inner_text("#listings")
    assert "<i>x.py" in page.inner_text("#lead")
    assert page.locator("img, i").count() == 0


def test_a_report_opens_on_the_two_readings_side_by_side(visit):
    page = visit("judge", "shark", os.fspath(ROOT / "examples/shark/rainbow_visited.py"))
    assert page.locator("#boards figcaption").all_inner_texts() == ["The rules", "As misread"]


def test_the_longest_contest_games_stay_under_a_megabyte():
    boards = [board for board in PUZZLE.standard_boards if board.size == 20]
    assert max(len(page_of(PUZZLE.explain(board, None, Deadline())).encode()) for board in boards) < 1_000_000
