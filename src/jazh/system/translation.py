"""A translation as plain text, with the phrases that made it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from jazh.system.glossary import source_side, target_side
from jazh.system.sentences import is_word
from jazh.text.escape import unescape
from jazh.text.units import MARKUP


class Step(NamedTuple):
    """One phrase of a derivation: a span of source tokens, and what it became."""

    start: int
    end: int
    tokens: list[str]
    scores: list[float] | None  # None for a copied token


@dataclass
class Phrase:
    source: tuple[int, int]  # in characters
    target: tuple[int, int]
    tokens: tuple[int, int]  # how many on each side
    scores: list[float] | None


@dataclass
class Translation:
    source: str  # normalised
    text: str
    score: float
    phrases: list[Phrase] = field(default_factory=list)


def assemble(source: list[str], steps: Iterable[Step], score: float) -> Translation:
    """Join the tokens, with no space at either end, none doubled, and one where two would read as one.

    Tags and unnamed placeholders keep the order that they have in the source.
    """
    pieces = [unescape(source_side(token)) for token in source]
    in_order = iter([token for token in source if _is_positional(token)])
    edges = [0, *accumulate(map(len, pieces))]
    text, phrases, previous, space = "", [], "", False
    for step in steps:
        begin = None
        for written in step.tokens:
            token = unescape(target_side(next(in_order, written) if _is_positional(written) else written))
            if token in (" ", ""):
                space = space or token == " "
                continue
            text += " " if text and (space or _would_fuse(previous, token)) else ""
            begin = len(text) if begin is None else begin
            text, previous, space = text + token, token, False
        target = (len(text) if begin is None else begin, len(text))
        sizes = (step.end - step.start, len(step.tokens))
        phrases.append(Phrase((edges[step.start], edges[step.end]), target, sizes, step.scores))
    return Translation("".join(pieces), text, score, phrases)


def _is_positional(token: str) -> bool:
    """A tag, or a placeholder such as %s or {} that is known only by its place among the others."""
    unnamed = token == "{}" or (token[0] == "%" and token[-1].isalpha() and not {"$", "("} & set(token))
    return (unnamed or token.startswith("&lt;")) and MARKUP.fullmatch(unescape(token)) is not None


def _would_fuse(left: str, right: str) -> bool:
    """Whether two words would run together, or a piece of markup would swallow what follows it."""
    if is_word(left[-1]) and is_word(right[0]) and not MARKUP.fullmatch(left):
        return True
    markup = MARKUP.match(left + right) if len(left) > 1 else None
    return markup is not None and markup.end() > len(left)
