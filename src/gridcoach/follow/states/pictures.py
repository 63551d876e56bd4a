"""A departure in words and as pictures: the program's own board, beside the right one."""

from collections.abc import Iterator
from dataclasses import replace

from gridcoach.core.grid import Grid, places
from gridcoach.core.i18n import _
from gridcoach.core.scene import Frame, mismatch
from gridcoach.core.text import printable
from gridcoach.follow.record.places import Place
from gridcoach.follow.states.departure import Departure, Mismatch
from gridcoach.follow.states.game import Game
from gridcoach.locate.findings import ReplayStep


def line_of(place: Place) -> int:
    return place.statement.line


def where(place: Place) -> str:
    """The opening of a sentence."""
    forms = {"loop": _("After the loop at line {line}"), "branch": _("After the if at line {line}")}
    form = _("At the head of the loop at line {line}") if place.is_head else forms.get(place.statement.kind)
    return (form or _("After line {line}")).format(line=line_of(place))


def choice_notes(departure: Departure) -> list[str]:
    """Both candidates, if the wrong board is what another choice would have left."""
    game, seen, last_right = departure.play.game, departure.board, departure.last_right
    if departure.kind != "wrong" or seen is None or not isinstance(seen.state, tuple):
        return []
    is_in_question = seen.step in departure.steps or departure.part
    if not is_in_question or _changes_until(departure, seen.step) != 1:
        return []
    steps = game.steps[last_right + 1 : seen.step + 1]
    return game.puzzle.other_choice(steps, game.boards[last_right], seen.state)


def step_of(departure: Departure) -> int:
    """The step to point at: the choice, if that is what was wrong."""
    game = departure.play.game
    choices = [
        index for index in departure.steps if game.steps[index].stage == next(iter(game.puzzle.stages))
    ]
    return choices[-1] if choices and choice_notes(departure) else departure.steps[-1]


def sentence(departure: Departure) -> str:
    game, index, seen = departure.play.game, step_of(departure), departure.part or departure.board
    if departure.kind == "right" and departure.play.may_sink:
        return _(
            "If an amount below 0 counts as 0, the board was right after every step. The answer is wrong."
        )
    if departure.kind == "right":
        return _("The board was right after every step, but the answer is wrong.")
    if departure.kind == "stopped":
        ending = _("The program ended without showing the step {step} of round {round}.")
        return f"{_last_right(departure)} {ending.format(**_moment(game, index))}".strip()
    assert seen
    if departure.kind == "went on":
        message = _("The board was right to the end of the game. {where}, {name} was then changed once more.")
        return message.format(where=where(seen.link.place), name=printable(seen.link.view.name))
    heading = _("Round {round}, {step}.").format(**_moment(game, index)) if index else ""
    # The fault may lie in any step since the last right board, not only in the one that showed it.
    since = _last_right(departure) if not departure.part and _changes_until(departure, index) > 1 else ""
    return " ".join(filter(None, [heading, *(choice_notes(departure) or [_difference(game, seen)]), since]))


def compared_frames(departure: Departure) -> tuple[Frame, ...]:
    """The last right board, the right one after it, and the program's."""
    game, seen, last_right = departure.play.game, departure.board, departure.last_right
    is_hidden = departure.part and departure.part.step <= last_right
    if seen is None or not isinstance(seen.state, tuple) or is_hidden:
        return ()
    right, own = _pair(game, seen.step, seen.state)
    before = [_frame(game, last_right, game.boards[last_right], _("Before"))] if seen.step else []
    return *before, replace(right, title=_("The rules"), notes=(), table=None, overlays=own.overlays), own


def replay(departure: Departure, marked: tuple[int, ...] = ()) -> Iterator[ReplayStep]:
    """The right steps beside the program's, as far as its first wrong board."""
    game, seen = departure.play.game, departure.board
    wrong = step_of(departure) if departure.is_wrong else None
    last = seen.step if seen else wrong if wrong is not None else len(game.steps) - 1
    right, is_known = None, True
    for index, step in enumerate(game.steps[: last + 1]):
        right = game.puzzle.frame(step, right)
        is_known = index in departure.shown or (
            is_known and not game.writes(index) and index <= departure.last_right + 2
        )
        own = _frame(game, index, game.boards[index], _("Your program")) if is_known else None
        shown = right
        if seen and index == seen.step and isinstance(seen.state, tuple):
            own = _pair(game, index, seen.state)[1]
            shown = replace(right, overlays=[*right.overlays, *own.overlays])
        if own and index == wrong:
            own = replace(own, notes=[sentence(departure)])
        lines = (line_of(departure.shown[index][0].place),) if index in departure.shown else ()
        is_after = wrong is not None and index >= wrong
        yield ReplayStep(step.round, shown, own, marked if is_after else lines, wrong=index == wrong)


def _moment(game: Game, index: int) -> dict[str, object]:
    return {"round": game.steps[index].round, "step": game.puzzle.stage_title(game.steps[index].stage)}


def _changes_until(departure: Departure, index: int) -> int:
    """How many steps after the last right board could have changed it."""
    return sum(map(departure.play.game.writes, range(departure.last_right + 1, index + 1)))


def _last_right(departure: Departure) -> str:
    if not departure.last_right:
        return _("The board was last seen to be right at the start.") if departure.shown else ""
    message = _("The board was last seen to be right after the step {step} of round {round}.")
    return message.format(**_moment(departure.play.game, departure.last_right))


def _difference(game: Game, seen: Mismatch) -> str:
    facts = {
        "where": where(seen.link.place),
        "name": printable(seen.link.view.name),
        "part": _(seen.link.series.part),
    }
    if isinstance(seen.state, tuple) and isinstance(seen.right, tuple):
        cell, own, right = next(
            (at, value, seen.right[at[0]][at[1]])
            for at, value in places(seen.state)
            if value != seen.right[at[0]][at[1]]
        )
        words = [_("a blank") if value == game.puzzle.empty else value for value in (own, right)]
        return _("{where}, {name} held {own} in cell {cell}, where the rules give {right}.").format(
            **facts, cell=cell, own=words[0], right=words[1]
        )
    if isinstance(seen.state, frozenset) and isinstance(seen.right, frozenset):
        cell = min(seen.state ^ seen.right)
        message = (
            _("{where}, {name} had cell {cell} among {part}, and the rules do not.")
            if cell in seen.state
            else _("{where}, {name} lacked cell {cell}, which the rules have among {part}.")
        )
        return message.format(**facts, cell=cell)
    return _("{where}, {name} gave {own} for {part}, where the rules give {right}.").format(
        **facts, own=seen.state, right=seen.right
    )


def _pair(game: Game, index: int, own: Grid) -> tuple[Frame, Frame]:
    right, drawn = _frame(game, index, game.boards[index], ""), _frame(game, index, own, _("Your program"))
    return right, replace(drawn, overlays=[mismatch(right.cells, drawn.cells)])


def _frame(game: Game, index: int, own: Grid, title: str) -> Frame:
    """A cell that is as good as right is drawn like the right one, so that only real differences show."""
    step, right = game.steps[index], game.boards[index]
    cells = [
        [drawn if value == wanted else value for drawn, wanted, value in zip(*rows, strict=True)]
        for rows in zip(step.cells, right, own, strict=True)
    ]
    return Frame(step.stage, title, game.puzzle.shown(cells))
