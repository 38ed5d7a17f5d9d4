"""Keeping placeholders, tags and addresses intact, by dropping the phrase pairs that would not."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from jazh.align.entries import Entries
from jazh.text.escape import unescape
from jazh.text.sentences import sentence_sums
from jazh.text.units import MARKUP, WORD


class MarkupFilter:
    """Keeps the pairs whose sides hold the same markup, and with `words` the same Latin words and numbers.

    Markup that is left with no entry is copied, so each piece reaches the output exactly once.
    """

    def __init__(self, vocabulary: Sequence[str], words: bool = False) -> None:
        # Each form has a random code, so two phrases have the same forms if their codes add up to the same.
        forms = {"": 0}
        numbers = [forms.setdefault(kept_form(token, words), len(forms)) for token in vocabulary]
        self._codes = np.append(0, np.random.default_rng(0).integers(2**63, size=len(forms)))[numbers]

    def __call__(self, entries: Entries) -> Entries:
        return entries.where(self.keeps(entries))

    def keeps(self, entries: Entries) -> np.ndarray:
        source, target = (sentence_sums(self._codes, side) for side in (entries.source, entries.target))
        return source == target


def kept_form(token: str, words: bool) -> str:
    """What must match on the other side; empty for a token that may change. Width may change in a word."""
    if MARKUP.fullmatch(unescape(token)):
        return token
    return unicodedata.normalize("NFKC", token) if words and WORD.fullmatch(token) else ""
