"""Terms whose translation is forced: those of a glossary, and long numbers in Han characters."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import accumulate

import regex

from jazh.spec import TokenizerSpec
from jazh.text.message import Group, Item, Verbatim
from jazh.text.normalize import normalize
from jazh.tokenizers.base import Tokenizer, load_tokenizer

WORD_SEGMENTERS = {"ja": "juman", "zh": "jieba"}
# A shorter run may be a word, such as 十分.
_NUMERAL = regex.compile(
    r"(?<![数何几多])[一二两三四五六七八九十百千][〇零一二两三四五六七八九十百千万億亿]{2,}(?![数几多])"
)
_NUMERAL_FORMS = {"ja": str.maketrans("億", "亿"), "zh": str.maketrans("亿两", "億二")}


class Glossary:
    def __init__(self, terms: Mapping[str, str], language: str) -> None:
        self._terms = {normalize(term): normalize(wanted) for term, wanted in terms.items()}
        self._lengths, self._language = (
            sorted({len(term) for term in self._terms if term}, reverse=True),
            language,
        )

    @cached_property
    def _segmenter(self) -> Tokenizer:
        return load_tokenizer(TokenizerSpec(WORD_SEGMENTERS[self._language]))

    def apply(self, units: list[str]) -> list[Item]:
        """Replace the units that spell a term by a group with its translation."""
        text, items, done = "".join(units), list[Item](), 0
        found = {start: (start + len(term), wanted) for start, term, wanted in self._numerals(text)}
        found |= {start: (start + len(term), wanted) for start, term, wanted in self._matches(text)}
        if not found:
            return list(units)
        starts = [0, *accumulate(map(len, units))]
        edges = set(starts)
        for start, unit in zip(starts, units, strict=False):
            if start >= done and start in found and found[start][0] in edges:
                done, wanted = found[start]
                items.append(Group([Verbatim(text[start:done], wanted)]))
            elif start >= done:
                items.append(unit)
        return items

    def is_followed(self, source: str, translation: str) -> bool:
        return all(wanted in translation for _, _, wanted in self._matches(source))

    def _numerals(self, text: str) -> Iterator[tuple[int, str, str]]:
        for found in _NUMERAL.finditer(text):
            if set(found[0]) & set("十百千万"):
                yield found.start(), found[0], found[0].translate(_NUMERAL_FORMS[self._language])

    def _matches(self, text: str) -> Iterator[tuple[int, str, str]]:
        """From left to right, the longest term that is one or more whole words."""
        edges, start = None, 0
        while self._terms and start < len(text):
            for term in (text[start : start + length] for length in self._lengths):
                if term in self._terms:
                    edges = edges or self._word_edges(text)
                    if {start, start + len(term)} <= edges:
                        yield start, term, self._terms[term]
                        start += len(term) - 1
                        break
            start += 1

    def _word_edges(self, text: str) -> set[int]:
        pieces = self._segmenter.cut([regex.sub(r"\s", " ", text)])[0]
        return {0, *accumulate(map(len, pieces))}
