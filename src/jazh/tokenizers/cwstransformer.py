"""Words by CWSTransformer, which learns from segmented text.

Its options default to the config's `segmenter`.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from jazh.spec import TokenizerSpec
from jazh.tokenizers.base import Tokenizer


class CWSTransformer(Tokenizer):
    OPTIONS: ClassVar[dict[str, Any]] = {
        "preset": {"enum": ["default", "long", "pretrained"]},
        "train": {"type": "array", "items": {"type": "string"}},
        "model": {"type": ["string", "null"]},
        "device": {"enum": ["auto", "cpu", "cuda"]},
    }
    FOLDER = "segmenter"
    LEARNS_FROM = "segmented text"
    IMPORTS = ("jazh.segmenter.model",)

    def __init__(self, spec: TokenizerSpec, folder: Path | None = None) -> None:
        from jazh.segmenter.model import Segmenter

        super().__init__(spec, folder)
        assert folder is not None
        self._segmenter = Segmenter.load(folder, spec.options.get("device", "auto"))

    @classmethod
    def stored_options(cls, options: dict[str, Any]) -> dict[str, Any]:
        return {}

    def words(self, lines: Sequence[str]) -> list[list[str]]:
        return self._segmenter.segment(lines)
