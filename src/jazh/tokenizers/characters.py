"""The paper's two unsegmented arms."""

from collections.abc import Sequence

from jazh.text.units import units
from jazh.tokenizers.base import Tokenizer


class Characters(Tokenizer):
    IN_CHARACTERS = True

    def cut(self, lines: Sequence[str]) -> list[list[str]]:
        return list(map(units, lines))


class KatakanaRuns(Characters):
    """Characters, with each run of Katakana as one token."""

    def cut(self, lines: Sequence[str]) -> list[list[str]]:
        return [units(line, group_katakana=True) for line in lines]
