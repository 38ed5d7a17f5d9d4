from pathlib import Path
from typing import Any

from jazh.align.links import write_links
from jazh.align.word import align_direction
from jazh.text.sentences import read_parallel


def main(source: Path, target: Path, links: Path, settings: dict[str, Any]) -> None:
    """Align one direction. The links are written as source-target in both."""
    way = 1 if settings["direction"] == "forward" else -1
    sides = read_parallel(source, target)[::way]
    found = align_direction(sides[0], sides[1], settings["method"], settings["seed"], settings["samplers"])
    write_links(links, ([link if way == 1 else (link[1], link[0]) for link in line] for line in found))
