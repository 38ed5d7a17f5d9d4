from pathlib import Path

from jazh.corpus.splitting import in_drawn_order
from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.writing import write_lines


def main(whole: list[Path], part: list[Path], size: int, seed: int) -> None:
    """Draw a smaller training set, which every larger one holds. The files are Japanese, Chinese, and the
    language model's text, which keeps all of its monolingual lines."""
    ja, zh, text = map(read_lines, whole)
    if size >= len(ja):
        raise JazhError(
            f"`train_sizes` has {size:,}, and the whole training set is only {len(ja):,} pairs. Remove it."
        )
    chosen = sorted(in_drawn_order(list(zip(ja, zh, strict=True)), seed)[:size])
    for path, lines in zip(part, (ja, zh, text), strict=True):
        write_lines(path, [*(lines[number] for number in chosen), *lines[len(ja) :]])
