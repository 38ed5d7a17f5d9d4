"""Plain text in, plain text out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from jazh.engines.base import Engine
from jazh.errors import JazhError
from jazh.system.folder import MEMORY, read_settings
from jazh.system.glossary import Glossary
from jazh.system.loading import load_engine
from jazh.system.memory import TranslationMemory
from jazh.system.searching import search
from jazh.system.sentences import Remembered, SentenceMaker
from jazh.system.translation import DecodedMessage, Translation
from jazh.text.message import Group, Parser, as_typed
from jazh.text.normalize import compose, normalize
from jazh.text.units import units
from jazh.tokenizers import TOKENIZERS
from jazh.tokenizers.base import without_word_breaks


class Translator:
    """`Translator.load(folder).translate(["猫が好きです。"])` gives a line for each line."""

    def __init__(
        self,
        folder: Path,
        engine: Engine,
        glossary: Mapping[str, str] | None = None,
        tokenizer_command: Sequence[str] | None = None,
        memories: Sequence[TranslationMemory] = (),
    ) -> None:
        """Of the `memories`, the first that has a sentence wins."""
        self.settings, self.engine, self._memories = read_settings(folder), engine, memories
        self._glossary = Glossary(glossary or {}, self.settings.source)
        self._parser = Parser(self.settings.target, self._glossary.apply)
        spec = self.settings.tokenizer
        if (spec.kind == "command") != bool(tokenizer_command):
            raise JazhError(
                f"{folder} was trained on the words of a command, and a model folder never runs one by "
                "itself. Give the command with --tokenizer-command."
                if spec.kind == "command"
                else f"{folder} has its own tokeniser, {spec.kind}, so it takes no tokeniser command."
            )
        if tokenizer_command:
            spec = replace(spec, options={"command": list(tokenizer_command)})
        kind = TOKENIZERS.load(spec.kind)
        tokenizer = kind(spec, folder / kind.FOLDER)
        self._maker = SentenceMaker(
            tokenizer, engine.known_tokens, self.settings.split_compounds, self._recall
        )

    @classmethod
    def load(
        cls,
        folder: str | Path,
        threads: int = 1,
        glossary: Mapping[str, str] | None = None,
        tokenizer_command: Sequence[str] | None = None,
        memory: Mapping[str, str] | None = None,
        training_memory: bool = True,
    ) -> Self:
        """`glossary` maps terms to the translations that they must get, and `memory` maps whole sentences.

        With `training_memory`, a sentence of the model's training text comes back as it was translated
        there. A model whose source side was cut by a command needs that command again, as a list of
        arguments.
        """
        folder = Path(folder)
        engine, _ = load_engine(folder, threads)
        pairs = {normalize(source): target.strip() for source, target in (memory or {}).items()}
        memories = [TranslationMemory.of_pairs(pairs)] if pairs else []
        if training_memory and (folder / MEMORY).exists():
            memories.append(TranslationMemory.of_model(folder))
        return cls(folder, engine, glossary, tokenizer_command, memories)

    def translate(self, lines: Sequence[str]) -> list[str]:
        return [translations[0].text for translations in self.alternatives(lines, 1)]

    def alternatives(self, lines: Sequence[str], count: int) -> list[list[Translation]]:
        """Up to `count` translations of each line, the best first. One from the memory has no others."""
        if isinstance(lines, str):
            raise TypeError("Pass a list of lines, not one string.")
        roots = self._maker.make([self._parse(line) for line in lines])
        messages = [DecodedMessage(root, self.settings, self.engine.has_phrases) for root in roots]
        search(self.engine, self.settings, [one for message in messages for one in message.sentences], count)
        return [message.translations(count) for message in messages]

    def _parse(self, line: str) -> Group:
        line = compose(line)
        if not (core := line.strip()):
            return Group([])
        remembered = self._recall(core)
        # The training text has lost its tabs and line breaks, so a message with some is looked up in parts.
        if remembered and all(core.count(sign) == remembered.count(sign) for sign in "\t\n"):
            before, _, after = line.partition(core)
            members = (as_typed(before), Remembered(core, remembered), as_typed(after))
            return Group([member for member in members if member.source])
        return self._parser.parse(line)

    def _recall(self, sentence: str) -> str | None:
        """An exact match comes before an adapted one. Neither counts if it goes against the glossary."""
        if not self._memories:
            return None
        seen = [sentence]
        if self.settings.tokenizer.spaced:  # the training memory has no spaces between its words
            seen.append("".join(without_word_breaks(units(normalize(sentence)))))
        found = (
            look(memory, text)
            for look in (TranslationMemory.exact, TranslationMemory.adapted)
            for memory in self._memories
            for text in seen
        )
        return next((one for one in found if one and self._glossary.is_followed(sentence, one)), None)
