"""A translation as plain text, with the phrases that made it."""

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

    def shifted(self, tokens: int) -> "Step":
        return self._replace(start=self.start + tokens, end=self.end + tokens)


class Derivation(NamedTuple):
    score: float
    steps: list[Step]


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


def join_derivations(
    sentences: list[list[str]], choices: list[list[Derivation]], count: int
) -> list[Derivation]:
    """The `count` best ways to take one derivation of each sentence of a paragraph."""
    best, done = [Derivation(0.0, [])], 0
    for sentence, options in zip(sentences, choices, strict=True):
        # The pair of ranks (m, n), counted from 1, has m * n - 1 pairs that are at least as good.
        pairs = [(head, tail) for rank, head in enumerate(best, 1) for tail in options[: count // rank]]
        pairs.sort(key=lambda pair: -pair[0].score - pair[1].score)
        best = [
            Derivation(head.score + tail.score, head.steps + [step.shifted(done) for step in tail.steps])
            for head, tail in pairs[:count]
        ]
        done += len(sentence)
    return best


def assemble(source: list[str], derivation: Derivation) -> Translation:
    """Join the tokens, with no space at either end, none doubled, and one where two would read as one.

    Tags and unnamed placeholders keep the order that they have in the source.
    """
    pieces = [unescape(source_side(token)) for token in source]
    in_order = iter([token for token in source if _is_positional(token)])
    edges = [0, *accumulate(map(len, pieces))]
    text, phrases, previous, space = "", [], "", False
    for step in derivation.steps:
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
    return Translation("".join(pieces), text, derivation.score, phrases)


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
