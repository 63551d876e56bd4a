"""The practice page beside an editor and on a phone, and under the keyboard."""

import pytest

import gridcoach
from tests.browsers import (
    HALF_A_LAPTOP,
    PHONE,
    chromium,
    is_within_the_sides,
    scrolls_sideways,
    watched_page,
)
from tests.support import write
from tests.ui.programs import FAULTY_LINE, RAINBOWS_FLOAT
from tests.ui.serving import address_of, serving, until

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.thorough

NAME = "21609/main.py"
REPORT = address_of(NAME)
NARROW = pytest.mark.parametrize("viewport", [PHONE, HALF_A_LAPTOP, {"width": 960, "height": 650}], ids=str)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    place = tmp_path_factory.mktemp("layout")
    for name in ("a first attempt.py", "b 상어 중학교 두 번째 풀이.py", "c_once_more.cpp"):
        write(place / "folder/21609" / name, "")
    with serving(place / "folder", place / "cache", "--lang", "en") as server:
        write(place / "folder" / NAME, RAINBOWS_FLOAT)
        # Until the run has ended, the page is drawn anew as each part of the report arrives.
        until(lambda: server.view(REPORT)["title"].startswith("WA"))
        yield server


@NARROW
def test_the_verdict_comes_first_and_tabs_and_menus_fit(browser, server, viewport):
    with watched_page(browser, server.url + REPORT, viewport=viewport) as page:
        panes = (".findings h2", ".headline", f".line[data-line='{FAULTY_LINE}']")
        tops = [page.locator(pane).bounding_box()["y"] for pane in panes]
        assert 0 < tops[0] < tops[1] < tops[2] < viewport["height"]
        assert is_within_the_sides(page, "#bar [aria-current]")
        assert min(name.bounding_box()["width"] for name in page.locator("#bar nav .path").all()) > 45
        for button in page.locator(".menu summary:visible").all():
            button.click()
            page.wait_for_selector(".menu[open] > [style*=translate]")
            assert (is_within_the_sides(page, ".menu[open] > div"), scrolls_sideways(page)) == (True, False)
            page.keyboard.press("Escape")


@NARROW
def test_the_source_stays_readable_with_a_large_board(browser, server, viewport):
    with watched_page(browser, f"{server.url}{REPORT}/board", viewport=viewport) as page:
        page.fill("#board", str(gridcoach.generate("shark", 20, seed=1)))
        with page.expect_response("**/do/try*"):
            page.keyboard.press("Control+Enter")
        page.wait_for_selector(".large .compares")
        # An earlier run of the same board may still be shown, and be drawn anew while it is measured.
        line = until(page.locator(f".line[data-line='{FAULTY_LINE}']").bounding_box)
        assert (line["height"] < 20, scrolls_sideways(page)) == (True, False)


@NARROW
def test_a_statement_opens_at_its_top_and_back_returns_to_the_place_in_the_list(browser, server, viewport):
    with watched_page(browser, server.url, viewport=viewport | {"height": 400}) as page:
        page.hover("a[href='#/border']")
        page.wait_for_function("() => scrollY > 0 && recall('scroll ') === scrollY")
        place = page.evaluate("scrollY")
        page.click("a[href='#/border']")
        expect(page.locator("article h1")).to_be_in_viewport()
        assert (page.evaluate("scrollY"), scrolls_sideways(page)) == (0, False)
        page.go_back()
        page.wait_for_selector(".home")
        assert page.evaluate("scrollY") == place


def test_scroll_keys_scroll_until_the_reader_turns_to_the_player(browser, server):
    with watched_page(browser, f"{server.url}#/shark", viewport=HALF_A_LAPTOP) as page:
        slider = page.locator(".position:visible")
        slider.wait_for()
        for key in ("ArrowRight", "ArrowDown", "Space", "End"):
            page.keyboard.press(key)
        expect(slider).to_be_in_viewport()
        assert slider.input_value() == "0"
        page.keyboard.press("ArrowRight")
        assert slider.input_value() == "1"
        page.click(".boards:visible")
        page.keyboard.press("End")
        assert slider.input_value() == slider.get_attribute("max")


def test_a_verdict_leaves_an_open_menu_and_the_focus_alone(browser, server):
    with watched_page(browser, server.url + REPORT, viewport=HALF_A_LAPTOP) as page:
        for part in ("#bar", "#strip"):
            page.focus(f"{part} summary")
            for key in ("Enter", "Tab", "Tab"):
                page.keyboard.press(key)
            entry, earlier = page.inner_text(":focus"), page.get_attribute(".report", "data-place")
            server.do("judge", file=REPORT.rpartition("/")[2])
            expect(page.locator(".report")).not_to_have_attribute("data-place", earlier)
            expect(page.locator(".progress")).to_have_count(0)
            assert page.locator(f"{part} .menu[open] :focus").all_inner_texts() == [entry]
            page.keyboard.press("Escape")
