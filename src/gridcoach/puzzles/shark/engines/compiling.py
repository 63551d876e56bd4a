"""How the kernel's functions are compiled, and kept from one run to the next."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numpy.typing import NDArray

Words = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

# With an unsigned index numba leaves out its test for a negative one, which would stop vectorising.
U = np.uint64
# numba's `int` keeps the width of its argument, and each width would get its own copy of a function.
Int = cast(Callable[[Any], int], np.int64)


def compiled(function: F) -> F:
    # No compiled function allocates, so numba need not count references to the arrays at every call.
    return cast(F, numba.njit(_nrt=False, error_model="numpy", no_cfunc_wrapper=True)(function))


def inlined(function: F) -> F:
    return cast(F, numba.njit(inline="always")(function))


def cached(function: F) -> F:
    """Compile it, and keep it on disk together with all that it calls."""
    dispatcher: Any = compiled(function)
    with suppress(RuntimeError):  # No folder for the cache can be written.
        dispatcher._cache = _OptionalCache(function)
    return cast(F, dispatcher)


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """numba's own cache fails the call if a file is damaged or the disk is full. This one compiles anew."""

    def load_overload(self, *key: object) -> object:
        # To unpickle a damaged file can raise almost anything.
        with suppress(Exception):
            return super().load_overload(*key)
        with suppress(OSError):
            self.flush()
        return None

    def save_overload(self, *entry: object) -> None:
        with suppress(Exception):
            super().save_overload(*entry)
