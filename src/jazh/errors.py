"""The one exception that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class JazhError(Exception):
    """A fault that the user can mend. The message gives the value, the likely cause and the way out."""


def explain(error: JazhError | OSError) -> str:
    """The line to print in place of a traceback."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


@contextmanager
def exit_on_error() -> Iterator[None]:
    """End the program with the reason, in place of a traceback."""
    try:
        yield
    except (JazhError, OSError) as error:
        raise SystemExit(f"jazh: {explain(error)}") from None
