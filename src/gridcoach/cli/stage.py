"""Keep one problem of the learner's own running, for all the programs that are judged on it."""

from contextlib import ExitStack
from typing import Any

from gridcoach.cli.status import tell
from gridcoach.cli.status_line import StatusLine
from gridcoach.core.errors import InputError
from gridcoach.core.puzzle import Puzzle
from gridcoach.judge.judge import Plan
from gridcoach.judge.progress import Progress
from gridcoach.own.materials import Materials
from gridcoach.own.running import running


class Stage(ExitStack):
    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._plan = plan
        self._present: tuple[Puzzle[Any], Plan] | None = None
        self._materials: Materials | None = None
        self._errors: dict[Materials, InputError] = {}

    def set(self, materials: Materials) -> tuple[Puzzle[Any], Plan]:
        """The problem before it stops. One that could not start is not tried again."""
        if materials in self._errors:
            raise self._errors[materials]
        if self._present is None or self._materials != materials:
            self.close()
            self._present, self._materials = None, materials
            try:
                self._present = self._started(materials)
            except InputError as error:
                self._errors[materials] = error
                raise
        return self._present

    def _started(self, materials: Materials) -> tuple[Puzzle[Any], Plan]:
        with StatusLine(delay=0) as line:
            return self.enter_context(
                running(materials, self._plan, lambda: line.show(str(Progress())), tell)
            )
