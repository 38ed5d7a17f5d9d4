"""Seeded, resumable training by teacher forcing."""

import hashlib
import math
import time
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from jazh.errors import JazhError
from jazh.segmenter.batches import Batch, buckets, make_batch, padded_positions
from jazh.segmenter.checkpoint import Curve, resume, save_checkpoint
from jazh.segmenter.devices import choose_device, mixed_precision
from jazh.segmenter.model import Segmenter
from jazh.segmenter.network import Network
from jazh.segmenter.scoring import word_scores
from jazh.segmenter.settings import Preset
from jazh.segmenter.symbols import END, PAD, SEPARATOR, START, clauses, learn_vocabulary

MIN_SENTENCES = 20
DEV_SHARE = 0.02
WARM_UP = 0.03


def train(
    sentences: Sequence[list[str]],
    preset: Preset,
    seed: int,
    device: str = "auto",
    checkpoint: Path | None = None,
    progress: Callable[[str], None] = print,
) -> tuple[Segmenter, Curve]:
    """Train on all but the last 2% of `sentences`, which give the curve its F after each epoch."""
    if len(sentences) < MIN_SENTENCES:
        raise JazhError(f"The segmenter needs {MIN_SENTENCES} segmented sentences, and got {len(sentences)}.")
    clock, chosen = time.process_time(), choose_device(device)
    held_out = max(1, int(DEV_SHARE * len(sentences)))
    dev = sentences[-held_out:]
    text, word_ends = _label(sentences[:-held_out])
    vocabulary, encoded = learn_vocabulary(text, word_ends)
    torch.manual_seed(seed)
    segmenter = Segmenter(vocabulary, preset.shape, chosen)
    network = segmenter.network
    optimizers = _optimizers(network, preset.learning_rate)
    run = hashlib.sha256(repr((preset, seed, sentences)).encode()).hexdigest()
    curve = resume(checkpoint, run, network, optimizers) if checkpoint else []
    peaks = [(group, group["lr"]) for optimizer in optimizers for group in optimizer.param_groups]
    epochs = math.ceil(preset.epochs)
    clock -= curve[-1]["cpu_seconds"] if curve else 0

    for epoch in range(len(curve), epochs):
        random = np.random.default_rng([seed, epoch])
        torch.manual_seed(int(random.integers(2**31)))
        groups = buckets(encoded.lengths, preset.batch_units, random)
        share = min(1, preset.epochs - epoch)
        groups = groups[: math.ceil(share * len(groups))]
        total = torch.zeros((), device=chosen)
        for number, group in enumerate(groups, 1):
            done = (epoch + share * (number - 0.5) / len(groups)) / preset.epochs
            for settings, peak in peaks:
                settings["lr"] = peak * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            positions = padded_positions(encoded, group)
            expected = torch.from_numpy(_interleave(encoded.symbols[positions], word_ends[positions]))
            with mixed_precision(chosen):
                loss = _loss(
                    network, make_batch(encoded, positions, chosen), expected.to(chosen), preset.dropout
                )
            loss.backward()
            for optimizer in optimizers:
                optimizer.step()
                optimizer.zero_grad()
            total += loss.detach()
            if number % 250 == 0:
                progress(f"epoch {epoch + 1}/{epochs}, batch {number}/{len(groups)}")
        f = word_scores(dev, segmenter.segment(["".join(words) for words in dev]))["f"]
        seconds = time.process_time() - clock
        curve.append(
            {"epoch": epoch + 1, "loss": float(total) / len(groups), "dev_f": f, "cpu_seconds": seconds}
        )
        progress("epoch {epoch}: loss {loss:.4f}, dev F {dev_f:.2f}, {cpu_seconds:.0f} s".format(**curve[-1]))
        if checkpoint:
            save_checkpoint(checkpoint, run, network, optimizers, curve)
    return segmenter, curve


def _label(sentences: Sequence[list[str]]) -> tuple[list[list[str]], np.ndarray]:
    """The clauses, and for each position of their `Encoded` whether a word ends there."""
    text, flags = [], []
    for words in sentences:
        ends, position = set(accumulate(map(len, words))), 0
        for clause in clauses("".join(words)):
            text.append(clause)
            for unit in clause:
                position += len(unit)
                flags.append(position in ends)
            flags[-1:] = [True, False]
    return text, np.array(flags)


def _interleave(symbols: np.ndarray, word_ends: np.ndarray) -> np.ndarray:
    """START, the symbols with separators between words, END, then PAD."""
    inside = symbols != PAD
    cuts = word_ends & np.roll(inside, -1, 1) & inside
    places = 1 + np.arange(symbols.shape[1]) + np.cumsum(cuts, 1) - cuts
    last = 1 + inside.sum(1) + cuts.sum(1)
    output = np.full((len(symbols), last.max() + 1), PAD)
    output[:, 0] = START
    output[np.nonzero(inside)[0], places[inside]] = symbols[inside]
    output[np.nonzero(cuts)[0], places[cuts] + 1] = SEPARATOR
    output[np.arange(len(symbols)), last] = END
    return output


def _loss(network: Network, batch: Batch, expected: Tensor, dropout: float) -> Tensor:
    previous, following = expected[:, :-1], expected[:, 1:]
    consumed = (previous > SEPARATOR).cumsum(1)
    states = network.decode(network.encode(batch, dropout), previous, consumed)
    if network.shape.plain:
        return functional.cross_entropy(
            network.head(states).flatten(0, 1), following.flatten(), ignore_index=PAD
        )
    free = (previous > SEPARATOR) & (following != END)
    losses = functional.cross_entropy(
        network.head(states).flatten(0, 1), (following == SEPARATOR).long().flatten(), reduction="none"
    )
    return (losses * free.flatten()).sum() / batch.symbols.numel()


def _optimizers(network: Network, rate: float) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices, sparse Adam for the bigram table, and Adam for the rest."""
    named = dict(network.named_parameters())
    sparse = [named.pop(name) for name in list(named) if "bigrams" in name]
    embedding = named.pop("embedding.weight")
    hidden = [named.pop(name) for name in list(named) if named[name].ndim == 2 and "head" not in name]
    groups: list[dict[str, Any]] = [{"params": list(named.values())}, {"params": [embedding], "lr": 3 * rate}]
    optimizers: list[torch.optim.Optimizer] = [
        torch.optim.Muon(hidden, rate, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.Adam(groups, rate, betas=(0.9, 0.98), fused=True),
    ]
    return [*optimizers, torch.optim.SparseAdam(sparse, rate)] if sparse else optimizers
