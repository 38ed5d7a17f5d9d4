"""One optimisation of one pool, by Moses's `mert` and by ours."""

import re
import time
from collections.abc import Iterator
from functools import reduce
from pathlib import Path

import numpy as np

from benchmarks.measure import Row, run
from jazh.decoder.decoder import Decoder
from jazh.decoder.ini import new_ini
from jazh.files import read_lines
from jazh.text.sentences import Sentences
from jazh.tuning.character_bleu import code_points
from jazh.tuning.loop import pool_of, score_outputs
from jazh.tuning.mert import optimize
from jazh.tuning.pool import Pool, join_pools
from jazh.writing import write_lines

RESTARTS = 20


def make_pool(results: Path) -> tuple[Pool, np.ndarray, Sentences]:
    """The 100-best lists of the tune set under Moses's starting weights and under the tuned ones."""
    decoder = Decoder.load(results / "systems/katakana.hmm/model/moses.ini")
    sources = [line.split(" ") for line in read_lines(results / "corpus/katakana/tune.ja")]
    references, pools = code_points(read_lines(results / "corpus/tune.zh")), []
    start = new_ini(results, "table", 4, "reordering", "lm").weights
    for weights in (decoder.ini.weights, start):
        decoder.set_weights(weights)
        decoded = decoder.decode(sources, 400, 100)
        statistics = score_outputs(decoded, references)[0]
        pools.append(pool_of(decoded, decoded.derivations.values, statistics, len(references.tokens)))
    return reduce(join_pools, pools), start, references


def tuning(results: Path, moses: Path, folder: Path) -> Iterator[Row]:
    pool, start, references = make_pool(results)
    size, features, scores = len(start), [], []
    for number, (first, end) in enumerate(zip(pool.starts, pool.starts[1:], strict=False)):
        features += [
            f"FEATURES_TXT_BEGIN_0 {number} {end - first} {size} " + " ".join(f"f_{n}" for n in range(size))
        ]
        features += [*(" ".join(map(str, row)) for row in pool.values[first:end]), "FEATURES_TXT_END_0"]
        length, counts = (
            np.diff(references.starts)[number],
            pool.statistics[first:end, [0, 4, 1, 5, 2, 6, 3, 7]],
        )
        scores += [f"SCORES_TXT_BEGIN_0 {number} {end - first} 9 BLEU"]
        scores += [*(" ".join(map(str, [*row, length])) for row in counts), "SCORES_TXT_END_0"]
    write_lines(folder / "features", features)
    write_lines(folder / "scores", scores)
    write_lines(folder / "init", (" ".join(map(str, row)) for row in (start, [0] * size, [1] * size)))
    options = [
        "--ffile",
        "features",
        "--scfile",
        "scores",
        "--ifile",
        "init",
        "-d",
        size,
        "-n",
        RESTARTS,
        "-r",
        1,
    ]
    peer = run([moses / "bin/mert", *options], folder).cpu
    peer_bleu = 100 * float(re.findall(r"Best point:.*=> ([\d.]+)", (folder / "stderr").read_text())[-1])
    optimize(pool, start, 1, np.random.default_rng(0))  # loads the kernels
    clock = time.process_time()
    bleu = optimize(pool, start, RESTARTS, np.random.default_rng(1))[1]
    work = f"MERT, {len(pool.values):,} hypotheses, {RESTARTS} restarts"
    yield Row(work, peer, time.process_time() - clock, f"BLEU {peer_bleu:.2f}; ours {bleu:.2f}")
