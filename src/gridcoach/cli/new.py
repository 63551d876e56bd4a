"""`gridcoach new`."""

import os
from argparse import Namespace
from pathlib import PurePath

from gridcoach import catalog
from gridcoach.cli.commands import command_line
from gridcoach.cli.pictures import save
from gridcoach.cli.status import Status, tell
from gridcoach.core import material
from gridcoach.core.errors import InputError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _

_SUFFIXES = {language: PurePath(file).suffix for language, file in material.STARTER_FILES.items()}
_LANGUAGES = {suffix: language for language, suffix in _SUFFIXES.items()} | {".cc": "cpp", ".cxx": "cpp"}


def run(options: Namespace) -> int:
    puzzle = catalog.by_name(options.puzzle)
    implied = _LANGUAGES.get(PurePath(options.file or "").suffix.lower())
    language = options.language or implied or "python"
    # Java wants the file to be named like its class. A contest judge wants Main, and SWEA Solution.
    java_file = "Solution.java" if options.cases else "Main.java"
    path = options.file or (java_file if language == "java" else puzzle.name + _SUFFIXES[language])
    if options.file and implied != language:
        message = _("Expected a file name with one of these endings: {endings}.")
        endings = [_SUFFIXES[language]] if options.language else _SUFFIXES.values()
        raise InputError(message.format(endings=", ".join(endings)), source=shown_name(path))
    if os.path.lexists(path):
        raise InputError(_("This file exists, and is left as it is. Name another."), source=shown_name(path))
    save(path, material.starter(puzzle, language, options.cases), force=False)
    tell(
        _("Write your solution there, then run: {command}").format(
            command=command_line("judge", puzzle.name, path, *["--cases"] * options.cases)
        )
    )
    return Status.DONE
