"""The options of `generate`, and their checks. None leaves the choice to the puzzle."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.text import quoted


class Knobs(NamedTuple):
    family: str | None = None
    colours: int | None = None
    density: float | None = None
    black: float | None = None
    rainbow: float | None = None

    def family_among(self, families: Mapping[str, Sequence[str]]) -> str:
        """The chosen family, or else the first. Each family lists the knobs that it takes."""
        family = next(iter(families)) if self.family is None else self.family
        if family not in families:
            message = _("Expected a family, one of {names}, but found {found}.")
            raise InputError(message.format(names=", ".join(families), found=quoted(family)))
        for name, value in self._asdict().items():
            if value is not None and name not in ("family", *families[family]):
                message = _("The family {family} of this puzzle has no option {name}. It has: {names}.")
                raise InputError(message.format(family=family, name=name, names=", ".join(families[family])))
        return family


def share(name: str, value: float | None, default: float) -> float:
    return default if value is None else _within(name, value, 0, 1)


def count(name: str, value: int | None, default: int, limit: int) -> int:
    return default if value is None else int(_within(name, value, 1, limit))


def _within(name: str, value: float, low: int, high: int) -> float:
    if not low <= value <= high:
        message = _("Expected {name} from {low} to {high}, but found {found}.")
        raise InputError(message.format(name=name, low=low, high=high, found=value))
    return value
