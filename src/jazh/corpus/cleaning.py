"""One cleaning for all arms. Pairs keep their order, and a dropped one stays in the list with a fault."""

from jazh.corpus.paragraphs import clause_pairs, sentence_pairs
from jazh.corpus.records import Pair
from jazh.text.hanzi import converter
from jazh.text.normalize import normalize
from jazh.text.scripts import HAN_OR_KANA, KANA
from jazh.text.units import units

TOO_LONG = "too long"
LONGEST_SENTENCES = 2000  # characters on both sides together, past which no clauses are looked for
RATIO_SLACK = 10
"""Tokens by which a side may pass the ratio limit, which says little about a short line."""


def normalize_pairs(pairs: list[Pair], simplify: bool) -> list[Pair]:
    convert = converter("t2s") if simplify else str
    return [Pair(normalize(pair.ja), convert(normalize(pair.zh)), *pair[2:]) for pair in pairs]


def mark_empty(pairs: list[Pair]) -> list[Pair]:
    """All that is done to the tune and test pairs that a user gives."""
    return [
        pair if pair.fault or (pair.ja and pair.zh) else pair._replace(fault="empty side") for pair in pairs
    ]


def clean(pairs: list[Pair], max_length: int, max_ratio: float) -> list[Pair]:
    """Cut long normalised pairs where that can be done, and mark those unfit for training."""
    seen: set[tuple[str, str]] = set()
    cleaned = []
    for whole in pairs:
        for pair in [whole] if whole.fault else _pieces(whole, max_length, max_ratio):
            if not pair.fault and pair[:2] in seen:
                pair = pair._replace(fault="duplicate")
            elif not pair.fault:
                seen.add(pair[:2])
            cleaned.append(pair)
    return cleaned


def _pieces(pair: Pair, max_length: int, max_ratio: float) -> list[Pair]:
    """The pair with its fault; or if it is too long, its sentences or clauses with theirs."""
    fault = _fault(pair, max_length, max_ratio)
    if fault == TOO_LONG:
        pieces = sentence_pairs(pair.ja, pair.zh)
        if len(pieces) == 1 and len(pair.ja) + len(pair.zh) <= LONGEST_SENTENCES:
            pieces = clause_pairs(pair.ja, pair.zh)
        if len(pieces) > 1:
            return [
                part
                for ja, zh in pieces
                for part in _pieces(pair._replace(ja=ja, zh=zh, cut=True), max_length, max_ratio)
            ]
    return [pair._replace(fault=fault) if fault else pair]


def _fault(pair: Pair, max_length: int, max_ratio: float) -> str:
    # A side has at least one token and at most one for each character, so most pairs need no counting.
    if max(len(pair.ja), len(pair.zh)) > min(max_length, max_ratio + RATIO_SLACK):
        shorter, longer = sorted((len(units(pair.ja)), len(units(pair.zh))))
        if longer > max_length:
            return TOO_LONG
        if longer > max_ratio * shorter + RATIO_SLACK:
            return "length ratio"
    kana = len(KANA.findall(pair.zh))
    if kana and (pair.ja == pair.zh or 2 * kana > len(HAN_OR_KANA.findall(pair.zh)) >= len(pair.zh) / 2):
        return "Japanese on the Chinese side"
    return ""
