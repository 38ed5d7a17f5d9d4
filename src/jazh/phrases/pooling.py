"""A pooled table: one extraction over several alignments, with more scores and with candidates."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
import polars as pl

from jazh.align.links import Links
from jazh.kernels.compiled import kernel
from jazh.phrases.markup import keep_markup
from jazh.phrases.scoring import score_phrases
from jazh.phrases.table import ORIENTATIONS, SCORES
from jazh.text.hanzi import convert
from jazh.text.sentences import Sentences, encode

# A table holds probabilities, so each of the added scores is written as its exponential.
POOLED_SCORES = [*SCORES, "pair_rarity", "source_rarity", "cognates", "unlinked", "attested"]
CANDIDATE_SCORE = 0.02
CANDIDATE_ORIENTATIONS = [0.6, 0.1, 0.3] * 2
HAN = [chr(point) for point in range(0x4E00, 0xA000)]


def pool_phrases(
    source: list[str],
    target: list[str],
    alignments: Sequence[Sequence[Links]],
    longest: int,
    target_language: str,
) -> Iterator[pl.DataFrame]:
    """A pair that only one alignment gives, and only once, is left out unless its source is one token."""
    votes, count, candidates = len(alignments), pl.col("count"), _candidates(target_language)
    linked = pl.col("alignment").str.extract_all(r"-\d+").list.n_unique()
    for block in score_phrases(
        source * votes, target * votes, list(chain(*alignments)), longest, good_turing=False
    ):
        pairs = keep_markup(
            block.filter((count >= min(votes, 2)) | ~pl.col("source").str.contains(" ")), words=True
        )
        candidates = candidates.join(pairs, on=["source", "target"], how="anti", maintain_order="left")
        yield pairs.with_columns(
            source_given_target=count / (pl.col("target_count") + votes),
            target_given_source=count / (pl.col("source_count") + votes),
            pair_rarity=(-votes / count).exp(),
            source_rarity=(-votes / pl.col("source_count")).exp(),
            cognates=np.exp(_count_cognates(pairs, target_language)),
            unlinked=(linked.cast(pl.Float64) - pl.col("target").str.count_matches(" ") - 1).exp(),
            attested=pl.lit(1.0),
        ).select("source", "target", *POOLED_SCORES, *ORIENTATIONS)
    yield candidates


def _count_cognates(pairs: pl.DataFrame, target_language: str) -> np.ndarray:
    """Per pair, the source tokens that are in the target once their Han characters are converted."""
    (sources, source_vocabulary), (targets, target_vocabulary) = (
        encode(pairs["source"]),
        encode(pairs["target"]),
    )
    ids = {token: number for number, token in enumerate(target_vocabulary)}
    cognates = np.array(
        [
            ids.get(convert(token, target_language), -1) if token.isalnum() else -1
            for token in source_vocabulary
        ],
        np.int32,
    )
    return _count_shared(Sentences(cognates[sources.tokens], sources.starts), targets)


@kernel
def _count_shared(sources: Sentences, targets: Sentences) -> np.ndarray:
    counts = np.zeros(len(sources.starts) - 1)
    for pair in range(len(counts)):
        for position in range(sources.starts[pair], sources.starts[pair + 1]):
            found = False
            for other in range(targets.starts[pair], targets.starts[pair + 1]):
                found |= targets.tokens[other] == sources.tokens[position]
            counts[pair] += found
    return counts


def _candidates(target_language: str) -> pl.DataFrame:
    """Every Han character with its converted form. They compete with the corpus's own entries."""
    scores = (
        dict.fromkeys(POOLED_SCORES, 1.0)
        | dict.fromkeys(SCORES, CANDIDATE_SCORE)
        | {"attested": np.exp(-1), "cognates": np.e}
    )
    orientations = dict(zip(ORIENTATIONS, CANDIDATE_ORIENTATIONS, strict=True))
    return pl.DataFrame(
        {
            "source": HAN,
            "target": [convert(character, target_language) for character in HAN],
            **scores,
            **orientations,
        }
    )
