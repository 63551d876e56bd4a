"""Standard output and error, as every command uses them."""

import io
import json
import os
import sys

# Even English output holds Korean titles and file names, and signs such as ≤.
_SAMPLE = "한≤"


def prepare_streams() -> None:
    """The same bytes on every system, in the stream's own encoding if that can hold Korean."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8"))
        elif isinstance(stream, io.TextIOWrapper):
            fits = _SAMPLE.encode(stream.encoding, "replace").decode(stream.encoding) == _SAMPLE
            stream.reconfigure(encoding=stream.encoding if fits else "utf-8", errors="replace", newline="\n")


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)
