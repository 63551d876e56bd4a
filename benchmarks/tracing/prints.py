"""Hold a trace against what a learner would do without it: print the variables after each phase."""

import json
import tempfile
from pathlib import Path

from gridcoach.core.puzzle import Limits
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from gridcoach.trace.source.rewriting import first_values, rewritten, with_statements
from gridcoach.trace.values import Members, Pairs, decoded

MARK = "@@ "
MOST_SIDE = 12


def disagreements(tracer, recording):
    """How many values were compared, and those that differ. They are whole numbers and lists of them."""
    sites, layout = tracer.sites, tracer.layout
    seen = {node.site for node in recording.tree.nodes}
    phases = [
        each
        for each, depth in layout.depths.items()
        if depth == 2
        and each not in layout.opened
        and each.kind in ("plain", "loop")
        and sites.outline.may_end(each)
        and each in seen
    ]
    wraps = list(first_values(sites.outline, sites.subject.variables))
    for phase in phases:
        codes = (printing(sites.outline.language, each) for each in sites.visible(phase).values())
        joint = "; " if sites.outline.is_python else " "
        wraps.append(
            with_statements(
                sites.outline,
                "",
                phase.labelled,
                joint.join([mark(sites.outline.language, phase.number), *filter(None, codes)]),
            )
        )
    printed = run(tracer, "#include <stdio.h>\n" * sites.subject.is_native + rewritten(sites.outline, wraps))
    times = {
        node.end: node
        for node in recording.tree.closed
        if node.site in phases and recording.log.events[node.end].probe == sites.probe("end", node.site)
    }
    shown = [
        (times[time].site.number, list(texts))
        for time, texts in enumerate(recording.replay())
        if time in times
    ]
    if [number for number, _texts in shown] != [number for number, _values in printed]:
        return 0, [f"{len(shown)} phases were recorded, and {len(printed)} printed, or in another order"]
    compared, wrong = 0, []
    for (_number, texts), (_same, values) in zip(shown, printed, strict=True):
        for variable, value in values.items():
            if (
                texts[variable]
                and (own := numbers_in(value_of(texts, variable), tracer.sites.subject.is_native)) is not None
            ):
                compared += 1
                wrong += (
                    [f"{sites.watched[variable].name}: {own} but printed {value}"] if own != value else []
                )
    return compared, wrong


def value_of(texts, variable):
    wrapper = json.loads(texts[variable])
    if isinstance(wrapper, dict) and "=" in wrapper:
        return value_of(texts, wrapper["="])
    return decoded(json.dumps(wrapper["&"][1] if isinstance(wrapper, dict) and "&" in wrapper else wrapper))


def numbers_in(value, is_cut):
    if isinstance(value, list) and not isinstance(value, Members | Pairs):
        items = [numbers_in(item, is_cut) for item in value[: MOST_SIDE if is_cut else None]]
        return None if None in items else items
    return int(value) if isinstance(value, int) else None


def mark(language, number):
    text = f"\\n{MARK}phase {number}\\n"
    return {"Python": f'print("{text}")', "Java": f'System.out.print("{text}");'}.get(
        language, f'__builtin_printf("{text}");'
    )


def printing(language, watched):
    variable, name, head = watched.variable, watched.name, f"{MARK}{watched.number} "
    if language == "Python":
        return f'print("{head}" + repr({{**globals(), **locals()}}.get("{name}")))'
    if variable.base not in ("int", "bool", "boolean"):
        return None
    if language == "Java":
        text = f"java.util.Arrays.deepToString(new Object[] {{{name}}})"
        return f'System.out.println("{head}" + {text}.replaceAll("^.|.$", ""));'
    # A local variable with no first value holds anything.
    if "*" in variable.levels or (
        watched.function and variable.node.parent.type != "init_declarator" and not watched.is_parameter
    ):
        return None
    indexes = [f"k{depth}_" for depth in range(len(variable.levels))]
    code = f'__builtin_printf("%lld,", (long long){name}{"".join(f"[{k}]" for k in indexes)});'
    for depth, k in reversed(list(enumerate(indexes))):
        array = name + "[0]" * depth
        test = f"{k} < {MOST_SIDE} && {k} < sizeof {array} / sizeof {array}[0]"
        code = (
            f'{{__builtin_printf("["); for (unsigned {k} = 0; {test}; {k}++) {code} __builtin_printf("],");}}'
        )
    return f'__builtin_printf("{head}"); {code} __builtin_printf("\\n"); fflush(0);'


def run(tracer, text):
    """For each phase that ended, its number and the values that were printed."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, Path(tracer.source).name)).write_text(text, encoding="utf-8")
        with built(Submission(str(path)), 1024) as program:
            assert program.build_errors is None, program.build_errors
            output = (
                program.workers[0]
                .run(tracer.input.encode(), Limits(30, 1024, 128))
                .output.decode(errors="replace")
            )
    phases = []
    for line in (line.removeprefix(MARK) for line in output.splitlines() if line.startswith(MARK)):
        key, _space, text = line.partition(" ")
        if key == "phase":
            phases.append((int(text), {}))
            continue
        text = (
            text.lower()
            .replace("true", "1")
            .replace("false", "0")
            .replace("(", "[")
            .replace(")", "]")
            .replace(",]", "]")
        )
        try:
            phases[-1][1][int(key)] = json.loads(
                text.removeprefix("deque[").removesuffix("]" if text.startswith("deque[") else "").rstrip(",")
            )
        except ValueError:
            continue
    return phases
