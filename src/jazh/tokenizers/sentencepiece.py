"""Subwords by SentencePiece (Kudo and Richardson, 2018), learned from one side of the training text.

It sees only the stretches between the units that every arm keeps whole, and it normalises nothing.
"""

import io
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, ClassVar

from jazh.errors import JazhError
from jazh.files import checksum, read_json
from jazh.spec import TokenizerSpec
from jazh.text.units import stands_alone, units
from jazh.tokenizers.base import Tokenizer
from jazh.writing import write_json

MODEL, MANIFEST = "sentencepiece.model", "sentencepiece.json"
SPACE_MARK = "\u2581"  # SentencePiece's own sign for a space, which it cannot learn as a character


class SentencePiece(Tokenizer):
    OPTIONS: ClassVar[dict[str, Any]] = {
        "model": {"enum": ["unigram", "bpe"], "default": "unigram"},
        "size": {"type": "integer", "minimum": 10, "maximum": 1_000_000, "default": 8000},
    }
    LEARNS_FROM = "corpus"

    def __init__(self, spec: TokenizerSpec, folder: Path | None = None) -> None:
        from sentencepiece import SentencePieceProcessor

        super().__init__(spec, folder)
        assert folder is not None
        if read_json(folder / MANIFEST) != {"checksum": checksum(folder / MODEL)}:
            raise JazhError(f"{folder / MODEL} is cut off or damaged. Copy the model again.")
        self._processor = SentencePieceProcessor(model_proto=(folder / MODEL).read_bytes())

    @classmethod
    def train(cls, lines: Sequence[str], options: dict[str, Any], folder: Path) -> None:
        """`size` is the most pieces that it learns. Every character of the text is among them."""
        from sentencepiece import SentencePieceTrainer

        texts = [text for line in lines for text, whole in _stretches(line) if not whole]
        if (needed := len(set().union(*texts)) + 1) > options["size"]:
            raise JazhError(
                f"SentencePiece's `size` is {options['size']:,}, and covering every character of this text "
                f"takes {needed:,}. Raise it."
            )
        model = io.BytesIO()
        SentencePieceTrainer.train(
            sentence_iterator=iter(texts),
            model_writer=model,
            model_type=options["model"],
            vocab_size=options["size"],
            hard_vocab_limit=False,
            character_coverage=1.0,
            normalization_rule_name="identity",
            add_dummy_prefix=False,
            remove_extra_whitespaces=False,
            max_sentence_length=2**20,
            bos_id=-1,
            eos_id=-1,
            num_threads=1,  # more would add up in another order
            minloglevel=1,
        )
        (folder / MODEL).write_bytes(model.getvalue())
        write_json(folder / MANIFEST, {"checksum": checksum(folder / MODEL)})

    def words(self, lines: Sequence[str]) -> list[list[str]]:
        return [
            [word for text, whole in _stretches(line) for word in ([text] if whole else self._pieces(text))]
            for line in lines
        ]

    def _pieces(self, text: str) -> Iterator[str]:
        """SentencePiece joins unknown characters that stand together. Here each is a piece."""
        for piece in self._processor.encode(text, out_type=str):
            yield from piece if self._processor.is_unknown(self._processor.piece_to_id(piece)) else [piece]


def _stretches(line: str) -> Iterator[tuple[str, bool]]:
    """The line in stretches, each with whether it is to be left whole."""
    for whole, group in groupby(
        units(line), lambda unit: stands_alone(unit) or SPACE_MARK in unit or " " in unit
    ):
        found = list(group)
        yield from [(unit, True) for unit in found] if whole else [("".join(found), False)]
