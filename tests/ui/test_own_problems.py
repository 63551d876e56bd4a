"""A learner's own problem on the practice page."""

import os

import pytest

from gridcoach.own.folder import read_folder
from tests.browsers import HALF_A_LAPTOP, chromium, scrolls_sideways, watched_page
from tests.support import write
from tests.ui.serving import address_of, serving

READ = "a, b = map(int, input().split())\n"
RIGHT, WRONG = READ + "print(max(a, b))\n", READ + "print(a if a > b else b if b > a else 0)\n"


@pytest.mark.thorough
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
        assert "3..4, 1..2" in server.text(address_of("larger").replace("file", "own"))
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
        expect(page.locator(".parts [name=format]")).to_have_value("1..3, 1..3\n")
        write(tmp_path / "work/큰 수/main.py", WRONG)
        expect(page.locator("#bar .verdict")).to_have_text("WA")


@pytest.mark.thorough
def test_a_verdict_goes_with_the_content_of_all_that_it_rests_on(tmp_path):
    folder, report = tmp_path / "work/larger", address_of("larger/main.py")
    write(folder / "gridcoach.toml", 'version = 1\ntests = "tests/1.in"\nreference = "ref.py"\n')
    write(folder / "tests/1.in", "3 1")
    write(folder / "ref.py", "from pick import pick\n" + READ + "print(pick(a, b))")
    answer, beside = write(folder / "tests/1.out", "3"), write(folder / "pick.py", "pick = max")

    def replace_unseen(path, text):
        before = path.stat()
        os.utime(write(path, text), ns=(before.st_atime_ns, before.st_mtime_ns))

    with serving(folder.parent, tmp_path / "cache") as server:
        write(folder / "main.py", RIGHT)
        server.wait_for("No difference was found", report)
        assert "pick.py" not in server.text()
        replace_unseen(answer, "1")
        server.wait_for("The reference fails the test", report)
        assert "Judge with many cases in one run" in server.text(report)
        replace_unseen(beside, "pick = min")
        server.wait_for("Wrong answer", report)


@pytest.mark.thorough
def test_the_sample_and_a_reference_of_many_cases_lead_to_the_reset(tmp_path):
    loop = """for at in range(1, int(input()) + 1):
    n, m = map(int, input().split())
    grid = [input() for _ in range(n)]
    robots += [input() for _ in range(m)]
    print(f"#{at}", robots[0], grid[-1][0])
"""
    right = loop.replace("robots +=", "robots =")
    sample = "2\n3 2\n0 3 2\n5 0 1\n7 2 0\n1 1 1\n3 2 0\n2 1\n0 2\n4 1\n2 2 3\n"
    report = address_of("robots/noreset.py")
    with serving(tmp_path / "work", tmp_path / "cache") as server:
        server.do("create", name="robots", sample=sample, solution=right)
        write(tmp_path / "work/robots/noreset.py", "robots = []\n" + loop)
        server.wait_for("leaves in robots is not reset", report)
        server.do("cases", file=report.rpartition("/")[2], form="one")
        server.wait_for("This input holds many cases", report)


@pytest.mark.thorough
def test_typed_text_is_never_lost_and_a_problem_can_be_changed(tmp_path):
    expect = pytest.importorskip("playwright.sync_api").expect
    folder = tmp_path / "work/larger"
    with (
        chromium() as browser,
        serving(folder.parent, tmp_path / "cache") as server,
        watched_page(browser, server.url + "#/new", viewport=HALF_A_LAPTOP) as page,
    ):
        for name, text in {"name": "larger", "sample": "3 1", "solution": RIGHT, "format": "1..4, 1"}.items():
            page.fill(f"[name={name}]", text)
        with page.expect_response("**/preview*"):
            page.uncheck("[name=is_checked]")
        page.reload()
        expect(page.locator("#preview")).to_contain_text("Drawn input 1")
        page.click("text=Make the folder")
        expect(page.locator(".parts [name=format]")).to_have_value("1..4, 1\n")
        assert read_folder(folder).is_guess

        page.fill("[name=format]", "1..5, 1..5")
        page.fill("[name=seconds]", "2")
        shown = page.get_attribute(".settings-form", "data-shown")
        write(folder / "format.txt", "1..9, 1")
        expect(page.locator(".settings-form")).not_to_have_attribute("data-shown", shown)
        page.click(".settings-form button")
        expect(page.locator("#form-problem")).to_contain_text("was changed in its file")
        expect(page.locator("[name=format]")).to_have_value("1..5, 1..5")
        assert (folder / "format.txt").read_text() == "1..9, 1"
        page.click(".settings-form button")
        expect(page.locator(".parts")).to_contain_text("2 s · 512 MB")
        assert ((folder / "format.txt").read_text(), read_folder(folder).is_guess) == ("1..5, 1..5\n", False)
        assert not scrolls_sideways(page)
