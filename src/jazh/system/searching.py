"""Decoding sentences, and searching again for those whose best output would change their meaning."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from jazh.decoder.constraints import Constraint
from jazh.engines.base import Engine, NBest
from jazh.system.folder import Settings
from jazh.system.placing import place_markup
from jazh.system.sentences import Sentence
from jazh.text.escape import restore
from jazh.text.negation import Polarity, polarity

SECOND_LOOK = 50  # hypotheses among which a sound one is looked for

_cached_polarity = lru_cache(maxsize=2**14)(polarity)


def search(engine: Engine, settings: Settings, sentences: list[Sentence], count: int) -> None:
    """Give each sentence its hypotheses."""
    if not sentences:
        return
    for sentence, found in zip(sentences, engine.nbest([one.tokens for one in sentences], count), strict=True):
        sentence.hypotheses = found
    trials: list[tuple[Sentence, Constraint]] = []
    for sentence in sentences:
        if settings.keep_negation and contradicts(sentence, sentence.hypotheses, 0, settings):
            trials += [(sentence, constraint) for constraint in _negation_constraints(sentence, settings)]
            sentence.searched_again = True
        elif not _in_order(sentence, sentence.hypotheses, 0):
            trials.append((sentence, lambda *option: True))
    if not trials:
        return
    again = engine.nbest([one.tokens for one, _ in trials], max(count, SECOND_LOOK), [rule for _, rule in trials])
    best: dict[Sentence, NBest] = {}
    for (sentence, _), found in zip(trials, again, strict=True):
        sound = _only(found, _sound_ranks(sentence, found, count, settings))
        if sound.scores and (sentence not in best or sound.scores[0] > best[sentence].scores[0]):
            best[sentence] = sentence.hypotheses = sound


def source_polarity(sentence: Sentence, language: str) -> Polarity:
    """Its groups are sentences of their own. The spans count the characters of the decoder's tokens."""
    return polarity("".join(sentence.tokens), language)


def contradicts(sentence: Sentence, hypotheses: NBest, rank: int, settings: Settings) -> bool:
    output = restore(token for step in hypotheses.steps(rank) for token in step.tokens)
    return source_polarity(sentence, settings.source).contradicts(polarity(output, settings.target))


def _in_order(sentence: Sentence, hypotheses: NBest, rank: int) -> bool:
    return len(sentence.in_order) < 2 or not place_markup(sentence, hypotheses.steps(rank)).misplaced


def _sound_ranks(sentence: Sentence, found: NBest, count: int, settings: Settings) -> list[int]:
    ranks = []
    for rank in range(len(found.scores)):
        negation_kept = not (settings.keep_negation and contradicts(sentence, found, rank, settings))
        if negation_kept and _in_order(sentence, found, rank):
            ranks.append(rank)
            if len(ranks) == count:
                break
    return ranks


def _only(found: NBest, ranks: Sequence[int]) -> NBest:
    return NBest(
        [found.scores[rank] for rank in ranks], lambda rank: found.steps(ranks[rank]), lambda rank: found.features(ranks[rank])
    )


def _negation_constraints(sentence: Sentence, settings: Settings) -> list[Constraint]:
    """In a positive sentence, no phrase may be negative. In a negative one, just one must be: that which
    covers a chosen token of the last negator. There is a constraint for each such token."""

    def negative_only_at(place: int) -> Constraint:
        def allows(start: int, end: int, target: list[str]) -> bool:
            found = _cached_polarity("".join(target), settings.target)
            return bool(found.negators) == (start <= place < end)

        return allows

    negators = source_polarity(sentence, settings.source).negators
    if not negators:
        return [negative_only_at(-1)]
    (first, last), ends = negators[-1], accumulate(map(len, sentence.tokens))
    spans = [(end - len(token), end) for token, end in zip(sentence.tokens, ends, strict=True)]
    return [negative_only_at(place) for place, (start, end) in enumerate(spans) if start < last and end > first]
