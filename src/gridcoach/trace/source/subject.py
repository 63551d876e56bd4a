"""The program that is followed: what was handed in, and its source, read."""

from dataclasses import dataclass

from gridcoach.core.files import read_bytes
from gridcoach.core.i18n import _
from gridcoach.core.text import decode_source
from gridcoach.run.submission import Submission
from gridcoach.trace.source.macros import with_loops_written_out
from gridcoach.trace.source.outline import Outline
from gridcoach.trace.source.variables import Variables

_LANGUAGES = {"C": "C", "C++": "C++", "Java": "Java", "Python": "Python", "PyPy": "Python"}
# Reading a source takes time that grows with the cube of its depth. Each `else if` is one level more.
_MOST_LINES, _DEEPEST = 2000, 100


@dataclass(frozen=True)
class Subject:
    submission: Submission
    outline: Outline
    variables: Variables
    lines: list[str]
    """As the learner wrote them."""

    @property
    def is_native(self) -> bool:
        return self.outline.language in ("C", "C++")

    def with_source(self, source: str, writes_out_loops: bool = False) -> "Subject":
        """Copies of it are built from this text."""
        return _read(self.submission, source, self.outline.language, writes_out_loops)


def subject_of(submission: Submission, writes_out_loops: bool = False) -> Subject | None:
    if (language := _language_of(submission)) is None:
        return None
    source = decode_source(read_bytes(submission.name)).removeprefix("\ufeff").replace("\r\n", "\n")
    if (outline := _outline_of(source, language)) is None:
        return None
    if writes_out_loops:
        return _read(submission, source, language, writes_out_loops)
    return Subject(submission, outline, Variables(outline), source.split("\n"))


def is_readable(source: str, submission: Submission) -> bool:
    """In the language of that submission."""
    language = _language_of(submission)
    return language is not None and _outline_of(source, language) is not None


def _outline_of(source: str, language: str) -> Outline | None:
    if source.count("\n") > _MOST_LINES:
        return None
    outline = Outline(source, language)
    return outline if all(statement.depth <= _DEEPEST for statement in outline.statements) else None


def _language_of(submission: Submission) -> str | None:
    return _LANGUAGES.get(submission.language.name) if submission.language else None


def _read(submission: Submission, source: str, language: str, writes_out_loops: bool) -> Subject:
    is_rewritten = writes_out_loops and language in ("C", "C++")
    outline = Outline(with_loops_written_out(source) if is_rewritten else source, language)
    return Subject(submission, outline, Variables(outline), source.split("\n"))


def unreadable() -> str:
    message = _(
        "Only a source in C, C++, Java or Python, of up to {most} lines and {deepest} levels, "
        "can be followed to a line."
    )
    return message.format(most=_MOST_LINES, deepest=_DEEPEST)
