"""From a tokenised corpus to the counts of its phrase pairs."""

import itertools
import math
import time
from collections.abc import Iterable, Iterator
from threading import Lock

import numpy as np
import polars as pl

from jazh.align.anymalign.counting import IndexedCorpus, Samples, add_counts, count_samples
from jazh.align.anymalign.index import build_index
from jazh.align.anymalign.sampling import draw_pass, extreme_samples, pass_sizes
from jazh.errors import JazhError
from jazh.kernels.intmap import ABSENT, KEY, VALUE
from jazh.text.ngrams import number_ngrams
from jazh.text.sentences import ParallelText
from jazh.threads import map_threads

MAX_TOKENS, MAX_INDEX = 1000, 100
MAX_NGRAMS = 10**9  # on one side: its tokens times the longest phrase
MAX_PAIRS = 30_000_000  # keeps a run on 500,000 lines under 5 GB
# The threads pool their counts after this many lines, so that they find the table full at the same pass.
ROUND_LINES = 50_000_000
RATE_SECONDS = 1  # and this often, where the rate of new pairs is a budget


class Aligner:
    """`index`, `shortest` and `longest` are Anymalign's -i, -n and -N. A `longest` of 0 is no limit."""

    def __init__(self, text: ParallelText, index: int, shortest: int = 1, longest: int = 10) -> None:
        most = tokens = 0
        for side, lengths in (("source", text.source.lengths), ("target", text.target.lengths)):
            if not lengths.any():
                raise JazhError(f"The {side} side has no tokens.")
            if lengths.max() > MAX_TOKENS:
                raise JazhError(
                    f"Line {lengths.argmax() + 1} of the {side} side has {lengths.max():,} tokens; "
                    f"the limit is {MAX_TOKENS:,}. Align sentences, not documents."
                )
            most, tokens = max(most, int(lengths.max())), max(tokens, int(lengths.sum()))
        if index > MAX_INDEX:
            raise JazhError(f"-i is {index}, and may be {MAX_INDEX} at most.")
        longest = longest or max(most, index, shortest)
        allowed = min(MAX_TOKENS, MAX_NGRAMS // tokens)
        if not max(index, shortest) <= longest <= allowed:
            raise JazhError(
                f"-N comes to {longest}; it must be from {max(index, shortest)} (-i and -n) to {allowed}."
            )
        source_text, target_text = number_ngrams(text.source, longest), number_ngrams(text.target, longest)
        self.lines = len(text.source.lengths)
        self._corpus = IndexedCorpus(
            source_text, target_text, build_index(source_text, target_text, index), shortest
        )
        self._counts, self._pairs, self._lock = np.full((16, 2), ABSENT, np.int64), 0, Lock()

    @property
    def full(self) -> bool:
        return self._pairs >= MAX_PAIRS

    def count(self, batches: Iterable[Samples]) -> None:
        """Align these samples. Several threads may call this at once."""
        counts, pairs = np.full((16, 2), ABSENT, np.int64), 0
        for samples in batches:
            counts, pairs = count_samples(self._corpus, samples, counts, pairs)
        with self._lock:
            if self._pairs:
                counts, pairs = add_counts(self._counts, self._pairs, counts, pairs)
            self._counts, self._pairs = counts, pairs

    def sample(
        self,
        seed: int,
        passes: int | None,
        seconds: float | None = None,
        threads: int = 1,
        least_rate: float | None = None,
    ) -> int:
        """Sample until a budget ends, the table is full, or `stop` is called. Returns the passes done.

        With the seed, that number fixes the table. `least_rate` is Anymalign's -a: new pairs a second.
        """
        self._deadline = time.monotonic() + (np.inf if seconds is None else seconds)
        plan, lock = itertools.islice(pass_sizes(self.lines, seed), passes), Lock()
        samples_of_two: list[int] = []

        def batches(end: int, until: float) -> Iterator[Samples]:
            while True:
                with lock:
                    number = len(samples_of_two)
                    in_time = number == 0 or time.monotonic() < min(until, self._deadline)
                    sizes = next(plan, None) if in_time and number < end else None
                    if sizes is None:
                        return
                    samples_of_two.append(int((sizes == 2).sum()))
                yield draw_pass(self.lines, sizes, seed, number)

        try:
            while not self.full and len(samples_of_two) != passes:
                started, pairs = time.monotonic(), self._pairs
                end = len(samples_of_two) + math.ceil(ROUND_LINES / self.lines)
                until = started + (np.inf if least_rate is None else RATE_SECONDS)
                map_threads(self.count, [batches(end, until) for _ in range(threads)], threads)
                rate = (self._pairs - pairs) / (time.monotonic() - started)
                if time.monotonic() >= self._deadline or (least_rate is not None and rate < least_rate):
                    break
        finally:
            self.stop()  # so that an interrupt stops the other threads too
        self.count([extreme_samples(self.lines, sum(samples_of_two), seed)])
        return len(samples_of_two)

    def stop(self) -> None:
        """End the sampling after the passes that are under way."""
        self._deadline = -np.inf

    def counts(self) -> pl.DataFrame:
        """A row per phrase pair: a place in the text of each phrase, its length, and the pair's count."""
        slots = np.flatnonzero(self._counts[:, KEY] != ABSENT)
        keys, columns = self._counts[slots, KEY], dict[str, np.ndarray]()
        for name, ids in (("source", keys >> 32), ("target", keys & 0xFFFFFFFF)):
            text = getattr(self._corpus, name)
            columns |= {f"{name}_start": text.first[ids], f"{name}_length": text.length[ids]}
        # Threads fill the map in any order. This one is fixed, and compresses well.
        order = np.argsort(keys)
        return pl.DataFrame(columns | {"count": self._counts[slots, VALUE]})[order]
