"""Which files can be filled, which are plain text, and which would be corrupted if taken for it."""

from pathlib import Path

from jazh.corpus.formats import suffix_of
from jazh.errors import JazhError

FILLERS = {
    **dict.fromkeys([".po", ".pot"], "jazh.documents.po"),
    **dict.fromkeys([".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"], "jazh.documents.xliff"),
    ".tmx": "jazh.documents.tmx",
}
_STRUCTURED = ".html .htm .xhtml .xml .json .jsonl .yaml .yml .toml .ini .properties .strings .resx .ts .arb"
_CONVERSIONS = {
    ".mo": "Turn it into a PO file with msgunfmt",
    ".csv .xlsx .xlsm .xls .ods": "Save the column that you want translated as a text file",
    ".md .markdown .rst .adoc .tex": "Extract its text to a PO file with po4a or Sphinx, and translate that",
    f"{_STRUCTURED} .ass .docx .pptx .odt .pdf .rtf .zip": (
        "Extract its text to XLIFF with the Okapi Framework or your CAT tool, and translate that"
    ),
}


def filler_for(path: Path) -> str | None:
    """The module whose `fill` handles the file, or None if it is plain text."""
    suffix = suffix_of(path.name)
    for suffixes, advice in _CONVERSIONS.items():
        if suffix in suffixes.split():
            raise JazhError(
                f"{path} is not plain text, PO, XLIFF or TMX, so translating it line by line would "
                f"corrupt it. "
                f"{advice}. If it does hold one message on each line, give it on standard input."
            )
    return FILLERS.get(suffix)
