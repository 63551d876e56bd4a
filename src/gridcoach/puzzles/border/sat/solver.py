"""A SAT solver that works in short, counted slices.

This calls `pysolvers`, the native half of python-sat, and not its wrapper `pysat.solvers`. The wrapper takes
longer to import than most boards take to solve. It also has the native code seize SIGINT and jump out of the
search, which loses the KeyboardInterrupt and leaves the signal blocked. Here Python keeps its own handler,
and Ctrl-C takes effect when the slice ends.
"""

from collections.abc import Callable, Sequence
from functools import partial

from gridcoach.core.errors import GridcoachError
from gridcoach.core.language import _
from gridcoach.puzzles.border.sat.work import Meter

# Literals are numbered as in DIMACS. Variable 1 is always true, so that constants need no special case.
TRUE = 1
FALSE = -1


class Solver:
    def __init__(self, meter: Meter, backend: str = "minisat22") -> None:
        try:
            import pysolvers
        except ImportError as error:
            message = _("Boards larger than 4 × 4 need python-sat. Install it with: pip install python-sat")
            raise GridcoachError(message) from error
        self._meter = meter
        self._backend = backend
        self._native = lambda name: getattr(pysolvers, f"{backend}_{name}")
        self._handle = self._native("new")()
        self._last_variable = TRUE
        self._propagations = 0
        self.add: Callable[[Sequence[int]], object] = partial(self._native("add_cl"), self._handle)
        self.add((TRUE,))

    def __enter__(self) -> "Solver":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._backend.startswith("cad"):
            self._native("del")(self._handle, None)
        else:
            self._native("del")(self._handle)

    def variable(self) -> int:
        self._last_variable += 1
        return self._last_variable

    def variables(self, count: int) -> range:
        self._last_variable += count
        return range(self._last_variable - count + 1, self._last_variable + 1)

    def prefer(self, literals: Sequence[int]) -> None:
        """Have the search try these literals before their negations."""
        self._native("setphases")(self._handle, literals)

    def solve(self, conflicts: int) -> bool | None:
        """Whether the clauses can be satisfied, or None if that is still open after so many conflicts."""
        self._native("cbudget")(self._handle, conflicts)
        flags = (0,) if self._backend.startswith("cad") else (0, 0)
        verdict: bool | None = self._native("solve_lim")(self._handle, [], *flags)
        propagations = self._native("acc_stats")(self._handle)["propagations"]
        self._meter.charge(50 + (propagations - self._propagations) // 5)
        self._propagations = propagations
        return {0: None, 1: True, -1: False}[verdict] if self._backend.startswith("cad") else verdict

    def true_literals(self) -> set[int]:
        return set(self._native("model")(self._handle))
