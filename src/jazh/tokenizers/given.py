"""The words of a corpus that has spaces between them already."""

from collections.abc import Sequence

from jazh.tokenizers.base import Tokenizer, without_word_breaks


class Given(Tokenizer):
    def words(self, lines: Sequence[str]) -> list[list[str]]:
        return [line.split() for line in lines]

    def cut(self, lines: Sequence[str]) -> list[list[str]]:
        return list(map(without_word_breaks, super().cut(lines)))
