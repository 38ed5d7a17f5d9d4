"""From tokenised lines to Anymalign's table."""

import itertools
import time
from collections.abc import Iterable, Iterator, Sequence
from threading import Lock

import numpy as np
import polars as pl

from jazh.align.anymalign.counting import Job, Samples, count_samples
from jazh.align.anymalign.index import build_index
from jazh.align.anymalign.lexical import lexical_weights
from jazh.align.anymalign.sampling import draw_pass, extreme_samples, pass_sizes
from jazh.align.anymalign.table import estimate
from jazh.errors import JazhError
from jazh.kernels.intmap import ABSENT, KEY
from jazh.text.ngrams import number_ngrams, spell_ngrams
from jazh.threads import map_threads

MAX_TOKENS = 1000
MAX_PHRASE = 100


class Aligner:
    """`index`, `shortest` and `longest` are Anymalign's -i, -n and -N."""

    def __init__(
        self, source: Sequence[str], target: Sequence[str], index: int, shortest: int = 1, longest: int = 10
    ) -> None:
        if not max(index, shortest) <= longest <= MAX_PHRASE:
            raise JazhError(
                f"-N is {longest}; it must be from {max(index, shortest)} (-i and -n) to {MAX_PHRASE}."
            )
        source_text, self._source_vocabulary = number_ngrams(source, longest)
        target_text, self._target_vocabulary = number_ngrams(target, longest)
        for side, text in (("source", source_text), ("target", target_text)):
            lengths = np.diff(text.starts)
            if not len(text.tokens):
                raise JazhError(f"The {side} side has no tokens.")
            if lengths.max() > MAX_TOKENS:
                raise JazhError(
                    f"Line {lengths.argmax() + 1} of the {side} side has {lengths.max():,} tokens; "
                    f"the limit is {MAX_TOKENS:,}. Align sentences, not documents."
                )
        self.lines = len(source)
        self._job = Job(source_text, target_text, build_index(source_text, target_text, index), shortest)
        self._counts: list[np.ndarray] = []

    def count(self, batches: Iterable[Samples]) -> None:
        """Align these samples. Several threads may call this at once."""
        counts, pairs = np.full((16, 2), ABSENT, np.int64), 0
        for samples in batches:
            counts, pairs = count_samples(self._job, samples, counts, pairs)
        self._counts.append(counts[counts[:, KEY] != ABSENT])

    def sample(self, seed: int, passes: int | None, seconds: float | None = None, threads: int = 1) -> int:
        """Sample until either budget ends, and return the passes done, which with the seed fix the table."""
        deadline = time.monotonic() + (np.inf if seconds is None else seconds)
        plan, lock = itertools.islice(pass_sizes(self.lines, seed), passes), Lock()
        samples_of_two: list[int] = []

        def batches() -> Iterator[Samples]:
            while True:
                with lock:
                    number = len(samples_of_two)
                    sizes = next(plan, None) if number == 0 or time.monotonic() < deadline else None
                    if sizes is None:
                        return
                    samples_of_two.append(int((sizes == 2).sum()))
                yield draw_pass(self.lines, sizes, seed, number)

        try:
            map_threads(self.count, [batches() for _ in range(threads)], threads)
        finally:
            deadline = 0  # so that Ctrl-C stops the other threads too
        self.count([extreme_samples(self.lines, sum(samples_of_two), seed)])
        return len(samples_of_two)

    def table(self) -> pl.DataFrame:
        counted = pl.DataFrame(np.concatenate(self._counts), ["key", "count"], orient="row")
        summed = counted.group_by("key").sum().sort("key")
        sources, targets = np.divmod(summed["key"].to_numpy(), 2**32)
        source, target = self._job.source, self._job.target
        weights = lexical_weights(source, target, sources, targets)
        columns = {
            "source": spell_ngrams(source, self._source_vocabulary, sources),
            "target": spell_ngrams(target, self._target_vocabulary, targets),
            "source_weight": weights[0],
            "target_weight": weights[1],
            "count": summed["count"],
        }
        return estimate(pl.DataFrame(columns))
