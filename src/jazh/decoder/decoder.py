"""The decoder as Python sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from jazh.context.cues import find_cues
from jazh.context.guides import lexicon_rows, load_guides, no_guides
from jazh.decoder.derivations import Derivations, decode_sentences
from jazh.decoder.features import COPY_PENALTY, PRESENT, WORD_PENALTY
from jazh.decoder.index import load_model
from jazh.decoder.ini import CONTEXT, Ini, read_ini
from jazh.decoder.model import Model
from jazh.decoder.options import COPIED, System, rank_rows
from jazh.errors import JazhError
from jazh.kernels.intmap import ABSENT, get, pack
from jazh.text.sentences import Sentences, offsets
from jazh.threads import map_threads

DEFAULT_BEAM = 1000
MAX_WORK = 50_000_000  # tokens times beam: about 2 GB of search graph
SENTENCES_PER_TASK = 16
USUAL_PRESENCE = -3.0  # the PRESENT value of a token in a plausible option


@dataclass
class Decoded:
    derivations: Derivations
    totals: np.ndarray
    vocabulary: list[str]  # the model's, then the input's unknown tokens

    def best(self) -> np.ndarray:
        """Each sentence's first derivation."""
        return offsets(self.derivations.per_sentence)[:-1]

    def outputs(self, numbers: np.ndarray) -> list[list[str]]:
        """The tokens of these derivations."""
        tokens, starts = self.derivations.tokens, offsets(self.derivations.lengths)
        return [
            [self.vocabulary[token] for token in tokens[starts[n] : starts[n + 1]].tolist()] for n in numbers
        ]

    def phrases(self, numbers: np.ndarray) -> list[np.ndarray]:
        starts = offsets(self.derivations.phrase_counts)
        return [self.derivations.phrases[starts[n] : starts[n + 1]] for n in numbers]


class Decoder:
    def __init__(self, ini: Ini, model: Model) -> None:
        self.ini, self.model = ini, model
        self.token_ids = {token: number for number, token in enumerate(model.vocabulary)}
        context = ini.file(CONTEXT)
        guides = load_guides(context) if context else no_guides()
        self._guides = guides, lexicon_rows(guides, model.vocabulary)
        self.set_weights(ini.weights)

    @classmethod
    def load(cls, ini_file: Path) -> Self:
        ini = read_ini(ini_file)
        return cls(ini, load_model(ini))

    def set_weights(self, weights: np.ndarray) -> None:
        ini, (table, lm, _, lm_words) = self.ini, self.model
        ini.weights, limit = weights, ini.table_limit or len(table.scores)
        copy_score = COPY_PENALTY * ini.copy_weight
        # The lexicon charges for every token. Ranking rows without that would fill the limit with long ones.
        ranking = weights.copy()
        ranking[WORD_PENALTY] -= USUAL_PRESENCE * weights[PRESENT]
        ranked = rank_rows(table, ranking, limit)
        self._system = System(
            table, lm, lm_words, weights, copy_score, ini.distortion_limit, limit, ranked, *self._guides
        )

    def row_of(self, source: Sequence[str], target: Sequence[str]) -> int:
        """A phrase pair's row in the table, or COPIED."""
        table, node = self.model.table, 0
        for token in source:
            if (
                token not in self.token_ids
                or (node := get(table.trie, pack(node, self.token_ids[token]))) == ABSENT
            ):
                return COPIED
        wanted, starts = [self.token_ids.get(token) for token in target], table.target_starts
        rows = table.rows[table.row_starts[node] : table.row_starts[node + 1]].tolist()
        return next(
            (row for row in rows if table.target_tokens[starts[row] : starts[row + 1]].tolist() == wanted),
            COPIED,
        )

    def decode(
        self, sentences: Sequence[Sequence[str]], beam: int = DEFAULT_BEAM, nbest: int = 1, threads: int = 1
    ) -> Decoded:
        """Up to `nbest` derivations with distinct outputs for each of one or more tokenised sentences."""
        lengths = list(map(len, sentences))
        if max(1, *lengths) * beam > MAX_WORK:
            raise JazhError(
                f"A sentence has {max(lengths):,} tokens; at beam {beam:,} the limit is {MAX_WORK // beam:,}."
            )
        known, unknown = self.token_ids, dict[str, int]()
        ids = [
            known[token] if token in known else unknown.setdefault(token, len(known) + len(unknown))
            for sentence in sentences
            for token in sentence
        ]
        tokens, starts = np.array(ids, np.int32), offsets(lengths)

        vocabulary = [*self.model.vocabulary, *unknown]
        cues = find_cues(Sentences(tokens, starts), vocabulary, self._system.guides.common)

        def work(first: int) -> Derivations:
            batch = Sentences(tokens, starts[first : first + SENTENCES_PER_TASK + 1])
            return _concatenate(decode_sentences(self._system, batch, cues, beam, nbest))

        found = _concatenate(map_threads(work, range(0, len(sentences), SENTENCES_PER_TASK), threads))
        totals = (found.values * self._system.weights).sum(1) + found.copies * self._system.copy_score
        return Decoded(found, totals, vocabulary)


def _concatenate(parts: list[Derivations]) -> Derivations:
    return Derivations(
        *(np.concatenate(arrays, dtype=arrays[0].dtype) for arrays in zip(*parts, strict=True))
    )
