"""The paper's comparison: what free decoding, post-editing and Translation Correcting make of one model."""

from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import pairwise
from typing import Any

from rapidfuzz.distance import LCSseq

from jazh.segmenter.clauses import cut_clauses
from jazh.segmenter.model import Segmenter
from jazh.segmenter.scoring import same_spans, word_scores
from jazh.segmenter.symbols import SEPARATOR, SPECIAL, UNKNOWN, symbol

Words = list[str]
EXAMPLES = 8


def free_and_edited(segmenter: Segmenter, lines: Sequence[str]) -> tuple[list[Words], list[Words]]:
    """Each line's words as the plain model writes them, and the same after post-editing."""
    text = cut_clauses(lines)
    outputs = iter(segmenter.translate_freely(text))
    names = segmenter.vocabulary.symbols
    known = set(names)
    free: list[Words] = [[] for _ in lines]
    edited: list[Words] = [[] for _ in lines]
    for number, line in enumerate(text.by_line()):
        for clause in line:
            source = [name if name in known else SPECIAL[UNKNOWN] for name in map(symbol, clause)]
            output = [names[emitted] for emitted in next(outputs)]
            free[number] += as_written(clause, source, output)
            edited[number] += post_edit(clause, source, output)
    return free, edited


def as_written(clause: list[str], source: list[str], output: list[str]) -> Words:
    """A symbol for a class or a folded character takes the source's next unit of that kind."""
    waiting = defaultdict(list)
    for name, unit in zip(reversed(source), reversed(clause), strict=True):
        waiting[name].append(unit)
    words = [""]
    for name in output:
        if name == SPECIAL[SEPARATOR]:
            words.append("")
        else:
            words[-1] += waiting[name].pop() if waiting[name] else name
    return list(filter(None, words))


def post_edit(clause: list[str], source: list[str], output: list[str]) -> Words:
    """Align output and source by their longest common subsequence, and keep the source's units with the
    output's separators. Within a stretch that differs, units pair off from the left."""
    written, cuts = list[str](), set[int]()
    for name in output:
        if name == SPECIAL[SEPARATOR]:
            cuts.add(len(written))
        else:
            written.append(name)
    kept, done, source_done = set(), 0, 0
    for start, source_start, size in LCSseq.opcodes(written, source).as_matching_blocks():
        kept |= {min(source_done + cut - done, source_start) for cut in cuts if done <= cut < start}
        kept |= {source_start + cut - start for cut in cuts if start <= cut < start + size}
        done, source_done = start + size, source_start + size
    return ["".join(clause[start:end]) for start, end in pairwise(sorted(kept | {0, len(clause)}))]


def same_words(gold: Words, output: Words) -> Words:
    """Offsets mean nothing once characters have changed; there, match by diff, as SIGHAN's scorer does."""
    if "".join(gold) == "".join(output):
        return same_spans(gold, output)
    return [
        word
        for start, _, size in LCSseq.opcodes(gold, output).as_matching_blocks()
        for word in gold[start : start + size]
    ]


def compare(
    gold: Sequence[Words], outputs: dict[str, list[Words]], known: Container[str]
) -> list[dict[str, Any]]:
    return [
        {"model": name, **word_scores(gold, output, known, same_words)} for name, output in outputs.items()
    ]


def repaired(
    gold: Sequence[Words], free: list[Words], edited: list[Words], corrected: list[Words]
) -> list[list[Words]]:
    """Short sentences whose characters free decoding changed and that correction gets right. Those that
    post-editing leaves wrong come first."""
    rows = [list(row) for row in zip(gold, free, edited, corrected, strict=True)]
    fixed = [row for row in rows if row[3] == row[0] and "".join(row[1]) != "".join(row[0])]
    return sorted(fixed, key=lambda row: (row[2] == row[0], len(row[0])))[:EXAMPLES]
