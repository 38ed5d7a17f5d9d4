"""A translation as plain text, with the phrases that made it."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from jazh.system.confidence import confidence
from jazh.system.doubts import warnings_for
from jazh.system.folder import Settings
from jazh.system.output import Writer
from jazh.system.phrase import Phrase, Record
from jazh.system.sentences import Joined, Remembered, Sentence, sentences_in


class DecodedMessage:
    """A line whose sentences have been decoded."""

    def __init__(self, root: Joined, settings: Settings, has_phrases: bool) -> None:
        self.root, self.settings, self.has_phrases = root, settings, has_phrases
        self.sentences = list(sentences_in(root))

    def translations(self, count: int) -> list["Translation"]:
        """Up to `count` distinct ones, the best first."""
        writer, distinct = Writer(with_spans=False), dict[str, Translation]()
        scores, choices = best_combinations([one.hypotheses.scores for one in self.sentences], count)
        for score, ranks in zip(scores, choices, strict=True):
            text = writer.write(self.root, self.ranked(ranks)).text
            distinct.setdefault(text, Translation(self, ranks, text, score))
        return list(distinct.values())

    def ranked(self, ranks: list[int]) -> dict[Sentence, int]:
        return dict(zip(self.sentences, ranks, strict=True))


class Translation(Record):
    """`source` is the line as it was read. The phrases and the warnings are worked out on demand."""

    FIELDS = ("source", "text", "score", "origin", "warnings", "confidence", "phrases")

    def __init__(self, message: DecodedMessage, ranks: list[int], text: str, score: float) -> None:
        self._message, self._ranks = message, ranks
        self.source, self.text, self.score = message.root.source, text, score

    @property
    def origin(self) -> str:
        """`memory` if all that needed translating was found there, and else `model`."""
        return "memory" if not self._message.sentences and _remembers(self._message.root) else "model"

    @property
    def warnings(self) -> list[str]:
        ranked, settings = self._message.ranked(self._ranks), self._message.settings
        return list(dict.fromkeys(one for each in ranked.items() for one in warnings_for(*each, settings)))

    @property
    def confidence(self) -> float | None:
        """The expected character n-gram F against a reference. None if the model was never calibrated.

        It is 1 if the model had nothing to translate, and otherwise its sentences' mean by length.
        """
        coefficients, ranked = self._message.settings.confidence, self._message.ranked(self._ranks)
        # What a pair of marks holds has no features of its own if it was decoded within its sentence.
        scored = {one: rank for one, rank in ranked.items() if one.hypotheses.features(rank)}
        if not (scored and coefficients):
            return None if scored else 1.0
        each = [
            confidence(coefficients, one.hypotheses, rank, len(one.tokens)) for one, rank in scored.items()
        ]
        return round(float(np.average(each, weights=[len(one.tokens) + 1 for one in scored])), 3)

    @property
    def phrases(self) -> list[Phrase]:
        message = self._message
        spans = Writer(with_spans=True).write(message.root, message.ranked(self._ranks)).spans
        return spans if message.has_phrases else []

    def as_json(self, **first: Any) -> str:
        return json.dumps({**first, **self}, ensure_ascii=False, default=dict)

    def __repr__(self) -> str:
        return f"Translation(source={self.source!r}, text={self.text!r}, score={self.score!r})"


def _remembers(node: object) -> bool:
    return any(map(_remembers, node.members)) if isinstance(node, Joined) else isinstance(node, Remembered)


def best_combinations(choices: Sequence[Sequence[float]], count: int) -> tuple[list[float], list[list[int]]]:
    """The scores and the ranks of the `count` best ways to take one hypothesis of each sentence."""
    if count == 1:
        return [float(sum(scores[0] for scores in choices))], [[0] * len(choices)]
    totals, ranks = np.zeros(1), np.zeros((1, 0), np.int32)
    for scores in choices:
        # The pair of ranks (m, n), counted from 1, has m * n - 1 pairs that are at least as good.
        heads, tails = np.nonzero(np.arange(len(scores)) < count // np.arange(1, len(totals) + 1)[:, None])
        sums = totals[heads] + np.array(scores)[tails]
        best = np.argsort(-sums, kind="stable")[:count]
        totals, ranks = sums[best], np.column_stack([ranks[heads[best]], tails[best]])
    return totals.tolist(), ranks.tolist()
