"""What the learner can ask for. Each command returns the address to go to, if there is one."""

from collections.abc import Callable, Collection, Mapping
from urllib.parse import parse_qsl

from gridcoach import catalog
from gridcoach.core.errors import InputError
from gridcoach.core.i18n import LANGUAGES, _
from gridcoach.core.material import STARTER_FILES
from gridcoach.core.text import decode, quoted
from gridcoach.judge.group import is_skipped_folder
from gridcoach.own.editing import change_folder, create_folder
from gridcoach.own.saved import cleaned
from gridcoach.ui.files import File, file_id
from gridcoach.ui.jobs import Tracing
from gridcoach.ui.practice import Practice
from gridcoach.ui.problems import ProblemFolder
from gridcoach.ui.views import links
from gridcoach.ui.views.form import SUFFIXES, likely_suffix, placed, shown_state


class Fields(dict[str, str]):
    """A posted form, in which a missing field is empty."""

    def __init__(self, body: bytes) -> None:
        super().__init__(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))

    def __missing__(self, name: str) -> str:
        return ""

    def choice(self, name: str, allowed: Collection[str]) -> str:
        if self[name] not in allowed:
            message = _("Expected one of {names}, but found {found}.")
            raise InputError(message.format(names=", ".join(allowed), found=quoted(self[name])))
        return self[name]


def _file(practice: Practice, fields: Fields) -> File:
    if fields["file"] not in practice.files:
        raise InputError(_("This file is no longer in the folder."))
    return practice.files[fields["file"]]


def _judge(practice: Practice, fields: Fields) -> str:
    practice.judge(file := _file(practice, fields))
    return links.result(file)


def _repair(practice: Practice, fields: Fields) -> str:
    if not fields["text"].strip():
        raise InputError(_("Paste a repair into the box first."))
    practice.judge(file := _file(practice, fields), repair=decode(fields["text"]))
    return links.result(file)


def _ask(practice: Practice, fields: Fields) -> str:
    practice.judge(file := _file(practice, fields), asks=True)
    return links.result(file)


def _assign(practice: Practice, fields: Fields) -> str:
    practice.assign(file := _file(practice, fields), catalog.by_name(fields["puzzle"]))
    return links.result(file)


def _switch_cases(practice: Practice, fields: Fields) -> str:
    practice.switch_cases(file := _file(practice, fields), fields.choice("form", ("many", "one")) == "many")
    return links.result(file)


def _start(practice: Practice, fields: Fields) -> str:
    return links.result(
        practice.start(catalog.by_name(fields["puzzle"]), fields.choice("language", STARTER_FILES))
    )


def _try_board(practice: Practice, fields: Fields) -> str:
    file = _file(practice, fields)
    if file.puzzle is None:
        return links.result(file)
    practice.forget_trial(file)
    try:
        board = catalog.read_within_limits(fields["board"], file.puzzle)
    except InputError as error:
        raise InputError(placed(error)) from None
    practice.try_board(file, board)
    return links.own_board(file)


def _trace(practice: Practice, fields: Fields) -> str:
    file, first = _file(practice, fields), fields["round"].strip() or "1"
    if not (first.isascii() and first.isdigit() and 1 <= int(first[:10]) < 10**9):
        raise InputError(_("Expected a round from 1 up, but found {found}.").format(found=quoted(first)))
    practice.trace(file, Tracing(cleaned(fields["board"], may_be_empty=True), int(first)))
    return links.trace(file)


def _create(practice: Practice, fields: Fields) -> str:
    """A format that the learner has not vouched for stays a guess."""
    name = fields["name"].strip()
    suffix = fields.choice("suffix", SUFFIXES) if fields["suffix"] else likely_suffix(fields["solution"])
    if is_skipped_folder(name):
        raise InputError(_("This name is in use. Choose another."))
    format_text = fields["format"] if fields["is_checked"] or fields["is_edited"] else ""
    root = practice.folder.root
    folder = create_folder(
        root,
        name,
        fields["sample"],
        fields["solution"],
        suffix,
        fields["answer"],
        format_text,
        not fields["is_checked"],
    )
    practice.look()
    return links.statement(ProblemFolder.read(root, folder.relative_to(root)))


def _change(practice: Practice, fields: Fields) -> str:
    paths = [path for path in practice.scan.problems if file_id(path) == fields["problem"]]
    if not paths:
        raise InputError(_("This problem is no longer in the folder."))
    problem = ProblemFolder.read(practice.folder.root, paths[0])
    materials = problem.required()
    if fields["shown"] != shown_state(materials):
        raise InputError(
            _(
                "The format or the time limit was changed in its file after you began to type. "
                "To replace that change with what is here, save again."
            )
        )
    # A guess that nobody has touched goes on following the sample.
    has_format = "format" in fields and (materials.format or fields["is_checked"] or fields["is_edited"])
    format_text = fields["format"] if has_format else None
    try:
        change_folder(
            practice.folder.root / problem.path, format_text, not fields["is_checked"], fields["seconds"]
        )
    except InputError as error:
        raise InputError(str(error) if error.source else placed(error)) from None
    practice.look()
    return links.statement(problem)


def _speak(practice: Practice, fields: Fields) -> None:
    practice.language.choose(fields.choice("language", LANGUAGES))


COMMANDS: Mapping[str, Callable[[Practice, Fields], str | None]] = {
    "judge": _judge,
    "repair": _repair,
    "ask": _ask,
    "assign": _assign,
    "cases": _switch_cases,
    "start": _start,
    "try": _try_board,
    "trace": _trace,
    "create": _create,
    "change": _change,
    "speak": _speak,
}
