"""Start a Python source as `python main.py` would, after its prelude if it has one."""

import os
import site
import sys
from types import CodeType, FrameType, ModuleType

PRELUDE_NAME = "prelude.py"
MODULES_NAME = "modules.txt"
"""For a program of several files, a line with the name and the file of each, in the order to run them."""
_LARGEST_LIMIT = 2**31 - 1


class Script:
    """`files` is "redirect" for a program that may open some, and "guard" for a changed copy."""

    def __init__(self, path: str, files: str) -> None:
        self._parts = [(name, _compiled(file)) for name, file in _parts(path)]
        self._modules: list[ModuleType] = []
        # Once it is replaced, nothing else keeps the module that started us.
        self._starter = sys.modules["__main__"]
        sys.argv = [path]
        self._set_limit, self._first_limit, self._own_depth = (
            sys.setrecursionlimit,
            sys.getrecursionlimit(),
            0,
        )
        vars(sys)["setrecursionlimit"] = self._limit_recursion
        site.setquit()  # Under -S, there is no `exit` without this.
        if files == "redirect":
            from . import redirect

            redirect.install()
        elif files == "guard":
            from . import guard

            guard.install()

    def run(self) -> None:
        self._own_depth = _depth()
        self._limit_recursion(self._first_limit)
        if "arguments" in sys._xoptions:
            sys.argv[1:] = sys.stdin.read().split()
        for name, code in self._parts:
            module = sys.modules[name] = ModuleType(name)
            vars(module).update(__file__=code.co_filename, __builtins__=sys.modules["builtins"])
            self._modules.append(module)
            exec(code, vars(module))

    def forget(self) -> None:
        del sys.argv[1:]
        while self._modules:
            vars(self._modules.pop()).clear()

    def _limit_recursion(self, limit: int) -> None:
        """Our own frames must not count against a limit that the program has reckoned closely."""
        most = int(sys._xoptions.get("most_depth", _LARGEST_LIMIT))
        self._set_limit(min(limit + self._own_depth, most) if 0 < limit <= _LARGEST_LIMIT else limit)


def _parts(path: str) -> "list[tuple[str, str]]":
    folder, parts = os.path.dirname(path), [["__main__", os.path.basename(path)]]
    if os.path.exists(listed := os.path.join(folder, MODULES_NAME)):
        with open(listed, encoding="utf-8") as lines:
            parts = [line.split("/") for line in lines.read().splitlines()]
    if os.path.exists(os.path.join(folder, PRELUDE_NAME)):
        parts.insert(0, ["prelude", PRELUDE_NAME])
    return [(name, os.path.join(folder, file)) for name, file in parts]


def _depth() -> int:
    frame: FrameType | None = sys._getframe(1)
    # Until Python 3.12, the call of `exec` counts too.
    depth = int(sys.version_info < (3, 12))
    while frame:
        frame, depth = frame.f_back, depth + 1
    return depth


def _compiled(path: str) -> CodeType:
    with open(path, "rb") as source:
        return compile(source.read(), path, "exec", dont_inherit=True)


def main(path: str, files: str, *arguments: str) -> None:
    script = Script(path, files)
    sys.argv += arguments
    script.run()
