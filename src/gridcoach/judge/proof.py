"""Put a changed source through the whole judge, behind the guard. Every repair goes this way, ours too."""

import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gridcoach.core.errors import CheckerError
from gridcoach.core.puzzle import Origin, Puzzle
from gridcoach.core.values import Board
from gridcoach.judge.failures import FailureSearch
from gridcoach.judge.progress import Tracker
from gridcoach.judge.report import Report
from gridcoach.judge.search import Plan, searched
from gridcoach.run import machine
from gridcoach.run.guard import GuardError
from gridcoach.run.submission import Submission

_CODING = re.compile(r"(?i)\A((?:.*\n)?[ \t]*#.*)coding")


@dataclass(frozen=True)
class Proof:
    puzzle: Puzzle[Any]
    submission: Submission
    plan: Plan
    tracker: Tracker
    failing: Sequence[Board] = ()
    """What the program failed on, beginning with the input of its report. These go first."""

    @contextmanager
    def judging(self, source: str, reruns: bool = True) -> Iterator[tuple[Report, FailureSearch | None]]:
        """As `searched`. Raises `GuardError` if the source may not be run."""
        plan = self.plan
        whole = Plan(plan.time_limit, first=[*self.failing, *plan.boards], examples=plan.examples)
        with (
            saved(self.submission, source) as changed,
            searched(self.puzzle, changed, whole, self.tracker.as_one_phase(), reruns) as found,
        ):
            yield found

    def of_an_edit(self, source: str) -> Mapping[Origin, int] | None:
        """The inputs that it passed, if it passed them all."""
        self.tracker.begin("hinting")
        with suppress(GuardError, CheckerError), self.judging(source, reruns=False) as (report, search):
            return report.origins if search and not search.failure else None
        return None


@contextmanager
def saved(submission: Submission, source: str) -> Iterator[Submission]:
    """A changed copy, under the same name in a folder of its own."""
    with ExitStack() as cleanup:
        with machine.using_temporary_folder():
            folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="gridcoach-"))
            path = Path(folder, Path(submission.name).name)
            # The copy is UTF-8, whatever the learner's file declares.
            path.write_bytes(_CODING.sub(r"\1", source).encode("utf-8", "surrogateescape"))
        yield replace(submission, source=str(path), is_changed=True)
