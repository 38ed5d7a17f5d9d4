"""How well a model predicts a text."""

from collections.abc import Sequence

import numpy as np

from jazh.lm.ngrams import UNKNOWN_WORD
from jazh.lm.table import LanguageModel, score_sentences
from jazh.text.sentences import Sentences, encode


def perplexity(model: LanguageModel, words: dict[str, int], lines: Sequence[str]) -> float:
    """Per token, counting the end of each sentence and unknown tokens, as KenLM does."""
    (tokens, starts), vocabulary = encode(lines)
    known = np.array([words.get(token, UNKNOWN_WORD) for token in vocabulary], np.int32)
    return float(
        np.exp(
            -score_sentences(model, Sentences(known[tokens], starts), True).sum() / (len(tokens) + len(lines))
        )
    )
