"""One clause of a puzzle's statement, by which a learner is told what works and what does not."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    """`stage` is the step in which the rule applies. `name` and `text` are untranslated.

    A rule of the `END` stage says how an output is worked out, or, with no `output`, when the game stops.
    """

    id: str
    stage: str
    name: str
    text: str
    output: str | None = None
    """The key of the output that it works out."""
    later_stages: tuple[str, ...] = ()
    """Any further steps in which it applies."""
    faults: tuple[str, ...] = ()
    """For a search, the kinds of `Fault` that breaking it can cause."""

    @property
    def stages(self) -> tuple[str, ...]:
        return self.stage, *self.later_stages
