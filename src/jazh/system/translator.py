"""Plain text in, plain text out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Self

from jazh.decoder.decoder import Decoder
from jazh.engines.base import Engine, NBest
from jazh.engines.builtin import Builtin
from jazh.errors import JazhError
from jazh.system.folder import INI, read_settings
from jazh.system.glossary import Glossary, source_side
from jazh.system.sentences import split_sentences
from jazh.system.source import prepare
from jazh.system.translation import SentenceOutput, Translation, best_combinations
from jazh.text.escape import restore
from jazh.tokenizers import TOKENIZERS


class Translator:
    """`Translator.load(folder).translate(["猫が好きです。"])` gives a line for each line."""

    def __init__(
        self,
        folder: Path,
        engine: Engine,
        glossary: Mapping[str, str] | None = None,
        tokenizer_command: Sequence[str] | None = None,
    ) -> None:
        self.settings, self.engine, self._glossary = read_settings(folder), engine, Glossary(glossary or {})
        spec = self.settings.tokenizer
        if (spec.kind == "command") != bool(tokenizer_command):
            raise JazhError(
                f"{folder} was trained on the words of a command, and a model folder never runs one by "
                f"itself. "
                "Give the command with --tokenizer-command."
                if spec.kind == "command"
                else f"{folder} has its own tokeniser, {spec.kind}, so it takes no tokeniser command."
            )
        if tokenizer_command:
            spec = replace(spec, options={"command": list(tokenizer_command)})
        kind = TOKENIZERS.load(spec.kind)
        self._tokenizer = kind(spec, folder / kind.FOLDER)

    @classmethod
    def load(
        cls,
        folder: str | Path,
        threads: int = 1,
        glossary: Mapping[str, str] | None = None,
        tokenizer_command: Sequence[str] | None = None,
    ) -> Self:
        """`glossary` maps terms to the translations that they must get. A model whose source side was cut by
        a command needs that command again, as a list of arguments."""
        folder = Path(folder)
        beam = read_settings(folder).beam
        return cls(folder, Builtin(Decoder.load(folder / INI), beam, threads), glossary, tokenizer_command)

    def translate(self, lines: Sequence[str]) -> list[str]:
        return [translations[0].text for translations in self.alternatives(lines, 1)]

    def alternatives(self, lines: Sequence[str], count: int) -> list[list[Translation]]:
        """Up to `count` translations of each line, the best first, each with its phrase alignment."""
        if isinstance(lines, str):
            raise TypeError("Pass a list of lines, not one string.")
        known = self.engine.known_tokens if self.settings.split_compounds else None
        cut = [
            split_sentences(prepare(self._glossary.apply(tokens), known))
            for tokens in self._tokenizer.encode(list(lines))
        ]
        sentences = [sentence for line in cut for sentence in line]
        found = iter(self.engine.nbest(sentences, count) if sentences else [])
        return [self._translations(line, [next(found) for _ in line], count) for line in cut]

    def _translations(
        self, sentences: list[list[str]], hypotheses: list[NBest], count: int
    ) -> list[Translation]:
        @cache
        def output(sentence: int, rank: int) -> SentenceOutput:
            return SentenceOutput(sentences[sentence], hypotheses[sentence], rank)

        source = restore(source_side(token) for sentence in sentences for token in sentence)
        distinct: dict[str, Translation] = {}
        for score, ranks in zip(*best_combinations([each.scores for each in hypotheses], count), strict=True):
            outputs = [output(sentence, rank) for sentence, rank in enumerate(ranks)]
            translation = Translation(source, outputs, score, self.engine.has_phrases)
            distinct.setdefault(translation.text, translation)
        return list(distinct.values())
