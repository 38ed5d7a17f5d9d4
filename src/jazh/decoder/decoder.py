"""The decoder as Python sees it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np

from jazh.decoder.added import AddedFeatures
from jazh.decoder.constraints import Constraint, constrained
from jazh.decoder.derivations import Derivations, decode_sentences
from jazh.decoder.ini import Ini, read_ini
from jazh.decoder.layout import COPY_PENALTY, WORD_PENALTY
from jazh.decoder.model import Model, PhraseTable
from jazh.decoder.options import WeightedModel, match_phrases, rank_rows
from jazh.errors import JazhError
from jazh.kernels.intmap import ABSENT, get, pack
from jazh.text.sentences import Sentences, offsets
from jazh.threads import map_threads

DEFAULT_BEAM = 1000
MAX_WORK = 50_000_000  # tokens times beam: about 2 GB of search graph
SENTENCES_PER_TASK = 16
RESCORED = 100  # the least n-best list that a feature of whole hypotheses sees


@dataclass
class Decoded:
    derivations: Derivations
    totals: np.ndarray
    vocabulary: list[str]  # the model's, then the input's unknown tokens
    table_scores: np.ndarray  # for each phrase's `row`

    def best(self) -> np.ndarray:
        """Each sentence's first derivation."""
        return offsets(self.derivations.per_sentence)[:-1]

    @cached_property
    def _starts(self) -> tuple[np.ndarray, np.ndarray]:
        """Of each derivation's tokens, and of its phrases."""
        return offsets(self.derivations.lengths), offsets(self.derivations.phrase_counts)

    def outputs(self, numbers: Iterable[int]) -> list[list[str]]:
        """The tokens of these derivations."""
        tokens, starts = self.derivations.tokens, self._starts[0]
        return [
            [self.vocabulary[token] for token in tokens[starts[n] : starts[n + 1]].tolist()] for n in numbers
        ]

    def phrases(self, numbers: Iterable[int]) -> list[np.ndarray]:
        starts = self._starts[1]
        return [self.derivations.phrases[starts[n] : starts[n + 1]] for n in numbers]

    def chosen(self, numbers: list[np.ndarray]) -> "Decoded":
        """Only these derivations of each sentence, in this order."""
        found, kept = self.derivations, np.concatenate(numbers)
        tokens, phrases = (
            np.concatenate([array[starts[n] : starts[n + 1]] for n in kept])
            for array, starts in zip((found.tokens, found.phrases), self._starts, strict=True)
        )
        sizes = np.array(list(map(len, numbers)))
        derivations = Derivations(sizes, found.values[kept], found.copies[kept], phrases, tokens)
        return Decoded(derivations, self.totals[kept], self.vocabulary, self.table_scores)


class Decoder:
    def __init__(self, ini: Ini, model: Model) -> None:
        self.ini, self.model, self.token_ids = ini, model, model.token_ids
        self._added = AddedFeatures(ini, model.vocabulary)
        self._last_table: tuple[Sentences, PhraseTable] | None = None

    @classmethod
    def load(cls, ini_file: Path) -> Self:
        ini = read_ini(ini_file)
        return cls(ini, Model.load(ini))

    def set_weights(self, weights: np.ndarray) -> None:
        self.ini.weights = weights

    def _numbered(self, sentences: Sequence[Sequence[str]]) -> tuple[Sentences, list[str]]:
        """Also returns the vocabulary: the model's, then the unknown tokens."""
        known, unknown = self.token_ids, dict[str, int]()
        ids = [
            known[token] if token in known else unknown.setdefault(token, len(known) + len(unknown))
            for sentence in sentences
            for token in sentence
        ]
        numbered = Sentences(np.array(ids, np.int32), offsets(list(map(len, sentences))))
        return numbered, [*self.model.vocabulary, *unknown]

    def _table_for(self, sentences: Sentences) -> PhraseTable:
        """The last one is kept, since tuning decodes the same sentences again and again."""
        last = self._last_table
        if not (last and all(map(np.array_equal, last[0], sentences))):
            self._last_table = last = sentences, self.model.table_for(sentences)
        return last[1]

    def _weighted(self, table: PhraseTable) -> WeightedModel:
        ini, added = self.ini, self._added
        limit = ini.table_limit or len(table.scores)
        # A feature may charge for every token. Ranking rows without that would fill the limit with long ones.
        ranking = ini.weights.copy()
        ranking[WORD_PENALTY] -= added.typical_token(ini.weights)
        return WeightedModel(
            table,
            self.model.lm,
            self.model.lm_words,
            ini.weights,
            COPY_PENALTY * ini.copy_weight,
            ini.distortion_limit,
            limit,
            rank_rows(table, ranking, limit),
            added.jump_places,
            added.swap_places,
            added.phrase_places,
            added.typical_return(ini.weights),
        )

    def scores_of(self, pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[np.ndarray | None]:
        """The table's scores of each phrase pair that it has."""
        sources, _ = self._numbered([source for source, _ in pairs])
        table, found = self._table_for(sources), []
        for (start, end), (_, target) in zip(pairwise(sources.starts), pairs, strict=True):
            node, starts = 0, table.target_starts
            for token in sources.tokens[start:end]:
                node = get(table.trie, pack(node, token)) if node != ABSENT else ABSENT
            wanted = [self.token_ids.get(token) for token in target]
            rows = (
                table.rows[table.row_starts[node] : table.row_starts[node + 1]]
                if node != ABSENT
                else range(0)
            )
            same = (
                row for row in rows if table.target_tokens[starts[row] : starts[row + 1]].tolist() == wanted
            )
            found.append(next((table.scores[row] for row in same), None))
        return found

    def decode(
        self,
        sentences: Sequence[Sequence[str]],
        beam: int = DEFAULT_BEAM,
        nbest: int = 1,
        threads: int = 1,
        constraints: Sequence[Constraint] = (),
    ) -> Decoded:
        """Up to `nbest` derivations with distinct outputs for each of one or more tokenised sentences.

        `constraints` is empty, or has one for each sentence.
        """
        lengths = list(map(len, sentences))
        if beam < 1 or nbest < 1:
            raise JazhError(
                f"The beam and the number of translations must be 1 or more, not {beam} and {nbest}."
            )
        if max(1, *lengths) * beam > MAX_WORK:
            raise JazhError(
                f"A sentence has {max(lengths):,} tokens; at beam {beam:,} the limit is {MAX_WORK // beam:,}."
            )
        (tokens, starts), vocabulary = self._numbered(sentences)
        model = self._weighted(self._table_for(Sentences(tokens, starts)))
        wanted = max(nbest, RESCORED) if self._added.on_hypotheses else nbest

        def work(first: int) -> Derivations:
            last = first + SENTENCES_PER_TASK
            batch = Sentences(tokens, starts[first : last + 1])
            matches = match_phrases(model.table, model.ranked_rows, model.table_limit, batch)
            if constraints:
                matches = constrained(matches, constraints[first:last], vocabulary)
            added = self._added.search_scores(sentences[first:last], matches, model.distortion_limit)
            return _concatenate(decode_sentences(model, matches, np.diff(batch.starts), added, beam, wanted))

        found = _concatenate(map_threads(work, range(0, len(sentences), SENTENCES_PER_TASK), threads))
        totals = (found.values * model.weights).sum(1) + found.copies * model.copy_score
        decoded = Decoded(found, totals, vocabulary, model.table.scores)
        return self._rescored(decoded, sentences, nbest) if self._added.on_hypotheses else decoded

    def _rescored(self, decoded: Decoded, sentences: Sequence[Sequence[str]], nbest: int) -> Decoded:
        kept, found = [], decoded.derivations
        for source, first, size in zip(sentences, decoded.best(), found.per_sentence, strict=True):
            own, outputs = slice(first, first + size), decoded.outputs(range(first, first + size))
            for feature, place in self._added.on_hypotheses:
                found.values[own, place] = feature.hypothesis_scores(source, outputs)
                decoded.totals[own] += found.values[own, place] @ self.ini.weights[place]
            kept.append(first + np.argsort(-decoded.totals[own], kind="stable")[:nbest])
        return decoded.chosen(kept)


def _concatenate(parts: list[Derivations]) -> Derivations:
    return Derivations(
        *(np.concatenate(arrays, dtype=arrays[0].dtype) for arrays in zip(*parts, strict=True))
    )
