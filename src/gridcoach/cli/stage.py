"""Keep one problem of the learner's own running, for all the programs that are judged on it."""

from contextlib import ExitStack

from gridcoach.cli.status import tell
from gridcoach.cli.status_line import StatusLine
from gridcoach.core.errors import InputError
from gridcoach.judge.judge import Plan
from gridcoach.judge.progress import Progress
from gridcoach.own.materials import Materials
from gridcoach.own.problem import OwnProblem


class Stage(ExitStack):
    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._plan = plan
        self._present: tuple[OwnProblem, Plan] | None = None
        self._errors: dict[Materials, InputError] = {}

    def set(self, materials: Materials) -> tuple[OwnProblem, Plan]:
        """The problem before it stops. One that could not start is not tried again."""
        if materials in self._errors:
            raise self._errors[materials]
        if self._present is None or self._present[0].materials != materials:
            self.close()
            self._present = None
            try:
                self._present = self._started(materials)
            except InputError as error:
                self._errors[materials] = error
                raise
        return self._present

    def _started(self, materials: Materials) -> tuple[OwnProblem, Plan]:
        problem = OwnProblem(materials)
        plan = problem.plan(self._plan)
        for warning in (warning for board in problem.inputs for warning in problem.warnings(board)):
            tell(warning)
        with StatusLine(delay=0) as line:
            self.enter_context(problem.running(lambda: line.show(str(Progress()))))
        return problem, plan
