"""The practice page in an ordinary Firefox, which Playwright cannot drive and Mozilla's Marionette can."""

import pytest

from tests.browsers import PATIENCE_SECONDS
from tests.support import need, write
from tests.ui.programs import FAULTY_LINE, RAINBOWS_FLOAT, RIGHT
from tests.ui.serving import save_by_rename, serving


@pytest.fixture
def firefox(tmp_path):
    driver = pytest.importorskip("marionette_driver.marionette")
    browser = driver.Marionette(
        bin=need("firefox-esr"),
        port=0,
        headless=True,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "firefox.log"),
        prefs={"ui.prefersReducedMotion": 1},
    )
    browser.start_session()
    browser.timeout.implicit = PATIENCE_SECONDS
    browser.set_window_rect(width=1366, height=736)
    yield browser
    browser.cleanup()


@pytest.mark.thorough
def test_from_an_empty_folder_through_a_wrong_line_to_accepted(tmp_path, firefox):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def marked_lines():
        return [
            int(line.get_attribute("data-line")) for line in firefox.find_elements("css selector", ".marked")
        ]

    folder = tmp_path / "백준 풀이"
    with serving(folder, tmp_path / "cache") as server:
        firefox.navigate(server.url)
        find(".puzzle:has([href='#/shark']) summary").click()
        find("[data-puzzle=shark][data-language=python]").click()
        source = folder / "21609-shark/main.py"
        assert find(".location code").text == str(source)

        write(source, RAINBOWS_FLOAT)
        assert find("#bar .rejected").text == "WA"
        at_fault = marked_lines()
        assert FAULTY_LINE in at_fault
        assert find(".boards svg").rect["width"] > 150
        find("[data-do=trace]").click()
        assert "after gravity()" in find("trace-view.ready .where").text
        firefox.go_back()

        save_by_rename(source, RIGHT)
        assert find("#bar .accepted").text == "AC"
