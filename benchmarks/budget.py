"""`python -m benchmarks.budget`: tune-set BLEU of the katakana arm against Anymalign's budget."""

import json
import tempfile
from pathlib import Path
from typing import Annotated

import typer
import yaml

from benchmarks.measure import ROOT, run_workflow

ALIGNERS = ["anymalign", "anymalign-merged"]


def main(
    corpus: Annotated[
        Path, typer.Argument(resolve_path=True, help="A folder with {train,tune,test}.{ja,zh}.")
    ],
    factors: Annotated[list[float], typer.Argument(help="Multiples of the default budget.")],
) -> None:
    default = yaml.safe_load((ROOT / "config/config.yaml").read_bytes())["anymalign"]
    print("| Budget | Baseline | Merged | Merged entries | CPU seconds |\n|---|---|---|---|---|")
    for factor in factors:
        budget = {key: round(factor * default[key]) for key in ("baseline_passes", "passes")}
        with tempfile.TemporaryDirectory() as scratch:
            cost = run_workflow(
                corpus,
                Path(scratch),
                "tune",
                arms=["katakana"],
                aligners=ALIGNERS,
                best=False,
                anymalign=budget,
            )
            baseline, merged = (
                json.loads(Path(scratch, f"results/systems/katakana.{name}/tuning.json").read_bytes())
                for name in ALIGNERS
            )
        print(
            f"| {factor:g}× | {baseline['bleu']:.2f} | {merged['bleu']:.2f} | {merged['entries']:,} "
            f"| {cost.cpu:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
