"""A learner's own problem on the practice page."""

import pytest

from tests.browsers import HALF_A_LAPTOP, chromium, scrolls_sideways, watched_page
from tests.support import write
from tests.ui.serving import address_of, serving

READ = "a, b = map(int, input().split())\n"
RIGHT, WRONG = READ + "print(max(a, b))\n", READ + "print(a if a > b else b if b > a else 0)\n"


def test_opening_runs_nothing_and_saving_a_source_or_the_problem_judges(tmp_path):
    folder, sign = tmp_path / "work/larger", tmp_path / "ran"
    write(folder / "gridcoach.toml", 'version = 1\nreference = "ref.py"\nformat = "format.txt"\n')
    write(folder / "ref.py", f"open({str(sign)!r}, 'w').close()\n{RIGHT}")
    write(folder / "format.txt", "3..4, 1..2\n")
    write(folder / "21609.py", WRONG)
    report = address_of("larger/21609.py")
    with serving(folder.parent, tmp_path / "cache") as server:
        assert "larger" in server.text()
        assert "ref.py" not in server.text()
        assert "Drawn input 1" in server.text(address_of("larger").replace("file", "own"))
        assert "Judge now" in server.text(report)
        assert not sign.exists()
        write(folder / "21609.py", WRONG + "\n")
        server.wait_for("Inputs tried: 4 from the format.", report)
        write(folder / "format.txt", "3..4, 0..2\n")
        server.wait_for("Inputs tried: 6 from the format.", report)
        write(folder / "format.txt", "3..\n")
        server.wait_for("format.txt:1", report)


def test_another_problem_and_another_language_get_the_terminals_words(tmp_path):
    for name in ("아기상어2.py", "21609.kt"):
        write(tmp_path / "work" / name, "")
    with serving(tmp_path / "work", tmp_path / "cache") as server:
        assert "may mean problem 17086" in server.text(address_of("아기상어2.py"))
        assert "This is Kotlin" in server.text(address_of("21609.kt"))


def test_the_form_keeps_a_guess_a_guess_and_replaces_nothing(tmp_path):
    fields = {
        "sample": "2\n1 2\n",
        "solution": RIGHT,
        "suffix": ".py",
        "format": "N = 1..9\nN values of 1..2",
    }
    with serving(tmp_path / "work", tmp_path / "cache") as server:
        statuses = [server.do("create", name=name, **fields).status for name in ("sum", "sum", "../out")]
    assert statuses == [200, 400, 400]
    made = {path.name for path in (tmp_path / "work/sum").iterdir()}
    assert made == {"gridcoach.toml", "reference.py", "sample.txt"}


def test_the_form_tells_the_solutions_language_unless_one_is_chosen(tmp_path):
    native = "#include<stdio.h>\nint main() {}\n"
    solutions = [
        (".py", "", "# include the last cell too\n" + RIGHT),
        (".cpp", "", native),
        (".c", ".c", native),
        (".java", "", "class Main { public static void main (String args[]) {} }"),
        (".js", "", "console.log(1)"),
    ]
    with serving(tmp_path / "work", tmp_path / "cache") as server:
        for suffix, chosen, solution in solutions:
            server.do("create", name=suffix[1:], sample="1 2\n", solution=solution, suffix=chosen)
            assert (tmp_path / "work" / suffix[1:] / f"reference{suffix}").exists()


@pytest.mark.thorough
def test_from_the_form_to_a_wrong_answer(tmp_path):
    expect = pytest.importorskip("playwright.sync_api").expect
    with (
        chromium() as browser,
        serving(tmp_path / "work", tmp_path / "cache") as server,
        watched_page(browser, server.url, viewport=HALF_A_LAPTOP) as page,
    ):
        page.click("text=Add a problem of your own")
        page.fill("[name=name]", "큰 수")
        page.fill("[name=sample]", "3 1")
        page.fill("[name=solution]", RIGHT)
        expect(page.locator("#preview")).to_contain_text("Drawn input 1")
        expect(page.locator("[name=is_checked]")).not_to_be_checked()
        page.fill("[name=format]", "1..3, 1..")
        expect(page.locator("#preview")).to_contain_text("Line 1")
        page.fill("[name=format]", "1..3, 1..3")
        page.reload()
        expect(page.locator("#preview")).to_contain_text("Drawn input 1")
        assert not scrolls_sideways(page)
        page.click("text=Make the folder")
        expect(page.locator(".parts")).to_contain_text("1..3, 1..3")
        write(tmp_path / "work/큰 수/main.py", WRONG)
        expect(page.locator("#bar .verdict")).to_have_text("WA")
