from pathlib import Path
from typing import Any

from jazh.align.links import write_links
from jazh.align.word import align_direction
from jazh.text.sentences import read_parallel


def main(source: Path, target: Path, links: Path, settings: dict[str, Any]) -> None:
    """Align one direction. The links are written as source-target in both."""
    how = settings["method"], settings["seed"], settings["samplers"], settings["direction"] == "backward"
    write_links(links, align_direction(*read_parallel(source, target), *how))
