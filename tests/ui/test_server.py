"""The server as a process, without a browser. CI runs the first test under Windows CPython too."""

import os
import re
import shutil
import socket
from pathlib import Path

import psutil
import pytest

from gridcoach.ui.files import file_id
from gridcoach.ui.guard import MOST_REQUEST_BYTES
from tests.support import SHARK, need_posix, run, write
from tests.ui.serving import address_of, save_by_rename, serving, until

HANGUL = "백준/21609. 상어 중학교/상어 중학교.py"


def test_a_saved_file_is_judged_and_remembered(tmp_path):
    folder, cache, address = tmp_path / "내 풀이", tmp_path / "cache", address_of(HANGUL)
    source = write(folder / HANGUL, "")
    with serving(folder, cache) as server:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}", server.url)
        assert "Open this file in your editor" in server.text(address)
        save_by_rename(source, "def (")
        server.wait_for("SyntaxError", address)
    with serving(folder, cache) as restarted:
        assert restarted.address.query != server.address.query
        assert "Last verdict: Compile error" in restarted.text(address)
    assert [path for path in folder.rglob("*") if path.is_file()] == [source]


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    place = tmp_path_factory.mktemp("guarded")
    write(place / "folder/21609.py", "print(18)")
    write(place / "21609 outside.py", "print('secret')")
    with serving(place / "folder", place / "cache", "--lang", "en") as server:
        yield server


@pytest.mark.parametrize("path", ["/", "/view", "/events", "/do/judge", "/nothing"])
def test_every_request_needs_the_token_our_host_and_our_origin(guarded, path):
    body, port = f"file={file_id(Path('21609.py'))}" if "/do/" in path else None, guarded.address.port
    refused = [
        *({"query": query} for query in ("", "token=", "token=%ED%95%9C", guarded.address.query[:-1])),
        *(
            {"headers": {"Host": host}}
            for host in (f"example.test:{port}", f"localhost.example.test:{port}", "")
        ),
        *(
            {"headers": {"Origin": each}}
            for each in ("http://example.test", "null", f"http://127.0.0.1:{port + 1}")
        ),
        *({"headers": {"Sec-Fetch-Site": site}} for site in ("cross-site", "same-site")),
    ]
    assert {guarded.request(path, body, **each).status for each in refused} == {403}
    assert "Judge now" in guarded.text(address_of("21609.py"))


def test_our_own_page_is_served_and_cannot_be_framed(guarded):
    ours = {"Origin": f"http://{guarded.address.netloc}", "Sec-Fetch-Site": "same-origin"}
    response = guarded.request("/", headers=ours)
    assert (response.status, response.getheader("X-Frame-Options")) == (200, "DENY")
    assert response.getheader("Content-Security-Policy") == "frame-ancestors 'none'"


@pytest.mark.parametrize("host", ["localhost:{port}", "localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_a_forwarded_port_opens_with_the_token(guarded, host):
    host = host.format(port=guarded.address.port)
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert guarded.request("/", headers=headers).status == 200
    assert guarded.request("/", headers=headers, query="").status == 403
    assert guarded.request("/", headers=headers | {"Origin": "http://localhost:1"}).status == 403


@pytest.mark.thorough
def test_the_language_is_the_browsers_until_one_is_chosen_and_then_outlives_a_restart(tmp_path):
    def language(server, accepted):
        return re.search(
            '<html lang="(..)"', server.request("/", headers={"Accept-Language": accepted}).text
        )[1]

    places, unset = (tmp_path / "folder", tmp_path / "cache"), {"GRIDCOACH_LANG": "", "LANGUAGE": "en"}
    with serving(*places, **unset) as server:
        assert language(server, "ja,ko-KR;q=0.9,en;q=0.8") == "ko"
        server.do("speak", language="en")
        assert language(server, "ko") == "en"
        server.do("speak", language="ko")
    with serving(*places, **unset) as server:
        assert language(server, "en-US") == "ko"


@pytest.mark.thorough
def test_a_folder_that_is_made_anew_under_the_server_is_still_judged(tmp_path, monkeypatch):
    need_posix()
    folder = write(tmp_path / "21609/main.py", "").parent
    monkeypatch.chdir(folder)
    with serving(folder, tmp_path / "cache") as server:
        shutil.rmtree(folder)
        server.wait_for("The folder cannot be read")
        write(folder / "main.py", "rows = []\nrows[0]")
        server.wait_for("Runtime error", address_of("main.py"))


@pytest.mark.thorough
def test_under_polling_a_second_save_within_the_same_second_is_seen(tmp_path):
    source = write(tmp_path / "folder/21609.py", "")
    with serving(source.parent, tmp_path / "cache", WATCHFILES_FORCE_POLLING="1") as server:
        for text in ("def first(", "def other("):
            os.utime(write(source, text), (1e9, 1e9))
            server.wait_for(text, address_of("21609.py"))


def test_it_listens_on_the_loopback_alone(guarded):
    need_posix()
    sockets = psutil.Process(guarded.process.pid).net_connections()
    assert [each.laddr for each in sockets if each.status == "LISTEN"] == [
        ("127.0.0.1", guarded.address.port)
    ]


def test_a_request_is_bounded_in_size(guarded):
    assert guarded.request("/do/try", "", {"Content-Length": str(MOST_REQUEST_BYTES + 1)}).status == 413
    assert guarded.request("/do/try", "", {"Transfer-Encoding": "chunked"}).status == 411


@pytest.mark.parametrize(
    ("command", "fields", "words"),
    [
        ("judge", {"file": "../21609 outside.py"}, "no longer in the folder"),
        ("judge", {}, "no longer in the folder"),
        ("start", {"puzzle": "../x", "language": "c"}, "Expected a puzzle"),
        ("start", {"puzzle": "shark", "language": "../x"}, "Expected one of python"),
        ("speak", {"language": "xx"}, "Expected one of en, ko"),
        ("try", {"file": file_id(Path("21609.py")), "board": "2 2\n1 x\n2 2"}, "Line 2: "),
        (
            "try",
            {"file": file_id(Path("21609.py")), "board": "1 9\n9"},
            "Line 1: Expected a number of colours M from 1 to 5",
        ),
    ],
)
def test_a_bad_command_gets_its_reason(guarded, command, fields, words):
    response = guarded.do(command, **fields)
    assert (response.status, words in response.text) == (400, True), response.text


def test_a_port_in_use_and_a_missing_folder_are_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("ui", tmp_path, "--no-browser", "--port", taken.getsockname()[1])
    assert (done.returncode, done.stdout, "another program has it" in done.stderr) == (2, "", True)
    done = run("ui", tmp_path / "nowhere", "--no-browser")
    assert (done.returncode, "no such folder" in done.stderr) == (2, True)


def test_a_newer_save_cancels_the_run_and_ctrl_c_leaves_nothing_behind(tmp_path):
    need_posix()
    folder, temporary = tmp_path / "folder", tmp_path / "temporary"
    temporary.mkdir()

    def sleeper(name):
        """Returns once the saved program is running."""
        save_by_rename(
            folder / "21609.py",
            f"import os, time\nos.makedirs({str(tmp_path / name)!r}, exist_ok=True)\ntime.sleep(99)",
        )
        until((tmp_path / name).exists)
        return psutil.Process(server.process.pid).children(recursive=True)

    def living(processes):
        return [each for each in processes if each.is_running() and each.status() != psutil.STATUS_ZOMBIE]

    with serving(folder, tmp_path / "cache", TMPDIR=str(temporary)) as server:
        first, second = sleeper("first"), sleeper("second")
        assert (bool(first), living(first)) == (True, [])
        assert "Time limit" not in server.text(address_of("21609.py"))
        assert server.interrupt() == 0
        assert (bool(second), living(second), os.listdir(temporary)) == (True, [], [])


@pytest.mark.thorough
def test_a_missing_compiler_is_no_verdict_and_the_next_file_is_judged(tmp_path):
    need_posix()
    with serving(tmp_path / "folder", tmp_path / "cache", PATH=str(tmp_path), CC="") as server:
        write(tmp_path / "folder/21609.c", "int main() {}")
        server.wait_for("This file could not be run", address_of("21609.c"))
        assert "gcc" in server.text(address_of("21609.c"))
        write(tmp_path / "folder/21609.py", "def (")
        server.wait_for("Compile error", address_of("21609.py"))
        server.do("try", file=file_id(Path("21609.py")), board=SHARK)
        server.wait_for("SyntaxError", address_of("21609.py") + "/board")
