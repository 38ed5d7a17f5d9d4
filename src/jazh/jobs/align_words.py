from pathlib import Path
from typing import Any

from jazh.align.links import write_links
from jazh.align.word import align_direction
from jazh.moses.giza import align_with_giza
from jazh.text.sentences import read_parallel


def main(source: Path, target: Path, links: Path, settings: dict[str, Any]) -> None:
    """Align one direction. The links are written as source-target in both."""
    sides, backward, moses = (
        read_parallel(source, target),
        settings["direction"] == "backward",
        settings["moses"],
    )
    if settings["method"] == "giza":
        found = align_with_giza(*sides, backward, Path(moses["root"]), Path(moses["giza"]))
    else:
        found = align_direction(*sides, settings["method"], settings["seed"], settings["samplers"], backward)
    write_links(links, found)
