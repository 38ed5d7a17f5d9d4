"""A tune set's paragraphs as sentences, which is how the translator will meet them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from jazh.corpus.paragraphs import sentences
from jazh.text.escape import SPACE


def by_sentence(sources: Sequence[list[str]], references: Sequence[str]) -> tuple[list[list[str]], list[str]]:
    """Tokenised sources and plain references. A pair is cut only if its sides have as many sentences."""
    pairs = [one for pair in zip(sources, references, strict=True) for one in _cut(*pair)]
    return [tokens for tokens, _ in pairs], [reference for _, reference in pairs]


def _cut(tokens: list[str], reference: str) -> Iterator[tuple[list[str], str]]:
    ends, translations = set(accumulate(map(len, sentences("".join(tokens))))), sentences(reference)
    cuts = [place for place, end in enumerate(accumulate(map(len, tokens[:-1])), 1) if end in ends]
    parts = [
        tokens[first + (tokens[first] == SPACE) : last] for first, last in pairwise([0, *cuts, len(tokens)])
    ]
    if len(parts) == len(translations) > 1 and all(parts):
        yield from zip(parts, translations, strict=True)
    else:
        yield tokens, reference
