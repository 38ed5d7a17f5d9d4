"""Keeping placeholders, tags and addresses intact, by dropping the phrase pairs that would not."""

import polars as pl

from jazh.text.escape import unescape
from jazh.text.units import MARKUP

# Every piece of markup has one of these, so other phrases need no closer look.
_SIGN = r"[%{$@]|&lt;|&amp;|://"


def keep_markup(pairs: pl.DataFrame) -> pl.DataFrame:
    """The pairs whose sides hold the same markup, with tags in the same order.

    Markup that is left with no entry is copied, so each piece reaches the output exactly once.
    """
    sides = []
    for side in ("source", "target"):
        suspects = pairs[side].filter(pairs[side].str.contains(_SIGN)).unique()
        found = pl.Series([_markup(phrase) for phrase in suspects], dtype=pl.String)
        sides.append(pairs[side].replace_strict(suspects, found, default=""))
    return pairs.filter(sides[0] == sides[1])


def _markup(phrase: str) -> str:
    pieces = [
        token for token in phrase.split(" ") if not token.isalnum() and MARKUP.fullmatch(unescape(token))
    ]
    return " ".join(sorted(pieces, key=lambda piece: "" if piece.startswith("&lt;") else piece))
