"""Word error rate, with tokens for words: edit distance over reference length."""

from functools import partial

from rapidfuzz.distance import Levenshtein

from jazh.metrics.base import Metric, edit_statistics, error_rate, own_signature

WER = Metric(
    "wer",
    "WER",
    own_signature("edits:levenshtein"),
    partial(edit_statistics, count_edits=Levenshtein.distance),
    error_rate,
    higher_is_better=False,
)
