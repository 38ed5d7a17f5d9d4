"""The features of jazh.features as the decoder uses them: their places in the vector, and their scores."""

from collections.abc import Sequence

import numpy as np

from jazh.arrays import load_arrays
from jazh.decoder.ini import Ini
from jazh.decoder.options import AddedScores, Matches
from jazh.errors import JazhError
from jazh.features import FEATURES
from jazh.features.base import HypothesisFeature, PhraseOptions, SearchFeature


class AddedFeatures:
    def __init__(self, ini: Ini, vocabulary: Sequence[str]) -> None:
        self.in_search: list[SearchFeature] = []
        self.on_hypotheses: list[tuple[HypothesisFeature, slice]] = []
        jumps, swaps, phrases = list[int](), list[int](), list[int]()
        for kind in ini.added:
            path, place = ini.file(kind), ini.places()[ini.features[kind].name]
            assert path is not None
            feature = FEATURES.load(str(FEATURES.name_of(kind)))(load_arrays(path), path, vocabulary)
            if isinstance(feature, HypothesisFeature):
                self.on_hypotheses.append((feature, place))
                continue
            self.in_search.append(feature)
            columns = range(place.start, place.stop)
            jumps += columns[: len(feature.JUMPS)]
            swaps += columns[len(feature.JUMPS) :][: feature.SWAPS]
            phrases += columns[len(feature.JUMPS) + feature.SWAPS :]
        self.jump_places, self.swap_places, self.phrase_places = (
            np.array(p, np.int64) for p in (jumps, swaps, phrases)
        )

    def typical_return(self, weights: np.ndarray) -> float:
        """The weighted score of going back to a gap."""
        return float(weights[self.jump_places] @ [value for one in self.in_search for value in one.JUMPS])

    def typical_token(self, weights: np.ndarray) -> float:
        """The weighted score of one target token."""
        return float(weights[self.phrase_places] @ [value for one in self.in_search for value in one.PHRASES])

    def search_scores(self, sentences: Sequence[Sequence[str]], matches: Matches, limit: int) -> AddedScores:
        """A batch's scores, end to end.

        The search indexes them unchecked, so their shapes are checked here.
        """
        rows = sum(map(len, sentences)) + len(sentences)
        added = AddedScores(
            np.zeros((len(self.jump_places), rows, 2 * limit + 1)),
            np.zeros((len(self.swap_places), rows, limit + 1)),
            np.zeros((len(self.phrase_places), len(matches.spans))),
        )
        row = 0
        for number, source in enumerate(sentences if self.in_search else []):
            first, last = matches.firsts[number : number + 2]
            starts = matches.targets.starts[first : last + 1]
            targets = matches.targets.tokens[starts[0] : starts[-1]]
            options = PhraseOptions(
                matches.spans[first:last, 0], matches.spans[first:last, 1], targets, starts - starts[0]
            )
            scores = [feature.search_scores(source, options, limit) for feature in self.in_search]
            parts = (
                added.jumps[:, row : row + len(source) + 1],
                added.swaps[:, row : row + len(source)],
                added.phrases[:, first:last],
            )
            for name, part, given in zip(AddedScores._fields, parts, zip(*scores, strict=True), strict=True):
                arrays = [array for array in given if array is not None]
                if sum(map(len, arrays)) != len(part) or any(
                    array.shape[1:] != part.shape[1:] for array in arrays
                ):
                    raise JazhError(
                        f"The features gave {name} of the shapes {[a.shape for a in arrays]}, not "
                        f"{part.shape}."
                    )
                if arrays:
                    np.concatenate(arrays, out=part)
            row += len(source) + 1
        return added
