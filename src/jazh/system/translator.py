"""Plain text in, plain text out."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self

import numpy as np

from jazh.decoder.decoder import Decoded, Decoder
from jazh.decoder.options import COPIED
from jazh.system.folder import INI, SEGMENTER, read_settings
from jazh.system.glossary import Glossary
from jazh.system.sentences import split_sentences
from jazh.system.source import prepare
from jazh.system.translation import Derivation, Step, Translation, assemble, join_derivations
from jazh.text.arms import tokenize
from jazh.text.words import word_cutter

Engine = Callable[["Translator", list[list[str]], int], list[list[Derivation]]]


class Translator:
    """`Translator.load(folder).translate(["猫が好きです。"])` gives a line for each line."""

    def __init__(
        self, folder: Path, threads: int, glossary: Mapping[str, str], engine: Engine | None = None
    ) -> None:
        """`engine` decodes in place of our decoder."""
        self.settings, self.threads, self._engine = (
            read_settings(folder),
            threads,
            engine or Translator.derive,
        )
        self.decoder = Decoder.load(folder / INI)
        self._glossary, self._cut_words = Glossary(glossary), None
        self._known = self.decoder.token_ids if self.settings.split_compounds else None
        if self.settings.arm == "preseg":
            self._cut_words = word_cutter(self.settings.source, folder / SEGMENTER, self.settings.segmenter)

    @classmethod
    def load(cls, folder: str | Path, threads: int = 1, glossary: Mapping[str, str] | None = None) -> Self:
        """`glossary` maps terms to the translations that they must get."""
        return cls(Path(folder), threads, glossary or {})

    def translate(self, lines: Sequence[str]) -> list[str]:
        return [translations[0].text for translations in self.alternatives(lines, 1)]

    def alternatives(self, lines: Sequence[str], count: int) -> list[list[Translation]]:
        """Up to `count` translations of each line, the best first, each with its phrase alignment."""
        if isinstance(lines, str):
            raise TypeError("Pass a list of lines, not one string.")
        spaced = self.settings.source == "zh" and self.settings.segmenter == "given"
        tokenized = [
            prepare(self._glossary.apply(tokens), self._known)
            for tokens in tokenize(list(lines), self.settings.arm, self._cut_words, spaced)
        ]
        cut = [split_sentences(tokens) for tokens in tokenized]
        sentences = [sentence for line in cut for sentence in line]
        found = iter(self._engine(self, sentences, count) if sentences else [])
        results = []
        for tokens, line in zip(tokenized, cut, strict=True):
            distinct: dict[str, Translation] = {}
            for derivation in join_derivations(line, [next(found) for _ in line], count):
                translation = assemble(tokens, derivation)
                distinct.setdefault(translation.text, translation)
            results.append(list(distinct.values()))
        return results

    def derive(self, sentences: list[list[str]], count: int) -> list[list[Derivation]]:
        """The best derivations of each tokenised sentence."""
        decoded = self.decoder.decode(sentences, self.settings.beam, count, self.threads)
        numbers = np.arange(len(decoded.totals))
        derivations = list(map(Derivation, decoded.totals.tolist(), self._steps(decoded, numbers)))
        sizes = decoded.derivations.per_sentence
        return [derivations[first : first + size] for first, size in zip(decoded.best(), sizes, strict=True)]

    def _steps(self, decoded: Decoded, numbers: np.ndarray) -> list[list[Step]]:
        derivations = []
        for tokens, phrases in zip(decoded.outputs(numbers), decoded.phrases(numbers), strict=True):
            steps, done = [], 0
            for row, start, end, words in phrases.tolist():
                steps.append(Step(start, end, tokens[done : done + words], self.shown_scores(row)))
                done += words
            derivations.append(steps)
        return derivations

    def shown_scores(self, row: int) -> list[float] | None:
        """The four usual scores of a row of the table, to four digits."""
        if row == COPIED:
            return None
        return [
            float(f"{math.exp(score):.4g}") for score in self.decoder.model.table.scores[row, :4].tolist()
        ]
