"""The pieces of text that no arm and no segmenter cuts. Bounded repeats keep the scan linear."""

import regex

from jazh.text.markup import PATTERN as _MARKUP

_LETTERS = r"[\p{Latin}\p{Nd}][\p{Latin}\p{Nd}\p{M}]*"
_WORD = rf"{_LETTERS}(?:(?:[._'’-]|(?<=\d)[,．](?=\d)){_LETTERS})*"
_KATAKANA = r"[\p{Katakana}&&\p{L}][[\p{Katakana}&&\p{L}]ー\p{M}]*"
# Most characters start none of these patterns, and the look-ahead spares them the attempts.
_WHOLE = rf"(?=[!-~（\p{{Latin}}\p{{Nd}}])(?:{_MARKUP}|{_WORD})"

_FLAGS = regex.V1 | regex.VERBOSE
MARKUP = regex.compile(_MARKUP, _FLAGS)
WORD = regex.compile(_WORD, _FLAGS)
KATAKANA = regex.compile(_KATAKANA, _FLAGS)
# Flags are matched apart, since \X counts back over all the flags before each one.
_CHARACTER = r"\s|[\U0001F1E6-\U0001F1FF]{1,2}[\p{M}\u200d]*|\X"
UNIT = regex.compile(f"{_WHOLE}|{_CHARACTER}", _FLAGS)
_GROUPED_UNIT = regex.compile(f"{_WHOLE}|{_KATAKANA}|{_CHARACTER}", _FLAGS)
_STANDS_ALONE = regex.compile(rf"{_WHOLE}|\s", _FLAGS)


def units(text: str, group_katakana: bool = False) -> list[str]:
    """Markup, Latin words and numbers whole; all else a visible character at a time.

    Joining the result gives `text` back.
    """
    return (_GROUPED_UNIT if group_katakana else UNIT).findall(text)


def stands_alone(unit: str) -> bool:
    """Whether a unit is a token of its own in every arm, the pre-segmented one too."""
    return _STANDS_ALONE.match(unit) is not None
