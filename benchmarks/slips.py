"""`python -m benchmarks.slips JA ZH`: how well text that is not parallel is found."""

from pathlib import Path

import numpy as np
import typer

from jazh.corpus.slips import find_slips
from jazh.files import read_lines

SPACING = 1000


def dropped(first: list[str], second: list[str]) -> np.ndarray:
    flags = np.zeros(len(first), bool)
    for slip in find_slips(first, second):
        flags[slip.first : slip.last + 1] = True
    return flags


def main(japanese: Path, chinese: Path, lines: int = 100, rounds: int = 3, seed: int = 1) -> None:
    """Spoils a stretch of `lines` lines in every thousand, in each of four ways, `rounds` times over."""
    first, second, random = read_lines(japanese), read_lines(chinese), np.random.default_rng(seed)
    print(f"Dropped from the text as it is: {dropped(first, second).mean():.3%}")
    spoilers = {
        "Slipped by 1": lambda text: text[1:] + text[:1],
        "Slipped by 3": lambda text: text[-3:] + text[:-3],
        "Shuffled": lambda text: [text[place] for place in random.permutation(len(text))],
        "Sorted": sorted,
    }
    print("| Fault | Stretches | Mean share dropped | Least | Under 90% |\n|---|---|---|---|---|")
    for name, spoil in spoilers.items():
        shares = []
        for _ in range(rounds):
            spoiled = list(second)
            starts = range(int(random.integers(SPACING)), len(second) - lines, SPACING)
            for start in starts:
                spoiled[start : start + lines] = spoil(second[start : start + lines])  # type: ignore[operator]
            flags = dropped(first, spoiled) | (np.array(spoiled, object) == np.array(second, object))
            shares += [flags[start : start + lines].mean() for start in starts]
        low = sum(share < 0.9 for share in shares)
        print(f"| {name} | {len(shares)} | {np.mean(shares):.1%} | {min(shares):.0%} | {low} |")


if __name__ == "__main__":
    typer.run(main)
