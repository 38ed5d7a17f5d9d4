"""Telling Japanese from Chinese: by script, by language code, and by a column's name."""

from collections.abc import Iterable, Sequence

import regex

CODE = regex.compile(
    r"""(?<![a-z]) (?: (?P<ja> (?:ja|jpn?|japanese) (?:[-_](?:jpan|jp))* )
                     | (?:zh[os]?|cmn|chi|cn|chinese) (?:[-_](?:han[st]|cn|sg|tw|hk|mo))* ) (?![a-z])""",
    regex.IGNORECASE | regex.VERBOSE,
)
_NAME = regex.compile(
    r"(?P<ja>日本語|日本语|日[语語文]|和文)|(?:[简簡繁][体體]字?)?(?:中文|中[国國][語语]|[汉漢][语語])"
)
_AROUND_A_NAME = regex.compile(
    r"text|sentences?|source|target|src|tgt|trg|translation|original|simplified|traditional|japan|china|prc"
    r"|[简簡繁][体體]字?|[原例訳译譯本]?文|翻?[訳译譯]|句子|日本|中国|[\W_\d]",
    regex.IGNORECASE,
)
_TRADITIONAL = regex.compile(r"(?<![a-z])(?:hant|tw|hk|mo|traditional)(?![a-z])|繁", regex.IGNORECASE)


def language_of(label: str) -> str | None:
    """`ja` or `zh` for a code or a heading, such as `zh_Hans`, `text_ja` or `日本語（原文）`."""
    if len(label) > 40:
        return None
    for pattern in (_NAME, CODE):
        languages = {"ja" if found["ja"] else "zh" for found in pattern.finditer(label)}
        if len(languages) == 1 and not _AROUND_A_NAME.sub("", CODE.sub("", _NAME.sub("", label))):
            return languages.pop()
    return None


def is_traditional(label: str) -> bool:
    return bool(_TRADITIONAL.search(label))


def prefer_simplified(labels: Iterable[str]) -> list[str]:
    """Without the labels that say Traditional Chinese, unless all do."""
    labels = list(labels)
    return [label for label in labels if not is_traditional(label)] or labels


def share_with(script: regex.Pattern[str], texts: Sequence[str]) -> float:
    """The share of the texts that are not blank which hold the script, from about 2,000 evenly spaced."""
    filled = [text for text in texts if text.strip()]
    sample = filled[:: max(1, len(filled) // 2000)]
    return sum(bool(script.search(text)) for text in sample) / max(1, len(sample))
