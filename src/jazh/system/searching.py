"""Decoding sentences, and searching again for those whose best output would change their meaning."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from jazh.decoder.constraints import Constraint
from jazh.engines.base import Engine, NBest
from jazh.system.folder import Settings
from jazh.system.in_context import decode_in_context
from jazh.system.placing import place_markup
from jazh.system.sentences import Sentence
from jazh.text.escape import restore
from jazh.text.negation import Polarity, polarity
from jazh.text.scripts import HAN_OR_KANA

SECOND_LOOK = 50  # hypotheses among which a sound one is looked for

_cached_polarity = lru_cache(maxsize=2**14)(polarity)


def search(engine: Engine, settings: Settings, sentences: list[Sentence], count: int) -> None:
    """Give each sentence its hypotheses."""
    decoded = decode_in_context(engine, sentences, count)
    if rest := [sentence for sentence in sentences if sentence not in decoded]:
        decoded |= zip(rest, engine.nbest([one.tokens for one in rest], count), strict=True)
    for sentence in sentences:
        sentence.hypotheses = decoded[sentence]
    trials: list[tuple[Sentence, Constraint]] = []
    for sentence in sentences:
        if settings.keep_negation and contradicts(sentence, sentence.hypotheses, 0, settings):
            trials += [(sentence, constraint) for constraint in _negation_constraints(sentence, settings)]
            sentence.searched_again = True
        elif not _markup_in_place(sentence, sentence.hypotheses, 0):
            trials.append((sentence, _markup_constraint(sentence)))
    if not trials:
        return
    again = engine.nbest(
        [one.tokens for one, _ in trials], max(count, SECOND_LOOK), [rule for _, rule in trials]
    )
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
    return source_polarity(sentence, settings.source).contradicted_by(polarity(output, settings.target))


def _markup_in_place(sentence: Sentence, hypotheses: NBest, rank: int) -> bool:
    return not sentence.markup or not place_markup(sentence, hypotheses.steps(rank)).misplaced


def _copied(hypotheses: NBest, rank: int) -> int:
    return sum(
        step.scores is None and bool(HAN_OR_KANA.search(step.tokens[0])) for step in hypotheses.steps(rank)
    )


def _sound_ranks(sentence: Sentence, found: NBest, count: int, settings: Settings) -> list[int]:
    """Leaving more of the source untranslated is no way to be sound."""
    ranks, copied = [], _copied(sentence.hypotheses, 0)
    for rank in range(len(found.scores)):
        negation_kept = not (settings.keep_negation and contradicts(sentence, found, rank, settings))
        if negation_kept and _copied(found, rank) <= copied and _markup_in_place(sentence, found, rank):
            ranks.append(rank)
            if len(ranks) == count:
                break
    return ranks


def _only(found: NBest, ranks: Sequence[int]) -> NBest:
    return NBest(
        [found.scores[rank] for rank in ranks],
        lambda rank: found.steps(ranks[rank]),
        lambda rank: found.features(ranks[rank]),
    )


def _markup_constraint(sentence: Sentence) -> Constraint:
    """A phrase must have each piece of the markup that it covers."""

    def allows(start: int, end: int, target: list[str]) -> bool:
        covered = [sentence.tokens[place] for place in sentence.markup if start <= place < end]
        return all(target.count(token) == covered.count(token) for token in covered)

    return allows


def _negation_constraints(sentence: Sentence, settings: Settings) -> list[Constraint]:
    """In a positive sentence, no phrase may be negative. In a negative one, just one must be: that which
    covers a chosen token of the last negator. There is a constraint for each such token."""

    keeps_markup = _markup_constraint(sentence)

    def negative_only_at(place: int) -> Constraint:
        def allows(start: int, end: int, target: list[str]) -> bool:
            found = _cached_polarity("".join(target), settings.target)
            return bool(found.negators) == (start <= place < end) and keeps_markup(start, end, target)

        return allows

    negators = source_polarity(sentence, settings.source).negators
    if not negators:
        return [negative_only_at(-1)]
    (first, last), ends = negators[-1], accumulate(map(len, sentence.tokens))
    spans = [(end - len(token), end) for token, end in zip(sentence.tokens, ends, strict=True)]
    return [
        negative_only_at(place) for place, (start, end) in enumerate(spans) if start < last and end > first
    ]
