"""Keeping placeholders, tags and addresses intact, by dropping the phrase pairs that would not."""

import unicodedata
from functools import cache

import polars as pl

from jazh.text.escape import unescape
from jazh.text.units import MARKUP, WORD

# Every piece of markup has one of these, so other phrases need no closer look.
_SIGN = r"[%{$@]|&lt;|&amp;|://"


def keep_markup(pairs: pl.DataFrame, words: bool = False) -> pl.DataFrame:
    """The pairs whose sides hold the same markup, and with `words` the same Latin words and numbers.

    Markup that is left with no entry is copied, so each piece reaches the output exactly once.
    """
    sides = []
    for side in ("source", "target"):
        suspects = (
            pairs[side]
            .filter(pairs[side].str.contains(_SIGN + (r"|[\p{Latin}\d]" if words else "")))
            .unique()
        )
        found = pl.Series(
            [
                " ".join(sorted(filter(None, (_kept_form(token, words) for token in phrase.split(" ")))))
                for phrase in suspects
            ],
            dtype=pl.String,
        )
        sides.append(pairs[side].replace_strict(suspects, found, default=""))
    return pairs.filter(sides[0] == sides[1])


@cache
def _kept_form(token: str, words: bool) -> str:
    """What must match on the other side; empty for a token that may change. Width may change in a word."""
    if MARKUP.fullmatch(unescape(token)):
        return token
    return unicodedata.normalize("NFKC", token) if words and WORD.fullmatch(token) else ""
