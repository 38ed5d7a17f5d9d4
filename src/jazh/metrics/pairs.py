"""Outputs beside their references as tokens, and the n-grams that they share.

Tokens are characters unless one of sacreBLEU's tokenisers is chosen. Each distinct token then stands as one
code point, so that every metric can treat a sentence as a string.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from operator import or_

from sacrebleu import BLEU, CHRF

BLEU_ORDER = 8  # the highest of BLEU-c4 to BLEU-c8
MATCH_ORDER = 5


def characters(line: str) -> str:
    """Every character that is not white space is one token."""
    return "".join(line.split())


class References:
    """A test set's references, whose n-grams are counted once for all systems.

    Each of `texts` is a whole one.
    """

    def __init__(self, *texts: Sequence[str], tokenize: str = "char") -> None:
        self.texts, self.tokenize = texts, tokenize
        self.bleu = BLEU(
            tokenize=tokenize, smooth_method="none", max_ngram_order=BLEU_ORDER, force=True, references=texts
        )
        self._code_points: dict[str, str] = {}
        self.lines = [tuple(map(self.tokens, choices)) for choices in zip(*texts, strict=True)]

    def tokens(self, line: str) -> str:
        if self.tokenize == "char":
            return characters(line)
        known, words = self._code_points, self.bleu.tokenizer(line).split()
        return "".join(known.setdefault(word, chr(0x10000 + len(known))) for word in words)

    @cached_property
    def chrf(self) -> CHRF:
        return CHRF(references=self.texts)

    @cached_property
    def ngrams(self) -> list[Counter[str]]:
        """Per sentence, the most that any one reference has of each n-gram."""
        return [reduce(or_, (Counter(_ngrams(line)) for line in choices)) for choices in self.lines]

    @cached_property
    def totals(self) -> Counter[str]:
        """Counts over the whole set. The empty n-gram counts the tokens."""
        lines = [line for choices in self.lines for line in choices]
        counts = Counter(ngram for line in lines for ngram in _ngrams(line))
        counts[""] = sum(map(len, lines))
        return counts


class Pairs:
    """One system's outputs, line by line with the references."""

    def __init__(self, outputs: Iterable[str], references: References) -> None:
        self.texts, self.references = list(outputs), references
        self.outputs = list(map(references.tokens, self.texts))

    def __iter__(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        return zip(self.outputs, self.references.lines, strict=True)

    @cached_property
    def matches(self) -> list[dict[str, int]]:
        """Each output's n-grams, with their counts clipped to the references'."""
        return [_clipped(*pair) for pair in zip(self.outputs, self.references.ngrams, strict=True)]

    def matched_totals(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for matches in self.matches:
            totals.update(matches)
        return totals


def _ngrams(line: str) -> list[str]:
    orders = range(1, MATCH_ORDER + 1)
    return [line[start : start + order] for order in orders for start in range(len(line) - order + 1)]


def _clipped(output: str, reference: Counter[str]) -> dict[str, int]:
    found = []
    for start in range(len(output)):
        for end in range(start + 1, len(output) + 1):
            if (ngram := output[start:end]) not in reference:
                break
            found.append(ngram)
    return {
        ngram: 1 if count == 1 else min(count, reference[ngram]) for ngram, count in Counter(found).items()
    }
