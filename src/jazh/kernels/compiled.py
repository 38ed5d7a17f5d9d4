"""Numba decorators whose machine code is compiled once and kept in the user's cache."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from threading import Lock, current_thread, main_thread
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.core.caching import UserProvidedCacheLocator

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
                _cache_in(folder, dispatcher)
                dispatcher.compile(tuple(map(numba.typeof, arguments)))
        with _signals_postponed():
            return dispatcher(*arguments)

    return cast(Function, call)


class FingerprintLocator(UserProvidedCacheLocator):
    """The folder's name already stands for the code, so all installs of it share one compilation."""

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return ""

    def get_source_stamp(self) -> None:
        return None


def _cache_in(folder: Path, dispatcher: Any) -> None:
    """Numba takes the folder from global settings, which the program that imports jazh may use too."""
    config = numba.config
    callers = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = str(folder), f"{__name__}.FingerprintLocator"
    try:
        dispatcher.enable_caching()
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = callers


@contextmanager
def _signals_postponed() -> Iterator[None]:
    """Run Python's signal handlers after a kernel, not inside it.

    Numba calls Python to wrap a kernel's results, and crashes if a handler raises there, as Ctrl-C's does.
    """
    in_main_thread = current_thread() is main_thread()  # handlers run in no other
    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGALRM) if in_main_thread else ()
    handlers = {number: handler for number in numbers if callable(handler := signal.getsignal(number))}
    received: list[int] = []
    for number in handlers:
        signal.signal(number, lambda number, _frame: received.append(number))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for arrived in received:
            signal.raise_signal(arrived)
