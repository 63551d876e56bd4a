"""Known mistakes, each a subclass of a puzzle's plain rules, and the variants of the rules that they make."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Generic, TypeVar

from gridcoach.core.rule import Rule
from gridcoach.core.scene import Story
from gridcoach.core.values import Board

B = TypeVar("B", bound=Board)
Form = TypeVar("Form", bound=type)

# Pairs use only the commonest forms of each misreading, or there would be too many to try.
_FORMS_IN_PAIRS = 3


@dataclass(frozen=True)
class Misreading:
    id: str
    rule: Rule
    witness: str
    """A small board that shows the mistake, with a slash for each line break."""
    behaviour: str
    """What such a program seems to do, untranslated."""
    lookalike: bool = False
    """Whether these are the rules of the puzzle's twin. They are then never named, nor put in a pair."""
    forms: list[type] = field(default_factory=list, compare=False)
    """The ways in which programs make the mistake, the commonest first."""


class Misreadings(list[Misreading]):
    """A puzzle's misreadings. Decorating a subclass of its rules with `add` puts one in."""

    def add(
        self, id: str, rule: Rule, witness: str, behaviour: str, lookalike: bool = False
    ) -> Callable[[Form], Form]:
        self.append(Misreading(id, rule, witness, behaviour, lookalike))
        return self.add_form

    def add_form(self, form: Form) -> Form:
        """Another way to make the mistake that was added last."""
        self[-1].forms.append(form)
        return form

    def combinations(self) -> Iterator[tuple[Sequence[Misreading], Sequence[type]]]:
        """None, then each one, then each pair, in every form."""
        yield (), ()
        yield from (([each], [form]) for each in self for form in each.forms)
        for pair in combinations([each for each in self if not each.lookalike], 2):
            yield from ((pair, forms) for forms in product(*(each.forms[:_FORMS_IN_PAIRS] for each in pair)))


class Variant(ABC, Generic[B]):
    """The rules as they would be under some misreadings; under none, the true rules."""

    def __init__(self, misreadings: Sequence[Misreading], forms: Sequence[type]) -> None:
        self.misreadings, self._forms = misreadings, forms

    def _mixed_into(self, plain: type) -> type:
        return type("Misread", (*self._forms, plain), {})

    @abstractmethod
    def predict(self, board: B) -> Hashable | None:
        """The gist of the answer under these rules, or None if they leave it open."""

    @abstractmethod
    def allows(self, board: B, output: str) -> bool: ...

    @abstractmethod
    def contrast(self, board: B, output: str) -> Story | None:
        """Where these rules and the true ones part, on the way to this output."""
