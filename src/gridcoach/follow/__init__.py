"""Follow a learner's program to the rule that it breaks, and to the line. docs/follow.md tells how."""

from gridcoach.follow.engine import follow, replay, stray_access
from gridcoach.follow.findings import Comparison, Failure, Findings, Location, ReplayStep, RuleResult

__all__ = [
    "Comparison",
    "Failure",
    "Findings",
    "Location",
    "ReplayStep",
    "RuleResult",
    "follow",
    "replay",
    "stray_access",
]
