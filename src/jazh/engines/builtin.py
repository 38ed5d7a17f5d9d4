"""jazh's own phrase-based decoder and optimisers."""

import math
from collections.abc import Container, Sequence
from functools import partial

import numpy as np

from jazh.decoder.constraints import Constraint
from jazh.decoder.decoder import Decoded, Decoder
from jazh.decoder.options import COPIED
from jazh.engines.base import NBest, Step
from jazh.spec import MosesSpec, TuningSpec
from jazh.tuning.loop import TuningRun, tune


class Builtin:
    has_phrases = True

    def __init__(self, decoder: Decoder, beam: int, threads: int, moses: MosesSpec | None = None) -> None:
        self.decoder, self.beam, self.threads, self.moses = decoder, beam, threads, moses
        self.known_tokens: Container[str] = decoder.token_ids

    def tune(
        self,
        start: np.ndarray,
        sources: Sequence[list[str]],
        references: Sequence[str],
        schedule: TuningSpec,
        seed: int,
    ) -> TuningRun:
        return tune(self.decoder, start, sources, references, schedule, seed, self.threads)

    def nbest(
        self, sentences: Sequence[list[str]], count: int, constraints: Sequence[Constraint] = ()
    ) -> list[NBest]:
        decoded = self.decoder.decode(sentences, self.beam, count, self.threads, constraints)
        return [
            NBest(
                decoded.totals[first : first + size].tolist(),
                partial(self.steps, decoded, first),
                partial(self._features, decoded, first),
            )
            for first, size in zip(decoded.best().tolist(), decoded.derivations.per_sentence, strict=True)
        ]

    def steps(self, decoded: Decoded, first: int, rank: int) -> list[Step]:
        (tokens,), (phrases,) = decoded.outputs([first + rank]), decoded.phrases([first + rank])
        steps, done = [], 0
        for row, start, end, words in phrases.tolist():
            scores = None if row == COPIED else decoded.table_scores[row]
            steps.append(Step(start, end, tokens[done : done + words], shown_scores(scores)))
            done += words
        return steps

    def _features(self, decoded: Decoded, first: int, rank: int) -> dict[str, list[float]]:
        return self.decoder.ini.named(decoded.derivations.values[first + rank])


def shown_scores(logarithms: np.ndarray | None) -> list[float] | None:
    """The four usual scores of a row of the table, to four digits."""
    if logarithms is None:
        return None
    return [float(f"{math.exp(score):.4g}") for score in logarithms[:4].tolist()]
