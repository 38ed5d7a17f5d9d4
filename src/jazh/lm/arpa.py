"""The ARPA format. A model is a frame per order: log10 `probability`, `ngram`, and log10 `backoff`."""

import itertools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from jazh.columns import append_columns, read_blocks, refuse_rows, split_fields
from jazh.errors import JazhError
from jazh.writing import atomic

BEGIN, END, UNKNOWN = "<s>", "</s>", "<unk>"


def write_arpa(path: Path, orders: list[pl.DataFrame]) -> None:
    with atomic(path) as scratch, scratch.open("wb") as stream:
        sizes = "".join(f"ngram {order}={len(frame)}\n" for order, frame in enumerate(orders, 1))
        stream.write(f"\\data\\\n{sizes}".encode())
        for order, frame in enumerate(orders, 1):
            stream.write(f"\n\\{order}-grams:\n".encode())
            append_columns(stream, frame.cast({pl.Float64: pl.Float32}), "\t")
        stream.write(b"\n\\end\\\n")


def read_arpa(path: Path) -> Iterator[tuple[int, pl.DataFrame]]:
    """Blocks of n-grams, each with its order. They also have each n-gram's line `number` and `line`."""
    marks: list[str] = []
    promised, found = list[int](), Counter[int]()
    for lines in read_blocks(path, "an ARPA model"):
        starts = lines["line"].str.starts_with("\\").arg_true().to_list()
        for start, end in itertools.pairwise([-1, *starts, len(lines)]):
            if start >= 0:
                marks.append(lines["line"][start])
            order, frame = len(marks) - 1, lines[start + 1 : end]
            if marks[:1] != ["\\data\\"] or not len(frame):
                continue
            if order == 0:
                sizes = frame["line"].str.extract(r"^ngram +\d+ *= *([0-9]{1,12})$")
                promised += sizes.drop_nulls().cast(pl.Int64).to_list()
                continue
            frame = split_fields(frame, "line", "\t", ["probability", "ngram", "backoff"])
            frame = frame.with_columns(
                pl.col("probability", "backoff").fill_null("0").cast(pl.Float32, strict=False),
                pl.col("ngram").str.replace_all("<UNK>", UNKNOWN, literal=True),  # KenLM takes either
            )
            wrong = ~(pl.col("probability") <= 0) | ~pl.col("backoff").is_finite() | pl.col("ngram").is_null()
            refuse_rows(frame, wrong, path, "a log probability, an n-gram and maybe a back-off, between tabs")
            found[order] += len(frame)
            yield order, frame
    if marks[:1] != ["\\data\\"]:
        raise JazhError(
            f"{path} is not an ARPA model: it has no \\data\\ header. Binary models are not read."
        )
    sections = [*(f"\\{order}-grams:" for order in range(1, len(promised) + 1)), "\\end\\"]
    if marks[1:] != sections or not found[1] or found != Counter(dict(enumerate(promised, 1))):
        raise JazhError(f"{path} is cut off or damaged: its n-grams do not match the counts in its header.")
