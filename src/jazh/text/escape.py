"""Moses's reversible escapes, so that any token can stand in a table, an ARPA file or an n-best list."""

import re
from collections.abc import Iterable

_NAMED = {"&": "&amp;", "|": "&#124;", "<": "&lt;", ">": "&gt;", "[": "&#91;", "]": "&#93;"}
_RESERVED = re.compile(r"[&|<>\[\]\s]")
_CHARACTERS = {escaped: character for character, escaped in _NAMED.items()}
_ESCAPED = re.compile(r"&(?:amp|lt|gt|#(\d{1,5}));")

SPACE = "&#32;"


def escape(token: str) -> str:
    return _RESERVED.sub(lambda found: _NAMED.get(found[0]) or f"&#{ord(found[0])};", token)


def unescape(token: str) -> str:
    return _ESCAPED.sub(lambda found: _CHARACTERS.get(found[0]) or chr(int(found[1])), token)


def restore(tokens: Iterable[str]) -> str:
    """The text that escaped tokens were cut from."""
    return "".join(map(unescape, tokens))
