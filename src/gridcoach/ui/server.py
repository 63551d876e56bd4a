"""Put the parts together, and take them apart again on Ctrl-C."""

from threading import Event, Thread

import uvicorn

from gridcoach.ui.address import Address
from gridcoach.ui.folder import Folder
from gridcoach.ui.guard import RESPONSE_HEADERS, Guard
from gridcoach.ui.practice import Practice
from gridcoach.ui.routes import application
from gridcoach.ui.runs import work
from gridcoach.ui.watcher import watch

_STOP_SECONDS = 2


def serve(folder: Folder, address: Address, language: str | None = None) -> None:
    """Programs run from the main thread, so an interrupt cleans up after them just as it does in `judge`."""
    practice, stop = Practice(folder, language), Event()
    settings = uvicorn.Config(
        Guard(application(practice, stop), address),
        headers=RESPONSE_HEADERS,
        server_header=False,
        proxy_headers=False,
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="error",
    )
    server = uvicorn.Server(settings)
    threads = [
        Thread(target=server.run, args=([address.listener],), daemon=True),
        Thread(target=watch, args=(folder, practice.look, stop), daemon=True),
    ]
    for thread in threads:
        thread.start()
    try:
        work(practice)
    finally:
        stop.set()
        server.should_exit = True
        for thread in threads:
            thread.join(_STOP_SECONDS)
