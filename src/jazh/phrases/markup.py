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
    sign = _SIGN + (r"|[\p{Latin}\d]" if words else "")

    def kept(phrases: pl.Series) -> pl.Series:
        suspects = phrases.filter(phrases.str.contains(sign)).unique()
        forms = (sorted(_kept_form(token, words) for token in phrase.split(" ")) for phrase in suspects)
        joined = pl.Series([" ".join(filter(None, pieces)) for pieces in forms], dtype=pl.String)
        return phrases.replace_strict(suspects, joined, default="")

    return pairs.filter(kept(pairs["source"]) == kept(pairs["target"]))


@cache
def _kept_form(token: str, words: bool) -> str:
    """What must match on the other side; empty for a token that may change. Width may change in a word."""
    if MARKUP.fullmatch(unescape(token)):
        return token
    return unicodedata.normalize("NFKC", token) if words and WORD.fullmatch(token) else ""
