"""Find the repair in a text: a whole program, some functions, a diff, or a chat reply that holds those."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridcoach.core.errors import GridcoachError
from gridcoach.core.i18n import _
from gridcoach.core.text import quoted
from gridcoach.repair import diffs
from gridcoach.repair.pieces import is_whole, with_pieces
from gridcoach.repair.units import Text

_NATIVE = {"c", "cpp", "c++", "cc", "cxx"}
_LABELS = {
    "C": _NATIVE,
    "C++": _NATIVE,
    "Java": {"java"},
    "Python": {"python", "python3", "py", "pypy", "pypy3"},
}
_START_OF_CODE = re.compile(
    r"#\s*(?:include|define|pragma)|(?:import|from|package|using|typedef) [\w.]|.*\{\s*$|"
    r"(?:def|class) .*:|[\w, ]+ ?= ?\S"
)
_PYTHON_GOES_ON = re.compile(
    r"\s|(?:for|while|if|def|class|else|elif|try|print)\b|[\w.,\[\] ]+[-+]?=|[\w.]+\("
)
_STANDARD_HEADER = re.compile(r"<(?:\w+[/\\])?[\w+]+(?:\.h)?>")
# A contest takes a source of 64 KB, and a reply may hold a few.
_MOST_CHARACTERS = 300_000


class RepairError(GridcoachError):
    """There is no repair to try. The program's report stands."""


@dataclass(frozen=True)
class _Block:
    label: str
    code: str


def mended(program: str, text: str, language: str, is_a_source: bool = False) -> str:
    """The whole program, as the text would have it. A source is taken as it is, even if it is malformed."""
    if len(text) > _MOST_CHARACTERS:
        raise RepairError(_("It has more than {count:,} characters.").format(count=_MOST_CHARACTERS))
    own = Text(program, language)
    blocks = _blocks(text, own, is_a_source)
    codes = [Text(each.code, language) for each in blocks if not diffs.is_one(each.label, each.code)]
    wholes = [each for each in codes if is_whole(own, each)]
    # A reply may quote the program before it mends it, and offer another way afterwards.
    changed = [each for each in wholes if each.key != own.key]
    source = max(changed, key=lambda each: _shared(own, each)).source if changed else _in_parts(own, blocks)
    if Text(source, language).key == own.key:
        if wholes or any(diffs.stands_in(program, each.source) for each in codes):
            raise RepairError(_("It does not change the program."))
        if not is_a_source:
            message = _(
                "It holds no {language} code that fits the program: a whole program, its functions or a diff."
            )
            raise RepairError(message.format(language=language))
        source = text
    refuse_includes(source, program, language)
    return source


def refuse_includes(source: str, program: str, language: str) -> None:
    """The compiler would read such a file before any guard, and might quote it."""
    own = _includes(program, language)
    for path in _includes(source, language):
        if path not in own and not _STANDARD_HEADER.fullmatch(re.sub('"(.*)"', r"<\1>", path)):
            name = quoted(os.path.basename(path.strip('<>"')))
            raise RepairError(
                _("It includes the file {file}, which is no standard header.").format(file=name)
            )


def _includes(source: str, language: str) -> list[str]:
    joined = source.replace("\\\n", "")
    return (
        re.findall(r"(?m)^\s*(?:#|%:)\s*(?:include\w*|import|embed)\s*(<.*?>|\".*?\"|.*)", joined)
        if "C" in language
        else []
    )


def _blocks(text: str, own: Text, is_a_source: bool) -> list[_Block]:
    from markdown_it import MarkdownIt

    fences = [each for each in MarkdownIt().parse(text) if each.type == "fence"]
    if not fences or (is_a_source and not Text(text, own.language).root.has_error):
        is_as_it_is = is_a_source or diffs.is_one("", text)
        return [_Block("", code) for code in ([text] if is_as_it_is else _unfenced(text, own.language))]
    last = fences[-1]
    if last.map and len(last.content.splitlines()) > last.map[1] - last.map[0] - 2:
        raise RepairError(_("It is cut off in the middle of its code."))
    blocks = [_Block(re.split(r"[\s:{]", each.info.strip().lower())[0], each.content) for each in fences]
    # Where the code has labels, a block with none is an input or an output.
    labelled = [each for each in blocks if each.label in {*diffs.LABELS, *_LABELS[own.language]}]
    return labelled or [each for each in blocks if not each.label]


def _unfenced(text: str, language: str) -> Iterator[str]:
    """What is copied from a page has lost its fences. Only prose is left out, and never code with a slip."""
    lines = text.split("\n")
    start = next((at for at, line in enumerate(lines) if _START_OF_CODE.match(line)), None)
    if not Text(text, language).root.has_error:
        yield text
    elif start is not None and language != "Python":
        ends = [at + 1 for at, line in enumerate(lines) if re.search(r"\};?\s*(?://.*)?$", line)]
        yield "\n".join(lines[start : max(ends, default=start)]) + "\n"
    elif start is not None:
        paragraphs = (
            at for at in range(start + 1, len(lines)) if lines[at].strip() and not lines[at - 1].strip()
        )
        prose = (at for at in paragraphs if not (_PYTHON_GOES_ON.match(lines[at]) or _is_python(lines[at])))
        yield "\n".join(lines[start : next(prose, len(lines))]) + "\n"


def _is_python(line: str) -> bool:
    return line.startswith("@") or not Text(line, "Python").root.has_error


def _in_parts(own: Text, blocks: Sequence[_Block]) -> str:
    """A block that quotes the program says which lines the next one replaces, unless that is a function."""
    source, quote = own.source, None
    for block in blocks:
        if diffs.is_one(block.label, block.code):
            if (changed := diffs.applied(source, block.code)) is None:
                raise RepairError(_("Its diff has lines that the program does not have."))
            source = changed
        elif diffs.stands_in(source, block.code):
            quote = block.code
            continue
        else:
            merged = with_pieces(Text(source, own.language), block.code)
            source = merged or (quote and diffs.replaced(source, quote, block.code)) or source
        quote = None
    return source


def _shared(one: Text, other: Text) -> int:
    return len({each.words for each in one.top.whole} & {each.words for each in other.top.whole})
