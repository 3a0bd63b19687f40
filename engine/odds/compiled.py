"""How numeric loops are compiled, and the arrays that the analyzer's take."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from engine.odds.cache import cache_for

Floats = NDArray[np.float64]
Indices = NDArray[np.int32]
Flags = NDArray[np.bool_]

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Function = TypeVar("_Function", bound=Callable[..., object])


def compiled(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Compile on the first call, keep the code on disk, and let other threads run meanwhile."""
    dispatcher = njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    dispatcher._cache = cache_for(function)
    return cast(Callable[_Arguments, _Result], dispatcher)


def inlined(function: _Function) -> _Function:
    """Written into its caller before any loop is compiled, so that every loop gets the caller's wide vectors."""
    return cast(_Function, njit(inline="always")(function))
