"""The chat model that the learner has set up, spoken to by the OpenAI-compatible protocol."""

import importlib.util
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from gridcoach.ask.question import KEY_VARIABLE, without_key
from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import N_, _
from gridcoach.core.text import printable
from gridcoach.repair.reading import RepairError

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletionMessageParam as Message

_USUAL_URL = "https://api.openai.com/v1"
# A model on a laptop writes a few words a second, and a program has a thousand or two.
_USUAL_SECONDS = 600.0
_TICK_SECONDS = 0.1
# A server's own words are not quoted, since they may hold the key.
_REFUSALS = {
    400: N_("{host} refused the question. It may be too long for {model}."),
    401: N_("{host} refused the key. Check OPENAI_API_KEY."),
    403: N_("{host} refused the key. Check OPENAI_API_KEY."),
    404: N_("{host} has no model {model} at that address. Check GRIDCOACH_MODEL and OPENAI_BASE_URL."),
    429: N_("{host} says that you have passed its rate limit or your quota. Try again later."),
}
_NO_CHAT = N_("{host} did not answer as a chat model does. Check OPENAI_BASE_URL, which often ends in /v1.")
_LATE = N_("{model} did not answer within {seconds:g} s. GRIDCOACH_MODEL_SECONDS gives it longer.")


@dataclass(frozen=True)
class Model:
    name: str
    url: str
    host: str
    seconds: float

    @classmethod
    def from_environment(cls) -> "Model":
        """Raises `RepairError` if none is set up. It sends nothing."""
        name, url, seconds, key = (
            os.environ.get(each, "").strip()
            for each in ("GRIDCOACH_MODEL", "OPENAI_BASE_URL", "GRIDCOACH_MODEL_SECONDS", KEY_VARIABLE)
        )
        if not importlib.util.find_spec("openai"):
            raise RepairError(_('To ask a model, install the extra for it, with: pip install ".[ask]"'))
        if not name or not (url or key):
            raise RepairError(
                _("No model is set up. Set GRIDCOACH_MODEL, and OPENAI_API_KEY or OPENAI_BASE_URL.")
            )
        if not (key.isascii() and key.isprintable()):
            raise RepairError(_("OPENAI_API_KEY has characters that no key has."))
        if seconds and not (seconds.isdecimal() and 0 < int(seconds[:6]) < 100_000):
            raise RepairError(_("GRIDCOACH_MODEL_SECONDS must be a whole number of seconds."))
        return cls(name, url or _USUAL_URL, _host_of(url or _USUAL_URL), float(seconds or _USUAL_SECONDS))

    def worded(self, message: str, **facts: object) -> str:
        return printable(
            without_key(message.format(host=self.host, model=self.name, seconds=self.seconds, **facts))
        )

    def reply(self, messages: Sequence["Message"], on_wait: Callable[[], object]) -> str:
        """`on_wait` may raise to cancel. Raises `RepairError`."""
        future, deadline = Future[str](), Deadline(self.seconds)

        def ask() -> None:
            try:
                future.set_result(self._reply(messages))
            except Exception as error:
                future.set_exception(error)

        # Nobody waits for an answer that is no longer wanted.
        threading.Thread(target=ask, daemon=True).start()
        while not wait([future], _TICK_SECONDS).done:
            on_wait()
            if deadline.left <= 0:
                raise RepairError(self.worded(_(_LATE)))
        return without_key(future.result())

    def _reply(self, messages: Sequence["Message"]) -> str:
        import openai

        try:
            # The code goes once, and only to the host that was named.
            with openai.OpenAI(
                api_key=os.environ.get(KEY_VARIABLE, "").strip() or "none",
                base_url=self.url,
                timeout=self.seconds,
                max_retries=0,
                http_client=openai.DefaultHttpxClient(follow_redirects=False),
            ) as client:
                choice = client.chat.completions.create(model=self.name, messages=messages).choices[0]
                text = (choice.message.content or "").strip()
        except openai.APITimeoutError:
            trouble = _(_LATE)
        except openai.APIConnectionError:
            trouble = _("No server answers at {host}. Start it, or check OPENAI_BASE_URL.")
        except openai.APIStatusError as error:
            message = _(_REFUSALS.get(error.status_code, N_("{host} answered with the error {status}.")))
            raise RepairError(self.worded(message, status=error.status_code)) from None
        # The client hands on whatever a server sends, in any shape.
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):
            trouble = _(_NO_CHAT)
        else:
            if choice.finish_reason != "length" and text:
                return text
            trouble = (
                _("The reply of {model} was cut off. Give it room for a longer one.")
                if choice.finish_reason == "length"
                else _("The reply of {model} was empty.")
            )
        raise RepairError(self.worded(trouble))


def _host_of(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.netloc.rpartition("@")[2]
    except ValueError:
        pass
    raise RepairError(_("OPENAI_BASE_URL must be an address such as http://localhost:11434/v1."))
