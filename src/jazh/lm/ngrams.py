"""A back-off model as a list of n-grams, which estimation gives and the ARPA format stores."""

from typing import NamedTuple

import numpy as np

from jazh.kernels.compiled import kernel
from jazh.text.sentences import Sentences

UNKNOWN, BEGIN, END = "<unk>", "<s>", "</s>"
UNKNOWN_WORD, BEGIN_WORD, END_WORD = range(3)
ROOT = 0


class Ngrams(NamedTuple):
    """A row for each, the shorter ones first.

    Row `n` is node `n + 1` of a trie, whose ROOT is the empty one.
    """

    contexts: np.ndarray  # the node without the last word
    words: np.ndarray  # the last word
    shorter: np.ndarray  # the node of the longest proper suffix that is listed
    probabilities: np.ndarray  # log10, float32
    backoffs: np.ndarray  # likewise; 0 in the top order


class BackoffModel(NamedTuple):
    ngrams: Ngrams
    sizes: list[int]  # of each order
    vocabulary: list[str]


def first_words() -> dict[str, int]:
    return {UNKNOWN: UNKNOWN_WORD, BEGIN: BEGIN_WORD, END: END_WORD}


@kernel
def words_of_rows(ngrams: Ngrams, first: int, last: int, order: int) -> Sentences:
    words = np.empty((last - first, order), np.int32)
    for row in range(first, last):
        node = row + 1
        for place in range(order - 1, -1, -1):
            words[row - first, place], node = ngrams.words[node - 1], ngrams.contexts[node - 1]
    return Sentences(words.ravel(), np.arange(last - first + 1) * order)
