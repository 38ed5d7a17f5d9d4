"""Faults that can be seen in an output without judging its meaning."""

import unicodedata
from collections import Counter

import regex

from jazh.report.results import Results, ScoredSystem

Faults = dict[str, dict[str, list[int]]]
"""By system and kind of fault, the sentences that have it."""

LEFTOVER = {"zh": "Leftover kana", "ja": "Leftover hanzi"}
CHANGED_NUMBERS = "Changed numbers"
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_HAN = regex.compile(r"\p{Han}")
_NUMBER = regex.compile(r"\d+(?:\.\d+)?")
_THOUSANDS = regex.compile(r"(?<=\d),(?=\d{3}(?!\d))")


def has_leftover(output: str, reference: str, target: str) -> bool:
    """Kana in Chinese, or in Japanese a hanzi that Shift-JIS lacks, unless the reference has it too."""
    if target == "zh":
        return any(kana not in reference for kana in _KANA.findall(output))
    return any(han not in reference and not han.encode("cp932", "ignore") for han in _HAN.findall(output))


def numbers(line: str) -> Counter[str]:
    return Counter(_NUMBER.findall(_THOUSANDS.sub("", unicodedata.normalize("NFKC", line))))


def changes_numbers(output: str, source: str, reference: str) -> bool:
    """The output's numbers in digits are neither the source's nor the reference's."""
    found = numbers(output)
    return found != numbers(source) and found != numbers(reference)


def find_faults(results: Results, system: ScoredSystem) -> dict[str, list[int]]:
    """For each kind of fault, the sentences that have it."""
    rows = list(enumerate(zip(system.lines, results.sources, results.references, strict=True)))
    return {
        LEFTOVER[results.target]: [
            n for n, (output, _, wanted) in rows if has_leftover(output, wanted, results.target)
        ],
        CHANGED_NUMBERS: [n for n, lines in rows if changes_numbers(*lines)],
    }
