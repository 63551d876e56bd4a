"""A mended program as a chat model would hand it back: laid out anew, renamed, commented and talked about.

This shares no code with `gridcoach.repair`, which has to see through it.
"""

import ast
import builtins
import re
from collections.abc import Iterator

from tree_sitter import Node

from gridcoach.run.syntax import parse, text_of, walk

LABELS = {"C": "c", "C++": "cpp", "Java": "java", "Python": "python"}
FUNCTIONS = {"function_definition", "method_declaration"}
WHOLE_TOKENS = {"string_literal", "char_literal", "character_literal"}
HOLDERS = {"if_statement", "for_statement", "while_statement", "for_range_loop", "enhanced_for_statement"}
REPLY = """I found the problem. With this input:

```
3 1
1 1 1
```

one of the steps goes wrong. Here {what}:

```{label}
{code}
```

**What changed:** I mended the logic, and gave the variables clearer names. Run it with:

```sh
./main < input.txt
```
"""


def as_reply(wrong: str, mended: str, language: str, as_functions: bool) -> tuple[str, bool]:
    """And whether it holds only functions, which it can only if nothing else has changed."""
    old, new = (_outer_parts(parse(each, language), language) for each in (wrong, mended))
    changed = [part for code, part in new.items() if code not in old]
    as_functions = as_functions and bool(changed) and all(part.type in FUNCTIONS for part in changed)
    shared = (
        {word for code, part in new.items() for word in _wide_words(code, part)} if as_functions else set()
    )
    code = "\n\n".join(map(text_of, changed)) if as_functions else mended
    disguised = _python(code, shared) if language == "Python" else _braced(code, language, shared)
    what = "are the functions to replace" if as_functions else "is the whole program"
    return REPLY.format(what=what, label=LABELS[language], code=disguised), as_functions


def _outer_parts(root: Node, language: str) -> dict[str, Node]:
    parts = list(root.named_children)
    for part in list(parts) if language == "Java" else ():
        if body := part.child_by_field_name("body"):
            parts = [*(each for each in parts if each != part), *body.named_children]
    return {" ".join(map(text_of, _tokens(each))): each for each in parts if "comment" not in each.type}


def _wide_words(code: str, part: Node) -> list[str]:
    return re.findall(r"\w+", code.partition("(")[0] if part.type in FUNCTIONS else code)


def _tokens(node: Node) -> Iterator[Node]:
    if node.type in WHOLE_TOKENS or node.type.startswith("preproc") or not node.children:
        yield from [] if "comment" in node.type else [node]
    else:
        yield from (token for child in node.children for token in _tokens(child))


def _new_names(names: set[str]) -> dict[str, str]:
    return {name: f"clear{at}" for at, name in enumerate(sorted(names - {"main", "self", "input", "_"}))}


def _python(code: str, shared: set[str]) -> str:
    tree = ast.parse(code)
    every = list(ast.walk(tree))
    names = {each.id for each in every if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
    names |= {each.arg for each in every if isinstance(each, ast.arg)}
    names |= {each.name for each in tree.body if isinstance(each, ast.FunctionDef)}
    keywords = {each.arg for each in every if isinstance(each, ast.keyword)}
    new = _new_names(names - shared - keywords - set(dir(builtins)))
    for each in every:
        for field in {ast.Name: ["id"], ast.arg: ["arg"], ast.FunctionDef: ["name"]}.get(type(each), []):
            setattr(each, field, new.get(getattr(each, field), getattr(each, field)))
        if isinstance(each, ast.Global | ast.Nonlocal):
            each.names = [new.get(name, name) for name in each.names]
        if isinstance(each, ast.FunctionDef):
            each.body.insert(0, ast.Expr(ast.Constant("One step of the game.")))
    lines = ast.unparse(tree).split("\n")
    return "\n".join(
        f"{line}  # as the rules say" if at % 4 == 0 and line else line for at, line in enumerate(lines)
    )


def _braced(code: str, language: str, shared: set[str]) -> str:
    root = parse(code, language)
    words = [
        each for each in walk(root) if each.type in ("identifier", "field_identifier", "type_identifier")
    ]
    declared = {text_of(each) for each in words if _is_declared(each)}
    # A name that is also a member's, or is in a macro, may be the library's.
    others = {
        text_of(each) for each in words if each.prev_sibling and each.prev_sibling.type in (".", "->", "::")
    }
    others |= set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^\s*#.*", code))))
    new = _new_names(declared - others - shared - {"compareTo", "compare", "toString", "equals", "hashCode"})
    text = "".join(_laid_out(root, new))
    lines, depth = [], 0
    for at, line in enumerate(filter(None, map(str.strip, text.split("\n")))):
        depth -= line == "}"
        remark = " // as the rules say" if at % 4 == 0 and line.endswith(";") else ""
        lines.append("  " * depth + line + remark)
        depth += line == "{"
    return "\n".join(lines)


def _is_declared(name: Node) -> bool:
    holder = name.parent
    in_java = holder.type in ("variable_declarator", "formal_parameter", "method_declaration")
    return (
        name.type == "identifier" and holder.child_by_field_name("name" if in_java else "declarator") == name
    )


def _laid_out(node: Node, new: dict[str, str]) -> Iterator[str]:
    """Each brace gets a line, and each body gets braces."""
    holder = node.parent
    bodies = [holder.child_by_field_name(each) for each in ("body", "consequence")] if holder else []
    is_bare = node in bodies and holder.type in HOLDERS and node.type not in ("block", "compound_statement")
    yield "\n{\n" if is_bare else ""
    if node.type.startswith("preproc"):
        yield f"\n{text_of(node)}\n"
    elif node.type in WHOLE_TOKENS or not node.children:
        word = "" if "comment" in node.type else new.get(text_of(node), text_of(node))
        is_in_a_loop_head = "for_statement" in (holder.type, holder.parent and holder.parent.type)
        ends_line = word in ("{", "}") or (word == ";" and not is_in_a_loop_head)
        yield ("\n" if word in ("{", "}") else "") + word + ("\n" if ends_line else " ")
    else:
        yield from (piece for child in node.children for piece in _laid_out(child, new))
    yield "\n}\n" if is_bare else ""
