"""Places that need no board: a crash, undefined behaviour, a hang, and rows that are all one list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gridcoach.core.i18n import _
from gridcoach.core.text import decode_output
from gridcoach.core.values import Board
from gridcoach.follow import nodes
from gridcoach.follow.findings import Location
from gridcoach.follow.hazards import Hazard, crash_at, traceback_line
from gridcoach.follow.locate.ending import endless
from gridcoach.follow.locate.flow import guards, origins, returns
from gridcoach.follow.locate.marks import marked
from gridcoach.follow.outline import Outline, Statement
from gridcoach.follow.record.log import Recording
from gridcoach.follow.record.survey import Survey
from gridcoach.run.process import Run

_MOST_LINES = 7


@dataclass(frozen=True)
class Accident:
    sentence: str
    line: int
    function: str | None
    suspects: Sequence[Statement]


def location_of(accident: Accident, board: Board) -> Location:
    lines = marked(accident.suspects, _MOST_LINES) or (accident.line,)
    return Location(lines, accident.sentence, accident.function, board=board)


def accident_in(outline: Outline, run: Run, recording: Recording, hangs: bool) -> Accident | None:
    """A probed run's crash or endless loop."""
    if run.code and recording.trace and not recording.cut:
        last = outline.statements[recording.trace[-1]]
        return hazard_at(outline, crash_at(traceback_line(decode_output(run.errors)) or last.line))
    return _hang(outline, recording) if hangs else None


def hazard_at(outline: Outline, hazard: Hazard) -> Accident:
    """The statement, what guards and repeats it, and where its arrays and indices come from."""
    statement = outline.at(hazard.line)
    if statement is None:
        return Accident(hazard.sentence, hazard.line, outline.function_at(hazard.line), [])
    arrays = {
        outline.variable(statement.function, nodes.indexed(part)[0])
        for part in statement.of(nodes.SUBSCRIPTS)
    }
    sources = origins(outline, [statement], set(outline.statements), depth=2)
    sizing = [
        each
        for each in sources
        if any(target.type in nodes.NAMES for target in each.targets) and each.writes & arrays
    ]
    near = [each for each in sources if each.function == statement.function]
    around = [*guards(outline, statement), *statement.loops[:2]]
    checks = returns(outline, [each for each in (statement, *around) if each.kind == "branch"])
    return Accident(
        hazard.sentence,
        hazard.line,
        statement.function,
        [statement, *around[:3], *checks[:2], *near[:4], *sizing[:1], *around, *sources[:6]],
    )


def _hang(outline: Outline, recording: Recording) -> Accident | None:
    suspects = endless(outline, recording)
    if not suspects:
        return None
    message = (
        _("The loop at line {line} was still running when the program was stopped, long after it should end.")
        if suspects[0].kind == "loop"
        else _("The call at line {line} was still recurring when the program was stopped.")
    )
    return Accident(message.format(line=suspects[0].line), suspects[0].line, suspects[0].function, suspects)


def shared_rows(survey: Survey, recordings: Iterable[Recording]) -> Accident | None:
    outline = survey.outline
    seen = [pair for recording in recordings for pair in recording.shared_rows]
    for number, variable in seen:
        writer, name = outline.statements[number], survey.variables[variable]
        if any(nodes.indexed(target)[1] == 2 for target in writer.targets) and name in writer.writes:
            makers = [
                outline.statements[k] for k, _variable in seen if outline.statements[k].of(nodes.OPERATIONS)
            ]
            makers = [each for each in makers if any(target.type != "subscript" for target in each.targets)]
            message = _("The rows of {name} are all one list, so line {line} writes to every row at once.")
            sentence = message.format(name=name.rpartition(".")[2], line=writer.line)
            return Accident(
                sentence,
                writer.line,
                writer.function,
                [*sorted(makers, key=lambda each: name not in each.writes)[:1], writer],
            )
    return None
