"""Leaving out the translation options that a caller does not allow."""

from collections.abc import Callable, Sequence

import numpy as np

from jazh.decoder.options import Matches
from jazh.text.sentences import Sentences, offsets

Constraint = Callable[[int, int, list[str]], bool]
"""Whether the source tokens from a start to an end may be translated by these tokens."""


def constrained(matches: Matches, constraints: Sequence[Constraint], vocabulary: Sequence[str]) -> Matches:
    """A token that would be left with no option of its own keeps them all, so a translation always exists."""
    tokens = [vocabulary[token] for token in matches.targets.tokens.tolist()]
    starts, spans = matches.targets.starts.tolist(), matches.spans.tolist()
    kept = np.zeros(len(spans), bool)
    for first, last, allows in zip(matches.firsts[:-1], matches.firsts[1:], constraints, strict=True):
        own, begins = slice(first, last), matches.spans[first:last, 0]
        kept[own] = [
            allows(spans[n][0], spans[n][1], tokens[starts[n] : starts[n + 1]]) for n in range(first, last)
        ]
        single = matches.spans[own, 1] - begins == 1
        kept[own] |= single & ~np.isin(begins, begins[single & kept[own]])
    lengths = np.diff(matches.targets.starts)
    targets = Sentences(matches.targets.tokens[np.repeat(kept, lengths)], offsets(lengths[kept]))
    return Matches(offsets(kept)[matches.firsts], matches.spans[kept], targets)
