"""How many inputs of a learner's own problem were tried, and where they came from."""

from collections.abc import Mapping
from typing import Any

from gridcoach.core.i18n import N_, _
from gridcoach.core.puzzle import Origin, Puzzle

_PHRASES: dict[Origin, str] = {
    "given": N_("{count} that you gave"),
    "joined": N_("{count} made of their cases"),
    "format": N_("{count} from the format"),
    "generator": N_("{count} from the generator"),
    "guessed": N_("{count} from a guessed format"),
}


def passed(origins: Mapping[Origin, int], puzzle: Puzzle[Any]) -> str:
    """What a repair has passed, as the object of a sentence."""
    if puzzle.tries_limits_alone:
        message = _(
            "your tests ({tests:,}), and the limits on {others:,} inputs whose answers were not checked"
        )
        tests = origins.get("given", 0) + origins.get("joined", 0)
        return message.format(tests=tests, others=sum(origins.values()) - tests)
    if inputs := counted(origins):
        return _("the inputs that were tried: {inputs}").format(inputs=inputs)
    return _("the whole judge ({count:,} inputs)").format(count=sum(origins.values()))


def counted(origins: Mapping[Origin, int]) -> str:
    return ", ".join(
        _(phrase).format(count=origins[key]) for key, phrase in _PHRASES.items() if origins.get(key)
    )
