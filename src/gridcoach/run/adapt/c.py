"""Adapt C and C++. This reads tokens rather than a syntax tree, since a call may stand inside a macro."""

import re

from gridcoach.run.adapt.source import Adapted, Source, shim

STAND_IN_HEADERS = "include"
# A compiler quotes a line from the file as it is on disk, so nothing of ours may stand above the learner's.
FIRST_HEADER = "gridcoach.h"

_COMMENT_OR_LITERAL = r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|(?<!\d)\'(?:\\.|[^\'\\\n])*\''
_STREAM = r"w?[io]?fstream\b"
# The last three kinds are common names for a learner's own functions, so their arguments must tell.
_OPENERS = r"""
    f(?:re)?open(?:_s|64)? (?=\s*\()
  | open (?=\s*\([^;]*\bO_(?:RDONLY|WRONLY|RDWR)\b)
  | (?:creat|remove|unlink|rename) (?=\s*\(\s*"[^"\n]*[./\\][^"\n]*"\s*[,)])
"""
_TOKENS = re.compile(
    rf"""(?-x:{_COMMENT_OR_LITERAL}) | \#\s*include\s*<[^>\n]*>
       | (?P<using> \busing\s+std::{_STREAM})
       | (?<![\w.])(?<!->) (?P<opener> {_OPENERS} | {_STREAM})""",
    re.DOTALL | re.VERBOSE,
)


def adapt_c(source: Source) -> Adapted:
    return _adapted(source, shim("files.h"), {})


def adapt_cpp(source: Source) -> Adapted:
    helpers = {f"{STAND_IN_HEADERS}/bits/stdc++.h": shim("stdc++.h")}
    return _adapted(source, shim("files.h") + shim("streams.hpp"), helpers)


def _adapted(source: Source, redirection: str, helpers: dict[str, str]) -> Adapted:
    original = source.text.removeprefix("\ufeff")
    text = _TOKENS.sub(_renamed, original)
    opens_files = text != original
    included = re.findall(r'#\s*include\s*"([^"\n]+)"', original)
    return Adapted(
        text,
        # GCC takes any bytes in comments and strings, so only UTF-16 is worth a note.
        notes=source.encoding_notes() if b"\0" in source.data else [],
        helpers={FIRST_HEADER: f"{source.prelude}\n{redirection * opens_files}", **helpers},
        opens_files=opens_files,
        neighbours=[name for name in included if source.has_beside_it(name)],
    )


def _renamed(token: re.Match[str]) -> str:
    if token["using"]:
        return "using std::gridcoach_stream" + "\n" * token[0].count("\n")
    return f"gridcoach_{token[0]}" if token["opener"] else token[0]
