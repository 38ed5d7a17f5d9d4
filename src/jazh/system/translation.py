"""A translation as plain text, with the phrases that made it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

from jazh.engines.base import NBest, Step
from jazh.system.glossary import source_side, target_side
from jazh.system.sentences import is_word
from jazh.text.escape import unescape
from jazh.text.units import MARKUP


class _Record(Mapping[str, Any]):
    """Its fields can be read as attributes, or by key as in JSON Lines."""

    FIELDS: Sequence[str] = ()

    def __getitem__(self, key: str) -> Any:
        if key not in self.FIELDS:
            raise KeyError(key)
        return getattr(self, key)

    def __iter__(self) -> Iterator[str]:
        return iter(self.FIELDS)

    def __len__(self) -> int:
        return len(self.FIELDS)


@dataclass
class Phrase(_Record):
    FIELDS = ("source", "target", "tokens", "scores")
    source: tuple[int, int]  # in characters
    target: tuple[int, int]
    tokens: tuple[int, int]  # how many on each side
    scores: list[float] | None


class SentenceOutput:
    """One hypothesis as text, with no space at either end, none doubled, and one where two tokens would read
    as one.

    Tags and unnamed placeholders keep the order that they have in the source.
    """

    def __init__(self, source: list[str], hypotheses: NBest, rank: int) -> None:
        self._source, self._hypotheses, self._rank = source, hypotheses, rank
        self.source = "".join(unescape(source_side(token)) for token in source)
        self._write()

    def _write(self) -> list[tuple[Step, tuple[int, int]]]:
        """Returns each step with its span of `text`."""
        in_order = iter([token for token in self._source if _is_positional(token)])
        # `edges` are the first and last tokens, with " " for a space, which decide how neighbours join on.
        text, spans, first, previous = "", [], "", ""
        for step in self._hypotheses.steps(self._rank):
            begin = None
            for written in step.tokens:
                token = unescape(target_side(next(in_order, written) if _is_positional(written) else written))
                if token.strip(" "):
                    text += separator(previous, token) if text else ""
                    begin = len(text) if begin is None else begin
                    text += token
                first, previous = first or token, token or previous
            spans.append((step, (len(text) if begin is None else begin, len(text))))
        self.text, self.edges = text, (first, previous)
        return spans

    @cached_property
    def phrases(self) -> list[Phrase]:
        ends = [0, *accumulate(len(unescape(source_side(token))) for token in self._source)]
        return [
            Phrase(
                (ends[step.start], ends[step.end]),
                span,
                (step.end - step.start, len(step.tokens)),
                step.scores,
            )
            for step, span in self._write()
        ]


class Translation(_Record):
    """A line's sentences, joined. `source` is the normalised line. The phrases are worked out on demand."""

    FIELDS = ("source", "text", "score", "phrases")

    def __init__(self, source: str, sentences: list[SentenceOutput], score: float, has_phrases: bool) -> None:
        self.source, self.score, self._sentences = source, score, sentences if has_phrases else []
        self.text = "".join(gap + sentence.text for gap, sentence in _with_gaps(sentences))

    @property
    def phrases(self) -> list[Phrase]:
        phrases, read, written = [], 0, 0
        for gap, sentence in _with_gaps(self._sentences):
            written += len(gap)
            for one in sentence.phrases:
                source, target = (
                    (one.source[0] + read, one.source[1] + read),
                    (one.target[0] + written, one.target[1] + written),
                )
                phrases.append(Phrase(source, target, one.tokens, one.scores))
            read, written = read + len(sentence.source), written + len(sentence.text)
        return phrases

    def as_json(self, **first: Any) -> str:
        return json.dumps({**first, **self}, ensure_ascii=False, default=dict)

    def __repr__(self) -> str:
        return f"Translation(source={self.source!r}, text={self.text!r}, score={self.score!r})"


def _with_gaps(sentences: list[SentenceOutput]) -> Iterator[tuple[str, SentenceOutput]]:
    previous, started = "", False
    for sentence in sentences:
        first, last = sentence.edges
        yield separator(previous, first) if started and sentence.text else "", sentence
        previous, started = last or previous, started or bool(sentence.text)


def best_combinations(choices: Sequence[Sequence[float]], count: int) -> tuple[list[float], list[list[int]]]:
    """The `count` best ways to take one hypothesis of each sentence of a paragraph: their scores, and the
    ranks.
    """
    if count == 1:
        return [float(sum(scores[0] for scores in choices))], [[0] * len(choices)]
    totals, ranks = np.zeros(1), np.zeros((1, 0), np.int32)
    for scores in choices:
        # The pair of ranks (m, n), counted from 1, has m * n - 1 pairs that are at least as good.
        heads, tails = np.nonzero(np.arange(len(scores)) < count // np.arange(1, len(totals) + 1)[:, None])
        sums = totals[heads] + np.array(scores)[tails]
        best = np.argsort(-sums, kind="stable")[:count]
        totals, ranks = sums[best], np.column_stack([ranks[heads[best]], tails[best]])
    return totals.tolist(), ranks.tolist()


@lru_cache(maxsize=2**16)
def separator(left: str, right: str) -> str:
    return " " if " " in (left, right) or _would_fuse(left, right) else ""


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
