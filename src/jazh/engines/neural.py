"""The translation network as an engine, alone or together with the phrase-based decoder.

The candidates for a sentence are the network's beam, and the decoder's n-best list if there is a decoder.
A linear model chooses among them, from the features in `STARTING_WEIGHTS`.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from jazh.decoder.constraints import Constraint
from jazh.engines.base import NBest, Step
from jazh.engines.builtin import Builtin
from jazh.phrases.markup import kept_form
from jazh.text.escape import SPACE, restore
from jazh.text.sentences import concatenate
from jazh.transformer.model import NeuralModel
from jazh.tuning.character_bleu import bleu_statistics, code_points, ngram_f
from jazh.tuning.mixing import TunedMix, tune_mix

BEAM, RESCORED, CONSULTED = 8, 50, 8
STARTING_WEIGHTS = {
    "Network0": 1.0,  # the network's log probability
    "Characters0": 1.0,
    "NetworkConsensus0": 1.0,  # the mean n-gram F against the network's beam, times the source's tokens
    "Decoder0": 1.0,  # the decoder's total; for a candidate that is not on its list, the lowest that is
    "DecoderConsensus0": 0.0,  # against the decoder's first CONSULTED
    "OnDecodersList0": 0.0,
    "InNetworksBeam0": 0.0,
}

_kept_form = lru_cache(2**16)(partial(kept_form, words=True))


class Candidates(NamedTuple):
    """One sentence's. The decoder's come first, in its order."""

    texts: list[str]
    values: np.ndarray  # a row for each
    steps: list[Callable[[], list[Step]]]


class _Listed(NamedTuple):
    """One entry of the decoder's list."""

    tokens: list[str]
    total: float
    steps: Callable[[], list[Step]]


class Neural:
    def __init__(
        self,
        model: NeuralModel,
        phrases: Builtin | None,
        threads: int,
        weights: Mapping[str, float] = STARTING_WEIGHTS,
    ) -> None:
        self.model, self.phrases, self.threads = model, phrases, threads
        self.weights = {name: weights.get(name, 0.0) for name in STARTING_WEIGHTS}
        self.has_phrases = phrases is not None
        self.known_tokens: Container[str] = phrases.known_tokens if phrases else set(model.symbols.written)

    def tune(self, sources: Sequence[list[str]], references: Sequence[str]) -> tuple[TunedMix, list[NBest]]:
        """Also returns the lists, ranked by the new weights."""
        found = self._candidates(sources, (), 1)
        start = np.array(list(self.weights.values()))
        mix = tune_mix([one.values for one in found], [one.texts for one in found], references, start)
        self.weights = dict(zip(self.weights, mix.weights.tolist(), strict=True))
        return mix, [self._ranked(one, 1) for one in found]

    def nbest(
        self, sentences: Sequence[list[str]], count: int, constraints: Sequence[Constraint] = ()
    ) -> list[NBest]:
        """The constraints hold for the decoder's candidates only."""
        return [self._ranked(one, count) for one in self._candidates(sentences, constraints, count)]

    def _ranked(self, found: Candidates, count: int) -> NBest:
        totals = found.values @ np.array(list(self.weights.values()))
        order = np.argsort(-totals, kind="stable")[:count].tolist()
        return NBest(
            totals[order].tolist(),
            lambda rank: found.steps[order[rank]](),
            lambda rank: {
                name: [value]
                for name, value in zip(self.weights, found.values[order[rank]].tolist(), strict=True)
            },
        )

    def _candidates(
        self, sentences: Sequence[list[str]], constraints: Sequence[Constraint], count: int
    ) -> list[Candidates]:
        lists = self._decoded(sentences, constraints, max(count, RESCORED))
        judged = self.model.judge(
            sentences, [[one.tokens for one in own] for own in lists], BEAM, self.threads
        )
        return [
            _combined(source, listed, *scores)
            for source, listed, scores in zip(sentences, lists, judged, strict=True)
        ]

    def _decoded(
        self, sentences: Sequence[list[str]], constraints: Sequence[Constraint], count: int
    ) -> list[list[_Listed]]:
        """Without the derivations that copy more tokens than the best, or the penalty for copying."""
        if not self.phrases:
            return [[] for _ in sentences]
        decoder = self.phrases.decoder
        decoded = decoder.decode(sentences, self.phrases.beam, count, self.threads, constraints)
        found, lists = decoded.derivations, []
        totals = (found.values @ decoder.ini.weights).tolist()
        for first, size in zip(decoded.best().tolist(), found.per_sentence.tolist(), strict=True):
            numbers = (
                first + np.flatnonzero(found.copies[first : first + size] <= found.copies[first])
            ).tolist()
            outputs = zip(numbers, decoded.outputs(numbers), strict=True)
            lists.append(
                [
                    _Listed(tokens, totals[n], partial(self.phrases.steps, decoded, n, 0))
                    for n, tokens in outputs
                ]
            )
        return lists


def _combined(
    source: list[str], listed: list[_Listed], scores: list[float], beam: list[tuple[float, list[str]]]
) -> Candidates:
    """Beside the decoder's, a translation of the network's counts only if it has the source's Latin words,
    numbers and markup.
    """
    texts, steps = [restore(one.tokens) for one in listed], [one.steps for one in listed]
    beam_texts, totals = [restore(tokens) for _, tokens in beam], [one.total for one in listed]
    for (score, tokens), text in zip(beam, beam_texts, strict=True):
        if text not in texts and (not listed or _kept(tokens) == _kept(source)):
            texts, scores = [*texts, text], [*scores, score]
            steps.append(partial(list, [Step(0, len(source), tokens, [])]))
    characters = code_points(texts)
    columns = [
        scores,
        characters.lengths,
        len(source) * _consensus(texts, beam_texts),
        totals + [min(totals, default=0)] * (len(texts) - len(listed)),
        len(source) * _consensus(texts, texts[: min(CONSULTED, len(listed))]),
        np.arange(len(texts)) < len(listed),
        [text in beam_texts for text in texts],
    ]
    return Candidates(texts, np.array(columns, float).T, steps)


def _kept(tokens: list[str]) -> list[str]:
    return sorted(form for token in tokens for word in token.split(SPACE) if (form := _kept_form(word)))


def _consensus(texts: list[str], references: list[str]) -> np.ndarray:
    if not references:
        return np.zeros(len(texts))
    truth = code_points(references)
    statistics = bleu_statistics(
        concatenate([code_points(texts)] * len(references)), np.full(len(references), len(texts)), truth
    )
    return ngram_f(statistics, np.repeat(truth.lengths, len(texts))).reshape(len(references), -1).mean(0)
