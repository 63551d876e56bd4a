"""Make a working copy of a source as learners really save it, so that its logic can be judged.

A file that the program opens is always redirected, by the code in `shims/`: it must never touch the path
that it names. The rest is mended only when the judge is not strict. Either way, a note names the habit.
"""

import re
from importlib.resources import files
from typing import NamedTuple

from gridcoach.core.i18n import _
from gridcoach.core.text import decode_source, printable

# The shims use these names too.
INPUT_FILE, READ_MARK = "gridcoach.in", "gridcoach.read"
# Standard output, reopened, is likelier to hold the answer than another file that was written.
OUTPUT_FILES = ("gridcoach.reopened", "gridcoach.out")

_COMMENT_OR_LITERAL = re.compile(
    r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|(?<!\d)\'(?:\\.|[^\'\\\n])*\'', re.DOTALL
)
_JAVA_PACKAGE = r"\bpackage\s+([^;\s]+)\s*;"
_NEW = r"\bnew\s+(?:java\.\w+\.)?"
_JAVA_WRAPPERS = {
    "in": rf"{_NEW}File(?:InputStream|Reader)|\bFiles\.(?:read\w+|lines|new(?:BufferedReader|InputStream))",
    "out": rf"{_NEW}(?:FileOutputStream|FileWriter|PrintStream|PrintWriter)"
    r"|\bFiles\.(?:write\w*|new(?:BufferedWriter|OutputStream))",
    "scanned": rf"{_NEW}Scanner",
}


class Source(NamedTuple):
    data: bytes
    strict: bool

    @property
    def text(self) -> str:
        """A strict judge gets the very bytes back when this is encoded with `surrogateescape`."""
        return self.data.decode("utf-8", "surrogateescape") if self.strict else decode_source(self.data)

    def encoding_notes(self, refuses_bom: bool = False) -> list[str]:
        try:
            plain = "\0" not in self.data.decode("utf-8") and not (
                refuses_bom and self.data.startswith(b"\xef\xbb\xbf")
            )
        except UnicodeDecodeError:
            plain = False
        note = _(
            "The source is not plain UTF-8, so a contest judge would refuse the file. "
            "Save it as UTF-8, without a BOM."
        )
        return [] if plain else [note]


class Adapted(NamedTuple):
    text: str
    notes: list[str]
    entry: str = ""
    helpers: tuple[tuple[str, str], ...] = ()
    """Further files for the build's folder, as names and texts."""
    opens_files: bool = False


def _shim(name: str) -> str:
    return (files("gridcoach.run") / "shims" / name).read_text(encoding="utf-8")


def _code_only(text: str) -> str:
    """The text with comments blanked and literals filled in, at the same offsets."""
    return _COMMENT_OR_LITERAL.sub(lambda match: (" " if match[0][0] == "/" else '"') * len(match[0]), text)


def _replace_in_code(text: str, pattern: str, replacement: str) -> str:
    for match in reversed(list(re.finditer(pattern, _code_only(text)))):
        lines = "\n" * text.count("\n", *match.span())
        text = text[: match.start()] + match.expand(replacement) + lines + text[match.end() :]
    return text


def adapt_c(source: Source, shims: tuple[str, ...] = ()) -> Adapted:
    text = source.text.removeprefix("\ufeff")
    # GCC takes any bytes in comments and strings, so only UTF-16 is worth a note.
    notes = source.encoding_notes() if b"\0" in source.data else []
    if re.search(r"\bf(re)?open(_s)?\b", _code_only(text)):
        shims = (*shims, "stdio.h")
    if not shims:
        return Adapted(text, notes)
    return Adapted("".join(map(_shim, shims)) + "#line 1\n" + text, notes, opens_files=True)


def adapt_cpp(source: Source) -> Adapted:
    streams = r"\b([io]fstream|(?<!<)fstream)\b"
    if not re.search(streams, _code_only(source.text)):
        return adapt_c(source)
    adapted = adapt_c(source, ("fstream.hpp",))
    prelude, mark, text = adapted.text.partition("#line 1\n")
    return adapted._replace(text=prelude + mark + _replace_in_code(text, streams, r"gridcoach_\1"))


def adapt_python(source: Source) -> Adapted:
    declared = re.match(rb"(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*(?!utf-?8)\w", source.data, re.IGNORECASE)
    # Python itself reads a file that declares its encoding.
    text = source._replace(strict=True).text if declared else source.text
    notes = [] if declared else source.encoding_notes()
    if not re.search(r"\bopen\b(?!\(0\))|\bpathlib\b", text):
        return Adapted(text, notes, "main.py")
    return Adapted(text, notes, "redirect.py", (("redirect.py", _shim("redirect.py")),), opens_files=True)


def adapt_java(source: Source) -> Adapted:
    text, notes, entry = source.text, source.encoding_notes(refuses_bom=True), "Main"
    package = re.search(_JAVA_PACKAGE, _code_only(text))
    name, public = _java_classes(_code_only(text))
    if package:
        notes.append(_("A contest judge would refuse the package line. Remove it before you submit."))
    if name != "Main":
        note = _("The class with main is {name}, which a contest judge would refuse. Rename it Main.")
        notes.append(note.format(name=printable(name)))
    if public - {name}:
        notes.append(_("A contest judge would refuse a second public class. Only Main may be public."))
    if not source.strict:
        text, entry = _startable_java(text, package[1] if package else "", name)
    if not re.search(r"\bFile|\bPaths?\b|\bPrint(?:Stream|Writer)\s*\(\s*(?!System|new)", _code_only(text)):
        return Adapted(text, notes, entry)
    for method, calls in _JAVA_WRAPPERS.items():
        text = _wrap_first_arguments(text, calls, f"GridcoachFiles.{method}")
    return Adapted(f"{text}\n{_shim('GridcoachFiles.java')}", notes, entry, opens_files=True)


def _startable_java(text: str, package: str, name: str) -> tuple[str, str]:
    """The source, fit to be saved as Main.java, and the name by which to start it."""
    # Only a public class must be named like its file.
    text = _replace_in_code(text, r"\bpublic\s+(?=(?:\w+\s+)?(?:class|interface|enum)\b)", "")
    # Only an ASCII name starts under every locale.
    if not package.isascii():
        text, package = _replace_in_code(text, _JAVA_PACKAGE, ""), ""
    if not name.isascii():
        text, name = _replace_in_code(text, rf"(?<![\w$.]){re.escape(name)}(?![\w$])", "Main_"), "Main_"
    return text, f"{package}.{name}" if package else name


def _java_classes(code: str) -> tuple[str, set[str]]:
    """The top-level class in which `main` stands, and the top-level classes that are public."""
    depth, current, with_main, public = 0, "Main", None, set()
    tokens = r"[{}]|(public\s+(?:\w+\s+)?)?\b(?:class|enum|interface)\s+([\w$]+)|\bvoid\s+(main)\s*\("
    for match in re.finditer(tokens, code):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if match[3]:
            with_main = with_main or current
        elif match[2] and depth == 0:
            current = match[2]
            public |= {current} if match[1] else set()
    return with_main or "Main", public


def _wrap_first_arguments(text: str, calls: str, wrapper: str) -> str:
    for match in reversed(list(re.finditer(rf"(?:{calls})\s*\(", _code_only(text)))):
        code, start, depth = _code_only(text), match.end(), 0
        for end in range(start, len(code)):
            if depth == 0 and code[end] in ",)":
                text = f"{text[:start]}{wrapper}({text[start:end]}){text[end:]}"
                break
            depth += {"(": 1, ")": -1}.get(code[end], 0)
    return text
