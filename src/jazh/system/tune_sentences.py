"""A tune set's paragraphs as sentences, which is how the translator will meet them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from jazh.corpus.paragraphs import sentence_pairs
from jazh.text.escape import SPACE, restore, unescape


def by_sentence(sources: Sequence[list[str]], references: Sequence[str]) -> tuple[list[list[str]], list[str]]:
    """Tokenised sources and plain references. A pair stays whole if its sentences cannot be matched."""
    pairs = [one for pair in zip(sources, references, strict=True) for one in _cut(*pair)]
    return [tokens for tokens, _ in pairs], [reference for _, reference in pairs]


def _cut(tokens: list[str], reference: str) -> Iterator[tuple[list[str], str]]:
    pairs = sentence_pairs(restore(tokens), reference)
    ends = accumulate(_visible(source) for source, _ in pairs[:-1])
    # By the visible characters before it, the place of each token that a sentence can start with.
    before = accumulate((_visible(unescape(token)) for token in tokens), initial=0)
    places = {count: place for place, count in enumerate(before)}
    cuts = [0, *(places.get(end, 0) for end in ends), len(tokens)]
    if all(first < last for first, last in pairwise(cuts)):
        for (first, last), (_, translation) in zip(pairwise(cuts), pairs, strict=True):
            yield tokens[first : last - (tokens[last - 1] == SPACE)], translation
    else:
        yield tokens, reference


def _visible(text: str) -> int:
    return len("".join(text.split()))
