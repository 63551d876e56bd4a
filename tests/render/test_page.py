"""The saved pages, driven in a real browser: a replay, a report, and a study group's."""

import re
import statistics
import struct
from contextlib import ExitStack

import pytest

import gridcoach
from gridcoach import catalog
from gridcoach.core.deadline import Deadline
from gridcoach.core.scene import Chapter
from gridcoach.puzzles.shark import PUZZLE
from gridcoach.render.listings import highlighted
from gridcoach.render.page import page as page_of
from tests.browsers import LAPTOP, PHONE, chromium, marked_lines, scrolls_sideways, watched_page
from tests.support import BORDER, SHARK, need_posix, run, write
from tests.ui.programs import FAULTY_LINE, RAINBOWS_FLOAT, RIGHT

SHOWN_CELLS = """() => [...document.querySelectorAll('.boards .pieces use')].map(use => [
    use.y.baseVal.value / 40,
    use.x.baseVal.value / 40,
    Number(document.querySelector(use.href.baseVal).textContent),
])"""
STEP_AND_SEE_WHAT_MOVES = """() => {
    document.querySelector('button.forward').click();
    return document.getAnimations().map(animation => animation.effect.target.classList[0]);
}"""
MARKUP = "</pre></script><img src=x onerror=console.log(1)>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    with ExitStack() as pages:

        def open_page(text, **settings):
            path = write(tmp_path / f"{len(list(tmp_path.glob('*.html')))}.html", text)
            return pages.enter_context(watched_page(browser, path.as_uri(), offline=True, **settings))

        yield open_page


def replay(board):
    board = gridcoach.parse(board) if isinstance(board, str) else board
    return page_of(catalog.by_name(board.puzzle).explain(board, None, Deadline()))


def written_by(tmp_path, *arguments):
    run(*arguments, "-o", tmp_path / "written.htm")
    return (tmp_path / "written.htm").read_bytes()


def position(page):
    return int(page.input_value(".position:visible"))


def test_every_step_shows_its_frame_forwards_and_backwards(visit):
    board = gridcoach.generate("shark", 4, seed=1)
    frames, page = (
        PUZZLE.explain(board, None, Deadline()).frames,
        visit(replay(board)),
    )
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
    page = visit(replay(SHARK))
    for button in (".forward", ".forward", ".back"):
        page.click(button)
    assert position(page) == 1
    page.select_option(".jump", label="Round 2")
    assert (position(page), page.inner_text(".chapter")) == (5, "Round 2")
    page.click(".stages >> text=Turn left")
    assert position(page) == 8
    page.fill(".position", "10")
    assert "The score is 18." in page.inner_text(".notes")
    page.keyboard.press("ArrowUp")
    assert position(page) == 5
    page.select_option(".speed", "5")
    page.click("button.play")
    page.wait_for_selector(".forward[aria-disabled=true]")
    assert page.get_attribute("button.play", "aria-label") == "Play"


def test_space_plays_after_a_click_but_presses_a_button_reached_by_tab(visit):
    page = visit(replay(SHARK))
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.fill(".position", "4")
    page.click(".back")
    page.keyboard.press("Space")
    assert (position(page), page.get_attribute("button.play", "aria-label")) == (4, "Pause")
    for key in ("Space", "Tab", "Shift+Tab", "Space"):
        page.keyboard.press(key)
    assert (position(page), page.get_attribute("button.play", "aria-label")) == (3, "Play")


@pytest.mark.thorough
def test_back_and_reload_return_to_the_same_board_and_slider(visit, tmp_path):
    page = visit(replay(SHARK))
    page.fill(".position", "7")
    cells = page.evaluate(SHOWN_CELLS)
    page.evaluate("location.search = 'elsewhere'")
    page.wait_for_url("**elsewhere")
    for come_back in (page.go_back, page.reload):
        come_back()
        assert (position(page), page.evaluate(SHOWN_CELLS)) == (7, cells)


@pytest.mark.thorough
def test_the_controls_stay_put_on_a_laptop_and_the_table_starts_at_its_top(visit):
    page = visit(replay(gridcoach.generate("shark", 20, seed=1)))
    first = page.locator(".controls").bounding_box()
    assert first["y"] + first["height"] <= LAPTOP["height"]
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "End"):
        page.eval_on_selector(".commentary", "pane => pane.scrollTop = 300")
        page.keyboard.press(key)
        assert page.locator(".controls").bounding_box() == first
        assert page.eval_on_selector(".commentary", "pane => pane.scrollTop") == 0


def test_one_comparison_has_no_controls_and_large_boards_and_saves_as_a_png(visit):
    whole = PUZZLE.explain(gridcoach.generate("shark", 20, seed=1), range(1, 2), Deadline())
    page = visit(page_of(PUZZLE.story([Chapter("Compared", whole.frames[1:3], compared=True)])))
    assert page.locator(".controls").count() == 0
    assert [board.bounding_box()["width"] > 400 for board in page.locator(".boards figure > svg").all()] == [
        True,
        True,
    ]
    with page.expect_download() as saving:
        page.click("button.save")
    picture = saving.value.path().read_bytes()
    width, height = struct.unpack(">II", picture[16:24])
    assert picture.startswith(b"\x89PNG")
    assert width > 1.5 * height > 1200
    # A blank picture of this size packs into a few kilobytes.
    assert len(picture) > 100_000


@pytest.mark.thorough
@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_things_move_unless_motion_is_reduced(visit, motion):
    moved = set()
    for board in (gridcoach.generate("shark", 6, seed=1), BORDER):
        page = visit(replay(board), reduced_motion=motion)
        for _step in range(4):
            moved.update(page.evaluate(STEP_AND_SEE_WHAT_MOVES))
    assert moved == (set() if motion == "reduce" else {"gone", "pieces", "board", "wall", "tint"})


@pytest.mark.thorough
def test_a_phone_needs_no_sideways_scrolling_and_dark_is_dark(visit):
    page = visit(
        replay(gridcoach.generate("shark", 8)), viewport={"width": 340, "height": 700}, color_scheme="dark"
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(16, 19, 25)"


def test_a_large_board_zooms_to_its_mark_and_moves_with_its_numbers(visit):
    board = gridcoach.generate("shark", 20, seed=1)
    story = PUZZLE.explain(board, range(1, 2), Deadline())
    page, (row, column) = visit(page_of(story)), story.frames[0].places_of("outline")[0]

    def shown():
        """The rows and the columns, by their numbers, once the picture is seen to agree."""
        numbers = [*map(int, page.locator(".axes text").all_text_contents())]
        assert page.get_attribute(".window", "viewBox") == f"{numbers[10] * 40} {numbers[0] * 40} 400 400"
        return numbers[:10], numbers[10:]

    page.click(".closer")
    assert (row in shown()[0], column in shown()[1]) == (True, True)
    box = page.locator(".boards figure").bounding_box()
    page.mouse.move(box["x"] + box["width"] - 5, box["y"] + box["height"] - 5)
    page.mouse.down()
    page.mouse.move(0, 0)
    page.mouse.up()
    page.keyboard.press("Shift+ArrowUp")
    page.keyboard.press("ArrowRight")
    assert (position(page), shown()) == (1, ([*range(8, 18)], [*range(10, 20)]))
    page.keyboard.press("-")
    assert (page.get_attribute(".window", "viewBox"), page.locator(".axes text").count()) == (
        "0 0 800 800",
        0,
    )


@pytest.mark.thorough
@pytest.mark.parametrize("puzzle", ["seats", "baby-shark", "shark"])
def test_a_table_is_whole_on_a_phone(visit, puzzle):
    page = visit(replay(gridcoach.generate(puzzle, 5, seed=1)), viewport=PHONE)
    if puzzle != "shark":
        page.keyboard.press("ArrowRight")
    assert page.locator(".table tr:visible").count() > 1
    assert page.eval_on_selector(".commentary", "pane => pane.scrollHeight - pane.clientHeight") == 0
    assert not scrolls_sideways(page, ".commentary")


@pytest.mark.thorough
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_track_stands_out_from_the_ground(visit, scheme):
    page = visit(replay(gridcoach.generate("blizzard", 5)), color_scheme=scheme)

    def style(selector, name):
        value = page.eval_on_selector(selector, f"node => getComputedStyle(node).{name}")
        return statistics.mean(map(float, re.findall(r"[\d.]+", value)))

    difference = style(".track", "stroke") - style("rect.ground", "fill")
    assert abs(difference) * style(".track", "strokeOpacity") > 25


@pytest.mark.thorough
def test_a_groups_page_keeps_an_accepted_files_warning_and_fits_a_phone(visit, tmp_path):
    write(tmp_path / "group/reads a file.py", f"import sys\nsys.stdin = open('input.txt')\n{RIGHT}")
    write(tmp_path / "group/wrong.py", "print(0)")
    board = write(tmp_path / "board.txt", SHARK)
    page = visit(written_by(tmp_path, "judge", "shark", tmp_path / "group", "--input", board), viewport=PHONE)
    assert "standard input" in page.inner_text("tr:has(.accepted) .note")
    assert (scrolls_sideways(page), scrolls_sideways(page, ".outcomes")) == (False, False)
    assert page.locator("#row-2 .cause").bounding_box()["width"] > 300


@pytest.mark.thorough
def test_a_report_opens_on_the_fault_and_its_trace_at_the_wrong_step(visit, tmp_path):
    source = write(tmp_path / "main.py", RAINBOWS_FLOAT)
    board = write(tmp_path / "board.txt", "3 2\n-1 1 0\n-1 -1 2\n1 1 1\n")
    page = visit(
        written_by(tmp_path, "judge", "shark", source, "--input", board),
        permissions=["clipboard-read", "clipboard-write"],
    )
    assert page.locator(".boards figcaption:visible").all_inner_texts() == [
        "Before",
        "The rules",
        "Your program",
    ]
    assert page.locator(".boards:visible .mismatch").count() == 2
    assert page.locator(".broken strong").first.inner_text().startswith("Gravity")
    at_fault = marked_lines(page)
    assert FAULTY_LINE in at_fault
    assert page.inner_text(".headline code").startswith("board[")
    page.click("role=tab[name='The right steps']")
    assert marked_lines(page) == at_fault
    page.click(".case .copy")
    assert page.evaluate("navigator.clipboard.readText()") == board.read_text()
    page.click("role=tab[name='Step through']")
    assert "after gravity()" in page.inner_text(".where")
    assert page.inner_text(".phases [aria-pressed=true]") == "Gravity"
    page.keyboard.press("ArrowRight")
    assert page.inner_text(".phases [aria-pressed=true]") == "Turn left"


@pytest.mark.thorough
def test_a_wrong_drawing_stands_beside_a_right_one(visit, tmp_path):
    drawing = str(gridcoach.solve(gridcoach.parse("2\nA.\n.A\n")))
    source, board = (
        write(tmp_path / "a.py", f"print({drawing!r})"),
        write(tmp_path / "board.txt", "2\nA.\n.B\n"),
    )
    page = visit(written_by(tmp_path, "judge", "border", source, "--input", board))
    assert page.locator(".boards figcaption:visible").all_inner_texts() == ["A right answer", "Your answer"]
    assert "the cell that has changed" in page.inner_text(".legend:visible")


@pytest.mark.thorough
def test_a_study_groups_page_has_every_file_opens_each_failure_and_keeps_text_as_text(visit, tmp_path):
    need_posix()
    folder, board = tmp_path / "group", write(tmp_path / "board.txt", SHARK)
    write(folder / "a.py", "print(18)")
    write(folder / "<i>b.py", f"print({MARKUP!r})")
    write(folder / "c.py", "rows = []\nprint(rows[0])")
    write(folder / "d.py", "rows = []\ndef (")
    write(folder / "<i>notes.txt", "")
    page = visit(written_by(tmp_path, "judge", "shark", folder, "--input", board))
    rows = [row.locator("td").all_inner_texts() for row in page.locator(".outcomes tbody tr").all()]
    assert [(row[0], row[2][:2]) for row in rows] == [
        ("<i>b.py", "WA"),
        ("<i>notes.txt", "sk"),
        ("a.py", "AC"),
        ("c.py", "RE"),
        ("d.py", "CE"),
    ]
    assert "Files: 5" in page.inner_text(".totals")
    page.click("text=<i>b.py >> visible=true")
    assert MARKUP in page.inner_text(".case:visible")
    assert MARKUP in page.inner_text("source-view:visible")
    page.go_back()
    page.click("a:text('c.py')")
    assert (
        "IndexError" in page.inner_text(".report:visible > :not(.findings) .listing"),
        2 in marked_lines(page),
    ) == (
        True,
        True,
    )
    page.click("text=All files >> visible=true")
    page.click("a:text('d.py')")
    assert (
        "SyntaxError" in page.inner_text(".report:visible > :not(.findings) .listing"),
        2 in marked_lines(page),
    ) == (
        True,
        True,
    )
    assert page.locator("img, i").count() == 0


@pytest.mark.parametrize("name", ["a.py", "a.c", "a.cpp", "Main.java", "a.unknown"])
def test_colouring_keeps_each_line_at_its_number(name):
    lines = highlighted('\n\n/* one\ntwo */ "\n\n<last>', name)
    assert len(lines) == 6
    assert ("two" in lines[3], "last" in lines[5], "<last>" in lines[5]) == (True, True, False)


@pytest.mark.thorough
def test_the_longest_contest_games_stay_under_a_megabyte():
    boards = sorted(PUZZLE.standard_boards, key=lambda board: board.size)
    longest = max(boards[-40:], key=lambda board: sum(1 for _step in PUZZLE.steps(board)))
    assert len(replay(longest).encode()) < 1_000_000
