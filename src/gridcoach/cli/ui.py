"""`gridcoach ui`."""

import webbrowser
from argparse import Namespace
from contextlib import suppress
from threading import Thread

from gridcoach.cli.signals import stop_in_order_on_signals
from gridcoach.cli.status import Status, tell
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.ui.address import listen
from gridcoach.ui.folder import Folder


def run(options: Namespace) -> int:
    folder, address = Folder(options.folder), listen(options.port)
    stop_in_order_on_signals()
    # Ctrl-C is the way to end this command, and no failure.
    with address.listener, suppress(KeyboardInterrupt):
        print(address.url, flush=True)
        message = _("Open that address, and save a source in {folder}. Ctrl-C stops the page.")
        tell(message.format(folder=shown_name(str(folder.root))))
        if not options.no_browser:
            # Some browsers return only when they are closed.
            Thread(target=webbrowser.open, args=(address.url,), daemon=True).start()
        # The server is slow to load, so the address comes first.
        from gridcoach.ui.server import serve

        serve(folder, address, options.lang)
    return Status.DONE
