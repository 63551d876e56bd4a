"""Adapt Java: make it start from Main.java, and redirect its files."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridcoach.core.i18n import _
from gridcoach.core.text import printable
from gridcoach.run.adapt.source import SHIMS, Adapted, Source, shim
from gridcoach.run.syntax import Edit, edited, parse, text_of, walk

if TYPE_CHECKING:
    from tree_sitter import Node

HOST_SOURCE = "gridcoach/Host.java"

_TYPES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
_NAMES = ("identifier", "type_identifier")
# For each call that takes a path, the shim's methods that its first arguments go through.
_WRAPPERS = {
    r"FileInputStream|FileReader|Files\.(?:read\w+|lines|newBufferedReader|newInputStream)": ["in"],
    r"FileOutputStream|FileWriter|PrintStream|PrintWriter|Formatter": ["out"],
    r"Files\.(?:write\w*|newBufferedWriter|newOutputStream)": ["out"],
    r"Scanner": ["scanned"],
    r"Files\.(?:delete\w*|createFile)": ["spare"],
    r"Files\.(?:copy|move)": ["in", "out"],
}
_EITHER_WAY = r"RandomAccessFile|FileChannel\.open|Files\.newByteChannel"
_FILE_CHANGES = ("delete", "deleteOnExit", "createNewFile", "renameTo")


def adapt_java(source: Source) -> Adapted:
    text = source.text
    root = parse(text, "Java")
    package = next((node for node in root.children if node.type == "package_declaration"), None)
    types = {_field(node, "name"): node for node in root.children if node.type in _TYPES}
    with_main = [name for name, node in types.items() if _has_main(node)]
    name = with_main[0] if with_main and "Main" not in with_main else "Main"
    notes = source.encoding_notes(refuses_bom=True)
    if package:
        notes.append(_("A contest judge would refuse the package line. Remove it before you submit."))
    if name != "Main":
        note = _("The class with main is {name}, which a contest judge would refuse. Rename it Main.")
        notes.append(note.format(name=printable(name)))
    if any(_public(node) for other, node in types.items() if other != name):
        notes.append(_("A contest judge would refuse a second public class. Only Main may be public."))
    edits = list(_redirections(root))
    opens_files, entry = bool(edits), "Main"
    if not source.strict:
        entry = _make_startable(root, package, name, edits)
    used = {text_of(node) for node in walk(root) if node.type in _NAMES} - set(types)
    after = [source.prelude, shim("GridcoachFiles.java") * opens_files]
    return Adapted(
        "\n".join([edited(text, edits), *filter(None, after)]),
        notes,
        {HOST_SOURCE: (SHIMS.parent / "hosts" / "Host.java").read_text(encoding="utf-8")},
        opens_files,
        neighbours=[f"{word}.java" for word in sorted(used) if source.has_beside_it(f"{word}.java")],
        entry=entry,
    )


def _field(node: "Node", name: str) -> str:
    return text_of(node.child_by_field_name(name))


def _has_main(declaration: "Node") -> bool:
    return any(
        node.type == "method_declaration" and _field(node, "name") == "main" for node in walk(declaration)
    )


def _public(declaration: "Node") -> list["Node"]:
    modifiers = [word for node in declaration.children if node.type == "modifiers" for word in node.children]
    return [word for word in modifiers if word.type == "public"]


def _make_startable(root: "Node", package: "Node | None", name: str, edits: list[Edit]) -> str:
    """Add the edits that fit the source to be saved as Main.java. The result is the name to start it by."""
    # Only a public class must be named like its file.
    for declaration in root.children:
        if declaration.type in _TYPES and _field(declaration, "name") != "Main":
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


def _redirections(root: "Node") -> Iterator[Edit]:
    files = {
        _field(declarator, "name")
        for node in walk(root)
        if _simple(_field(node, "type")) == "File"
        for declarator in (node, *node.children_by_field_name("declarator"))
    } - {""}
    for node in walk(root):
        if node.type not in ("object_creation_expression", "method_invocation"):
            continue
        for place, wrapper in _paths(node, files):
            yield place.start_byte, place.start_byte, f"GridcoachFiles.{wrapper}("
            yield place.end_byte, place.end_byte, ")"


def _paths(call: "Node", files: set[str]) -> Iterator[tuple["Node", str]]:
    """The parts of a call that may name a file, each with its method of the shim."""
    owner, listed = call.child_by_field_name("object"), call.child_by_field_name("arguments")
    arguments = [node for node in listed.named_children if not node.is_extra] if listed else []
    called = _simple(_field(call, "type")) or f"{_simple(text_of(owner))}.{_field(call, 'name')}"
    if owner and _field(call, "name") in _FILE_CHANGES:
        if text_of(owner) in files or _simple(_field(owner, "type")) == "File":
            yield from ((node, "spare") for node in (owner, *arguments))
    elif re.fullmatch(_EITHER_WAY, called) and arguments:
        yield arguments[0], "out" if re.search(r'"rw|WRITE|APPEND', text_of(listed)) else "in"
    for pattern, wrappers in _WRAPPERS.items():
        if re.fullmatch(pattern, called):
            yield from (
                (node, name) for node, name in zip(arguments, wrappers, strict=False) if _may_be_path(node)
            )


def _may_be_path(argument: "Node") -> bool:
    made = _simple(_field(argument, "type")) if argument.type == "object_creation_expression" else "File"
    return made in ("File", "String") and not text_of(argument).startswith("System.")


def _simple(name: str) -> str:
    return name.rpartition(".")[2]
