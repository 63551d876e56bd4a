"""A SAT solver, run in short slices whose work is counted.

This calls `pysolvers`, the native half of python-sat, and not its wrapper `pysat.solvers`. The wrapper takes
longer to import than most boards take to solve. It also has the native code seize SIGINT and jump out of the
search, which loses the KeyboardInterrupt and leaves the signal blocked. Here Python keeps its own handler,
and Ctrl-C takes effect when the slice ends.
"""

from collections.abc import Callable, Sequence
from functools import partial

from gridcoach.core.errors import GridcoachError
from gridcoach.core.i18n import _
from gridcoach.puzzles.border.sat.work import Meter, Resumable

# Literals are numbered as in DIMACS. Variable 1 is always true, so that a constant is a literal too.
TRUE = 1
FALSE = -1

_SLICE_CONFLICTS = 1000
_SLICE_PROPAGATIONS = 1_000_000
_PROPAGATIONS_PER_MICROSECOND = 5

# Glucose is the steadier on hard boards. But it ends a slice only when it restarts, which on a large model
# can be seconds late, while MiniSat ends it at once. The two have the same interface.
GLUCOSE = "glucose41"
MINISAT = "minisat22"
_FUNCTIONS = ("acc_stats", "add_cl", "cbudget", "core", "del", "model", "pbudget", "setphases", "solve_lim")


class Solver:
    """Use it in a `with` statement, which frees the native memory."""

    def __init__(self, meter: Meter, backend: str = GLUCOSE) -> None:
        try:
            import pysolvers
        except ImportError as error:
            message = _("Boards larger than 4 × 4 need python-sat. Install it with: pip install python-sat")
            raise GridcoachError(message) from error
        self.meter = meter
        handle = getattr(pysolvers, f"{backend}_new")()
        self._native = {name: partial(getattr(pysolvers, f"{backend}_{name}"), handle) for name in _FUNCTIONS}
        self._last_variable = TRUE
        self._propagations = 0
        # Not a method, because adding clauses is most of the time spent on an easy board.
        self.add: Callable[[Sequence[int]], object] = self._native["add_cl"]
        self.add((TRUE,))

    def __enter__(self) -> "Solver":
        return self

    def __exit__(self, *exception: object) -> None:
        self._native["del"]()

    def variables(self, count: int) -> range:
        """New variables. Until conflicts teach it better, the search decides the newest ones first."""
        self._last_variable += count
        return range(self._last_variable - count + 1, self._last_variable + 1)

    def prefer(self, literals: Sequence[int]) -> None:
        """Have the search try these literals before their negations."""
        self._native["setphases"](literals)

    def solve_slice(self, conflicts: int = _SLICE_CONFLICTS, assumptions: Sequence[int] = ()) -> bool | None:
        """Whether the clauses can be satisfied, or None if that is still open when the slice ends."""
        self._native["cbudget"](conflicts)
        # Each slice starts from nothing, so it must be long enough to assign every variable.
        self._native["pbudget"](max(_SLICE_PROPAGATIONS, self._last_variable * 9 // 8))
        seize_sigint = expect_interrupt = False
        verdict: bool | None = self._native["solve_lim"](assumptions, seize_sigint, expect_interrupt)
        before, self._propagations = self._propagations, self._native["acc_stats"]()["propagations"]
        self.meter.charge(
            1 + (len(assumptions) + self._propagations - before) // _PROPAGATIONS_PER_MICROSECOND
        )
        return verdict

    def solve(self) -> Resumable[bool]:
        """Whether the clauses can be satisfied. It yields between slices."""
        while (verdict := self.solve_slice()) is None:
            yield
        return verdict

    def solve_near(self, firm: Sequence[int], loose: Sequence[int]) -> Resumable[bool]:
        """Like `solve`, but it assumes these literals, and gives up only those that take part in a conflict.

        Of a conflict it gives up all the loose ones, or else the last firm one. A mere preference would not
        do: the solver forgets it, and one conflict can then swap the sides of half the picture.
        """
        assumed, is_loose = dict.fromkeys([*firm, *loose]), set(loose).__contains__
        while (verdict := self.solve_slice(assumptions=list(assumed))) is False:
            conflict = self._native["core"]()
            if not conflict:
                return False
            for literal in list(filter(is_loose, conflict)) or [max(conflict, key=firm.index)]:
                del assumed[literal]
            yield
        return verdict or (yield from self.solve())

    def solution(self) -> set[int]:
        """The literals that are true, after a verdict of True."""
        return set(self._native["model"]())
