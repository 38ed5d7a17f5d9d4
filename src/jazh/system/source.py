"""From a line's tokens to the tokens that the decoder gets. Each step keeps the text as it is."""

from collections.abc import Container

from jazh.text.escape import SPACE, unescape
from jazh.text.units import KATAKANA, WORD

SHORTEST_PART, LONGEST_COMPOUND = 2, 40


def is_word(token: str) -> bool:
    """A Latin word or a number."""
    return WORD.fullmatch(unescape(token)) is not None


def prepare(tokens: list[str], known: Container[str] | None) -> list[str]:
    """With `known`, an unknown Katakana compound is split into known words."""
    joined = join_names(tokens)
    return joined if known is None else [part for token in joined for part in split_compound(token, known)]


def join_names(tokens: list[str]) -> list[str]:
    """Make one token of Latin words with spaces between them, so that `New York` is copied as it stands."""
    joined: list[str] = []
    for place, token in enumerate(tokens):
        if place > 1 and tokens[place - 1] == SPACE and is_word(token) and is_word(tokens[place - 2]):
            joined[-2:] = [joined[-2] + SPACE + token]
        else:
            joined.append(token)
    return joined


def split_compound(token: str, known: Container[str]) -> list[str]:
    """The fewest known parts that spell the token, or the token itself."""
    if token in known or len(token) > LONGEST_COMPOUND or not KATAKANA.fullmatch(token):
        return [token]
    fewest: dict[int, list[str]] = {0: []}
    for end in range(1, len(token) + 1):
        ways = [
            [*parts, token[start:end]]
            for start, parts in fewest.items()
            if end - start >= SHORTEST_PART and token[start:end] in known
        ]
        if ways:
            fewest[end] = min(ways, key=len)
    return fewest.get(len(token), [token])
