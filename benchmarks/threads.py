"""What a second thread gives, in wall time, and that it changes no result."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.against_mert import RESTARTS, make_pool
from jazh.align.anymalign.aligner import Aligner
from jazh.decoder.decoder import Decoder
from jazh.files import read_lines
from jazh.text.sentences import read_parallel
from jazh.tuning.mert import optimize


def two_threads(results: Path) -> Iterator[str]:
    tokens = results / "corpus/katakana"
    aligners = {
        threads: Aligner(*read_parallel(tokens / "train.ja", tokens / "train.zh"), 2) for threads in (1, 2)
    }
    decoder = Decoder.load(results / "systems/katakana.eflomal/model/moses.ini")
    sources = [line.split(" ") for line in read_lines(tokens / "tune.ja")]
    pool, start, _ = make_pool(results)
    works: dict[str, Callable[[int], object]] = {
        "Anymalign": lambda threads: aligners[threads].sample(1, 200, threads=threads),
        "Decoding": lambda threads: decoder.decode(sources, threads=threads).totals.tolist(),
        "MERT": lambda threads: optimize(pool, start, RESTARTS, np.random.default_rng(1), threads)[
            0
        ].tolist(),
    }
    Aligner(["a"], ["b"], 1).sample(1, 1)  # loads the kernels, as the next line does
    optimize(pool, start, 0, np.random.default_rng(0))
    for name, work in works.items():
        outcomes, seconds = [], []
        for threads in (1, 2):
            clock = time.monotonic()
            outcomes.append(work(threads))
            seconds.append(time.monotonic() - clock)
        same = (
            pl.DataFrame.equals(*(pl.concat(aligner.table().by_count()) for aligner in aligners.values()))
            if name == "Anymalign"
            else outcomes[0] == outcomes[1]
        )
        yield f"{name} on two threads: {seconds[0] / seconds[1]:.2f}× as fast; identical results: {same}"
