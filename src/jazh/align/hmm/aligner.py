"""Training the two HMMs by EM, and reading off their links. Nothing here is random."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from jazh.align.cells import FREQUENT, by_frequency, number_cells
from jazh.align.hmm.expectation import UNIT, ExpectedCounts, HmmParameters, expect
from jazh.align.hmm.posteriors import Transitions
from jazh.align.links import WordAlignment
from jazh.errors import JazhError
from jazh.kernels.intmap import ABSENT, KEY, VALUE
from jazh.kernels.vectors import padded
from jazh.text.hanzi import convert_each
from jazh.text.sentences import ParallelText, Sentences
from jazh.threads import map_threads

MODEL_ONE_ITERATIONS, HMM_ITERATIONS = 5, 6
NULL_PROBABILITIES = (0.1, 0.2)  # for a Chinese token, and for a Japanese one
FARTHEST = 10  # longer jumps have the weight of one this long
COGNATE_COUNT = 3  # added for a token and its form in the other language
SMOOTHING = 1e-5
LINK_THRESHOLD = 0.45  # for the mean of the two posteriors
MAX_TOKENS = 1000
TASK_LINES = 2000


def align_by_agreement(text: ParallelText, target_language: str, threads: int = 1) -> WordAlignment:
    """The links are the same on any number of threads."""
    aligner = _Aligner(text, target_language, threads)
    for iteration in range(MODEL_ONE_ITERATIONS + HMM_ITERATIONS):
        with_jumps = iteration >= MODEL_ONE_ITERATIONS
        aligner.maximize(aligner.expect(with_jumps), with_jumps)
    return aligner.links()


class _Aligner:
    def __init__(self, text: ParallelText, target_language: str, threads: int) -> None:
        lengths = np.maximum(text.source.lengths, text.target.lengths)
        if lengths.max() > MAX_TOKENS:
            raise JazhError(
                f"Training pair {lengths.argmax() + 1:,} has {lengths.max()} tokens, and hmm takes "
                f"{MAX_TOKENS} at most. Lower `corpus.max_length` to {MAX_TOKENS}."
            )
        (source, source_tokens), (target, target_tokens) = (
            by_frequency(side, len(text.vocabulary)) for side in (text.source, text.target)
        )
        self._sides, self._threads, self._width = (source, target), threads, padded(int(lengths.max()) + 1)
        self._sizes = max(len(source_tokens), FREQUENT), max(len(target_tokens), FREQUENT)
        self._null = NULL_PROBABILITIES if target_language == "zh" else NULL_PROBABILITIES[::-1]
        self._rare, cells = number_cells(source, target)
        self._tokens = self._tokens_of_cells(cells)
        numbers = {text.vocabulary[token]: number for number, token in enumerate(target_tokens.tolist())}
        words = [text.vocabulary[token] for token in source_tokens.tolist()]
        cognates = np.full(self._sizes[0], ABSENT, np.int32)
        cognates[: len(words)] = [
            numbers.get(converted, numbers.get(word, ABSENT))
            for word, converted in zip(words, convert_each(words, target_language), strict=True)
        ]
        self._cognates = np.flatnonzero(cognates[self._tokens[0]] == self._tokens[1])
        states = np.arange(self._width)
        self._buckets = (states - states[:, None]).clip(-FARTHEST, FARTHEST) + FARTHEST
        self._chances = [self._jump_chances(*sides) for sides in (self._sides, self._sides[::-1])]
        counts = np.ones(cells, np.float32)
        counts[self._cognates] += COGNATE_COUNT
        uniform = self._transitions(np.ones(2 * FARTHEST + 1))
        self._model = HmmParameters(
            self._rare,
            counts,
            (
                np.full(self._sizes[0], 1 - self._null[0], np.float32),
                np.full(self._sizes[1], 1 - self._null[1], np.float32),
            ),
            (
                np.full(self._sizes[1], self._null[0], np.float32),
                np.full(self._sizes[0], self._null[1], np.float32),
            ),
            (uniform, uniform),
        )

    def _tokens_of_cells(self, cells: int) -> np.ndarray:
        """(2, cells): the source token and the target token."""
        tokens, rare = np.empty((2, cells), np.int32), self._rare[self._rare[:, KEY] != ABSENT]
        tokens[:, : FREQUENT**2] = np.indices((FREQUENT, FREQUENT), np.int32).reshape(2, -1)
        tokens[0, rare[:, VALUE]], tokens[1, rare[:, VALUE]] = rare[:, KEY] >> 32, rare[:, KEY] & (2**32 - 1)
        return tokens

    def _jump_chances(self, states: Sentences, emitted: Sentences) -> np.ndarray:
        """How often each bucket of jumps would be taken if all states were equally likely."""
        weights = np.bincount(
            states.lengths, emitted.lengths / np.maximum(states.lengths, 1) ** 2, self._width
        )
        reaching, numbers = np.cumsum(weights[::-1])[::-1], np.arange(self._width)
        possible = reaching[np.maximum(numbers, numbers[:, None])] * (numbers > 0)
        return np.bincount(self._buckets.ravel(), possible.ravel(), 2 * FARTHEST + 1)

    def _transitions(self, by_bucket: np.ndarray) -> Transitions:
        weights = (by_bucket / by_bucket.max()).clip(min=1e-5)[self._buckets].astype(np.float32)
        weights[:, 0] = 0
        totals = np.cumsum(np.pad(weights, ((0, 0), (1, 0))), axis=1).T
        return Transitions(weights, weights.T.copy(), np.ascontiguousarray(1 / totals.clip(min=1e-5)))

    def _no_counts(self) -> ExpectedCounts:
        unlinked = np.zeros(self._sizes[1], np.int64), np.zeros(self._sizes[0], np.int64)
        jumps = np.zeros((2, self._width, self._width), np.int64)
        return ExpectedCounts(np.zeros(len(self._model.counts), np.int64), unlinked, jumps)

    def _tasks(self) -> Iterator[list[Sentences]]:
        for first in range(0, len(self._sides[0].starts) - 1, TASK_LINES):
            yield [
                Sentences(side.tokens, side.starts[first : first + TASK_LINES + 1]) for side in self._sides
            ]

    def expect(self, with_jumps: bool) -> ExpectedCounts:
        tasks = list(self._tasks())

        def work(thread: int) -> ExpectedCounts:
            counts = self._no_counts()
            for source, target in tasks[thread :: self._threads]:
                expect(self._model, source, target, with_jumps, 0.0, counts)
            return counts

        def added(total: ExpectedCounts, more: ExpectedCounts) -> ExpectedCounts:
            for into, part in zip(
                (total.cells, *total.unlinked, total.jumps),
                (more.cells, *more.unlinked, more.jumps),
                strict=True,
            ):
                into += part
            return total

        return reduce(added, map_threads(work, range(min(self._threads, len(tasks))), self._threads))

    def maximize(self, expected: ExpectedCounts, with_jumps: bool) -> None:
        expected.cells[self._cognates] += COGNATE_COUNT * UNIT
        seen = np.flatnonzero(expected.cells)
        values, counts = expected.cells[seen] / UNIT, np.full(len(expected.cells), SMOOTHING, np.float32)
        counts[seen] += values
        scales, from_null, transitions = [], [], list(self._model.transitions)
        for direction, (null, unlinked) in enumerate(zip(self._null, expected.unlinked, strict=True)):
            totals = np.bincount(self._tokens[direction, seen], values, self._sizes[direction])
            scales.append(((1 - null) / (totals + SMOOTHING * len(unlinked))).astype(np.float32))
            from_null.append((null * (unlinked + UNIT / 100) / (unlinked.sum() + UNIT)).astype(np.float32))
            if with_jumps:
                jumps = np.bincount(
                    self._buckets.ravel(), expected.jumps[direction].ravel(), 2 * FARTHEST + 1
                )
                transitions[direction] = self._transitions(
                    (jumps / UNIT + 1) / (self._chances[direction] + 1)
                )
        self._model = HmmParameters(self._rare, counts, tuple(scales), tuple(from_null), tuple(transitions))  # type: ignore[arg-type]

    def links(self) -> WordAlignment:
        unused = self._no_counts()
        return WordAlignment.joined(
            map_threads(
                lambda task: WordAlignment(
                    *expect(self._model, task[0], task[1], True, LINK_THRESHOLD, unused)
                ),
                self._tasks(),
                self._threads,
            )
        )
