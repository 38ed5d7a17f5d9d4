"""The two word order models and the sentence lexicon, as one feature with four values."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from jazh.arrays import damaged
from jazh.features.base import AlignedCorpus, PhraseOptions, SearchFeature, SearchScores
from jazh.features.context import lexicon, order
from jazh.features.context.hashing import COMMON_TOKENS, HashedText, token_hashes, word_classes
from jazh.features.context.lexicon import WIDTH, SentenceLexicon, lexicon_scores
from jazh.features.context.order import order_scores
from jazh.features.context.quantization import quantized, restored
from jazh.kernels.compiled import kernel
from jazh.text.sentences import Sentences, encode


class ContextModels(SearchFeature):
    """The log probability of each phrase's start; the log odds of each pair of source tokens that changes
    places; and the two values of `lexicon_scores`."""

    NAME = "Context0"
    JUMPS, SWAPS, PHRASES = (-2.0,), 1, (-3.0, 0.0)

    def __init__(self, arrays: Mapping[str, np.ndarray], path: Path, vocabulary: Sequence[str]) -> None:
        arrays = restored(arrays)
        super().__init__(arrays, path, vocabulary)
        _check(arrays, path)
        self._lexicon = SentenceLexicon(*(arrays[name] for name in SentenceLexicon._fields))
        self._common = set(arrays["common"].tolist())
        rows = {target: row for row, target in enumerate(arrays["targets"].tolist())}
        self._rows = np.array(
            [*(rows.get(token, -1) for token in token_hashes(vocabulary).tolist()), -1], np.int32
        )

    @classmethod
    def train(cls, corpus: AlignedCorpus, distortion_limit: int, seed: int) -> Mapping[str, np.ndarray]:
        random, lines = np.random.default_rng(seed), len(corpus.source)
        sources, vocabulary = encode(corpus.source)
        hashes = token_hashes(vocabulary)
        common = hashes[np.argsort(-np.bincount(sources.tokens), kind="stable")[:COMMON_TOKENS]]
        classes = word_classes(vocabulary, set(common.tolist()))
        text = HashedText(hashes[sources.tokens], classes[sources.tokens], sources.starts)
        ranks = np.stack(
            [order.translation_ranks(one.links, one.starts, sources.starts) for one in corpus.alignments]
        )
        visits = np.ascontiguousarray(random.permutation(np.indices((len(ranks), lines)).reshape(2, -1).T))
        weights = order.train_order(text, ranks, visits, distortion_limit)
        targets, target_vocabulary = encode(corpus.target)
        words, rows = lexicon.new_lexicon(targets, token_hashes(target_vocabulary), random)
        epochs = np.concatenate([random.permutation(lines) for _ in range(lexicon.EPOCHS)])
        lexicon.train_lexicon(words, text, rows, epochs, seed)
        return {
            "common": common,
            **words._asdict(),
            **quantized("order", weights),
            **quantized("inputs", words.inputs),
        }

    def search_scores(
        self, source: Sequence[str], options: PhraseOptions, distortion_limit: int
    ) -> SearchScores:
        rows = Sentences(self._rows.take(options.targets, mode="clip"), options.target_starts)
        hashed = token_hashes(source), word_classes(source, self._common)
        jumps, swaps, phrases = _scores(self.arrays["order"], self._lexicon, *hashed, rows, distortion_limit)
        return SearchScores(jumps[None], swaps[None], phrases)


@kernel
def _scores(
    weights: np.ndarray,
    words: SentenceLexicon,
    tokens: np.ndarray,
    classes: np.ndarray,
    rows: Sentences,
    limit: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    jumps, swaps = order_scores(weights, tokens, classes, limit)
    return jumps, swaps, lexicon_scores(words, tokens, rows)


def _check(arrays: Mapping[str, np.ndarray], path: Path) -> None:
    common, targets = (arrays[name].size if name in arrays else 0 for name in ("common", "targets"))
    expected = {
        "common": (np.int64, (common,)),
        "order": (np.float32, (2, 1 << order.BITS, 1)),
        "inputs": (np.float32, (1 << lexicon.BITS, WIDTH)),
        "outputs": (np.float32, (targets, WIDTH)),
        "targets": (np.int64, (targets,)),
    }
    if {name: (array.dtype, array.shape) for name, array in arrays.items()} != expected:
        raise damaged(path, "it does not hold the arrays of context models")
    if not (targets and arrays["outputs"].any(axis=1).all()):  # training starts each row at random
        raise damaged(path, "part of it is blank")
