"""A Kattis input validator that stands alone: the exact reader, and the puzzle's own `parse`."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from string import Template
from typing import Any

from gridcoach.core import reader
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.i18n import _

_SCRIPT = Template("""#!/usr/bin/env python3
$reader

$helpers

$parse

if __name__ == "__main__":
    import sys

    read = ExactReader(sys.stdin.buffer.read().decode("latin-1"))
    try:
        parse(None, read)
        read.end()
    except ValueError as error:
        sys.exit(str(error))
    sys.exit(42)
""")


def input_validator(puzzle: BuiltIn[Any]) -> str:
    parse = type(puzzle).parse
    helpers = "\n".join(dict.fromkeys(_definitions(parse)))
    return _SCRIPT.substitute(reader=inspect.getsource(reader), helpers=helpers, parse=_source(parse))


def _source(function: Any) -> str:
    return textwrap.dedent(inspect.getsource(function))


def _definitions(function: Any) -> Iterator[str]:
    """The globals that a function names. Nothing needs the board itself, so its class does nothing."""
    for node in ast.walk(ast.parse(_source(function))):
        if isinstance(node, ast.Name) and node.id in function.__globals__.keys() - vars(reader).keys():
            value = function.__globals__[node.id]
            if value is _:
                yield "_ = str"
            elif inspect.isclass(value):
                yield f"{node.id} = lambda *fields, **named: None"
            elif inspect.isfunction(value):
                yield from (*_definitions(value), _source(value))
            else:
                yield f"{node.id} = {value!r}"
