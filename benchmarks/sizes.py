"""`python -m benchmarks.sizes`: every rule on synthetic corpora that are tiny, long-lined or large."""

import random
import re
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer
import yaml

from benchmarks.measure import run_workflow
from jazh.files import read_lines
from jazh.writing import write_lines


def synthesize(corpus: Path, folder: Path, pairs: int, joined: int) -> None:
    """Each pair is `joined` real ones end to end. Past the real ones, each copy swaps a few hundred
    Han characters for others on both sides, so that the vocabulary stays and the n-grams are new."""
    draw = random.Random(1)
    for split, count in (
        ("train", pairs),
        ("tune", min(pairs, 1000)),
        ("test", min(pairs, 1000)),
    ):
        real = list(zip(*(read_lines(corpus / f"{split}.{lang}") for lang in ("ja", "zh")), strict=True))
        han = sorted(
            {ord(character) for pair in real for character in "".join(pair) if "一" <= character <= "鿿"}
        )
        made = draw.sample(real, len(real))
        while len(made) < count * joined:
            chosen = draw.sample(han, len(han) // 5)
            swap = dict(zip(chosen, draw.sample(chosen, len(chosen)), strict=True))
            swapped = [(ja.translate(swap), zh.translate(swap)) for ja, zh in real]
            made += [new for new, old in zip(swapped, real, strict=True) if new != old]
        for side, lang in enumerate(("ja", "zh")):
            lines = (
                "".join(pair[side] for pair in made[n * joined : (n + 1) * joined]) for n in range(count)
            )
            write_lines(folder / f"{split}.{lang}", lines)


def main(
    corpus: Annotated[
        Path, typer.Argument(resolve_path=True, help="A folder with {train,tune,test}.{ja,zh}.")
    ],
    pairs: int = 100,
    joined: Annotated[int, typer.Option(help="Real sentences per synthetic one.")] = 1,
    settings: Annotated[str, typer.Option(help="More config, as YAML.")] = "{}",
    target: Annotated[str, typer.Option(help="What to make, such as results/scores.tsv.")] = "all",
    keep: Annotated[
        Path | None, typer.Option(resolve_path=True, help="Run in this folder, or carry on there.")
    ] = None,
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        if not (folder / "results").exists():
            synthesize(corpus, folder, pairs, joined)
        total = run_workflow(folder, folder, target, **yaml.safe_load(settings))
        jobs = defaultdict(list)
        for log in sorted(folder.glob("results/logs/*.log")):
            if cost := re.search(r"([\d.]+) CPU seconds, (\d+) MB$", log.read_text()):
                jobs[log.name.split(".")[0]].append((float(cost[1]), int(cost[2])))
    print(f"{pairs:,} synthetic pairs, {joined} to a line: {total.wall:.0f} s, {total.cpu:.0f} CPU seconds")
    print("| Rule | Jobs | CPU seconds | Peak MB |\n|---|---|---|---|")
    for rule, costs in jobs.items():
        seconds, megabytes = zip(*costs, strict=True)
        print(f"| {rule} | {len(costs)} | {sum(seconds):.1f} | {max(megabytes)} |")


if __name__ == "__main__":
    typer.run(main)
