"""How the kernel's functions are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Words = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

# With an unsigned index numba leaves out its test for a negative one, which would stop vectorising.
U = np.uint64
# numba's `int` keeps the width of its argument, and each width would get its own copy of a function.
Int = cast(Callable[[Any], int], np.int64)
# No function is called from Python through numba.
_UNWRAPPED = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def compiled(function: F) -> F:
    # No compiled function allocates, so none needs numba's runtime.
    return cast(F, numba.njit(_nrt=False, error_model="numpy", **_UNWRAPPED)(function))


def inlined(function: F) -> F:
    return cast(F, numba.njit(inline="always")(function))


def assembly_of(function: Any, signature: str) -> tuple[str, str]:
    """LLVM's module for a function and all that it calls, and the function's name in it."""
    # To wrap pointers as arrays needs the runtime. Those own nothing, so no call of it is left.
    function = numba.njit(signature, error_model="numpy", **_UNWRAPPED)(function)
    ((arguments, result),) = function.overloads.items()
    return function.inspect_llvm(arguments), result.fndesc.mangled_name
