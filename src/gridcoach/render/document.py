"""A whole HTML document with its styles and scripts inside, so that it needs no network."""

import hashlib
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from gridcoach.core.i18n import _, current_language
from gridcoach.render.markup import Content, Html, tag

_FOLDER = Path(__file__).parent / "assets"
# The scripts share one scope, and each uses only those before it.
_ASSETS = (
    *("base.css", "player.css", "report.css"),
    *("dom.js", "place.js", "copy.js", "menus.js", "tabs.js", "source.js"),
    *("board.js", "picture.js", "zoom.js", "player.js", "keys.js"),
)
LOGO = Html(
    '<svg xmlns="http://www.w3.org/2000/svg" class="logo" viewBox="0 0 24 24" aria-hidden="true">'
    '<rect x="1" y="1" width="10" height="10" rx="3" fill="#8ab4f8"/>'
    '<rect x="13" y="1" width="10" height="10" rx="3" fill="#fdd663"/>'
    '<rect x="1" y="13" width="10" height="10" rx="3" fill="#f4978e"/>'
    '<rect x="13" y="13" width="10" height="10" rx="3" fill="#86d19c"/></svg>'
)


def document(title: str, body: Content, more_assets: Sequence[Path] = (), served: bool = False) -> str:
    """Its policy lets no script run but ours, and only a `served` page reach even its own server."""
    assets = [*(_FOLDER / name for name in _ASSETS), *more_assets]
    style, script = (
        "".join(path.read_text(encoding="utf-8") for path in assets if path.suffix == suffix)
        for suffix in (".css", ".js")
    )
    script = f'"use strict";\n{script}'
    digest = b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'" + ("; connect-src 'self'" if served else "")
    )
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("title", f"{title} · gridcoach"),
        tag("link", rel="icon", href=f"data:image/svg+xml,{quote(LOGO)}"),
        tag("style", Html(style)),
    )
    content = tag(
        "body", tag("noscript", _("This page needs JavaScript.")), body, tag("script", Html(script))
    )
    return f"<!doctype html>\n{tag('html', head, content, lang=current_language())}\n"


def banner(title: str, *more: Content) -> Html:
    """The strip at the top of a saved page."""
    return tag("header.banner", LOGO, tag("h1", title), more)
