"""The server runs code, so it answers only the page that it served itself."""

import re
import secrets
from dataclasses import dataclass
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from gridcoach.core.i18n import _
from gridcoach.ui.address import Address

# A forwarded port may have any number. No foreign site can have one of these names.
_THIS_MACHINE = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?")
MOST_REQUEST_BYTES = 2 * 1024 * 1024
RESPONSE_HEADERS = [
    ("Content-Security-Policy", "frame-ancestors 'none'"),
    ("X-Frame-Options", "DENY"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "same-origin"),
    ("Cache-Control", "no-store"),
]


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    address: Address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._refusal(Request(scope)) or self.app
        await answer(scope, receive, send)

    def _refusal(self, request: Request) -> PlainTextResponse | None:
        headers, host = request.headers, request.headers.get("host", "")
        # Any other name for this address is how a foreign site would pass for our own origin.
        ours = (
            _THIS_MACHINE.fullmatch(host)
            and headers.get("origin") in (None, f"http://{host}")
            and headers.get("sec-fetch-site") in (None, "none", "same-origin")
            and secrets.compare_digest(
                request.query_params.get("token", "").encode(), self.address.token.encode()
            )
        )
        if not ours:
            message = _("Open the whole address that gridcoach ui printed. It is new at each start.")
            return PlainTextResponse(message, HTTPStatus.FORBIDDEN)
        if "transfer-encoding" in headers:
            return PlainTextResponse(_("A request must state its length."), HTTPStatus.LENGTH_REQUIRED)
        if int(headers.get("content-length", 0)) > MOST_REQUEST_BYTES:
            message = _("Expected at most {limit} MiB of text, but found more.")
            return PlainTextResponse(
                message.format(limit=MOST_REQUEST_BYTES >> 20), HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            )
        return None
