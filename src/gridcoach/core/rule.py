"""One clause of a puzzle's statement, by which a learner is told what works and what does not."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    """`stage` is the step in which the rule applies. `name` and `text` are untranslated."""

    id: str
    stage: str
    name: str
    text: str
