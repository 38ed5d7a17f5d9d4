"""Training a segmenter by teacher forcing."""

import hashlib
import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from jazh.errors import JazhError
from jazh.neural.buckets import buckets
from jazh.neural.checkpoint import Checkpoint, Curve
from jazh.neural.devices import choose_device
from jazh.neural.optimizers import Adam, Muon, Optimizer
from jazh.neural.training import Schedule, fit
from jazh.segmenter.batches import Batch, make_batch, padded_positions
from jazh.segmenter.clauses import Clauses, cut_clauses
from jazh.segmenter.model import Segmenter
from jazh.segmenter.network import Network
from jazh.segmenter.pretrained import PublishedBert
from jazh.segmenter.scoring import word_scores
from jazh.segmenter.settings import Preset
from jazh.segmenter.symbols import END, PAD, SEPARATOR, START, learn_vocabulary

MIN_SENTENCES = 20
DEV_SHARE = 0.02


def train(
    sentences: Sequence[list[str]],
    preset: Preset,
    seed: int,
    device: str = "auto",
    checkpoint: Path | None = None,
    progress: Callable[[str], None] = print,
    effort: float = 1,
) -> tuple[Segmenter, Curve]:
    """The last 2% of `sentences` are held out for the curve's F. `effort` scales the number of updates."""
    if len(sentences) < MIN_SENTENCES:
        raise JazhError(f"The segmenter needs {MIN_SENTENCES} segmented sentences, and got {len(sentences)}.")
    objective = TeacherForcing(sentences, preset, seed, choose_device(device))
    network = objective.segmenter.network
    per_epoch = len(objective.groups())
    schedule = Schedule(
        math.ceil(effort * preset.updates(per_epoch)), math.ceil(per_epoch / preset.checkpoints_per_epoch)
    )
    run = hashlib.sha256(repr((preset, effort, seed, list(map(" ".join, sentences)))).encode()).hexdigest()
    saved = Checkpoint(checkpoint, run) if checkpoint else None
    curve = fit(network, objective, _optimizers(network, preset), schedule, seed, saved, progress)
    return objective.segmenter, [{"epoch": point["update"] / per_epoch, **point} for point in curve]


class TeacherForcing:
    """A new segmenter, and the objective of predicting each step of the right output from those before it."""

    def __init__(
        self, sentences: Sequence[list[str]], preset: Preset, seed: int, device: torch.device
    ) -> None:
        bert = PublishedBert(preset.fine_tuning) if preset.fine_tuning else None
        held_out = max(1, int(DEV_SHARE * len(sentences)))
        text, self._word_ends = _label(sentences[:-held_out])
        vocabulary, self._encoded = learn_vocabulary(text, self._word_ends, bert.symbols() if bert else ())
        self._preset, self._dev = preset, sentences[-held_out:]
        self._firsts, self._lengths = text.firsts, text.lengths
        torch.manual_seed(seed)
        self.segmenter = Segmenter(vocabulary, preset.shape, device, bert.shape if bert else None)
        if bert and self.segmenter.network.pretrained:
            bert.initialize(self.segmenter.network.pretrained, vocabulary.symbols)

    def groups(self, random: np.random.Generator | None = None) -> list[np.ndarray]:
        """The clauses of each batch."""
        return buckets(self._lengths, self._preset.batch_units, random)

    def batches(self, random: np.random.Generator) -> Iterator[list[Tensor]]:
        return map(self._inputs, self.groups(random))

    def _inputs(self, batch: np.ndarray) -> list[Tensor]:
        """The right output, then a `Batch`."""
        positions = padded_positions(self._firsts[batch], self._lengths[batch])
        output = _interleave(self._encoded.symbols[positions], self._word_ends[positions])
        return [torch.from_numpy(output), *make_batch(self._encoded, positions, torch.device("cpu"))]

    def loss(self, inputs: Sequence[Tensor]) -> Tensor:
        network, expected, batch = self.segmenter.network, inputs[0], Batch(*inputs[1:])
        previous, following = expected[:, :-1], expected[:, 1:]
        with network.precision():
            memory = network.encode(batch, self._preset.dropout)
            logits = network.head(network.decode(memory, previous)).float()
        if network.shape.plain:
            return functional.cross_entropy(logits.flatten(0, 1), following.flatten(), ignore_index=PAD)
        is_choice = (previous > SEPARATOR) & (following != END)
        total = functional.binary_cross_entropy_with_logits(
            logits[..., 1] - logits[..., 0], (following == SEPARATOR).float(), is_choice, reduction="sum"
        )
        return total / batch.symbols.numel()

    def evaluate(self) -> dict[str, float]:
        return {"dev_f": word_scores(self._dev, self.segmenter.segment(list(map("".join, self._dev))))["f"]}


def _label(sentences: Sequence[list[str]]) -> tuple[Clauses, np.ndarray]:
    """The clauses, and for each of their positions whether a word ends there."""
    text = cut_clauses(list(map("".join, sentences)))
    is_end = np.zeros(len(text.points) + 1, bool)
    is_end[np.cumsum([len(word) for words in sentences for word in words])] = True
    inside = text.units > 0
    return text, inside & (is_end[text.ends] | ~np.roll(inside, -1))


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


def _optimizers(network: Network, preset: Preset) -> list[Optimizer]:
    """Muon for the hidden matrices, and Adam for the rest. Symbols and BERT have rates of their own."""
    left = {name: parameter for name, parameter in network.named_parameters() if parameter.requires_grad}

    def take(*prefixes: str, matrices: bool = False) -> list[Tensor]:
        names = [
            name for name in left if name.startswith(prefixes) and (left[name].ndim == 2 or not matrices)
        ]
        return [left.pop(name) for name in names]

    rate = preset.learning_rate
    return [
        *([Adam(take("pretrained."), preset.fine_tuning.learning_rate)] if preset.fine_tuning else []),
        Muon(take("context.project.", "context.convolutions.", "encoder.", "decoder.", matrices=True), rate),
        Adam(take("embedding."), 3 * rate),
        Adam(left.values(), rate),
    ]
