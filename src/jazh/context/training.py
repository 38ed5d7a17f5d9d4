"""Training the context models on a word-aligned corpus."""

from collections.abc import Sequence

import numpy as np

from jazh.align.links import Links
from jazh.context import lexicon, order
from jazh.context.cues import common_tokens, find_cues, token_hashes
from jazh.context.guides import Guides
from jazh.text.sentences import encode


def train_guides(
    source: Sequence[str], target: Sequence[str], alignments: Sequence[Sequence[Links]], limit: int, seed: int
) -> Guides:
    random = np.random.default_rng(seed)
    sources, source_vocabulary = encode(source)
    common = common_tokens(sources, source_vocabulary)
    cues = find_cues(sources, source_vocabulary, common)
    ranks = np.stack([order.translation_ranks(links, sources.starts) for links in alignments])
    visits = np.indices((len(ranks), len(source))).reshape(2, -1).T
    weights = order.train_order(cues, ranks, np.ascontiguousarray(random.permutation(visits)), limit)
    targets, target_vocabulary = encode(target)
    words, rows = lexicon.new_lexicon(targets, token_hashes(target_vocabulary), random)
    lines = np.concatenate([random.permutation(len(source)) for _ in range(lexicon.EPOCHS)])
    lexicon.train_lexicon(words, cues, rows, lines, seed)
    return Guides(common, weights, words)
