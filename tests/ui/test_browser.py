"""A learner's evening at the practice page, in Chromium."""

import pytest

from tests.browsers import LAPTOP, chromium, marked_lines, watched_page
from tests.support import SHARK, write
from tests.ui.programs import FAULTY_LINE, RAINBOWS_FLOAT, RIGHT
from tests.ui.serving import save_by_rename, serving

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def test_from_an_empty_folder_through_a_wrong_line_to_accepted(tmp_path, browser):
    folder = tmp_path / "백준 풀이"
    with (
        serving(folder, tmp_path / "cache") as server,
        watched_page(browser, server.url) as page,
    ):
        expect(page.locator("h1")).to_have_text("This folder has no source yet")
        page.click("a[href='#/shark']")
        page.focus("#bar nav a >> text=Editorial")
        for key in ("Tab", "Enter", "Tab", "Enter"):
            page.keyboard.press(key)
        expect(page.locator(".message h2")).to_have_text("Open this file in your editor")
        source = folder / "21609-shark/main.py"
        assert (page.inner_text(".location code"), "input" in source.read_text(encoding="utf-8")) == (
            str(source),
            True,
        )

        page.click("text=Read the problem")
        write(source, RAINBOWS_FLOAT)
        expect(page.locator("#bar .verdict")).to_have_text("WA")
        expect(page.locator(".boards figcaption:visible")).to_have_text(["The rules", "Your program"])
        at_fault, controls = marked_lines(page), page.locator(".controls:visible").bounding_box()
        assert FAULTY_LINE in at_fault
        page.keyboard.press("ArrowLeft")
        earlier = marked_lines(page)
        assert earlier != at_fault
        assert page.locator(".controls:visible").bounding_box() == controls
        assert controls["y"] + controls["height"] <= LAPTOP["height"]
        page.reload()
        page.wait_for_selector(".report")
        assert marked_lines(page) == earlier

        save_by_rename(source, RIGHT)
        # This shows while the other boards are still being tried.
        expect(page.locator(".progress .retry")).to_have_text("The board that failed last now passes.")
        expect(page.locator("#bar .verdict")).to_have_text("AC")
        page.click(".brand")
        expect(page.locator(".puzzle.solved h2")).to_have_text("Shark")
        page.go_back()
        expect(page.locator(".findings h2")).to_contain_text("Accepted")


@pytest.mark.thorough
def test_a_board_of_ones_own_and_each_mishap_in_korean(tmp_path, browser):
    folder = tmp_path / "folder"
    source = write(folder / "내 풀이.py", "def (")
    with (
        serving(folder, tmp_path / "cache") as server,
        watched_page(browser, server.url, color_scheme="dark") as page,
    ):
        page.click("text=한국어")
        page.wait_for_selector("html[lang=ko]")
        page.click(".unassigned a")
        page.click(".message >> text=상어 중학교")
        expect(page.locator(".findings h2")).to_contain_text("컴파일 에러")
        assert marked_lines(page) == [1]

        page.click("text=직접 입력")
        page.fill("#board", "2 2\n1 x\n2 2")
        page.keyboard.press("Control+Enter")
        expect(page.locator("#board-problem")).to_contain_text("2번째 줄")
        page.fill("#board", SHARK)
        page.reload()
        expect(page.locator("#board")).to_have_value(SHARK)
        # A save runs the board that is in the box.
        write(source, RIGHT)
        expect(page.locator("#outcome pre")).to_have_text(["18", "18"])
        expect(page.locator(".boards figcaption:visible")).to_have_text(["올바른 규칙", "내 프로그램"])
        expect(page.locator("#outcome h2")).to_contain_text("이 입력은 맞았습니다")
        write(source, "rows = []\nrows[0]")
        expect(page.locator(".report .listing")).to_contain_text("IndexError")

        source = source.rename(folder / "새 이름.py")
        page.click("text=새 이름.py 보기")
        expect(page.locator("#strip .path")).to_have_text("새 이름.py")
        source.unlink()
        expect(page.locator(".message h2")).to_have_text("파일이 없어졌습니다")
        expect(page.locator("#stopped")).to_be_hidden()
        server.interrupt()
        expect(page.locator("#stopped")).to_be_visible()
