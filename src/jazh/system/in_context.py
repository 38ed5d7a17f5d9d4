"""Translating what a pair of brackets, quotation marks or tags holds together with the words around it.

The training text has its pairs in place, so a sentence is first decoded that way too. If a good derivation
keeps each pair around the translation of just what it held, it is taken apart into one for the sentence and
one for each pair's inside. Otherwise they are decoded apart, which always gives a sound result.
"""

from collections.abc import Sequence

from jazh.engines.base import Engine, NBest, Step
from jazh.system.sentences import MAX_TOKENS, Enclosed, Sentence
from jazh.text.escape import SPACE

LOOKED_AT = 20  # derivations among which a sound one is looked for
# The model may write another mark of the same kind. The output gets the source's own all the same.
_KINDS = dict.fromkeys("「」『』《》“”‘’\"'＂", '"') | dict.fromkeys("(（", "(") | dict.fromkeys(")）", ")")

Parts = dict[Sentence, list[Step]]


def decode_in_context(engine: Engine, sentences: Sequence[Sentence], count: int) -> dict[Sentence, NBest]:
    """The hypotheses of those sentences for which it succeeds."""
    inner = {
        pair.inside
        for one in sentences
        for pair in one.enclosed.values()
        if isinstance(pair.inside, Sentence)
    }
    whole = {one: _in_place(one) for one in sentences if one.enclosed and one not in inner}
    whole = {one: tokens for one, tokens in whole.items() if len(tokens) <= MAX_TOKENS}
    lists = engine.nbest(list(whole.values()), max(count, LOOKED_AT)) if whole else []
    return {
        part: own
        for one, found in zip(whole, lists, strict=True)
        for part, own in _sound(one, found, count).items()
    }


def _in_place(sentence: Sentence) -> list[str]:
    pairs = sentence.enclosed
    return [
        one
        for place, token in enumerate(sentence.tokens)
        for one in (_tokens(pairs[place]) if place in pairs else [token])
    ]


def _tokens(pair: Enclosed) -> list[str]:
    return [
        pair.opening,
        *(_in_place(pair.inside) if isinstance(pair.inside, Sentence) else pair.inside),
        pair.closing,
    ]


def _sound(sentence: Sentence, found: NBest, count: int) -> dict[Sentence, NBest]:
    """The alternatives are those that differ from the best only outside the pairs."""
    kept: list[tuple[int, Parts]] = []
    for rank in range(len(found.scores)):
        if len(kept) == count or (rank == LOOKED_AT and not kept):
            break
        parts = _taken_apart(sentence, found.steps(rank))
        if parts and (
            not kept
            or all(_output(parts[one]) == _output(kept[0][1][one]) for one in parts if one is not sentence)
        ):
            kept.append((rank, parts))
    if not kept:
        return {}
    outer = NBest(
        [found.scores[rank] for rank, _ in kept],
        lambda n: kept[n][1][sentence],
        lambda n: found.features(kept[n][0]),
    )
    return {one: _only(steps) for one, steps in kept[0][1].items()} | {sentence: outer}


def _only(steps: list[Step]) -> NBest:
    return NBest([0.0], lambda _: steps, lambda _: {})


def _output(steps: list[Step]) -> list[str]:
    return [token for step in steps for token in step.tokens if token != SPACE]


def _taken_apart(sentence: Sentence, steps: list[Step]) -> Parts | None:
    """From a derivation of `_in_place(sentence)`.

    The pairs are folded into their stand-ins from left to right.
    """
    source, parts = _in_place(sentence), Parts()
    for place, pair in sorted(sentence.enclosed.items()):
        last = place + len(_tokens(pair)) - 1
        if not (folded := _fold(source, steps, place, last, sentence.tokens[place])):
            return None
        (steps, inside), source[place : last + 1] = folded, [sentence.tokens[place]]
        if not isinstance(pair.inside, Sentence):
            if _output(inside) != [token for token in pair.inside if token != SPACE]:
                return None
        elif _output(inside) and (inner := _taken_apart(pair.inside, inside)):
            parts |= inner
        else:
            return None
    return parts | {sentence: steps}


def _fold(
    source: list[str], steps: list[Step], first: int, last: int, stand_in: str
) -> tuple[list[Step], list[Step]] | None:
    """The steps with the pair at `first` and `last` made one token, and the steps of its inside."""
    opening, closing = _mark(source, steps, first), _mark(source, steps, last)
    if not opening or not closing or opening >= closing:
        return None
    own = steps[opening[0] : closing[0] + 1]
    head, tail, inside = own[0], own[-1], []
    if sum(step.end - step.start for step in own) != tail.end - head.start or not all(
        head.start <= step.start < tail.end for step in own
    ):
        return None
    for number, step in enumerate(own, opening[0]):
        tokens = step.tokens[
            opening[1] + 1 if number == opening[0] else 0 : closing[1] if number == closing[0] else None
        ]
        start, end = max(step.start, first + 1) - first - 1, min(step.end, last) - first - 1
        if start < end:
            inside.append(Step(start, end, tokens, step.scores))
        elif set(tokens) - {SPACE}:  # words that translate nothing of the inside
            return None
    around = [*head.tokens[: opening[1]], stand_in, *tail.tokens[closing[1] + 1 :]]
    outer = [
        *steps[: opening[0]],
        Step(head.start, tail.end, around, head.scores or tail.scores),
        *steps[closing[0] + 1 :],
    ]
    shift = last - first
    return [
        step._replace(
            start=step.start - shift * (step.start > last), end=step.end - shift * (step.end > last)
        )
        for step in outer
    ], inside


def _mark(source: list[str], steps: list[Step], place: int) -> tuple[int, int] | None:
    """The step and the place in it of a mark's translation.

    Within a step, marks of a kind keep their order.
    """
    number, step = next((number, step) for number, step in enumerate(steps) if step.start <= place < step.end)
    kind = _KINDS.get(source[place], source[place])
    read = [
        other for other in range(step.start, step.end) if _KINDS.get(source[other], source[other]) == kind
    ]
    written = [other for other, token in enumerate(step.tokens) if _KINDS.get(token, token) == kind]
    return (number, written[read.index(place)]) if len(read) == len(written) else None
