"""The one normaliser, for corpora and for text to translate."""

import unicodedata

import regex

_HALF_WIDTH_KANA = regex.compile("[\uff61-\uff9f]+")
_INVISIBLE = regex.compile(r"\x1b\[[\d;]*m|[[\p{Cc}\p{Cs}\ufeff]--\s]", regex.V1)


def normalize(text: str) -> str:
    """Compose characters, widen half-width kana, drop control and colour codes, and collapse white space.

    Full-width punctuation, letters and digits stay as typed, which NFKC would not allow.
    """
    text = _HALF_WIDTH_KANA.sub(lambda run: unicodedata.normalize("NFKC", run[0]), _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", text).split())
