"""Sampling speed, with reading and writing apart."""

import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

import psutil

from benchmarks.measure import Row
from jazh.align.anymalign.aligner import Aligner
from jazh.text.sentences import read_encoded

INDICES = [1, 2, 5, 10]
PEER_SECONDS, OUR_PASSES, LINES = 20, 50, 1e6


def peer_rate(python2: Path, script: Path, sides: list[Path], index: int) -> float:
    """Lines per CPU second, between the script's messages that sampling has begun and ended."""
    options = ["-i", str(index), "-N", "10", "-t", str(PEER_SECONDS)]
    with subprocess.Popen(
        [python2, script, *options, *sides], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as peer:
        assert peer.stderr is not None
        for message in peer.stderr:
            spent = sum(psutil.Process(peer.pid).cpu_times()[:2])
            if message.startswith("Aligning"):
                start = spent
            elif done := re.match(r"\((\d+) subcorpora, avg=([\d.]+)\) Alignment done", message):
                peer.kill()
                return int(done[1]) * float(done[2]) / (spent - start)
    raise SystemExit(f"{script} ended before it had sampled")


def sampling(tokens: Path, python2: Path, script: Path) -> Iterator[Row]:
    sides, rows = [tokens / "train.ja", tokens / "train.zh"], []
    for index in INDICES:
        aligner = Aligner(read_encoded(sides[0], sides[1]), index)
        aligner.sample(0, 1)
        start = time.process_time()
        aligner.sample(1, OUR_PASSES)
        ours = (time.process_time() - start) / (OUR_PASSES * aligner.lines)
        rows.append(
            Row(
                f"Anymalign -i {index}, a million lines",
                LINES / peer_rate(python2, script, sides, index),
                LINES * ours,
            )
        )
        yield rows[-1]
    yield Row(
        "Anymalign, geometric mean",
        geometric_mean(row.peer for row in rows),
        geometric_mean(row.ours for row in rows),
    )
