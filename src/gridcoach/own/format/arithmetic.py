"""The sums in a format, such as N*N-1. They are trees of a few operations, and never code."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass

Expression = int | str | tuple[str, "Expression", "Expression"]
"""A number, a name, or an operation on two expressions."""
Names = Mapping[str, int]

LARGEST = 10**18


def _power(base: int, exponent: int) -> int:
    if exponent < 0 or (abs(base) > 1 and exponent > LARGEST.bit_length()):
        raise OverflowError
    return int(base**exponent)


_OPERATIONS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "^": _power,
    "min": min,
    "max": max,
}
COMPARISONS: Mapping[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}


def evaluate(expression: Expression, names: Names) -> int:
    """Raises `ArithmeticError` on a division by zero, or past `LARGEST`."""
    if isinstance(expression, int):
        return expression
    if isinstance(expression, str):
        return names[expression]
    operation, left, right = expression
    value = _OPERATIONS[operation](evaluate(left, names), evaluate(right, names))
    if abs(value) > LARGEST:
        raise OverflowError
    return value


def names_in(expression: Expression) -> set[str]:
    if isinstance(expression, tuple):
        return names_in(expression[1]) | names_in(expression[2])
    return {expression} if isinstance(expression, str) else set()


@dataclass(frozen=True)
class Condition:
    left: Expression
    comparison: str
    right: Expression

    def holds(self, names: Names) -> bool:
        return COMPARISONS[self.comparison](evaluate(self.left, names), evaluate(self.right, names))

    @property
    def names(self) -> set[str]:
        return names_in(self.left) | names_in(self.right)
