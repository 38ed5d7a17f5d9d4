"""Word alignment through sil-thot, a direction at a time, and its symmetrisation."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from thot import alignment
from thot.common import WordAlignmentMatrix

from jazh.align.links import Links
from jazh.errors import JazhError

GIZA_SCHEDULE: list[tuple[Any, int]] = [
    (alignment.Ibm1AlignmentModel, 5),
    (alignment.HmmAlignmentModel, 5),
    (alignment.Ibm3AlignmentModel, 3),
    (alignment.Ibm4AlignmentModel, 3),
]


def align_direction(
    source: Sequence[str], target: Sequence[str], method: str, seed: int, samplers: int, backward: bool
) -> list[Links]:
    """(source, target) links. Each target token has one at most; or each source token, if `backward`."""
    sources, targets = map(as_numbers, (target, source) if backward else (source, target))
    kinds: list[Any] = (
        [alignment.EflomalAlignmentModel] if method == "eflomal" else [kind for kind, _ in GIZA_SCHEDULE]
    )
    model, limit = kinds[0](), min(kind().max_sentence_length for kind in kinds)
    lengths = [max(len(one), len(other)) for one, other in zip(sources, targets, strict=True)]
    if max(lengths) > limit:
        raise JazhError(
            f"Training pair {lengths.index(max(lengths)) + 1:,} has {max(lengths)} tokens, and {method} "
            f"takes {limit} at most. Lower `corpus.max_length` to {limit}."
        )
    for pair in zip(sources, targets, strict=True):
        model.add_sentence_pair(*pair)
    if method == "eflomal":
        model.seed, model.num_samplers, model.deterministic = seed, samplers, True
        model.emit_training_alignments = True
        _train(model, None)
        found = [model.get_training_alignment(line) for line in range(len(sources))]
    else:
        for stage, (kind, iterations) in enumerate(GIZA_SCHEDULE):
            model = kind(model) if stage else model
            _train(model, iterations)
        found = model.get_best_alignments(sources, targets)
    for _, matrix in found if backward else []:
        matrix.transpose()
    return [_links(matrix) for _, matrix in found]


def grow_diag_final_and(forward: Iterable[Links], backward: Iterable[Links]) -> list[Links]:
    """Both hold (source, target) links."""
    joined = []
    for sides in zip(forward, backward, strict=True):
        shape = np.max([(0, 0), *sides[0], *sides[1]], axis=0) + 1
        first, second = WordAlignmentMatrix(*shape), WordAlignmentMatrix(*shape)
        for matrix, links in zip((first, second), sides, strict=True):
            for link in links:
                matrix.set(*link)
        first.grow_diag_final_and(second)
        joined.append(_links(first))
    return joined


def as_numbers(lines: Sequence[str]) -> list[list[str]]:
    """Tokens as numbers, because aligners reserve words such as NULL."""
    numbers: dict[str, str] = {}
    return [[numbers.setdefault(token, str(len(numbers))) for token in line.split(" ")] for line in lines]


def _train(model: Any, iterations: int | None) -> None:
    model.start_training()
    for _ in range(iterations or model.scheduled_iterations):
        model.train()
    model.end_training()


def _links(matrix: WordAlignmentMatrix) -> Links:
    rows, columns = np.nonzero(matrix.to_numpy())
    return list(zip(rows.tolist(), columns.tolist(), strict=True))
