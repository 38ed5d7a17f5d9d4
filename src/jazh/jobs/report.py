"""Write the report."""

from html import escape
from pathlib import Path
from typing import Any

from jazh.files import write_text


def main(scores: Path, page: Path, settings: dict[str, Any]) -> None:
    write_text(page, f"<!doctype html><title>jazh</title><pre>{escape(scores.read_text('utf-8'))}</pre>")
