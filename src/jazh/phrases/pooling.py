"""A pooled table: one extraction over several alignments, with more scores and with candidates.

Its scores are Moses's four, smoothed; then the rarity of the pair and of its source, the number of cognates,
minus the number of unlinked target tokens, and -1 for a candidate. A table holds probabilities, so each of
those five is written as its exponential.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from jazh.align.entries import LINK_BASE, Entries
from jazh.align.links import WordAlignment
from jazh.kernels.compiled import kernel
from jazh.kernels.intmap import ABSENT
from jazh.phrases.markup import MarkupFilter
from jazh.phrases.scoring import score_phrases
from jazh.text.hanzi import convert_each
from jazh.text.sentences import ParallelText, Sentences

POOLED_DIGITS = 3
COGNATES, UNLINKED = 6, 7  # their columns
MOST_UNLINKED = 2  # target tokens, in a pair with fewer occurrences than there are alignments
CANDIDATE_SCORES = [0.02, 0.02, 0.02, 0.02, 1, 1, np.e, 1, 1 / np.e]
CANDIDATE_ORIENTATIONS = [0.6, 0.1, 0.3] * 2
HAN = [chr(point) for point in range(0x4E00, 0xA000)]


def pool_phrases(
    text: ParallelText,
    alignments: Sequence[WordAlignment],
    longest: int,
    target_language: str,
    threads: int = 1,
) -> tuple[Iterator[Entries], list[str]]:
    """The blocks, and their vocabulary.

    A pair that only one alignment gives, and only once, is left out unless its source is one token. The last
    block has the candidates: every Han character with its converted form, unless the corpus gave that pair.
    """
    numbers = {token: number for number, token in enumerate(text.vocabulary)}
    han, converted = (
        np.array([numbers.setdefault(token, len(numbers)) for token in tokens], np.int32)
        for tokens in (HAN, convert_each(HAN, target_language))
    )
    forms = zip(text.vocabulary, convert_each(text.vocabulary, target_language), strict=True)
    cognates = np.array(
        [numbers.get(form, ABSENT) if token.isalnum() else ABSENT for token, form in forms], np.int32
    )
    votes, markup = len(alignments), MarkupFilter(text.vocabulary, words=True)

    def blocks() -> Iterator[Entries]:
        attested = np.zeros(len(numbers), bool)
        for block in score_phrases(text, alignments, longest, False, threads):
            supported = (block.counts[:, 2] >= min(votes, 2)) | (block.source.lengths == 1)
            block = block.where(supported & markup.keeps(block))
            scores = _pooled_scores(block, cognates, votes)
            kept = (scores[:, UNLINKED] > np.exp(-MOST_UNLINKED - 0.5)) | (block.counts[:, 2] >= votes)
            single = (block.source.lengths == 1) & (block.target.lengths == 1) & (scores[:, COGNATES] > 1)
            attested[block.source.tokens[block.source.starts[:-1][single]]] = True
            yield Entries.of(block.source, block.target, scores, block.reordering).where(kept)
        sides = (Sentences(tokens, np.arange(len(HAN) + 1)) for tokens in (han, converted))
        values = (np.tile(row, (len(HAN), 1)) for row in (CANDIDATE_SCORES, CANDIDATE_ORIENTATIONS))
        yield Entries.of(*sides, *values).where(~attested[han])  # type: ignore[arg-type]

    return blocks(), list(numbers)


@kernel
def _pooled_scores(block: Entries, cognates: np.ndarray, votes: int) -> np.ndarray:
    """`cognates` has each token's form in the target language."""
    source, target, links, scores = block.source, block.target, block.links, np.ones((len(block.scores), 9))
    for row in range(len(scores)):
        target_count, source_count, count = block.counts[row]
        scores[row, 0], scores[row, 1] = count / (target_count + votes), block.scores[row, 1]
        scores[row, 2], scores[row, 3] = count / (source_count + votes), block.scores[row, 3]
        scores[row, 4], scores[row, 5] = np.exp(-votes / count), np.exp(-votes / source_count)
        shared, linked, last = 0, 0, ABSENT
        for position in range(source.starts[row], source.starts[row + 1]):
            found = False
            for other in range(target.starts[row], target.starts[row + 1]):
                found |= target.tokens[other] == cognates[source.tokens[position]]
            shared += found
        for link in range(links.starts[row], links.starts[row + 1]):  # in the target's order
            linked, last = linked + (links.tokens[link] % LINK_BASE != last), links.tokens[link] % LINK_BASE
        scores[row, COGNATES], scores[row, UNLINKED] = (
            np.exp(shared),
            np.exp(linked - (target.starts[row + 1] - target.starts[row])),
        )
    return scores
