"""What a feature provides: a name, a size, and either scores for the search or a score for whole hypotheses.

Values are unweighted, and are usually natural logarithms or counts. In `moses.ini` a feature stands under the
name of its class.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np

from jazh.align.links import WordAlignment


class AlignedCorpus(NamedTuple):
    """Tokenised training lines, with one or more word alignments of them."""

    source: Sequence[str]
    target: Sequence[str]
    alignments: Sequence[WordAlignment]


class PhraseOptions(NamedTuple):
    """A sentence's translation options. Option `n` turns `source[starts[n] : ends[n]]` into
    `targets[target_starts[n] : target_starts[n + 1]]`, which are numbers in the decoder's vocabulary.

    A number past the vocabulary is an unknown source token that is copied.
    """

    starts: np.ndarray
    ends: np.ndarray
    targets: np.ndarray
    target_starts: np.ndarray


class SearchScores(NamedTuple):
    """For one sentence of `n` tokens, under the distortion limit `d`.

    A feature gives None for what it lacks.
    """

    # (jump values, n + 1, 2d + 1): for starting a phrase at `start` after one that stopped at `end`,
    # at [:, end, start - end + d]
    jumps: np.ndarray | None = None
    # (swap values, n, d + 1): for translating all the k tokens after `left` before it, at [:, left, k]
    swaps: np.ndarray | None = None
    # (phrase values, options): for using an option
    phrases: np.ndarray | None = None


class Feature:
    NAME: ClassVar[str]  # of its weights, as in Context0

    def __init__(self, arrays: Mapping[str, np.ndarray], path: Path, vocabulary: Sequence[str]) -> None:
        """`arrays` are what `train` gave, read from `path`.

        `vocabulary` holds the decoder's escaped tokens.
        """
        self.arrays, self.vocabulary = arrays, vocabulary

    @classmethod
    def size(cls) -> int:
        raise NotImplementedError

    @classmethod
    def train(cls, corpus: AlignedCorpus, distortion_limit: int, seed: int) -> Mapping[str, np.ndarray]:
        """What the feature has to remember of the corpus, if anything."""
        return {}


class SearchFeature(Feature):
    """Its values are its jump values, then its swap values, then its phrase values.

    The search has to estimate some scores before it knows them, so each value comes with a typical one.
    """

    JUMPS: ClassVar[Sequence[float]] = ()  # typical for going back to a gap
    SWAPS: ClassVar[int] = 0  # how many
    PHRASES: ClassVar[Sequence[float]] = ()  # typical for each target token of a plausible option

    @classmethod
    def size(cls) -> int:
        return len(cls.JUMPS) + cls.SWAPS + len(cls.PHRASES)

    def search_scores(
        self, source: Sequence[str], options: PhraseOptions, distortion_limit: int
    ) -> SearchScores:
        raise NotImplementedError


class HypothesisFeature(Feature):
    """It rescores the n-best list, so it may look at a whole translation."""

    SIZE: ClassVar[int] = 1

    @classmethod
    def size(cls) -> int:
        return cls.SIZE

    def hypothesis_scores(self, source: Sequence[str], outputs: Sequence[Sequence[str]]) -> np.ndarray:
        """(outputs, SIZE), from escaped tokens."""
        raise NotImplementedError
