"""Start a Python source as `python main.py` would, after its prelude if it has one."""

import os
import site
import sys
from types import CodeType, ModuleType

PRELUDE_NAME = "prelude.py"


class Script:
    """`files` is "redirect" for a program that may open some."""

    def __init__(self, path: str, files: str) -> None:
        prelude = os.path.join(os.path.dirname(path), PRELUDE_NAME)
        self._parts = [("prelude", _compiled(prelude))] if os.path.exists(prelude) else []
        self._parts.append(("__main__", _compiled(path)))
        self._modules: list[ModuleType] = []
        # Once it is replaced, nothing else keeps the module that started us.
        self._starter = sys.modules["__main__"]
        sys.argv = [path]
        site.setquit()  # Under -S, there is no `exit` without this.
        if files == "redirect":
            from . import redirect

            redirect.install()

    def run(self) -> None:
        for name, code in self._parts:
            module = sys.modules[name] = ModuleType(name)
            vars(module).update(__file__=code.co_filename, __builtins__=sys.modules["builtins"])
            self._modules.append(module)
            exec(code, vars(module))

    def forget(self) -> None:
        while self._modules:
            vars(self._modules.pop()).clear()


def _compiled(path: str) -> CodeType:
    with open(path, "rb") as source:
        return compile(source.read(), path, "exec", dont_inherit=True)


def main(path: str, files: str) -> None:
    if depth := int(sys._xoptions.get("most_depth", 0)):
        set_limit = sys.setrecursionlimit
        vars(sys)["setrecursionlimit"] = lambda limit: set_limit(min(limit, depth))
    Script(path, files).run()
