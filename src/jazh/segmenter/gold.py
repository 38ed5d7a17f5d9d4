"""Segmented corpora: SIGHAN's words between spaces, `word/tag` text, and CoNLL-U."""

from functools import cache

import regex

from jazh.errors import JazhError

_TAGGED = regex.compile(r"\[?(.+)/[A-Za-z]+(?:\][A-Za-z]*)?")
_PEOPLES_DAILY_ID = regex.compile(r"\d{8}-\d\d-\d{3}-\d{3}/m")


def parse_gold(lines: list[str], name: str) -> list[list[str]]:
    """Each sentence's words. The format is told from the content."""
    if any(line.count("\t") == 9 and line.startswith("1\t") for line in lines[:200]):
        sentences = _conllu(lines)
    else:
        sentences = [line.split() for line in lines]
        sample = [word for words in sentences[:200] for word in words]
        if sum(bool(_TAGGED.fullmatch(word)) for word in sample) > 0.9 * len(sample):
            untag = cache(_untag)
            sentences = [list(filter(None, map(untag, words))) for words in sentences]
    if not any(len(words) > 1 for words in sentences):
        raise JazhError(f"{name} is not segmented: no line has a space between two words.")
    return [words for words in sentences if words]


def _untag(word: str) -> str:
    """Empty for the number that starts a line of People's Daily."""
    if _PEOPLES_DAILY_ID.fullmatch(word):
        return ""
    tagged = _TAGGED.fullmatch(word)
    return tagged[1] if tagged else word


def _conllu(lines: list[str]) -> list[list[str]]:
    sentences: list[list[str]] = [[]]
    for line in lines:
        fields = line.split("\t")
        if not line.strip():
            sentences.append([])
        elif len(fields) > 1 and fields[0].isdigit():
            sentences[-1] += fields[1].split()
    return sentences
