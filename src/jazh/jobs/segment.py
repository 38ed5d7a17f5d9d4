from pathlib import Path
from typing import Any

from jazh.text.arms import tokenize_files
from jazh.text.words import word_cutter


def main(texts: list[Path], segmenter: Path | None, tokens: list[Path], settings: dict[str, Any]) -> None:
    """Tokenise one language's files into words."""
    cut_words = word_cutter(settings["language"], segmenter, **settings["chinese"])
    tokenize_files(texts, tokens, "preseg", settings["chinese"].get("method") == "given", cut_words)
