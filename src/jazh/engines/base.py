"""What an engine provides: tokenised sentences in, n-best lists out."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import NamedTuple, Protocol

from jazh.decoder.constraints import Constraint

Weights = Mapping[str, Sequence[float]]
"""A linear model's, by the name of the feature."""


class Step(NamedTuple):
    """One phrase of a derivation: a span of source tokens, and what it became."""

    start: int
    end: int
    tokens: list[str]
    scores: list[float] | None  # None for a copied token


class NBest(NamedTuple):
    """One sentence's hypotheses, the best first.

    Most are never looked at, so each is made on demand by its rank.
    """

    scores: Sequence[float]
    steps: Callable[[int], list[Step]]  # an engine without phrases gives one step for the whole sentence
    features: Callable[[int], dict[str, list[float]]]


class Engine(Protocol):
    has_phrases: bool
    known_tokens: Container[str]

    def nbest(
        self, sentences: Sequence[list[str]], count: int, constraints: Sequence[Constraint] = ()
    ) -> list[NBest]:
        """An engine without phrases may ignore the constraints on them."""
