"""What was seen to go wrong while a program ran, in words and as pictures."""

from dataclasses import replace
from typing import Any

from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.scene import MAX_SIZE_SHOWN, Chapter, Frame, Piece, Story, mismatch
from gridcoach.core.simulation import Simulation
from gridcoach.core.text import printable
from gridcoach.locate.findings import (
    Difference,
    Findings,
    Held,
    Leftover,
    Sighting,
    Timing,
    WrongEnding,
    WrongStep,
)
from gridcoach.render.evidence import as_code


def sentences_on(puzzle: Puzzle[Any], found: Findings) -> list[str]:
    match found.sighting:
        case Difference() as difference:
            return _difference(difference)
        case WrongStep() as step if isinstance(puzzle, Simulation):
            return _wrong_step(puzzle, step)
        case WrongEnding() as ending:
            return [_wrong_ending(ending)]
        case Leftover() as leftover:
            return _leftover(leftover)
        case Timing() as timing:
            return _timing(timing, found)
    return []


def picture_of(puzzle: Puzzle[Any], sighting: Sighting | None) -> Story | None:
    """The last right state, the right one after it and the program's, if they can be drawn."""
    if isinstance(sighting, Difference):
        return _two_programs(puzzle, sighting)
    if not (isinstance(sighting, WrongStep) and sighting.boards and isinstance(puzzle, Simulation)):
        return None
    before, right, own = map(puzzle.shown, sighting.boards)
    frames = _compared(Frame(sighting.stage, _("The rules"), right), own)
    frames = [Frame(sighting.stage, _("Before"), before), *frames] if sighting.round else frames
    return puzzle.story([Chapter(_("The first wrong step"), frames, compared=True)])


def _difference(found: Difference) -> list[str]:
    own, other = found.own, found.other
    facts = {
        "when": _when(own, found.round),
        **_facts(own),
        "other": other.place,
        "right": _facts(other)["value"],
    }
    if found.other_is == "repair":
        message = _("{when}, `{place}` is {value}. With the change, it is {right}.")
        return [message.format(**facts), *_last_write(own)]
    message = _("{when}, `{place}` is {value}, and the reference's `{other}` is {right}.")
    counted = [each.place for each in (own, other) if each.counts_from_one]
    counting = [_("`{place}` counts from 1.").format(place=counted[0])] if len(counted) == 1 else []
    support = (
        _("With a small change, the two agree at that point on {count} inputs.")
        if found.teacher == "repair"
        else _("The two agree at that point on {count} other inputs.")
    )
    return [message.format(**facts), *counting, *_last_write(own), support.format(count=found.inputs)]


def _wrong_step(puzzle: Simulation[Any], step: WrongStep) -> list[str]:
    heading = _("Round {round}, {step}.").format(round=step.round, step=puzzle.stage_title(step.stage))
    sentences = [heading] if step.round else []
    if choice := step.choice:
        return [*sentences, *puzzle.other_choice(choice.steps, choice.before, choice.own)]
    own, right = step.own, step.right
    if step.part is None and right is None:
        message = _("{when}, `{place}` is {value}, and by the rules cell {cell} is empty.")
    elif step.part is None:
        message = _("{when}, `{place}` is {value}, and by the rules cell {cell} holds {right}.")
    elif not isinstance(right, frozenset):
        message = _("{when}, `{place}` is {value}, and by the rules {part} is {right}.")
    elif step.cell in right:
        message = _("{when}, `{variable}` lacks cell {cell}, which the rules have among {part}.")
    else:
        message = _("{when}, `{variable}` has cell {cell}, which the rules do not have among {part}.")
    right = right + own.counts_from_one if isinstance(right, int) else right
    facts = {"cell": step.cell, "right": right, "part": _(step.part or ""), "variable": own.variable}
    sentences += [message.format(when=_when(own, 0), **facts, **_facts(own)), *_last_write(own)]
    if last := step.last_right:
        message = (
            _("The board was last seen to be right after the step {step} of round {round}.")
            if last.round
            else _("The board was last seen to be right at the start.")
        )
        sentences.append(message.format(step=puzzle.stage_title(last.stage), round=last.round))
    return sentences


def _wrong_ending(ending: WrongEnding) -> str:
    if ending.kind == "answer":
        return _("The board was right to the end of the game, but the answer is wrong.")
    if ending.kind == "more":
        return _("The board was right to the end of the game, and then the program played another round.")
    message = (
        _("The board was right until the program ended, in round {round}. The game goes on.")
        if ending.round
        else _("The program ended before it had played a whole round, and the game has at least one.")
    )
    return message.format(round=ending.round)


def _leftover(leftover: Leftover) -> list[str]:
    proof = (
        _("A copy that resets before each case passes this and {mended} of {others} more that failed.")
        if leftover.others
        else _("A copy that resets before each case passes this input.")
    )
    return [
        _("What an earlier case leaves in {names} is not reset.").format(names=as_code(leftover.names)),
        proof.format(mended=leftover.mended, others=leftover.others),
    ]


def _timing(timing: Timing, found: Findings) -> list[str]:
    main = found.marks[0]
    lead = _("Look at line {line} first.") if main.is_sure else _("No one line takes most of the time.")
    method = (
        _("The lines were timed in a watched copy, over its whole run on this input.")
        if timing.is_whole
        else _("The lines were timed in a watched copy, over its first {seconds:.1f} s on this input.")
    )
    return [lead.format(line=main.line), method.format(seconds=timing.seconds)]


def _facts(held: Held) -> dict[str, str]:
    return {"place": held.place, "value": _("missing") if held.value is None else held.value}


def _when(held: Held, number: int) -> str:
    """The opening of a sentence."""
    if not number:
        message = (
            _("After line {line}")
            if held.after == "statement"
            else _("After a turn of the loop at line {line}")
        )
    elif held.after == "round":
        message = _("After round {round}")
    elif held.after == "turn":
        message = _("In round {round}, after a turn of the loop at line {line}")
    else:
        message = _("In round {round}, after line {line}")
    return message.format(round=number, line=held.line)


def _last_write(held: Held) -> list[str]:
    if held.is_unwritten:
        return [_("No line has changed it.")]
    if not held.writer:
        return []
    message = (
        _("Line {line} wrote that.") if held.is_new else _("It has not changed since line {line} wrote it.")
    )
    return [message.format(line=held.writer)]


def _two_programs(puzzle: Puzzle[Any], found: Difference) -> Story | None:
    before, expected, got = found.before, found.expected, found.got
    # Where values count from 1, an empty cell cannot be told from a 1.
    is_ambiguous = found.own.counts_from_one or found.other.counts_from_one
    if isinstance(expected, int) or isinstance(got, int) or isinstance(before, int) or is_ambiguous:
        return None
    if max(len(got), len(got[0])) > MAX_SIZE_SHOWN:
        return None
    title = _("The reference") if found.other_is == "reference" else _("With the change")
    frames = [
        *([Frame("state", _("Both, before"), before)] if before else []),
        *_compared(Frame("state", title, expected), got),
    ]
    chapter = Chapter(_("The first difference"), frames, compared=True)
    return Story(
        puzzle.name, puzzle.title, "tiles", _plain_piece, [_("The indexes are the program's own.")], [chapter]
    )


def _compared(right: Frame, own: Any) -> list[Frame]:
    marked = replace(right, overlays=[mismatch(right.cells, own)])
    return [marked, replace(marked, title=_("Your program"), cells=own)]


def _plain_piece(cell: int | str) -> Piece:
    """What a value means is not known, so all but 0 look alike."""
    return Piece(printable(str(cell)), 1, 0.6 if cell else 0)
