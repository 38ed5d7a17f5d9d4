"""`python -m benchmarks.against_jieba`: `jazh segment` beside Jieba's command, as whole processes."""

import sys
import tempfile
from bisect import bisect_left
from itertools import accumulate
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.measure import JAZH, Row, run
from jazh.files import read_lines
from jazh.segmenter.gold import parse_gold
from jazh.segmenter.scoring import word_scores
from jazh.threads import limit_threads
from jazh.writing import write_lines


def main(
    segmenter: Annotated[Path, typer.Argument(resolve_path=True, help="Such as results/segmenter.")],
    text: Annotated[list[Path] | None, typer.Argument(help="Files of Chinese text.")] = None,
    segmented: Annotated[
        Path | None, typer.Option(help="Segmented text to use first, without its spaces and tags.")
    ] = None,
    gold: Annotated[Path | None, typer.Option(help="Segmented text to score both programs on.")] = None,
    characters: int = 3_000_000,
    runs: Annotated[int, typer.Option(min=1, help="The programs take turns, and the best run counts.")] = 3,
) -> None:
    limit_threads(1)
    lines = ["".join(words) for words in read_gold(segmented)] if segmented else []
    lines += [line for path in text or [] for line in read_lines(path, None)]
    sizes = list(accumulate(map(len, lines)))
    if (last := bisect_left(sizes, characters)) == len(lines):
        sys.exit(f"The text has {sum(map(len, lines)):,} characters, not {characters:,}. Give more files.")

    commands: list[list[object]] = [
        [sys.executable, "-m", "jieba", "--quiet", "--delimiter", " ", "--", "input"],
        [*JAZH, "segment", "--device", "cpu", segmenter, "input"],
    ]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        sentences = read_gold(gold) if gold else []
        write_lines(folder / "input", map("".join, sentences))
        scores = []
        for command in commands:  # also without `gold`, so that Jieba has cached its dictionary
            run(command, folder)
            output = [line.split() for line in read_lines(folder / "stdout")]
            scores.append(f"{word_scores(sentences, output)['f']:.2f}")
        write_lines(folder / "input", lines[: last + 1])
        seconds = [[run(command, folder).cpu for command in commands] for _ in range(runs)]
    peer, ours = map(min, zip(*seconds, strict=True))
    print("| Work | Jieba, s | jazh, s | Ratio | Results |\n|---|---|---|---|---|")
    print(Row(f"Segmenting {sizes[last]:,} characters", peer, ours, f"F {', '.join(scores)}" if gold else ""))


def read_gold(path: Path) -> list[list[str]]:
    return parse_gold(read_lines(path, None), str(path))


if __name__ == "__main__":
    typer.run(main)
