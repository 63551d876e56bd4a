"""The true lines of a wrong program: those that its repair changes."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Punctuation, String


@dataclass(frozen=True)
class CodeLine:
    number: int
    code: str
    """Without comments, and without the spaces that mean nothing."""

    @property
    def is_braces(self) -> bool:
        """Nothing runs on such a line, so a report has no reason to mark it."""
        return not self.code.strip("{};\t")


def true_lines(wrong: str, mended: str, language: str) -> list[int]:
    """Missing code, or a misplaced brace, counts for the nearest line of code on each side."""
    old, new = _code_lines(wrong, language), _code_lines(mended, language)
    old_code, new_code = [line.code for line in old], [line.code for line in new]
    found = []
    for _tag, start, end, new_start, new_end in SequenceMatcher(
        None, old_code, new_code, False
    ).get_opcodes():
        if "".join(old_code[start:end]) == "".join(new_code[new_start:new_end]):
            continue
        found += old[start:end]
        if all(line.is_braces for line in old[start:end]):
            found += [line for line in old[:start] if not line.is_braces][-1:]
            found += [line for line in old[end:] if not line.is_braces][:1]
    return sorted({line.number for line in found})


def _code_lines(source: str, language: str) -> list[CodeLine]:
    texts, open_brackets, is_continued = [""], 0, [False]
    for _at, token, text in get_lexer_by_name(language.lower()).get_tokens_unprocessed(source + "\n"):
        is_comment = token in Comment and token not in (Comment.Preproc, Comment.PreprocFile)
        if token in Punctuation:
            open_brackets += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
        for index, piece in enumerate(text.split("\n")):
            if index:
                texts.append("")
                is_continued.append(open_brackets > 0 or token in String)
            if not is_comment and token is not String.Doc:
                texts[-1] += piece if token in String else "".join(piece.split())
    lines, indents = [], [0]
    for number, (raw, code) in enumerate(zip(source.split("\n"), texts, strict=False), 1):
        if code and language == "Python" and not is_continued[number - 1]:
            # The depth counts and the width does not, so that spaces for tabs change nothing.
            width = len(raw.expandtabs()) - len(raw.expandtabs().lstrip())
            indents = [*(each for each in indents if each < width), width]
            code = "\t" * len(indents) + code
        if code:
            lines.append(CodeLine(number, code))
    return lines
