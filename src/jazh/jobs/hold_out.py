from pathlib import Path

from jazh.files import read_lines
from jazh.segmenter.gold import parse_gold
from jazh.writing import write_lines


def main(gold: list[Path], train: Path, test: Path) -> None:
    """Hold out the last 5% of segmented text. One stretch, unlike a random draw, has new articles' words."""
    lines = [" ".join(words) for path in gold for words in parse_gold(read_lines(path, None), str(path))]
    cut = len(lines) - max(1, len(lines) // 20)
    write_lines(train, lines[:cut])
    write_lines(test, lines[cut:])
