"""A chat server that plays a script, and keeps what it was sent."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-test-0123456789abcdef"


def reply(text, finish_reason="stop"):
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": text}}
    return 200, json.dumps({"id": "1", "object": "chat.completion", "model": "m", "choices": [choice]})


@contextmanager
def scripted(*answers):
    """Each answer is a status and a body, or None for silence. It gives the settings, and the requests."""
    requests, left, over = [], list(answers), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append({**body, "path": self.path, "authorization": self.headers["Authorization"]})
            if (answer := left.pop(0)) is None:
                over.wait()
                return
            status, text = answer
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Location", "/elsewhere")
            self.send_header("Content-Length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        try:
            yield (
                {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": KEY, "GRIDCOACH_MODEL": "tiny", "NO_PROXY": "*"},
                requests,
            )
        finally:
            over.set()
            server.shutdown()
