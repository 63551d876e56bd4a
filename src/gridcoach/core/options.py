"""The options of `gen`, which each puzzle declares."""

from dataclasses import dataclass
from numbers import Real

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.text import printable


@dataclass(frozen=True)
class Option:
    """It is a whole number if `high` is one. `help` is untranslated. The default is the family's own."""

    name: str
    low: float
    high: float
    help: str
    aliases: tuple[str, ...] = ()

    def checked(self, value: object) -> float:
        whole = isinstance(self.high, int)
        if isinstance(value, Real) and value <= self.high and not value < self.low:
            if not whole or float(value).is_integer():
                return int(float(value)) if whole else float(value)
            message = _("Expected a whole number for {name}, but found {found}.")
        else:
            message = _("Expected {name} from {low} to {high}, but found {found}.")
        raise InputError(
            message.format(name=self.name, low=self.low, high=self.high, found=printable(repr(value)))
        )
