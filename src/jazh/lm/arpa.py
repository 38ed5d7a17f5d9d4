"""The ARPA format. A model is a frame per order: log10 `probability`, `ngram`, and log10 `backoff`."""

import re
from pathlib import Path

import polars as pl

from jazh.columns import read_numbered_lines, refuse_rows
from jazh.errors import JazhError
from jazh.files import atomic

BEGIN, END, UNKNOWN = "<s>", "</s>", "<unk>"


def write_arpa(path: Path, orders: list[pl.DataFrame]) -> None:
    with atomic(path) as scratch, scratch.open("wb", buffering=0) as stream:
        sizes = "".join(f"ngram {order}={len(frame)}\n" for order, frame in enumerate(orders, 1))
        stream.write(f"\\data\\\n{sizes}".encode())
        for order, frame in enumerate(orders, 1):
            stream.write(f"\n\\{order}-grams:\n".encode())
            narrow = frame.cast({pl.Float64: pl.Float32})
            narrow.write_csv(stream, include_header=False, separator="\t", quote_style="never")
        stream.write(b"\n\\end\\\n")


def read_arpa(path: Path) -> list[pl.DataFrame]:
    """The frames also have each n-gram's line `number` and `line`."""
    lines = read_numbered_lines(path, "an ARPA model")
    marks = lines.with_row_index().filter(pl.col("line").str.starts_with("\\"))
    names, places = marks["line"].to_list(), marks["index"].to_list()
    if names[:2] != ["\\data\\", "\\1-grams:"]:
        raise JazhError(
            f"{path} is not an ARPA model: it has no \\data\\ header. Binary models are not read."
        )
    header = lines["line"][places[0] + 1 : places[1]]
    sizes = [int(found[1]) for line in header if (found := re.fullmatch(r"ngram +\d+ *= *(\d{1,12})", line))]
    expected = ["\\data\\", *(f"\\{order}-grams:" for order in range(1, len(sizes) + 1)), "\\end\\"]
    if names != expected or any(places[n + 2] - places[n + 1] - 1 != size for n, size in enumerate(sizes)):
        raise JazhError(f"{path} is cut off or damaged: its n-grams do not match the counts in its header.")
    fields = pl.col("line").str.split_exact("\t", 2).struct.rename_fields(["probability", "ngram", "backoff"])
    orders = []
    for order, size in enumerate(sizes, 1):
        frame = lines.slice(places[order] + 1, size).with_columns(fields.alias("fields")).unnest("fields")
        frame = frame.with_columns(
            pl.col("probability", "backoff").fill_null("0").cast(pl.Float32, strict=False)
        )
        wrong = ~(pl.col("probability") <= 0) | ~pl.col("backoff").is_finite() | pl.col("ngram").is_null()
        refuse_rows(frame, wrong, path, "a log probability, an n-gram and maybe a back-off, between tabs")
        orders.append(frame)
    return orders
