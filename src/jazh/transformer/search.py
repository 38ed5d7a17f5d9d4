"""Beam search, and scoring given translations. Scores are natural logarithms, and include END's."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor

from jazh.neural.blocks import EncodedSource, KeysValues, KeyValueCache
from jazh.neural.devices import mixed_precision
from jazh.text.sentences import offsets
from jazh.transformer.network import Transformer
from jazh.transformer.symbols import END, FIRST_COPY, RESERVED, START

# An output is at most this many times its source's length, and this many symbols more.
LENGTH_FACTOR, LENGTH_SLACK = 2, 10
LOOK_AHEAD = 2  # a closing mark and END, which cost next to nothing
NODE_MULTIPLE = 16  # a CPU compiles its bfloat16 products for each shape, so tries get few sizes

Scored = tuple[float, list[int]]


def _select(encoded: Sequence[EncodedSource], rows: Tensor) -> list[EncodedSource]:
    return [
        EncodedSource(KeysValues(*(part[rows] for part in one.seen)), one.visible[rows]) for one in encoded
    ]


@torch.inference_mode()
def beam_search(
    network: Transformer, encoded: Sequence[EncodedSource], copies: Sequence[int], beam: int
) -> list[list[Scored]]:
    """Each sentence's `beam` best outputs by their score per symbol. `copies` counts its copy symbols.

    A sentence is done when it has that many, and nothing in its beam would pass the best of them with
    LOOK_AHEAD more symbols for free.
    """
    device, lengths = network.bias.device, encoded[0].visible.sum((1, 2, 3))
    limits, active = (LENGTH_FACTOR * lengths + LENGTH_SLACK).tolist(), list(range(len(copies)))
    numbers = torch.arange(network.outputs, device=device)
    is_copy = (numbers >= FIRST_COPY) & (numbers < FIRST_COPY + torch.tensor(copies, device=device)[:, None])
    banned = torch.where(is_copy | (numbers >= RESERVED) | (numbers == END), 0, -torch.inf)
    finished: list[list[Scored]] = [[] for _ in copies]
    outputs, scores = (
        torch.full((len(active), 1), START, device=device),
        torch.zeros(len(active), 1, device=device),
    )
    caches = [KeyValueCache(max(limits) + 1) for _ in network.decoder]
    for place in range(max(limits) + 1):
        states = network.decode(encoded, outputs[:, -1:], torch.tensor([place], device=device), caches=caches)
        totals = network.logits(states).log_softmax(-1).view(len(active), -1, network.outputs)
        totals += scores[..., None] + banned[:, None]
        width, endings = totals.shape[1], totals[..., END].tolist()
        totals[..., END] = -torch.inf
        scores, chosen = totals.flatten(1).topk(min(beam, width * network.outputs))
        going, written = [], outputs[:, 1:].cpu().numpy()
        for row, (sentence, kept) in enumerate(zip(active, scores.tolist(), strict=True)):
            own, at_limit = finished[sentence], place == limits[sentence]
            for slot, score in enumerate(endings[row] if place else []):
                if score > (-torch.inf if at_limit else kept[-1]):
                    own.append((score, written[row * width + slot].tolist()))
            best = max(map(_per_symbol, own), default=-torch.inf)
            if not at_limit and (len(own) < beam or kept[0] / (place + 1 + LOOK_AHEAD) > best):
                going.append(row)
        if not going:
            break
        rows = torch.tensor(going, device=device)
        parents = (rows[:, None] * width + chosen[rows] // network.outputs).flatten()
        outputs = torch.cat([outputs[parents], (chosen[rows] % network.outputs).view(-1, 1)], 1)
        for cache in caches:
            cache.select(parents)
        if len(going) < len(active):
            active, scores, banned, encoded = (
                [active[row] for row in going],
                scores[rows],
                banned[rows],
                _select(encoded, rows),
            )
    return [sorted(own, key=_per_symbol, reverse=True)[:beam] for own in finished]


def _per_symbol(found: Scored) -> float:
    return found[0] / (len(found[1]) + 1)


@torch.inference_mode()
def score_outputs(network: Transformer, source: list[int], outputs: Sequence[Sequence[int]]) -> list[float]:
    """For one sentence. Outputs mostly begin alike, so they are decoded as one trie, a node attending to its
    ancestors. The source is encoded alone, so that bfloat16's rounding does not depend on its neighbours.
    """
    nodes: dict[tuple[int, int], int] = {}
    symbols, depths, paths = [START], [0], []
    for output in outputs:
        path = [0]
        for symbol in output:
            path.append(nodes.setdefault((path[-1], symbol), len(symbols)))
            if path[-1] == len(symbols):
                symbols.append(symbol)
                depths.append(len(path) - 1)
        paths.append(path)
    padding = [0] * (-len(symbols) % NODE_MULTIPLE)
    visible = np.eye(len(symbols) + len(padding), dtype=bool)
    for (parent, _), node in nodes.items():
        visible[node] |= visible[parent]
    following = [symbol for output in outputs for symbol in (*output, END)]
    sources, previous, places, mask, *taken = (
        torch.as_tensor(np.array(array), device=network.bias.device)
        for array in (
            [source],
            [symbols + padding],
            depths + padding,
            visible[None, None],
            list(chain.from_iterable(paths)),
            following,
        )
    )
    encoded = network.encode(sources)
    with mixed_precision(network.bias.device, network.width):
        chances = network.logits(network.decode(encoded, previous, places, mask)[0]).log_softmax(-1)
    steps = chances[tuple(taken)].float().cpu().numpy()
    return np.add.reduceat(steps, offsets(list(map(len, paths)))[:-1]).tolist()
