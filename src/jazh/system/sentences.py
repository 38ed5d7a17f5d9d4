"""Cutting a tokenised paragraph into the pieces that the decoder sees."""

from jazh.text.escape import SPACE, unescape
from jazh.text.units import WORD

MAX_TOKENS = 400
_ENDS = frozenset("。！？!?")
_OPENING, _CLOSING = frozenset("「『（(“《【"), frozenset("」』）)”》】")


def is_word(token: str) -> bool:
    """A Latin word or a number."""
    return WORD.fullmatch(unescape(token)) is not None


def split_sentences(tokens: list[str]) -> list[list[str]]:
    """Cut after each sentence outside quotes and brackets, and at MAX_TOKENS in any case."""
    pieces: list[list[str]] = []
    depth, ended = 0, True
    for token in tokens:
        trailing = token in _ENDS or token in _CLOSING or token == SPACE
        if not pieces or len(pieces[-1]) >= MAX_TOKENS or (ended and not trailing):
            pieces.append([])
            depth, ended = 0, False
        pieces[-1].append(token)
        depth = max(0, depth + (token in _OPENING) - (token in _CLOSING))
        ended = ended or (token in _ENDS and not depth)
    return pieces
