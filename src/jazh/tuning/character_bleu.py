"""BLEU-c4 from token ids, quickly enough for every entry of an n-best list."""

from collections.abc import Sequence

import numpy as np

from jazh.kernels.compiled import inline, kernel
from jazh.kernels.intmap import ABSENT, get, new_map, pack, set_default
from jazh.text.escape import unescape
from jazh.text.sentences import Sentences, offsets

ORDER = 4


def code_points(texts: Sequence[str]) -> Sentences:
    """Each text's characters, white space aside."""
    visible = ["".join(text.split()) for text in texts]
    return Sentences(
        np.frombuffer("".join(visible).encode("utf-32-le"), np.int32).copy(), offsets(list(map(len, visible)))
    )


def output_characters(vocabulary: Sequence[str], tokens: np.ndarray, lengths: np.ndarray) -> Sentences:
    """The characters of outputs that lie end to end as tokens."""
    spellings = code_points([unescape(token) if "&" in token else token for token in vocabulary])
    return _expand(spellings, Sentences(tokens, offsets(lengths)))


@kernel
def _expand(spellings: Sentences, outputs: Sentences) -> Sentences:
    size = 0
    for token in outputs.tokens:
        size += spellings.starts[token + 1] - spellings.starts[token]
    characters, starts, size = np.empty(size, np.int32), np.zeros_like(outputs.starts), 0
    for output in range(len(starts) - 1):
        for position in range(outputs.starts[output], outputs.starts[output + 1]):
            token = outputs.tokens[position]
            for place in range(spellings.starts[token], spellings.starts[token + 1]):
                characters[size] = spellings.tokens[place]
                size += 1
        starts[output + 1] = size
    return Sentences(characters, starts)


@kernel
def bleu_statistics(outputs: Sentences, per_sentence: np.ndarray, references: Sentences) -> np.ndarray:
    """(outputs, 2 * ORDER): the clipped matches of each order, then the n-grams of each order."""
    statistics, output = np.zeros((len(outputs.starts) - 1, 2 * ORDER), np.int32), 0
    for sentence in range(len(per_sentence)):
        reference = references.tokens[references.starts[sentence] : references.starts[sentence + 1]]
        trie, allowed, size = (
            new_map(2 * ORDER * len(reference)),
            np.zeros(ORDER * len(reference) + 1, np.int32),
            1,
        )
        for start in range(len(reference)):
            node = 0
            for position in range(start, min(start + ORDER, len(reference))):
                node = set_default(trie, pack(node, reference[position]), size)
                size += node == size
                allowed[node] += 1
        used = np.empty_like(allowed)
        for _ in range(per_sentence[sentence]):
            used[:] = 0
            start, end = outputs.starts[output], outputs.starts[output + 1]
            for order in range(ORDER):
                statistics[output, ORDER + order] = max(0, end - start - order)
            for first in range(start, end):
                node = 0
                for order in range(min(ORDER, end - first)):
                    node = get(trie, pack(node, outputs.tokens[first + order]))
                    if node == ABSENT:
                        break
                    used[node] += 1
                    statistics[output, order] += used[node] <= allowed[node]
            output += 1
    return statistics


@inline
def log_bleu(totals: np.ndarray, reference_length: int) -> float:
    """The natural logarithm of BLEU. A trace of smoothing gives the search a slope where BLEU is zero."""
    product = 1.0
    for order in range(ORDER):
        product *= (totals[order] + 1e-9) / max(totals[ORDER + order], 1)
    return np.log(product) / ORDER + min(0.0, 1 - reference_length / max(totals[ORDER], 1))


@kernel
def corpus_bleu(statistics: np.ndarray, reference_length: int) -> float:
    """From 0 to 100."""
    totals = np.zeros(2 * ORDER, np.int64)
    for row in statistics:
        totals += row
    return 100 * np.exp(log_bleu(totals, reference_length))


def text_bleu(outputs: Sequence[str], references: Sequence[str]) -> float:
    truth = code_points(references)
    return corpus_bleu(
        bleu_statistics(code_points(outputs), np.ones(len(outputs), np.int64), truth), len(truth.tokens)
    )


def ngram_f(statistics: np.ndarray, reference_lengths: np.ndarray) -> np.ndarray:
    """Each row's chrF from 0 to 1, but over n-grams up to ORDER. Recall weighs twice as much as precision."""
    wanted = np.maximum(reference_lengths[:, None] - np.arange(ORDER), 0)
    sizes = statistics[:, ORDER:] + 4 * wanted
    return (5 * statistics[:, :ORDER] / np.maximum(sizes, 1)).sum(1) / np.maximum((sizes > 0).sum(1), 1)
