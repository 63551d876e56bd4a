"""A learner's evening at the practice page, in Chromium."""

import subprocess

import pytest

from tests.browsers import chromium, marked_lines, watched_page
from tests.support import SHARK, need, write
from tests.ui.programs import FAULTY_LINE, RAINBOWS_FLOAT, RIGHT
from tests.ui.serving import address_of, save_by_rename, serving

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.mark.thorough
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
        expect(page.locator(".boards figcaption:visible")).to_have_text(
            ["Before", "The rules", "Your program"]
        )
        assert marked_lines(page)[0] == FAULTY_LINE
        page.click("text=Step through it")
        expect(page.locator(".where")).to_contain_text("after gravity()")
        page.go_back()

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
        expect(page.locator("trace-view .ending pre")).to_have_text(["18"])
        expect(page.locator("#outcome h2")).to_contain_text("이 입력은 맞았습니다")
        write(source, "rows = []\nrows[0]")
        expect(page.locator(".report .listing")).to_contain_text("IndexError")
        expect(page.locator("#bar .verdict")).to_have_text("RE")
        expect(page.locator(".progress")).to_have_count(0)

        source = source.rename(folder / "새 이름.py")
        page.click("text=새 이름.py 보기")
        expect(page.locator("#strip .path")).to_have_text("새 이름.py")
        source.unlink()
        expect(page.locator(".message h2")).to_have_text("파일이 없어졌습니다")
        expect(page.locator("#stopped")).to_be_hidden()
        server.interrupt()
        expect(page.locator("#stopped")).to_be_visible()


def git(folder, *words):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.test")
    subprocess.run([need("git"), "-C", folder, *identity, *words], check=True, capture_output=True)


@pytest.mark.thorough
def test_a_verdict_belongs_to_one_text_through_git_and_renamings(tmp_path, browser):
    upstream, folder, name = tmp_path / "upstream", tmp_path / "folder", "21609/main.py"
    write(upstream / "notes.txt", "")
    git(upstream, "init", "-b", "main")
    git(upstream, "add", ".")
    git(upstream, "commit", "-m", "Begin")
    git(tmp_path, "clone", upstream, folder)
    git(folder, "branch", "bare")
    source = write(folder / name, RIGHT)
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Solve")
    write(upstream / "notes.txt", "more")
    git(upstream, "commit", "-am", "Add a note")
    with (
        serving(folder, tmp_path / "cache") as server,
        watched_page(browser, server.url.replace("127.0.0.1", "localhost") + address_of(name)) as page,
    ):

        def shows(verdict, text):
            expect(page.locator("source-view")).to_contain_text(text)
            expect(page.locator("#bar .verdict")).to_have_text(verdict)
            expect(page.locator(".findings h2 .verdict")).to_have_text(verdict)

        page.click("#view >> text=Judge now")
        shows("AC", "rainbows")
        git(folder, "pull", "--rebase")
        write(source, "def pulled(")
        shows("CE", "def pulled(")

        git(folder, "commit", "-am", "Break it")
        git(folder, "switch", "bare")
        git(folder, "switch", "main")
        write(source, "def switched(")
        shows("CE", "def switched(")
        git(folder, "restore", ".")
        shows("CE", "def pulled(")

        away = folder.rename(tmp_path / "away")
        expect(page.locator(".message h2")).to_have_text("This file is gone")
        away.rename(folder)
        shows("CE", "def pulled(")
        write(source, "def returned(")
        page.reload()
        shows("CE", "def returned(")

        git(folder, "restore", "--source", "HEAD~", ".")
        expect(page.locator(".progress")).to_be_visible()
        git(folder, "mv", name, "21609/moved.py")
        expect(page.locator("#strip .path")).to_have_text("21609/moved.py")
        shows("AC", "rainbows")


@pytest.mark.thorough
def test_an_own_board_gets_the_judges_report_and_its_trace(tmp_path, browser):
    source = write(tmp_path / "folder/21609.py", RAINBOWS_FLOAT)
    with (
        serving(source.parent, tmp_path / "cache") as server,
        watched_page(browser, f"{server.url}{address_of(source.name)}/board") as page,
    ):

        def run(board):
            page.fill("#board", board)
            page.keyboard.press("Control+Enter")

        run("2 1\n1 1\n1 1")
        expect(page.locator("trace-view.ready .beside-run")).to_be_visible()
        expect(page.locator("#outcome h2")).to_contain_text("Right on this board")
        run("2 1\n1 x\n1 1")
        expect(page.locator("#outcome h2, .report")).to_have_count(0)
        expect(page.locator("#board-problem")).to_contain_text("Line 2")
        run("3 2\n-1 1 0\n-1 -1 2\n1 1 1")
        page.click("role=tab[name='Step through']")
        expect(page.locator(".where")).to_contain_text("after gravity()")
        page.click("role=tab[name='Report']")
        expect(page.locator(".headline")).to_contain_text("Round 1, Gravity.")
        assert marked_lines(page)[0] == FAULTY_LINE
