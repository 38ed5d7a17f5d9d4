"""Moses's n-best format: `number ||| output ||| features ||| total ||| segmentation`."""

import numpy as np
import polars as pl

from jazh.decoder.decoder import Decoded
from jazh.decoder.ini import Ini
from jazh.text.sentences import Sentences, as_column, offsets, spelling


def format_nbest(ini: Ini, decoded: Decoded, first_number: int, segmentation: bool) -> str:
    found = decoded.derivations
    numbers = first_number + np.repeat(np.arange(len(found.per_sentence)), found.per_sentence)
    text = as_column(spelling(decoded.vocabulary), Sentences(found.tokens, offsets(found.lengths)))
    columns: list[pl.Series | str] = [pl.Series(numbers), "|||", text, " |||"]
    for name, place in ini.places().items():
        columns += [f"{name}=", *map(_rounded, found.values[:, place].T)]
    columns += ["|||", _rounded(decoded.totals)]
    if segmentation:
        columns += ["|||", _segmentation(decoded)]
    frame = pl.select(pl.lit(column).alias(str(place)) for place, column in enumerate(columns))
    return frame.write_csv(include_header=False, separator=" ", quote_style="never")


def _rounded(values: np.ndarray) -> pl.Series:
    series = pl.Series(values)
    return series.cast(pl.Int64) if (values % 1 == 0).all() else series.round(5).cast(pl.Float32)


def _segmentation(decoded: Decoded) -> pl.Series:
    """`source span=target span` for each phrase, with both ends inclusive."""
    found = decoded.derivations
    phrases, counts = found.phrases, found.phrase_counts
    ends = np.cumsum(phrases["words"]) - np.repeat(offsets(found.lengths)[:-1], counts)
    spans = np.stack([phrases["start"], phrases["end"], ends - phrases["words"], ends], 1)
    distinct, ids = np.unique(spans, axis=0, return_inverse=True)

    def name(start: int, end: int) -> str:
        return f"{start}-{end - 1}" if end > start + 1 else str(start)

    names = [f"{name(*span[:2])}={name(*span[2:])}" for span in distinct.tolist()]
    return as_column(spelling(names), Sentences(ids.astype(np.int32), offsets(counts)))
