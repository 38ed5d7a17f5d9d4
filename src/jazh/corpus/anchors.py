"""What a sentence and its translation are likely to share, whatever their language."""

import unicodedata
from functools import cache

import regex

from jazh.text.hanzi import convert

_ANCHOR = regex.compile(r"[a-z]+|[0-9]+|[\p{Han}?!:%(]")


@cache
def _common_form(anchor: str) -> str:
    return anchor if anchor.isascii() else convert(anchor, "zh")


def anchors(text: str) -> set[str]:
    """Han characters in their Simplified form, Latin words, numbers and some punctuation."""
    return set(map(_common_form, _ANCHOR.findall(unicodedata.normalize("NFKC", text).lower())))
