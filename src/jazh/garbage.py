"""Python's collector of cycles, set for a process that is jazh's own."""

import atexit
import gc


def collect_rarely() -> None:
    """Importing Numba or torch makes many lasting objects, and so does reading a corpus.

    At Python's settings, searching them again and again, and once more at exit, is a fifth of start-up.
    """
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
