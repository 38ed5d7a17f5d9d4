from pathlib import Path
from typing import Any

from jazh.text.arms import tokenize_files


def main(texts: list[Path], tokens: list[Path], settings: dict[str, Any]) -> None:
    """Tokenise files for an arm that needs no segmenter."""
    tokenize_files(texts, tokens, settings["arm"], settings["spaced"])
