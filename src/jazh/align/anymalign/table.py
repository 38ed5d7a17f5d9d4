"""Anymalign's plain table: source, target, lexical weights, p(target|source) and p(source|target), count."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from jazh.columns import read_blocks, refuse_rows, short, split_fields

COUNTED = pl.Schema(
    {
        "source": pl.String,
        "target": pl.String,
        "source_weight": pl.Float64,
        "target_weight": pl.Float64,
        "count": pl.Int64,
    }
)


def estimate(counted: pl.DataFrame) -> pl.DataFrame:
    """Add the relative frequencies, and put the most frequent pairs first."""
    count = pl.col("count")
    return counted.with_columns(
        target_given_source=count / count.sum().over("source"),
        source_given_target=count / count.sum().over("target"),
    ).sort("count", descending=True, maintain_order=True)


def merge(tables: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """Add counts and estimate again. A pair keeps the lexical weights of the first table that has it."""
    merged = pl.DataFrame()
    for table in tables:
        pairs = pl.concat([merged, table.select(*COUNTED)]).group_by("source", "target", maintain_order=True)
        merged = pairs.agg(pl.col("source_weight", "target_weight").first(), pl.col("count").sum())
    return estimate(merged)


def plain_columns(table: pl.DataFrame) -> pl.DataFrame:
    """The fields of the plain format, to be written between tabs."""

    def both(first: str, second: str) -> pl.Expr:
        return pl.concat_str(short(pl.col(first)), short(pl.col(second)), separator=" ").fill_null("-")

    weights, probabilities = (
        both("source_weight", "target_weight"),
        both("target_given_source", "source_given_target"),
    )
    return table.select("source", "target", weights, probabilities, "count")


def read_table(path: Path) -> pl.DataFrame:
    """The COUNTED columns. Lexical weights are null in a table that was made without them."""
    kind = "an Anymalign table"
    blocks = [pl.DataFrame(schema=COUNTED)]
    for lines in read_blocks(path, kind):
        frame = split_fields(lines, "line", "\t", ["source", "target", "weights", "probabilities", "count"])
        frame = split_fields(frame, "weights", " ", ["source_weight", "target_weight"]).cast(
            COUNTED, strict=False
        )
        weighted = (pl.col("weights") == "-") | (
            pl.col("source_weight") + pl.col("target_weight")
        ).is_finite()
        refuse_rows(frame, (pl.col("count") < 1) | ~weighted, path, f"the five fields of {kind}")
        blocks.append(frame.select(*COUNTED))
    return pl.concat(blocks)
