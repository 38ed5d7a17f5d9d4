"""Warnings about an entry as it was read: signs of a mistake that need not stop the run."""

from collections.abc import Iterator
from itertools import groupby

from jazh.corpus.languages import HAN_OR_KANA, KANA, share_with
from jazh.corpus.records import Pair
from jazh.corpus.slips import find_slips

MAX_LISTED = 5


def listed_lines(pairs: list[Pair]) -> str:
    places = "; ".join(f"{pair.file}, line {pair.line} ({pair.fault})" for pair in pairs[:MAX_LISTED])
    return places + ("; and more" if len(pairs) > MAX_LISTED else "")


def entry_warnings(pairs: list[Pair]) -> Iterator[str]:
    for file, group in groupby(pairs, lambda pair: pair.file):
        rows = list(group)
        for slip in find_slips(rows)[:MAX_LISTED]:
            yield (
                f"{file}: the two sides seem to have slipped from about line {rows[slip.first].line} to line "
                f"{rows[slip.last].line}, where the Chinese is {abs(slip.shift)} line(s) too "
                f"{'late' if slip.shift > 0 else 'early'}. Look for a missing or split line at the start."
            )
    if uneven := [pair for pair in pairs if pair.fault == "extra cells"]:
        yield (
            f"{len(uneven):,} row(s) have more cells than the rest and were dropped: {listed_lines(uneven)}. "
            "Quote a cell that holds the delimiter, or give every column a heading."
        )
    for language, script, side in (("Japanese", KANA, 0), ("Chinese", HAN_OR_KANA, 1)):
        if len(pairs) >= 20 and share_with(script, [str(pair[side]) for pair in pairs]) < 0.05:
            yield (
                f"{pairs[0].file}: the {language} side does not look {language}. "
                "Check that it is the right file, and if its text is garbled, set `encoding`."
            )
