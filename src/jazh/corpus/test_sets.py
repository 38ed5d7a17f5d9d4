"""Further test sets: a source and one or more references, as line-aligned plain text."""

from jazh.corpus.languages import share_with
from jazh.corpus.slips import find_slips
from jazh.errors import JazhError
from jazh.files import checksum, read_lines
from jazh.spec import TestSetSpec
from jazh.text.normalize import normalize
from jazh.text.scripts import KANA


def read_test_set(test: TestSetSpec, source_language: str) -> list[list[str]]:
    """The normalised source, then each reference.

    A line with no source or no reference at all is left out.
    """
    paths = [test.source, *test.references]
    texts = [list(map(normalize, read_lines(path, None))) for path in paths]
    size = min(map(len, texts))
    for path, lines in zip(paths, texts, strict=True):
        if any(lines[size:]):
            shortest = next(other for other, text in zip(paths, texts, strict=True) if len(text) == size)
            raise JazhError(
                f"{path} has {len(lines):,} lines and {shortest} has {size:,}. They must be line-aligned."
            )
    rows = [row for row in zip(*texts, strict=False) if row[0] and any(row[1:])]
    if not rows:
        raise JazhError(f"{test.source} has no line with a reference.")
    source, *references = map(list, zip(*rows, strict=True))
    for path, reference in zip(test.references, references, strict=True):
        ja, zh = (source, reference) if source_language == "ja" else (reference, source)
        if share_with(KANA, zh) > max(0.2, share_with(KANA, ja) / 2):
            raise JazhError(
                f"{test.source} and {path} are not {source_language} and its translation. Are they swapped?"
            )
        both = [line for line, text in enumerate(reference) if text]
        for slip in find_slips([source[line] for line in both], [reference[line] for line in both]):
            raise JazhError(
                f"{path} does not translate {test.source} from about line {both[slip.first] + 1:,} to "
                f"{both[slip.last] + 1:,}. Look for a missing or split line."
            )
    return [source, *references]


def translation_name(name: str, test: TestSetSpec) -> str:
    """For a later replicate's translation of a test set, which holds only while the set stays as it is."""
    return f"{name}.{checksum(test.source, *test.references)}.txt"
