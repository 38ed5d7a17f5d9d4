from pathlib import Path

from jazh.align.links import write_links
from jazh.align.projection import project
from jazh.align.word import align_direction, grow_diag_final_and
from jazh.spec import TokenizerSpec
from jazh.text.escape import restore
from jazh.text.sentences import read_parallel
from jazh.tokenizers.jieba import Jieba
from jazh.tokenizers.juman import Juman

WORDS = {"ja": Juman(TokenizerSpec("juman")), "zh": Jieba(TokenizerSpec("jieba"))}


def main(
    source: Path,
    target: Path,
    links: Path,
    languages: list[str],
    in_words: list[str],
    samplers: int,
    seed: int,
) -> None:
    """Align with some languages cut into words, and write the links between the given tokens."""
    given, cut = read_parallel(source, target), []
    for language, lines in zip(languages, given, strict=True):
        if language in in_words:
            lines = list(map(" ".join, WORDS[language].encode([restore(line.split(" ")) for line in lines])))
        cut.append(lines)
    directions = (
        align_direction(cut[0], cut[1], "eflomal", seed, samplers, backward) for backward in (False, True)
    )
    write_links(links, project(grow_diag_final_and(*directions), (cut[0], given[0]), (cut[1], given[1])))
