"""Adapt JavaScript."""

from gridcoach.run.adapt.source import Adapted, Source, shim


def adapt_javascript(source: Source) -> Adapted:
    # Node takes any bytes in comments and strings, so only UTF-16 is worth a note.
    notes = source.encoding_notes() if b"\0" in source.data else []
    return Adapted(source.text, notes, {"redirect.js": shim("redirect.js")}, opens_files=True)
