"""Large machine-written text files (tables and ARPA models) as Polars frames."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import polars as pl

from jazh.errors import JazhError
from jazh.files import open_bytes

BLOCK_BYTES = 2**24


def read_blocks(path: Path, kind: str) -> Iterator[pl.DataFrame]:
    """Columns `number` and `line`, without the empty lines, a block at a time so that memory stays small."""
    number = 1
    with open_bytes(path) as stream:
        while block := stream.read(BLOCK_BYTES):
            rest = stream.readline(BLOCK_BYTES)
            if len(rest) == BLOCK_BYTES:
                raise JazhError(f"{path} is not {kind}: it has a line of more than {BLOCK_BYTES:,} bytes.")
            try:
                text = block.removeprefix(b"\xef\xbb\xbf") + rest
                frame = pl.read_lines(text, row_index_name="number", row_index_offset=number)
            except (pl.exceptions.PolarsError, OSError) as error:
                raise JazhError(f"{path} is not {kind} in UTF-8 text ({error}).") from error
            number += len(frame)
            yield frame.with_columns(pl.col("line").str.strip_chars(" \t\r")).filter(pl.col("line") != "")


def split_fields(frame: pl.DataFrame, column: str, separator: str, names: list[str]) -> pl.DataFrame:
    """Add a column per name. A missing field is null, and further ones are dropped."""
    fields = pl.col(column).str.split_exact(separator, len(names) - 1).struct.rename_fields(names)
    return frame.with_columns(fields.alias("fields")).unnest("fields")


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


def append_columns(stream: BinaryIO, frame: pl.DataFrame, separator: str) -> None:
    """Unquoted fields."""
    text = io.BytesIO()
    frame.write_csv(text, include_header=False, separator=separator, quote_style="never")
    stream.write(text.getbuffer())
