"""What a second thread gives, in wall time, and that it changes no result."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.against_mert import RESTARTS, make_pool
from jazh.align.anymalign.aligner import Aligner
from jazh.decoder.decoder import Decoder
from jazh.files import read_lines
from jazh.text.sentences import read_encoded
from jazh.tuning.mert import optimize

TRIES = 3


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    clock = time.monotonic()
    result = work()
    return time.monotonic() - clock, result


def two_threads(results: Path) -> Iterator[str]:
    """Each time is the shortest of TRIES."""
    tokens = results / "corpus/katakana"
    corpus = read_encoded(tokens / "train.ja", tokens / "train.zh")
    decoder = Decoder.load(results / "systems/katakana.hmm/model/moses.ini")
    sources = [line.split(" ") for line in read_lines(tokens / "tune.ja")]
    pool, start, _ = make_pool(results)

    def sampling(threads: int) -> tuple[float, Any]:
        aligner = Aligner(corpus, 2)
        seconds, _ = timed(lambda: aligner.sample(1, 200, threads=threads))
        return seconds, aligner.counts().to_numpy()

    def decoding(threads: int) -> tuple[float, Any]:
        return timed(lambda: decoder.decode(sources, threads=threads).totals)

    def tuning(threads: int) -> tuple[float, Any]:
        return timed(lambda: optimize(pool, start, RESTARTS, np.random.default_rng(1), threads)[0])

    for name, work in (("Anymalign", sampling), ("Decoding", decoding), ("MERT", tuning)):
        seconds, outcomes = zip(*map(work, [1, 2] * TRIES), strict=True)
        gain, same = min(seconds[::2]) / min(seconds[1::2]), np.array_equal(*outcomes[:2])
        yield f"{name} on two threads: {gain:.2f}× as fast; identical results: {same}"
