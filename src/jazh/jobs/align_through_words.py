import math
from pathlib import Path

from jazh.align.hmm.aligner import align_by_agreement
from jazh.align.links import WordAlignment, write_links
from jazh.align.projection import project
from jazh.align.word import align_direction, grow_diag_final_and
from jazh.spec import TokenizerSpec
from jazh.text.escape import unescape
from jazh.text.sentences import encode_parallel, read_parallel
from jazh.tokenizers.base import BLOCK_LINES
from jazh.tokenizers.jieba import Jieba
from jazh.tokenizers.juman import Juman

WORDS = {"ja": Juman(TokenizerSpec("juman")), "zh": Jieba(TokenizerSpec("jieba"))}
PART_TOKENS = 20_000_000  # on both sides together. The pairs of words in that many take about 3 GB


def main(
    source: Path,
    target: Path,
    links: Path,
    languages: list[str],
    in_words: list[str],
    eflomal: dict[str, int] | None,
    threads: int,
) -> None:
    """Align with some languages cut into words, and write the links between the given tokens.

    The aligner is hmm, unless `eflomal` has its `seed` and `samplers`. A large corpus is aligned in parts.
    """
    sides = read_parallel(source, target)
    tokens = sum(line.count(" ") + 1 for side in sides for line in side)
    size = math.ceil(len(sides[0]) / math.ceil(tokens / PART_TOKENS))
    parts = ([side[first : first + size] for side in sides] for first in range(0, len(sides[0]), size))
    found = [_align(part, languages, in_words, eflomal, threads) for part in parts]
    write_links(links, WordAlignment.joined(found))


def _align(
    given: list[list[str]],
    languages: list[str],
    in_words: list[str],
    eflomal: dict[str, int] | None,
    threads: int,
) -> WordAlignment:
    cut = []
    for language, lines in zip(languages, given, strict=True):
        cut.append(_in_words(lines, language) if language in in_words else lines)
    words = encode_parallel(*cut)
    if eflomal:
        directions = (
            align_direction(cut[0], cut[1], "eflomal", backward=backward, **eflomal)
            for backward in (False, True)
        )
        alignment = WordAlignment.of(grow_diag_final_and(*directions))
    else:
        alignment = align_by_agreement(words, languages[1], threads)
    return project(alignment, words, encode_parallel(*given))


def _in_words(lines: list[str], language: str) -> list[str]:
    blocks = (lines[first : first + BLOCK_LINES] for first in range(0, len(lines), BLOCK_LINES))
    texts = ([unescape(line.replace(" ", "")) for line in block] for block in blocks)
    return [" ".join(words) for block in texts for words in WORDS[language].encode(block)]
