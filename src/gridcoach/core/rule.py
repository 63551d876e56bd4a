"""One clause of a puzzle's statement, by which a learner is told what works and what does not."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    """`stage` is the step in which the rule applies. `name` and `text` are untranslated.

    The first rule of a stage is its most general: a fault that no other rule explains is laid to it.
    A rule of the `END` stage says how an output is worked out, or, with no `output`, when the game stops.
    """

    id: str
    stage: str
    name: str
    text: str
    output: str | None = None
    """The key of the output that it works out."""
    ranks: bool = False
    """Whether it picks among candidates, so that its fault is looked for where they are compared."""
    measures: bool = False
    """Whether it says how a candidate's key is worked out, so that its fault is looked for there."""
    counts: int | None = None
    """For a key that counts cells, the value that they hold, so that its fault is looked for there too."""
    marks: bool = False
    """Whether it says what one search leaves marked for the next, so its fault is looked for there."""
    later_stages: tuple[str, ...] = ()
    """Any further steps in which it applies."""

    faults: tuple[str, ...] = ()
    """For a search, the kinds of `Fault` that breaking it can cause."""

    @property
    def stages(self) -> tuple[str, ...]:
        return self.stage, *self.later_stages
