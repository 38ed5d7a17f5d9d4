from pathlib import Path
from typing import Any

from jazh.align.links import write_links
from jazh.align.projection import project
from jazh.align.word import align_direction, grow_diag_final_and
from jazh.text.arms import tokenize
from jazh.text.escape import restore
from jazh.text.sentences import read_parallel
from jazh.text.words import word_cutter


def main(source: Path, target: Path, links: Path, settings: dict[str, Any]) -> None:
    """Align with some languages cut into words, and write the links between the given tokens."""
    given, cut = read_parallel(source, target), []
    for language, lines in zip(settings["languages"], given, strict=True):
        if language in settings["in_words"]:
            plain = [restore(line.split(" ")) for line in lines]
            lines = list(map(" ".join, tokenize(plain, "preseg", word_cutter(language, None, "jieba"))))
        cut.append(lines)
    directions = (
        align_direction(cut[0], cut[1], "eflomal", settings["seed"], settings["samplers"], backward)
        for backward in (False, True)
    )
    write_links(links, project(grow_diag_final_and(*directions), (cut[0], given[0]), (cut[1], given[1])))
