import re
import subprocess

import pytest

from gridcoach.core.i18n import _, preferred_language, use_language
from tests.support import BORDER, COMMAND, ROOT, SHARK, run, run_json
from tools import messages

SOURCE = ROOT / "src" / "gridcoach"
WRONG = ROOT / "examples/shark/rainbow_visited.py"


def test_no_message_is_missing_or_stale():
    """`python -m tools.messages` mends this."""
    marked = {path: set(marked) for path, marked in messages.marked_messages().items()}
    assert marked == {path: set(messages.translations(path)) for path in SOURCE.rglob("ko.po")}


def test_every_entry_is_korean_keeps_its_fields_and_is_the_one_in_use():
    use_language("ko")
    fields = re.compile(r"\{[^}]*\}|%(?:\(\w+\))?[sr]")
    for path in SOURCE.rglob("ko.po"):
        for english, korean in messages.translations(path).items():
            assert re.search("[가-힣]", korean), english
            assert set(fields.findall(korean)) == set(fields.findall(english)), english
            assert korean.encode("cp949").decode("cp949") == korean
            assert _(english) == korean


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ko_KR.UTF-8"}, "ko"),
        ({"LANG": "ko_KR.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANG": "ko_KR.UTF-8", "GRIDCOACH_LANG": "en"}, "en"),
        ({"LANG": "en_US.UTF-8", "GRIDCOACH_LANG": "ko"}, "ko"),
        ({"LANG": "kok_IN"}, "en"),
    ],
)
def test_the_language_follows_the_environment(monkeypatch, variables, language):
    for name in ("GRIDCOACH_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert preferred_language() == language


def test_the_option_wins_wherever_it_stands():
    assert "사용법: gridcoach solve" in run("--lang", "ko", "solve", "--help").stdout
    assert "인자가 필요합니다" in run("check", "--lang=ko").stderr
    assert "Round 1" in run("explain", "--lang", "en", stdin=SHARK, GRIDCOACH_LANG="ko").stdout
    assert "1라운드" in run("--lang", "ko", "explain", stdin=SHARK).stdout


@pytest.mark.thorough
def test_the_contests_output_keys_and_ids_never_change():
    assert run("solve", "--lang", "ko", stdin=BORDER).stdout == run("solve", stdin=BORDER).stdout
    english, korean = (run_json("judge", "shark", WRONG, "--lang", language) for language in ("en", "ko"))
    assert list(english) == list(korean)
    assert all(english[key] == korean[key] for key in ("verdict", "misreadings", "counterexample"))
    assert english["notes"] != korean["notes"]


@pytest.mark.parametrize(("encoding", "written_in"), [("cp949", "cp949"), ("ascii", "utf-8")])
def test_a_stream_keeps_its_encoding_if_that_can_hold_korean(monkeypatch, encoding, written_in):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    done = subprocess.run([*COMMAND, "explain", "--lang", "ko"], input=SHARK.encode(), capture_output=True)
    assert "3² = 9점" in done.stdout.decode(written_in)
