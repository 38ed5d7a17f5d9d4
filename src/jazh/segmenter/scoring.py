"""Precision, recall and F over words, in percent."""

from collections.abc import Callable, Container, Sequence
from itertools import accumulate

Matcher = Callable[[list[str], list[str]], list[str]]


def same_spans(gold: list[str], output: list[str]) -> list[str]:
    """The gold words that the output has at the same offsets."""
    found = set(zip(accumulate(map(len, output)), output, strict=True))
    return [word for end, word in zip(accumulate(map(len, gold)), gold, strict=True) if (end, word) in found]


def word_scores(
    gold: Sequence[list[str]],
    output: Sequence[list[str]],
    known: Container[str] = (),
    match: Matcher = same_spans,
) -> dict[str, float]:
    right = [word for pair in zip(gold, output, strict=True) for word in match(*pair)]
    gold_words = [word for words in gold for word in words]
    output_words = sum(map(len, output))
    changed = sum("".join(expected) != "".join(got) for expected, got in zip(gold, output, strict=True))
    shares = {
        "precision": (len(right), output_words),
        "recall": (len(right), len(gold_words)),
        "f": (2 * len(right), output_words + len(gold_words)),
        "unknown_recall": (sum(w not in known for w in right), sum(w not in known for w in gold_words)),
        "changed": (changed, len(gold)),
    }
    return {name: 100 * part / max(whole, 1) for name, (part, whole) in shares.items()}
