"""The one normaliser, for corpora and for text to translate."""

import unicodedata

import regex

_HALF_WIDTH_KANA = regex.compile("[\uff61-\uff9f]+")
_INVISIBLE = regex.compile(r"\x1b\[[\d;]*m|[[\p{Cc}\p{Cs}\ufeff]--\s]", regex.V1)


def normalize(text: str) -> str:
    """`compose` the text, and collapse its white space."""
    return " ".join(compose(text).split())


def compose(text: str) -> str:
    """Compose characters, widen half-width kana, and drop control and colour codes.

    Full-width punctuation, letters and digits stay as typed, which NFKC would not allow.
    """
    text = _HALF_WIDTH_KANA.sub(lambda run: unicodedata.normalize("NFKC", run[0]), _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", text)
