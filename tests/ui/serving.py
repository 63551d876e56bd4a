"""`gridcoach ui` as a user starts it, and requests to it as its page makes them."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager
from html import unescape
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from gridcoach.ui.files import file_id
from tests.browsers import PATIENCE_SECONDS
from tests.support import COMMAND


class Server:
    def __init__(self, process):
        self.process, self.url = process, process.stdout.readline().strip()
        self.address = urlsplit(self.url)

    def request(self, path, body=None, headers=None, query=None):
        connection = HTTPConnection(self.address.hostname, self.address.port, timeout=PATIENCE_SECONDS)
        target = f"{path}?{self.address.query if query is None else query}"
        connection.request("GET" if body is None else "POST", target, body, headers or {})
        response = connection.getresponse()
        response.text = (
            "" if "event-stream" in response.getheader("content-type", "") else response.read().decode()
        )
        connection.close()
        return response

    def do(self, command, **fields):
        return self.request(f"/do/{command}", urlencode(fields))

    def view(self, address="#/"):
        return json.loads(
            self.request("/view", query=f"{self.address.query}&{urlencode({'at': address})}").text
        )

    def text(self, address="#/"):
        """The words of a view, after its title."""
        view = self.view(address)
        markup = re.sub("<script.*?</script>", "", " ".join(view["parts"].values()))
        return f"{view['title']} {unescape(re.sub('<[^>]*>', '', markup))}"

    def wait_for(self, words, address="#/"):
        until(lambda: words in self.text(address), lambda: self.text(address))

    def interrupt(self):
        if os.name == "posix":
            self.process.send_signal(signal.SIGINT)
        else:
            self.process.terminate()
        return self.process.wait(PATIENCE_SECONDS)


@contextmanager
def serving(folder, cache, *options, **environment):
    caches = {"XDG_CACHE_HOME": str(cache), "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(cache)}
    folder.mkdir(parents=True, exist_ok=True)
    with subprocess.Popen(
        [*COMMAND, "ui", folder, "--no-browser", *options],
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | caches | environment,
    ) as process:
        server = Server(process)
        try:
            # Once it answers, it has seen the folder, and what is written later is a save.
            server.request("/")
            yield server
        finally:
            if process.poll() is None:
                server.interrupt()


def until(condition, describe=lambda: "it never happened"):
    end = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < end, describe()
        time.sleep(0.2)
    return result


def address_of(name):
    return f"#/file/{file_id(Path(name))}"


def save_by_rename(path, text):
    """As vim and JetBrains' editors do."""
    draft = path.with_name(f"{path.name}~draft")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)
