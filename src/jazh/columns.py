"""Large machine-written text files (tables and ARPA models) as Polars frames."""

from pathlib import Path

import polars as pl

from jazh.errors import JazhError
from jazh.files import atomic, read_bytes


def read_numbered_lines(path: Path, kind: str) -> pl.DataFrame:
    """Columns `number` and `line`, without the empty lines."""
    try:
        frame = pl.read_lines(
            read_bytes(path).removeprefix(b"\xef\xbb\xbf"), row_index_name="number", row_index_offset=1
        )
    except (pl.exceptions.PolarsError, OSError) as error:
        if isinstance(error, OSError) and error.filename:
            raise
        raise JazhError(f"{path} is not {kind} in UTF-8 text ({error}).") from error
    return frame.with_columns(pl.col("line").str.strip_chars(" \t\r")).filter(pl.col("line") != "")


def refuse_rows(frame: pl.DataFrame, wrong: pl.Expr, path: Path, expected: str) -> None:
    """Name the first line for which `wrong` is true or null."""
    faults = frame.filter(wrong.fill_null(True))
    if len(faults):
        raise JazhError(
            f"{path}, line {faults['number'][0]}: expected {expected}, found {faults['line'][0][:120]!r}. "
            "The file is cut off or of another kind."
        )


def short(number: pl.Expr) -> pl.Expr:
    """A probability to six significant digits, and never rounded to zero."""
    return number.clip(lower_bound=1e-37).round_sig_figs(6).cast(pl.Float32)


def write_columns(path: Path, frame: pl.DataFrame, separator: str) -> None:
    """Unquoted fields, packed if the name ends in `.gz`."""
    packing = {"compression": "gzip", "compression_level": 1} if path.suffix == ".gz" else {}
    with atomic(path) as scratch:
        frame.write_csv(scratch, include_header=False, separator=separator, quote_style="never", **packing)  # type: ignore[call-overload]
