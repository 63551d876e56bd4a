"""Start a learner's own problem, in whichever form it has."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from gridcoach.core.puzzle import Puzzle
from gridcoach.judge.judge import Plan
from gridcoach.own.cases import in_cases
from gridcoach.own.materials import Materials
from gridcoach.own.problem import OwnProblem


@contextmanager
def running(
    materials: Materials,
    plan: Plan,
    on_wait: Callable[[], object],
    on_warning: Callable[[str], object] = lambda warning: None,
) -> Iterator[tuple[Puzzle[Any], Plan]]:
    """The problem, and the plan with its inputs. `on_wait` may raise to cancel."""
    if materials.cases:
        with in_cases(materials, plan, on_wait) as found:
            yield found
        return
    problem = OwnProblem(materials)
    plan = problem.plan(plan)
    for warning in (warning for board in problem.inputs for warning in problem.warnings(board)):
        on_warning(warning)
    with problem.running(on_wait):
        yield problem, plan
