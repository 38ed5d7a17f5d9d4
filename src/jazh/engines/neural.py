"""The translation network as an engine, alone or together with the phrase-based decoder.

The candidates for a sentence are the decoder's n-best list, if there is a decoder, and the network's beam, if
tuning found it worth having. A linear model chooses among them, by the features below and the decoder's.
"""

from collections.abc import Callable, Container, Sequence
from functools import lru_cache, partial
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np

from jazh.decoder.constraints import Constraint
from jazh.engines.base import NBest, Step, Weights
from jazh.engines.builtin import Builtin
from jazh.errors import JazhError
from jazh.phrases.markup import kept_form
from jazh.text.escape import SPACE, restore
from jazh.text.sentences import concatenate
from jazh.transformer.model import NeuralModel
from jazh.tuning.character_bleu import bleu_statistics, code_points, ngram_f
from jazh.tuning.mixing import TunedMix, tune_mix

BEAM, CONSULTED = 8, 8
RESCORED, RESCORED_WITH_BEAM = 30, 100  # a longer list pays only beside the beam's features
# Each feature with its starting weight, on the scale of the decoder's, whose magnitudes sum to 1.
BEAM_FEATURES = {  # where these all weigh 0, the beam is not searched
    "NetworkConsensus0": 0.02,  # the mean n-gram F against the beam, times the source's tokens
    "OnDecodersList0": 0.2,  # where this weighs 0, only the decoder's are candidates
    "InNetworksBeam0": 0.0,
}
RESCORING_FEATURES = {
    "Network0": 0.02,  # the network's log probability
    "Characters0": 0.02,
    "DecoderConsensus0": 0.0,  # against the decoder's first CONSULTED
}
OWN_FEATURES = BEAM_FEATURES | RESCORING_FEATURES  # in the order of their columns, before the decoder's
ON_LIST = list(OWN_FEATURES).index("OnDecodersList0")
RESCORING_PRICE, OWN_CANDIDATES_PRICE = 0.2, 0.1  # the least gains in BLEU for which each is used

_kept_form = lru_cache(2**16)(partial(kept_form, words=True))


class Candidates(NamedTuple):
    """One sentence's. The decoder's come first, in its order."""

    texts: list[str]
    values: np.ndarray  # a row for each: OWN_FEATURES, then the decoder's
    listed: int  # how many are the decoder's
    steps: list[Callable[[], list[Step]]]

    def first_listed(self, most: int, unused: slice) -> "Candidates":
        """So many of the decoder's, with 0 in the `unused` columns."""
        size = min(most, self.listed)
        values = self.values[:size].copy()
        values[:, unused] = 0
        return Candidates(self.texts[:size], values, size, self.steps[:size])


class NetworkTuning(NamedTuple):
    """`used` is "nothing" where the decoder is as good alone, or "rescoring" of its list. "consensus" also
    compares that list with the network's beam, and "beam" adds the beam's translations to it.
    """

    used: str
    mixes: dict[str, TunedMix]  # for each of those that was tried
    lists: list[NBest]  # ranked by the new weights, if any of the network is used


class _Listed(NamedTuple):
    """One entry of the decoder's list."""

    tokens: list[str]
    values: np.ndarray
    steps: Callable[[], list[Step]]


class Neural:
    def __init__(
        self,
        model: NeuralModel,
        phrases: Builtin | None,
        threads: int,
        weights: Weights | None = None,
    ) -> None:
        self.model, self.phrases, self.threads = model, phrases, threads
        self.has_phrases = phrases is not None
        self.known_tokens: Container[str] = phrases.known_tokens if phrases else set(model.symbols.written)
        start = {name: [weight] for name, weight in OWN_FEATURES.items()}
        start |= phrases.decoder.ini.named(phrases.decoder.ini.weights) if phrases else {}
        self._sizes, weights = {name: len(own) for name, own in start.items()}, weights or start
        if {name: len(own) for name, own in weights.items()} != self._sizes:
            raise JazhError(f"`network` in model.json must have so many weights by feature: {self._sizes}.")
        self._weights = np.concatenate([weights[name] for name in start])

    @property
    def weights(self) -> dict[str, list[float]]:
        return self._named(self._weights)

    def _named(self, vector: np.ndarray) -> dict[str, list[float]]:
        numbers = iter(vector.tolist())
        return {name: list(islice(numbers, size)) for name, size in self._sizes.items()}

    def tune(
        self, sources: Sequence[list[str]], references: Sequence[str], beam_price: float
    ) -> NetworkTuning:
        """Use as much of the network as gains on held-out sentences. The beam must gain `beam_price` BLEU.

        The decoder's total counts as one feature, since a tune set is too small to weigh its parts again.
        Its weights were fitted to these very sentences, which flatters it. So here each sentence gets the
        total by weights that were tuned without it.
        """
        found, own = self._candidates(sources, (), 1), len(OWN_FEATURES)
        start, decoders = np.append(self._weights[:own], 1), self._weights[own:]
        unused = {"rescoring": slice(len(BEAM_FEATURES)), "consensus": slice(ON_LIST, ON_LIST + 1)}
        mixes, choices, totals = {}, {"beam": found}, [np.zeros(len(one.texts)) for one in found]
        if self.phrases:
            for use, most in (("consensus", RESCORED_WITH_BEAM), ("rescoring", RESCORED)):
                choices[use] = [one.first_listed(most, unused[use]) for one in found]
            listed = choices["consensus"]
            tuned = [one.values[:, own:] * (decoders != 0) for one in listed]  # `tuning.frozen` stays 0
            mixes["nothing"] = tune_mix(tuned, [one.texts for one in listed], references, decoders)
            totals = [
                np.pad(total, (0, len(one.texts) - one.listed), "edge")
                for total, one in zip(mixes["nothing"].held_out_scores, found, strict=True)
            ]
        for use, lists in reversed(choices.items()):
            values = [
                np.column_stack([one.values[:, :own], total[: len(one.texts)]])
                for one, total in zip(lists, totals, strict=True)
            ]
            mixes[use] = tune_mix(values, [one.texts for one in lists], references, start)
        steps = {
            "nothing": 0,
            "rescoring": RESCORING_PRICE,
            "consensus": beam_price,
            "beam": OWN_CANDIDATES_PRICE,
        }
        prices = dict(zip(steps, accumulate(steps.values()), strict=True))
        used = max(mixes, key=lambda use: mixes[use].held_out_bleu - prices[use])
        if used == "nothing":
            return NetworkTuning(used, mixes, [])
        weights = mixes[used].weights
        self._weights = np.concatenate([weights[:own], weights[own] * decoders])
        self._weights[unused.get(used, slice(0))] = 0
        return NetworkTuning(used, mixes, [self._ranked(one, 1) for one in choices[used]])

    def nbest(
        self, sentences: Sequence[list[str]], count: int, constraints: Sequence[Constraint] = ()
    ) -> list[NBest]:
        """The constraints hold for the decoder's candidates only."""
        return [self._ranked(one, count) for one in self._candidates(sentences, constraints, count)]

    def _ranked(self, found: Candidates, count: int) -> NBest:
        totals = found.values @ self._weights
        order = np.argsort(-totals, kind="stable")[:count].tolist()
        return NBest(
            totals[order].tolist(),
            lambda rank: found.steps[order[rank]](),
            lambda rank: self._named(found.values[order[rank]]),
        )

    def _candidates(
        self, sentences: Sequence[list[str]], constraints: Sequence[Constraint], count: int
    ) -> list[Candidates]:
        beam = 0 if self.phrases and not self._weights[: len(BEAM_FEATURES)].any() else BEAM
        lists = self._decoded(sentences, constraints, max(count, RESCORED_WITH_BEAM if beam else RESCORED))
        judged = self.model.judge(
            sentences, [[one.tokens for one in own] for own in lists], beam, self.threads
        )
        return [
            _combined(source, listed, *scores, add_own=not listed or bool(self._weights[ON_LIST]))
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
        for first, size in zip(decoded.best().tolist(), found.per_sentence.tolist(), strict=True):
            numbers = (
                first + np.flatnonzero(found.copies[first : first + size] <= found.copies[first])
            ).tolist()
            outputs = zip(numbers, decoded.outputs(numbers), strict=True)
            lists.append(
                [
                    _Listed(tokens, found.values[n], partial(self.phrases.steps, decoded, n, 0))
                    for n, tokens in outputs
                ]
            )
        return lists


def _combined(
    source: list[str],
    listed: list[_Listed],
    scores: list[float],
    beam: list[tuple[float, list[str]]],
    add_own: bool,
) -> Candidates:
    """Beside the decoder's, a translation of the network's counts only if it has the source's Latin words,
    numbers and markup. Unless the decoder lists it too, it gets the features of the decoder's last.
    """
    texts, steps = [restore(one.tokens) for one in listed], [one.steps for one in listed]
    beam_texts = [restore(tokens) for _, tokens in beam]
    for (score, tokens), text in zip(beam, beam_texts, strict=True):
        if add_own and text not in texts and (not listed or _kept(tokens) == _kept(source)):
            texts, scores = [*texts, text], [*scores, score]
            steps.append(partial(list, [Step(0, len(source), tokens, [])]))
    characters = code_points(texts)
    columns = [
        len(source) * _consensus(texts, beam_texts),
        np.arange(len(texts)) < len(listed),
        [text in beam_texts for text in texts],
        scores,
        characters.lengths,
        len(source) * _consensus(texts, texts[: min(CONSULTED, len(listed))]),
    ]
    if listed:
        columns.append(np.array([listed[min(rank, len(listed) - 1)].values for rank in range(len(texts))]))
    return Candidates(texts, np.column_stack(columns), len(listed), steps)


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
