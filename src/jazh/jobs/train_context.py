from pathlib import Path
from typing import Any

from jazh.align.links import read_links
from jazh.context.guides import save_guides
from jazh.context.training import train_guides
from jazh.text.sentences import read_parallel


def main(source: Path, target: Path, links: list[Path], models: Path, settings: dict[str, Any]) -> None:
    """Train the word order models and the sentence lexicon."""
    alignments = list(map(read_links, links))
    save_guides(
        models,
        train_guides(
            *read_parallel(source, target), alignments, settings["distortion_limit"], settings["seed"]
        ),
    )
