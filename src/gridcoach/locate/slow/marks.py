"""Choose the lines of a profile that are worth a look."""

from collections import Counter
from collections.abc import Iterator

from gridcoach.locate.findings import Mark, Timed
from gridcoach.locate.slow.profile import Profile
from gridcoach.trace.source.outline import Outline

# With less than a tenth of the time, a line cannot be why a program is too slow.
_MOST_MARKS, _WORTH_A_MARK = 3, 0.1
_MOST = 0.5


def marks_of(outline: Outline, profile: Profile) -> tuple[Mark, ...]:
    """Where no one line takes most of the time, a loop's call that does comes first."""
    total, by_line = profile.looks.total(), Counter[int]()
    for (line, _caller), count in profile.looks.items():
        by_line[line] += count
    (_line, most), *_others = heavy = by_line.most_common(_MOST_MARKS)
    marks = [
        Mark(
            line,
            outline.function_at(line),
            Timed(count / total, _caller_of(outline, profile, line)),
            count > _MOST * total,
        )
        for line, count in heavy
        if count == most or count >= _WORTH_A_MARK * total
    ]
    call = next(_heavy_calls(outline, profile), None) if most <= _MOST * total else None
    return tuple([call, *(mark for mark in marks if mark.line != call.line)] if call else marks)[:_MOST_MARKS]


def _caller_of(outline: Outline, profile: Profile, line: int) -> int | None:
    callers = Counter({caller: count for (at, caller), count in profile.looks.items() if at == line})
    ((caller, count),) = callers.most_common(1)
    is_main = count > _MOST * callers.total() and _is_repeated_call(
        outline, caller, outline.function_at(line)
    )
    return caller if is_main else None


def _heavy_calls(outline: Outline, profile: Profile) -> Iterator[Mark]:
    functions = {line: outline.function_at(line) for line in {line for line, _caller in profile.looks}}
    calls = Counter[tuple[int, str | None]]()
    for (line, caller), count in profile.looks.items():
        calls[caller, functions[line]] += count
    for (caller, function), count in calls.most_common(1):
        if (share := count / profile.looks.total()) > _MOST and _is_repeated_call(outline, caller, function):
            yield Mark(caller, outline.function_at(caller), Timed(share, callee=function), is_sure=True)


def _is_repeated_call(outline: Outline, line: int, function: str | None) -> bool:
    """Whether a loop of another function calls it there. A single call, as of `solve()`, tells nothing."""
    return any(
        statement.line == line
        and function in statement.calls
        and statement.function != function
        and bool(statement.loops or statement.kind == "loop" or statement.of({"for_in_clause"}))
        for statement in outline.statements
    )
