"""python -m tools.messages: bring every `ko.po` in line with the messages in its folder's source."""

import ast
from pathlib import Path

import polib

SOURCE = Path(__file__).resolve().parent.parent / "src" / "gridcoach"


def folder_of(path: Path) -> Path:
    """The package or puzzle whose catalog serves a file. `core` serves the files at the top."""
    folders = path.relative_to(SOURCE).parts[:-1] or ("core",)
    return SOURCE.joinpath(*folders[: 2 if folders[0] == "puzzles" else 1])


def marked_messages() -> dict[Path, list[str]]:
    """For each catalog, the first arguments of `_` and `N_`."""
    found: dict[Path, list[str]] = {}
    for path in sorted(SOURCE.rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: call.lineno):
            if getattr(call.func, "id", "") in ("_", "N_") and isinstance(call.args[0], ast.Constant):
                found.setdefault(folder_of(path) / "ko.po", []).append(call.args[0].value)
    return {path: list(dict.fromkeys(messages)) for path, messages in found.items()}


def translations(path: Path) -> dict[str, str]:
    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(path))}


def update(known: dict[str, str]) -> None:
    for path, messages in marked_messages().items():
        catalog = polib.POFile(wrapwidth=0)
        catalog.header = "This translation is model-written."
        catalog.metadata = {"Language": "ko", "Content-Type": "text/plain; charset=utf-8"}
        catalog.extend(polib.POEntry(msgid=message, msgstr=known.get(message, "")) for message in messages)
        catalog.save(str(path), newline="\n")
        for entry in catalog.untranslated_entries():
            print(f"{path.relative_to(SOURCE)} needs Korean for: {entry.msgid}")


def known_translations() -> dict[str, str]:
    catalogs = map(translations, sorted(SOURCE.rglob("ko.po")))
    return {english: korean for catalog in catalogs for english, korean in catalog.items() if korean}


if __name__ == "__main__":
    update(known_translations())
