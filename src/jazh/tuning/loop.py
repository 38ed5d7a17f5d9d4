"""The loop of decoding and optimising, as in `mert-moses.pl`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from jazh.decoder.decoder import Decoded, Decoder
from jazh.decoder.ini import Ini
from jazh.errors import JazhError
from jazh.spec import TuningSpec
from jazh.text.sentences import Sentences, offsets
from jazh.tuning.character_bleu import bleu_statistics, code_points, corpus_bleu, output_characters
from jazh.tuning.expected_bleu import expected_bleu_weights
from jazh.tuning.mert import optimize
from jazh.tuning.pool import Pool, join_pools, new_pool

SATURATED = 1.005  # stop once a decoding grows the pool by less than this factor
CONVERGED = (
    0.05  # or once no more BLEU than this is promised by the pool, or gained by a step of expected BLEU
)
# The first weights are far from the last, so a narrow search serves as well for them.
ROUGH_DECODINGS, ROUGH_BEAM = 2, 0.25


@dataclass
class TuningRun:
    seed: int
    weights: np.ndarray
    bleu: float
    curve: list[float]


def tuned_places(ini: Ini, frozen: dict[str, list[int]]) -> np.ndarray:
    """The places in a feature vector that tuning may move. `frozen` counts each feature's columns from 1."""
    places = {name: range(place.start, place.stop) for name, place in ini.places().items()}
    for name, columns in frozen.items():
        if name not in places or max(columns, default=1) > len(places[name]):
            sizes = ", ".join(f"{known} ({len(place)})" for known, place in places.items())
            raise JazhError(
                f"`tuning.frozen` names {name} {columns}. The features, with their sizes, are {sizes}."
            )
    return np.array(
        [
            place
            for name in places
            for column, place in enumerate(places[name], 1)
            if column not in frozen.get(name, [])
        ]
    )


def starting_weights(ini: Ini, schedule: TuningSpec) -> np.ndarray:
    """The weights of `ini`, replaced by those in `schedule.start`, and by 0 where they are frozen."""
    named = {
        name: [*schedule.start.get(name, []), *usual[len(schedule.start.get(name, [])) :]][: len(usual)]
        for name, usual in ini.named(ini.weights).items()
    }
    weights = ini.vector(named)
    return np.where(np.isin(np.arange(len(weights)), tuned_places(ini, schedule.frozen)), weights, 0.0)


def score_outputs(decoded: Decoded, references: Sentences) -> tuple[np.ndarray, float]:
    """The BLEU statistics of every derivation, and the BLEU of the best ones."""
    found = decoded.derivations
    outputs = output_characters(decoded.vocabulary, found.tokens, found.lengths)
    statistics = bleu_statistics(outputs, found.per_sentence, references)
    return statistics, corpus_bleu(statistics[decoded.best()], len(references.tokens))


def pool_of(decoded: Decoded, values: np.ndarray, statistics: np.ndarray, reference_length: int) -> Pool:
    """Leaves out derivations that copy more tokens than the best one, since no weights could prefer them."""
    found = decoded.derivations
    sentences = np.repeat(np.arange(len(found.per_sentence)), found.per_sentence)
    usable = found.copies <= found.copies[offsets(found.per_sentence)[sentences]]
    return new_pool(sentences[usable], values[usable], statistics[usable], reference_length)


def adopt_mean(
    decoder: Decoder,
    runs: list[TuningRun],
    sources: Sequence[list[str]],
    references: Sequence[str],
    beam: int,
    threads: int,
) -> float:
    """Give the decoder the mean weights of independent runs, and return their BLEU."""
    weights = np.mean([run.weights for run in runs], axis=0)
    if not (np.isfinite(weights).all() and weights.any()):
        raise JazhError(f"Tuning ended at unusable weights, {weights.tolist()}.")
    decoder.set_weights(weights)
    if len(runs) == 1:
        return runs[0].bleu
    return score_outputs(decoder.decode(sources, beam, 1, threads), code_points(references))[1]


def tune(
    decoder: Decoder,
    start: np.ndarray,
    sources: Sequence[list[str]],
    lines: Sequence[str],
    schedule: TuningSpec,
    seed: int,
    threads: int,
) -> TuningRun:
    """One run against the reference `lines`, which keeps the best weights that were really decoded."""
    references = code_points(lines)
    tuned = tuned_places(decoder.ini, schedule.frozen)
    weights, random = start / np.abs(start).sum(), np.random.default_rng(seed)
    run, pool = TuningRun(seed, weights, -1.0, []), None
    while True:
        decoder.set_weights(weights)
        last = len(run.curve) == schedule.iterations
        rough = not last and len(run.curve) < ROUGH_DECODINGS
        beam = math.ceil(schedule.beam * ROUGH_BEAM) if rough else schedule.beam
        decoded = decoder.decode(sources, beam, 1 if last else schedule.nbest, threads)
        statistics, bleu = score_outputs(decoded, references)
        if not statistics[:, 0].any():
            raise JazhError(
                "No translation of the tune set shares a character with its reference. Is it line-aligned?"
            )
        run.curve.append(bleu)
        if bleu > run.bleu:
            run.weights, run.bleu = weights, bleu
        print(f"seed {seed}, decoding {len(run.curve)}: BLEU-c4 {bleu:.2f}")
        if last:
            return run
        new = pool_of(decoded, decoded.derivations.values[:, tuned], statistics, len(references.tokens))
        before, pool = pool, join_pools(pool, new) if pool else new
        if before and not rough and len(pool.values) < SATURATED * len(before.values):
            return run
        if schedule.method == "expected-bleu":
            if len(run.curve) > ROUGH_DECODINGS + 1 and abs(bleu - run.curve[-2]) < CONVERGED:
                return run
            found = expected_bleu_weights(pool, weights[tuned])
        else:
            found, promised = optimize(pool, run.weights[tuned], schedule.restarts, random, threads)
            if not rough and promised < run.bleu + CONVERGED:
                return run
        weights = np.zeros_like(start)
        weights[tuned] = found
