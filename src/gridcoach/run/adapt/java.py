"""Adapt Java: make it start from Main.java, and redirect its files."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridcoach.core.i18n import _
from gridcoach.core.text import printable
from gridcoach.run.adapt.java_files import TYPES, redirections
from gridcoach.run.adapt.source import SHIMS, Adapted, Source, no_main_note, shim, without_main
from gridcoach.run.syntax import Edit, edited, parse, text_of, walk

if TYPE_CHECKING:
    from tree_sitter import Node

HOST_SOURCE = "gridcoach/Host.java"

_NAMES = ("identifier", "type_identifier")


def adapt_java(source: Source) -> Adapted:
    own, *others = files = [_File(part.text) for part in (source, *source.companions)]
    starter = next((file for file in files if file.has_main), own)
    if not starter.has_main and any(_is_method(node, "solution") for node in walk(own.root)):
        raise without_main(source)
    # SWEA starts a program by this name.
    is_exam_class = source.is_for_exam and starter.name == "Solution"
    notes = source.encoding_notes(refuses_bom=True)
    notes += [] if starter.has_main else [no_main_note()]
    if own.package:
        notes.append(_("A contest judge would refuse the package line. Remove it before you submit."))
    notes += own.notes_on_starting(is_exam_class) if starter is own else []
    opens_files, entry = any(file.edits for file in files), "Main"
    for file in files if not source.strict or others or (is_exam_class and not own.package) else ():
        name = _make_startable(file.root, file.package, file.name, file.edits, "Main" if file is own else "")
        entry = name if file is starter else entry
    for file in files if source.is_guarded else ():
        file.edits += _without_sleep(file.root)
    used = {text_of(node) for node in walk(own.root) if node.type in _NAMES}
    used -= {name for file in files for name in file.types}
    after = list(filter(None, [source.prelude, shim("GridcoachFiles.java") if opens_files else ""]))
    companions = {f"With{at}.java": edited(file.text, file.edits) for at, file in enumerate(others, 1)}
    return Adapted(
        "\n".join([edited(own.text, own.edits), *after]),
        notes,
        {HOST_SOURCE: (SHIMS.parent / "hosts" / "Host.java").read_text(encoding="utf-8")},
        companions,
        sources=["Main.java", *companions],
        flags=["-sourcepath", str(source.folder)] if source.is_helper else [],
        opens_files=opens_files,
        neighbours=[f"{word}.java" for word in sorted(used) if source.has_beside_it(f"{word}.java")],
        additions="\n".join(after),
        entry=entry,
        has_new_main=starter.has_new_main,
    )


class _File:
    def __init__(self, text: str) -> None:
        self.text, self.root = text, (root := parse(text, "Java"))
        self.package = next((node for node in root.children if node.type == "package_declaration"), None)
        self.types = {_field(node, "name"): node for node in root.children if node.type in TYPES}
        with_main = [name for name, node in self.types.items() if _has_main(node)]
        # Java 25 makes a class, named after the file, of methods that stand in none.
        is_compact = bool(_mains(root))
        self.has_main = bool(with_main) or is_compact
        self.name = with_main[0] if with_main and "Main" not in with_main and not is_compact else "Main"
        body = self.types[self.name].child_by_field_name("body") if self.name in self.types else None
        self.has_new_main = _are_all_new(_mains(body or root))
        self.edits = list(redirections(root))

    def notes_on_starting(self, is_exam_class: bool) -> Iterator[str]:
        if self.name != "Main" and not is_exam_class:
            note = _("The class with main is {name}, which a contest judge would refuse. Rename it Main.")
            yield note.format(name=printable(self.name))
        if self.has_main and any(_public(node) for other, node in self.types.items() if other != self.name):
            yield _("A contest judge would refuse a second public class. Only Main may be public.")
        if self.has_new_main:
            yield _(
                "Only Java 25 or later starts a main of this form, so a contest judge would refuse it. "
                "In class Main, write public static void main(String[] args)."
            )


def _without_sleep(root: "Node") -> Iterator[Edit]:
    for call in walk(root):
        is_sleep = call.type == "method_invocation" and _field(call, "name") == "sleep"
        is_the_jdks = is_sleep and re.search(r"\b(?:Thread|TimeUnit)\b", _field(call, "object"))
        if is_the_jdks and (arguments := call.child_by_field_name("arguments")):
            for time in arguments.named_children[:1]:
                yield time.start_byte, time.start_byte, "0 * ("
                yield time.end_byte, time.end_byte, ")"


def _field(node: "Node", name: str) -> str:
    return text_of(node.child_by_field_name(name))


def _has_main(declaration: "Node") -> bool:
    return any(_is_method(node, "main") for node in walk(declaration))


def _is_method(node: "Node", name: str) -> bool:
    return node.type == "method_declaration" and _field(node, "name") == name


def _mains(body: "Node") -> list["Node"]:
    """The methods that Java 25 could start a program by."""
    return [
        node
        for node in body.children
        if (node.type, _field(node, "name"), _field(node, "type")) == ("method_declaration", "main", "void")
        and re.fullmatch(r"\(\s*\)|[^,]*\bString\b[^,]*(?:\]|\.\.\.)[^,]*", _field(node, "parameters"))
        and not _modifiers(node, "private")
    ]


def _are_all_new(mains: list["Node"]) -> bool:
    return bool(mains) and not any(
        _modifiers(main, "static")
        and (_public(main) or (main.parent and main.parent.type == "interface_body"))
        and "String" in _field(main, "parameters")
        for main in mains
    )


def _modifiers(declaration: "Node", kind: str) -> list["Node"]:
    modifiers = [word for node in declaration.children if node.type == "modifiers" for word in node.children]
    return [word for word in modifiers if word.type == kind]


def _public(declaration: "Node") -> list["Node"]:
    return _modifiers(declaration, "public")


def _make_startable(root: "Node", package: "Node | None", name: str, edits: list[Edit], stem: str) -> str:
    """Add the edits that fit the source to be saved under this stem, and give the name to start it by."""
    # Only a public class must be named like its file.
    for declaration in root.children:
        if declaration.type in TYPES and _field(declaration, "name") != stem:
            edits += [(word.start_byte, word.end_byte, "") for word in _public(declaration)]
    # Only an ASCII name starts under every locale.
    if not name.isascii():
        uses = [node for node in walk(root) if node.type in _NAMES and text_of(node) == name]
        edits += [(node.start_byte, node.end_byte, "Main_") for node in uses]
        name = "Main_"
    if package is None:
        return name
    parts = [text_of(node) for node in walk(package) if node.type == "identifier"]
    if all(part.isascii() for part in parts):
        return ".".join([*parts, name])
    inside = range(package.start_byte, package.end_byte)
    edits[:] = [*(edit for edit in edits if edit[0] not in inside), (inside.start, inside.stop, "")]
    return name
