"""Warnings: the signs that a translation should be distrusted."""

from collections.abc import Iterator
from itertools import groupby

import regex

from jazh.system.folder import Settings
from jazh.system.placing import Placed, place_markup
from jazh.system.searching import contradicts
from jazh.system.sentences import Sentence
from jazh.text.scripts import HAN_OR_KANA, KANA

# Particles and endings are rightly dropped, and so are single characters of Chinese.
_CONTENT = regex.compile(r"[\p{Han}\p{Katakana}ー]{2}|[A-Za-z0-9]")


def warnings_for(sentence: Sentence, rank: int, settings: Settings) -> Iterator[str]:
    """Each is a kind, and after a colon the text concerned."""
    placed = place_markup(sentence, sentence.hypotheses.steps(rank))
    if sentence.searched_again or contradicts(sentence, sentence.hypotheses, rank, settings):
        yield "doubtful negation"
    written = "".join(
        token if isinstance(token, str) else " " for _, tokens in placed.steps for token in tokens
    )
    if settings.target == "zh" and (kana := regex.findall(rf"(?V1)(?:{KANA.pattern}ー*)+", written)):
        yield f"leftover kana: {' '.join(kana)}"
    for kind, text in _runs(sentence, placed):
        if (HAN_OR_KANA if kind == "unknown word" else _CONTENT).search(text):
            yield f"{kind}: {text}"
    if placed.misplaced:
        yield f"misplaced markup: {' '.join(sentence.texts[place] for place in placed.misplaced)}"


def _runs(sentence: Sentence, placed: Placed) -> Iterator[tuple[str, str]]:
    """The stretches of the source that were copied for want of a translation, or translated as nothing."""
    kinds = [""] * len(sentence.tokens)
    for step, tokens in placed.steps:
        if all(isinstance(token, str) for token in tokens):
            kind = "dropped text" if not any(tokens) else "unknown word" if step.scores is None else ""
            kinds[step.start : step.end] = [kind] * (step.end - step.start)
    for kind, run in groupby(zip(kinds, sentence.texts, strict=True), lambda each: each[0]):
        if kind:
            yield kind, "".join(text for _, text in run)
