"""Languages that gridcoach knows by name, but runs only through `--command`."""

from pathlib import Path

from gridcoach.core.i18n import _

# Each has a command that runs a program, once it is built if it needs to be.
_OTHERS = {
    ".kt": ("Kotlin", "java -jar main.jar"),
    ".scala": ("Scala", "java -jar main.jar"),
    ".cs": ("C#", "dotnet main.dll"),
    ".go": ("Go", "./main"),
    ".rs": ("Rust", "./main"),
    ".swift": ("Swift", "./main"),
    ".dart": ("Dart", "./main"),
    ".ts": ("TypeScript", "node main.js"),
    ".rb": ("Ruby", "ruby {}"),
    ".php": ("PHP", "php {}"),
    ".lua": ("Lua", "lua {}"),
}


def advice_on_language(path: str | Path) -> str | None:
    """What to do with a source in one of them. None for any other file."""
    if not (found := _OTHERS.get(Path(path).suffix.lower())):
        return None
    message = _(
        "This is {language}, which gridcoach does not build. Build it yourself if it needs that, and judge "
        'it with the command that runs it, as in --command "{command}".'
    )
    return message.format(language=found[0], command=found[1])
