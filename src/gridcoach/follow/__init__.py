"""Follow a learner's program to the rule that it breaks, and to the line. docs/follow.md tells how."""

from gridcoach.follow.engine import follow, replay
from gridcoach.follow.hazards import stray_access
from gridcoach.locate.findings import Failure, Findings

__all__ = ["Failure", "Findings", "follow", "replay", "stray_access"]
