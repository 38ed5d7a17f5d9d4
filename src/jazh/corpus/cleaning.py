"""One cleaning for all arms. Pairs keep their order and their number: a dropped one gets a fault."""

from jazh.corpus.languages import HAN_OR_KANA, KANA
from jazh.corpus.records import Pair
from jazh.text.hanzi import converter
from jazh.text.normalize import normalize
from jazh.text.units import units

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
    """Mark the normalised pairs that are unfit for training."""
    seen: set[tuple[str, str]] = set()
    cleaned = []
    for pair in pairs:
        if not pair.fault:
            fault = "duplicate" if pair[:2] in seen else _fault(pair, max_length, max_ratio)
            if fault:
                pair = pair._replace(fault=fault)
            else:
                seen.add(pair[:2])
        cleaned.append(pair)
    return cleaned


def _fault(pair: Pair, max_length: int, max_ratio: float) -> str:
    # A side has at least one token and at most one for each character, so most pairs need no counting.
    if max(len(pair.ja), len(pair.zh)) > min(max_length, max_ratio + RATIO_SLACK):
        shorter, longer = sorted((len(units(pair.ja)), len(units(pair.zh))))
        if longer > max_length:
            return "too long"
        if longer > max_ratio * shorter + RATIO_SLACK:
            return "length ratio"
    kana = len(KANA.findall(pair.zh))
    if kana and (pair.ja == pair.zh or 2 * kana > len(HAN_OR_KANA.findall(pair.zh)) >= len(pair.zh) / 2):
        return "Japanese on the Chinese side"
    return ""
