"""`python -m benchmarks.calibration CORPUS DIR`: how often the report's test is wrong, and how often it finds
a real gap.

It trains systems with many seeds on a slice of the corpus. An experiment then draws three of those seeds for
each side, none twice, and tests the two sides as the report would.
"""

from itertools import combinations
from pathlib import Path
from statistics import mean, stdev
from typing import Annotated

import numpy as np
import typer

from benchmarks.measure import run_workflow
from jazh.files import read_lines
from jazh.metrics.bleu import BLEU
from jazh.metrics.significance import Significance
from jazh.report.outputs import load_statistics
from jazh.writing import write_lines

REPLICATES = 3


def share_called_clear(
    seeds: Significance, first: str, second: str, experiments: int, like: bool, replicates: int = REPLICATES
) -> float:
    """`like` says whether the two may pool their variance, as systems with one aligner do."""
    random, count, clear = np.random.default_rng(1), len(seeds.replicates(first, BLEU)), 0
    for _ in range(experiments):
        drawn = random.permutation(count).tolist()
        sides = {"a": (first, drawn[:replicates]), "b": (second, drawn[replicates : 2 * replicates])}
        clear += seeds.regrouped(sides, {"a": 0, "b": int(not like)}).difference("a", "b", BLEU).clear
    return clear / experiments


def main(
    corpus: Annotated[
        Path, typer.Argument(resolve_path=True, help="A folder with {train,tune,test}.{ja,zh}.")
    ],
    folder: Annotated[Path, typer.Argument(resolve_path=True, help="Run here, or carry on here.")],
    pairs: int = 4000,
    seeds: int = 12,
    experiments: int = 1000,
    aligners: str = "anymalign-merged,eflomal",
) -> None:
    for language in ("ja", "zh"):
        write_lines(folder / f"slice.{language}", read_lines(corpus / f"train.{language}")[:pairs])
    settings = {"arms": ["katakana"], "aligners": aligners.split(","), "best": False, "replicates": seeds}
    run_workflow(corpus, folder, "evaluate", corpus={"train": [["slice.ja", "slice.zh"]]}, **settings)
    systems: dict[str, list] = {}
    for output, statistics in load_statistics(folder / "results/report/statistics.npz").items():
        if output.system.startswith("katakana"):
            systems.setdefault(output.system, []).append({BLEU: statistics[BLEU]})
    measured = Significance(systems, seed=1)
    print(
        "| System | Mean | SD | Called clear against itself | Unpooled | With one replicate "
        "|\n|---|---|---|---|---|---|"
    )
    for name in systems:
        scores = measured.replicates(name, BLEU)
        shares = [
            share_called_clear(measured, name, name, experiments, *way)
            for way in ((True, REPLICATES), (False, REPLICATES), (True, 1))
        ]
        print(
            f"| {name} | {mean(scores):.2f} | {stdev(scores):.2f} | "
            + " | ".join(f"{share:.1%}" for share in shares)
            + " |"
        )
    for first, second in combinations(systems, 2):
        gap = mean(measured.replicates(second, BLEU)) - mean(measured.replicates(first, BLEU))
        print(
            f"{second} − {first} is {gap:+.2f}, and is found in "
            f"{share_called_clear(measured, first, second, experiments, False):.1%}."
        )


if __name__ == "__main__":
    typer.run(main)
