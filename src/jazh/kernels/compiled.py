"""Numba decorators whose machine code is compiled once and kept in the user's cache."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock

from jazh.cache import cache_folder
from jazh.fingerprint import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])
_compiling = Lock()


def inline(function: Function) -> Function:
    """A helper of kernels that allocates nothing.

    It does no reference counting, which would otherwise cost an atomic operation per array and call.
    """
    return numba.njit(function, nogil=True, error_model="numpy", forceinline=True, _nrt=False)


def vectorized(function: Function) -> Function:
    """As `inline`, for a loop whose floating-point sums may be reordered to use vector instructions."""
    return numba.njit(function, nogil=True, fastmath={"reassoc", "contract"}, _nrt=False)


def step(function: Function) -> Function:
    """A helper of kernels that allocates, or returns an array."""
    return numba.njit(function, nogil=True, error_model="numpy")


def kernel(function: Function) -> Function:
    """A function that Python calls. It releases the GIL.

    The cache folder is keyed by all the code that the kernel can reach, and a lock makes jobs that
    start together wait for one compilation.
    """
    dispatcher: Any = step(function)

    @wraps(function)
    def call(*arguments: Any) -> Any:
        if not dispatcher.signatures:
            folder = cache_folder() / "kernels" / fingerprint(function.__module__)
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / f"{function.__name__}.lock"), _compiling:
                numba.config.CACHE_DIR = str(folder)
                dispatcher.enable_caching()
                dispatcher.compile(tuple(map(numba.typeof, arguments)))
        return dispatcher(*arguments)

    return cast(Function, call)
