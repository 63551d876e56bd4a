"""Adapt Python, and find out from its imports what a program may do."""

import ast
import re
import sys
from collections.abc import Iterator
from dataclasses import replace

from gridcoach.core.i18n import _
from gridcoach.core.text import printable
from gridcoach.run.adapt.source import Adapted, Source, one_file_note, without_main
from gridcoach.run.shims.start import MODULES_NAME, PRELUDE_NAME
from gridcoach.run.syntax import python_tree

STATELESS_MODULES = {
    *("__future__", "array", "bisect", "collections", "collections.abc", "copy", "dataclasses", "enum"),
    *("functools", "heapq", "itertools", "math", "operator", "pprint", "queue", "random", "string", "sys"),
    *("time", "typing"),
}
"""They open no file, and keep nothing from call to call that `hosts/reuse.py` cannot see or renew."""
_WAYS_TO_HIDDEN_STATE = re.compile(
    r"eval|exec|compile|modules|meta_path|path_\w+|add\w+hook|register|set(?:trace|profile|switchinterval)"
    r"|(?:process|thread)_time\w*|clock_\w+"
    r"|set_\w+_(?:digits|depth|hooks)|__(?:import|del|builtins|globals|code|defaults|subclasses)__"
)
_STANDARD_MODULES = sys.stdlib_module_names | {"__pypy__"}
_READERS = {"open", "read_text", "read_bytes", "FileIO", "FileInput"}
_CODING_LINE = re.compile(rb"(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*(?!utf-?8)\w", re.IGNORECASE)


def adapt_python(source: Source) -> Adapted:
    # Python itself reads a file that declares its encoding.
    declared = _CODING_LINE.match(source.data)
    text = original = source.undecoded if declared else replace(source, instrumentation=None).text
    if source.instrumentation:
        # That copy is saved as UTF-8, whatever it declares.
        text = re.sub("(?i)(#.*)coding", r"\1", source.text, count=1) if declared else source.text
    notes = [] if declared else source.encoding_notes()
    prelude = source.prelude
    tree = _parsed(original)
    companions = {f"with{at}.py": each.text for at, each in enumerate(source.companions, 1)}
    others = list(map(_parsed, companions.values()))
    if tree is None or None in others:
        # Another interpreter may yet take it, so assume the worst.
        helpers = {PRELUDE_NAME: prelude} if prelude else {}
        sources = ["main.py", *companions]
        return Adapted(
            text, notes, helpers, companions, sources, opens_files=True, needs_packages=not source.strict
        )
    if not companions and _is_only_a_solution(tree):
        raise without_main(source)
    modules = _modules(source, list(filter(None, others)))
    tree = ast.Module([line for each in (tree, *others) if each for line in each.body], [])
    imports, names = set(_imports(tree)) - modules.keys(), set(_names(tree))
    # `os.popen` imports it only when it is called.
    required = {
        *_imports(tree, guarded_too=False),
        *(["subprocess"] if "popen" in names else []),
    } - modules.keys()
    needed = {name for name in required if _package(name) not in _STANDARD_MODULES}
    notes += [_import_note(source, package) for package in sorted(set(map(_package, needed)))]
    if source.is_helper and not _STANDARD_MODULES.issuperset(map(_package, imports)):
        prelude += f"\nimport sys\nsys.dont_write_bytecode = True\nsys.path.append({str(source.folder)!a})\n"
    unused = _unused_imports(tree) - STATELESS_MODULES if source.is_guarded else set()
    if unused:
        prelude += f"\nfrom run.shims import guard\nguard.stand_in_for({sorted(unused)!a})\n"
    helpers = {PRELUDE_NAME: prelude} if prelude else {}
    helpers |= {MODULES_NAME: "\n".join(map("/".join, modules.items()))} if companions else {}
    is_self_contained = imports <= STATELESS_MODULES and not any(map(_WAYS_TO_HIDDEN_STATE.fullmatch, names))
    return Adapted(
        text,
        notes,
        helpers,
        companions,
        ["main.py", *companions],
        opens_files="open" in names or not is_self_contained,
        may_read_files=bool(names & _READERS),
        imports=frozenset({*imports, *_imports(python_tree(prelude))}),
        needed_imports=frozenset(required - unused),
        is_self_contained=is_self_contained,
        needs_packages=bool(needed) and not source.strict,
        calls_hash=bool(names & {"hash", "__hash__"}),
    )


def _modules(source: Source, companions: list[ast.Module]) -> dict[str, str]:
    """The file of each module, in the order to run them. A driver that imports the source is the program."""
    files = {each.path.stem: f"with{at}.py" for at, each in enumerate(source.companions, 1)}
    for stem, tree in zip(files, companions, strict=False):
        wanted = set(_imports(tree)) - _STANDARD_MODULES - files.keys()
        # A driver names the module as the exam does, whatever the learner or a friend calls the file.
        if (
            name := source.path.stem
            if source.path.stem in wanted
            else wanted.pop()
            if len(wanted) == 1
            else ""
        ):
            driver = files.pop(stem)
            return {**files, name: "main.py", "__main__": driver}
    return {**files, "__main__": "main.py"}


def _is_only_a_solution(tree: ast.Module) -> bool:
    """Whether it defines `solution`, which takes the input as its arguments, and runs nothing."""
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    rest = [node for node in tree.body if not isinstance(node, ast.FunctionDef | ast.ClassDef)]
    used = {name for node in rest for name in _names(node)}
    is_defined = any(node.name == "solution" and node.args.args for node in functions)
    return is_defined and used.isdisjoint({"print", "stdout", "input", *(node.name for node in functions)})


def _parsed(text: str) -> ast.Module | None:
    try:
        return python_tree(text.encode("utf-8", "surrogateescape"))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _imports(tree: ast.AST, guarded_too: bool = True) -> Iterator[str]:
    """An import is guarded by a `try` with a handler."""
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or node.names[0].name
        elif guarded_too or not (isinstance(node, ast.Try) and node.handlers):
            pending += ast.iter_child_nodes(node)


def _unused_imports(tree: ast.AST) -> set[str]:
    """Editors add such lines by themselves, as `from turtle import right` for a variable of that name."""
    read = {
        node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    }
    stored = {
        node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    wanted = {"*", *read - stored - {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}}
    used = {
        module
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        and any(_package(alias.asname or alias.name) in wanted for alias in node.names)
        for module in _imports(node)
    }
    return set(_imports(tree, guarded_too=False)) - used


def _names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.alias | ast.FunctionDef):
            yield node.name


def _package(module: str) -> str:
    return module.partition(".")[0]


def _import_note(source: Source, package: str) -> str:
    for name in (f"{package}.py", package):
        if source.has_beside_it(name):
            return one_file_note(name)
    note = _(
        "The program imports {name}, which is not in Python's standard library, "
        "so a contest judge would not have it."
    )
    return note.format(name=printable(package))
