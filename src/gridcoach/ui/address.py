"""Where the page is served: a port on this machine alone, and a token that only its user is told."""

import errno
import os
import secrets
import socket
from dataclasses import dataclass, field

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _

_LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Address:
    listener: socket.socket
    token: str = field(default_factory=lambda: secrets.token_hex(16))

    @property
    def host(self) -> str:
        """As a browser writes it, which leaves out HTTP's own port."""
        return f"{_LOOPBACK}:{self.listener.getsockname()[1]}".removesuffix(":80")

    @property
    def url(self) -> str:
        return f"http://{self.host}/?token={self.token}"


def listen(port: int) -> Address:
    """Port 0 is any free one. Requests wait until the server is up, so the address works at once."""
    try:
        return Address(socket.create_server((_LOOPBACK, port)))
    except OSError as error:
        reason = (
            _("another program has it") if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        )
        message = _("Port {port} cannot be used: {reason}. Choose another, or leave out --port.")
        raise InputError(message.format(port=port, reason=reason)) from None
