"""`--question` and `--ask`, against a scripted server."""

import importlib.util
import json

import pytest
from playwright.sync_api import expect

from gridcoach.ask.model import Model
from gridcoach.repair.reading import RepairError
from tests.browsers import chromium, marked_lines, watched_page
from tests.repair.problem import FAULTS, FAULTY_LINES, FLAGS, HALF_MENDED, RIGHT, WRONG, chat, folder_with
from tests.repair.scripted import KEY, reply, scripted
from tests.support import run, write
from tests.ui.serving import serving

thorough = pytest.mark.thorough


def asked(folder, settings, flag="--ask"):
    done = run("judge", folder / "main.py", *FLAGS, flag, "--json", cwd=folder, **settings)
    return json.loads(done.stdout), done


@pytest.mark.thorough
def test_a_failed_repair_goes_back_with_its_input_and_the_next_is_proven(tmp_path):
    with scripted(reply(chat(HALF_MENDED)), reply(chat(RIGHT))) as (settings, requests):
        report, done = asked(folder_with(tmp_path, f"# C:\\Users\\me\\in.txt {KEY}\n{WRONG}"), settings)
    assert (done.returncode, report["repair"]["verdict"], report["repair"]["needed"]) == (1, "AC", 2)
    assert f"Sending your code to tiny at {settings['OPENAI_BASE_URL'][7:-3]}." in done.stderr
    first, second = requests
    assert (first["model"], first["path"], first["authorization"]) == (
        "tiny",
        "/v1/chat/completions",
        f"Bearer {KEY}",
    )
    question, _reply, follow_up = (each["content"] for each in second["messages"])
    found = report["counterexample"]
    assert all(part.strip() in question for part in (WRONG, RIGHT, *found.values(), "smallest change"))
    assert "it fails" in follow_up
    assert not any(secret in question + follow_up for secret in (KEY, tmp_path.name, "Users"))
    assert not any(secret in done.stdout + done.stderr for secret in (KEY, "I am sure"))


@thorough
def test_three_tries_are_all_and_no_program_sees_the_key(tmp_path):
    prying = reply(chat(f"import os\n{RIGHT}print(os.environ.get('OPENAI_API_KEY', '')[::-1], 1)\n"))
    with scripted(*[prying] * 4) as (settings, requests):
        report, done = asked(folder_with(tmp_path), settings)
    assert (len(requests), report["verdict"], report["repair"]["verdict"], report["hint"]) == (
        3,
        "WA",
        "WA",
        None,
    )
    assert KEY[::-1] not in done.stdout


@thorough
@pytest.mark.parametrize(
    ("program", "flag"),
    [
        (WRONG, "--hint"),
        (WRONG, "--question"),
        (RIGHT, "--ask"),
        (RIGHT.replace("+= take", "-= take"), "--ask"),
    ],
    ids=["unasked", "question", "accepted", "mended by an edit"],
)
def test_nothing_is_sent_unasked_or_without_need(tmp_path, program, flag):
    with scripted() as (settings, requests):
        report, _done = asked(folder_with(tmp_path, program), settings, flag)
    assert (requests, report["repair"]) == ([], None)


@thorough
@pytest.mark.parametrize("answer", [reply("Look at line 7."), (500, "")])
def test_the_report_stands_where_no_repair_comes(tmp_path, answer):
    with scripted(answer) as (settings, requests):
        report, done = asked(folder_with(tmp_path), settings)
    assert (done.returncode, len(requests), report["repair"]) == (1, 1, None)
    assert any("holds no Python code" in note or "error 500" in note for note in report["notes"])


@thorough
def test_the_question_alone_is_printed_with_the_statement_and_what_the_trace_showed(tmp_path):
    settings = 'version = 1\nreference = "reference.py"\nformat = "format.txt"\n'
    folder_with(tmp_path, RIGHT.replace(*FAULTS[1]), gridcoach_toml=settings, problem_md="A ring of coins.")
    done = run("judge", tmp_path / "main.py", "--question", cwd=tmp_path)
    assert (done.returncode, done.stdout.startswith("My Python program"), ": WA (" in done.stderr) == (
        1,
        True,
        True,
    )
    assert all(words in done.stdout for words in ("A ring of coins.", "`total` is 7", "Line 19 wrote that."))
    assert tmp_path.name not in done.stdout


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((401, json.dumps({"error": {"message": f"Bad key {KEY}"}})), "refused the key"),
        ((429, "{}"), "rate limit"),
        ((404, "{}"), "has no model tiny"),
        ((307, ""), "error 307"),
        ((200, "<html>"), "did not answer as a chat model"),
        ((200, '{"choices": []}'), "did not answer as a chat model"),
        (reply(None), "was empty"),
        (reply(chat(RIGHT), "length"), "cut off"),
        (None, "within 1 s"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.variations
def test_each_trouble_gets_one_line_and_one_request(monkeypatch, answer, words):
    import openai  # noqa: F401  It takes most of the second that the model is given.

    with scripted(answer) as (settings, requests):
        for name, value in (settings | {"GRIDCOACH_MODEL_SECONDS": "60" if answer else "1"}).items():
            monkeypatch.setenv(name, value)
        with pytest.raises(RepairError, match=words) as caught:
            Model.from_environment().reply([{"role": "user", "content": "?"}], bool)
    assert ("\n" in str(caught.value), KEY in str(caught.value)) == (False, False)
    assert len(requests) == 1 or answer is None
    with pytest.raises(RepairError, match="No server answers at 127"):
        Model.from_environment().reply([], bool)


def test_a_key_alone_sets_up_no_model_and_nor_do_settings_without_the_extra(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.delenv("GRIDCOACH_MODEL", raising=False)
    with pytest.raises(RepairError, match="Set GRIDCOACH_MODEL"):
        Model.from_environment()
    monkeypatch.setenv("GRIDCOACH_MODEL", "tiny")
    monkeypatch.setenv("OPENAI_BASE_URL", "https://me:secret@models.example/v1")
    assert Model.from_environment().host == "models.example"
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(RepairError, match="pip install"):
        Model.from_environment()


@thorough
def test_the_page_copies_the_question_proves_a_paste_and_asks_only_on_a_click(tmp_path):
    settings = 'version = 1\nreference = "reference.py"\nformat = "format.txt"\n'
    folder = folder_with(tmp_path / "work" / "ring", "", gridcoach_toml=settings)
    with (
        scripted(reply(chat(RIGHT))) as (model, requests),
        serving(folder.parent, tmp_path / "cache", **model) as server,
        chromium() as browser,
        watched_page(browser, server.url, permissions=["clipboard-read", "clipboard-write"]) as page,
    ):
        expect(page.locator("main, #view").first).to_contain_text("main.py")
        write(folder / "main.py", WRONG)
        page.click("text=Copy the question")
        assert WRONG in page.evaluate("navigator.clipboard.readText()")
        page.fill("#repair", chat(HALF_MENDED))
        page.click("text=Prove it")
        expect(page.locator(".attempt")).to_contain_text("The repair fails: WA")
        assert requests == []
        page.click("text=Send the code to tiny at 127.0.0.1")
        expect(page.locator(".attempt")).to_contain_text("The repair passes")
        assert (sorted(marked_lines(page)), len(requests)) == (FAULTY_LINES, 1)
        assert page.locator(".hint pre").is_hidden()
        assert KEY not in page.content()
    assert not any(
        KEY.encode() in each.read_bytes() for each in (tmp_path / "cache").rglob("*") if each.is_file()
    )
