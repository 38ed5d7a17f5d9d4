"""From a word-aligned corpus to scored phrase pairs."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
import polars as pl

from jazh.align.links import Links
from jazh.errors import JazhError
from jazh.kernels.compiled import kernel
from jazh.phrases.extraction import OCCURRENCE, Side, count_pairs, extract
from jazh.phrases.table import ORIENTATIONS, SCORES
from jazh.text.ngrams import NgramText, ngram_texts, number_ngrams
from jazh.text.sentences import join_tokens, offsets

GOOD_TURING_BELOW = 9
ORIENTATION_SMOOTHING = 0.5
BLOCK_OCCURRENCES = 200_000


def score_phrases(
    source_lines: Sequence[str],
    target_lines: Sequence[str],
    alignments: Sequence[Links],
    longest: int,
    good_turing: bool,
) -> Iterator[pl.DataFrame]:
    """Blocks with a row per pair, for `write_tables`. They follow the order of their first source tokens."""
    source_text, source_vocabulary = number_ngrams(source_lines, longest)
    target_text, target_vocabulary = number_ngrams(target_lines, longest)
    source, target = _link_sides(source_text, target_text, alignments)
    source_weights, target_weights = _token_weights(source, target), _token_weights(target, source)
    blocks = [count_pairs(source, target, found) for found in _occurrences(source, target, source_vocabulary)]
    all_target_counts, frequencies = (
        np.zeros(len(target_text.first), np.int64),
        np.zeros(GOOD_TURING_BELOW + 2),
    )
    for orientations, pairs, _ in blocks:
        counts = orientations[:, :3].sum(1)
        np.add.at(all_target_counts, target_text.ids[pairs["target_length"] - 1, pairs["target"]], counts)
        frequencies += np.bincount(counts.clip(max=len(frequencies) - 1), minlength=len(frequencies))
    discounts = good_turing_discounts(frequencies) if good_turing else np.ones(1)
    link_names = [f"{one}-{other}" for other in range(longest) for one in range(longest)]
    for orientations, for_target, for_source in blocks:
        sources = source_text.ids[for_target["source_length"] - 1, for_target["source"]]
        targets = target_text.ids[for_target["target_length"] - 1, for_target["target"]]
        counts = orientations[:, :3].sum(1)
        source_counts, target_counts = (
            np.bincount(sources, counts)[sources].astype(np.int64),
            all_target_counts[targets],
        )
        smoothed = counts * discounts[counts.clip(max=len(discounts) - 1)]
        scores = [
            smoothed / target_counts,
            _products(source_weights, for_source["source"], for_source["source_length"]),
            smoothed / source_counts,
            _products(target_weights, for_target["target"], for_target["target_length"]),
        ]
        shares = (orientations + ORIENTATION_SMOOTHING) / (counts + 3 * ORIENTATION_SMOOTHING)[:, None]
        links, link_starts = _inner_links(target, for_target, longest)
        columns = {
            "source": ngram_texts(source_text, source_vocabulary, sources),
            "target": ngram_texts(target_text, target_vocabulary, targets),
            **dict(zip(SCORES, scores, strict=True)),
            "alignment": join_tokens(link_names, links, link_starts[:-1], np.diff(link_starts)),
            "target_count": target_counts,
            "source_count": source_counts,
            "count": counts,
            **dict(zip(ORIENTATIONS, shares.T, strict=True)),
        }
        yield pl.DataFrame(columns)


def good_turing_discounts(frequencies: np.ndarray) -> np.ndarray:
    """By count, up to the first one left whole: (c + 1) N(c + 1) / (c N(c)), kept rising and at most 1."""
    small = np.arange(1, GOOD_TURING_BELOW)
    factors = (small + 1) / small * (frequencies[small + 1] + 0.1) / (frequencies[small] + 0.1)
    return np.maximum.accumulate([0.01, *factors.clip(max=1), 1])


def _occurrences(source: Side, target: Side, vocabulary: list[str]) -> list[np.ndarray]:
    """In blocks of about BLOCK_OCCURRENCES. All those with the same first source token are in one block."""
    cursors, order = (
        np.zeros(len(vocabulary), np.int64),
        sorted(range(len(vocabulary)), key=vocabulary.__getitem__),
    )
    extract(source, target, np.empty(0, OCCURRENCE), cursors)
    starts = offsets(cursors[order])
    cursors[order], found = starts[:-1], np.empty(starts[-1], OCCURRENCE)
    extract(source, target, found, cursors)
    cuts = np.unique(starts[np.searchsorted(starts, np.arange(0, len(found), BLOCK_OCCURRENCES))])
    return [block for block in np.split(found, cuts) if len(block)]


def _link_sides(source: NgramText, target: NgramText, alignments: Sequence[Links]) -> tuple[Side, Side]:
    if len(alignments) != len(source.starts) - 1:
        raise JazhError(f"The alignment has {len(alignments):,} lines, not {len(source.starts) - 1:,}.")
    lines = np.repeat(np.arange(len(alignments)), list(map(len, alignments)))
    links = np.fromiter(chain.from_iterable(chain.from_iterable(alignments)), np.int64).reshape(-1, 2)
    ends = [text.starts[lines] + links[:, column] for column, text in enumerate((source, target))]
    outside = (ends[0] >= source.starts[lines + 1]) | (ends[1] >= target.starts[lines + 1])
    if outside.any():
        raise JazhError(
            f"Line {lines[outside.argmax()] + 1} of the alignment links a token past its sentence's end. "
            "It was made for another tokenisation, or for the other direction."
        )

    def side(text: NgramText, own: np.ndarray, other: np.ndarray) -> Side:
        keys = np.sort(own << 32 | other)
        own, other = np.divmod(keys[np.diff(keys, prepend=-1) > 0], 2**32)
        return Side(text, offsets(np.bincount(own, minlength=len(text.tokens))), other)

    return side(source, *ends), side(target, *ends[::-1])


def _token_weights(own: Side, other: Side) -> np.ndarray:
    """The running sum of the logarithms of each position's lexical weight.

    That is the mean of w(its token | linked token) over its links, or w(its token | NULL).
    A consistent phrase pair holds all the links of its tokens, so it does not depend on the phrase.
    """
    degrees = np.diff(own.starts)
    null = other.text.tokens.max() + 1
    positions = np.concatenate([np.repeat(np.arange(len(degrees)), degrees), np.flatnonzero(degrees == 0)])
    given = np.append(other.text.tokens[own.links], np.full(len(positions) - len(own.links), null)).astype(
        np.int64
    )
    totals = np.bincount(np.append(given, other.text.tokens[np.diff(other.starts) == 0]))
    _, kinds, joint = np.unique(
        given << 32 | own.text.tokens[positions], return_inverse=True, return_counts=True
    )
    weights = np.maximum(np.round(joint[kinds] / totals[given], 7), 1e-7)  # Moses keeps seven decimals
    return np.append(0, np.cumsum(np.log(np.bincount(positions, weights) / np.maximum(degrees, 1))))


def _products(sums: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    return np.exp(sums[starts + lengths] - sums[starts])


@kernel
def _inner_links(target: Side, occurrences: np.ndarray, longest: int) -> tuple[np.ndarray, np.ndarray]:
    """Each occurrence's links as `target offset * longest + source offset`, and where each list starts."""
    starts = np.zeros(len(occurrences) + 1, np.int64)
    for pair, found in enumerate(occurrences):
        starts[pair + 1] = (
            starts[pair] + target.starts[found.target + found.target_length] - target.starts[found.target]
        )
    links, count = np.empty(starts[-1], np.int32), 0
    for found in occurrences:
        for offset in range(found.target_length):
            for link in range(target.starts[found.target + offset], target.starts[found.target + offset + 1]):
                links[count] = offset * longest + target.links[link] - found.source
                count += 1
    return links, starts
