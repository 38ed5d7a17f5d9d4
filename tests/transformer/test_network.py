import itertools

import numpy as np
import pytest
import torch
from torch.nn import functional

from jazh.neural import devices
from jazh.neural.training import Schedule
from jazh.transformer import search
from jazh.transformer.batches import Example, Packer
from jazh.transformer.loss import SmoothedCrossEntropy
from jazh.transformer.model import NeuralModel
from jazh.transformer.network import Transformer, padded
from jazh.transformer.presets import RECIPES, Architecture, Recipe
from jazh.transformer.sampling import chances
from jazh.transformer.search import beam_search, score_outputs
from jazh.transformer.symbols import END, FIRST_COPY, PAD, RESERVED, START, UNKNOWN, learn_symbols
from jazh.transformer.training import train_network

CPU, SMALL = torch.device("cpu"), Architecture(16, 2, 32, 1, 2)
SOURCES = [[RESERVED, FIRST_COPY, END], [RESERVED + 2, END], [RESERVED + 1, RESERVED, RESERVED + 2, END]]


@pytest.fixture(scope="module")
def network():
    torch.manual_seed(1)
    return Transformer(SMALL, RESERVED + 3, RESERVED + 2).eval()


@torch.inference_mode()
def score_alone(network, source, output):
    logits = network.logits(network(padded([source], CPU), padded([[START, *output]], CPU)))
    return -float(functional.cross_entropy(logits[0], torch.tensor([*output, END]), reduction="sum"))


@torch.inference_mode()
def test_a_trie_in_a_padded_batch_scores_each_output_as_it_would_alone(network):
    outputs = [
        [],
        *(
            list(one)
            for n in (1, 2, 3)
            for one in itertools.product([RESERVED, RESERVED + 1, UNKNOWN], repeat=n)
        ),
    ]
    for source in SOURCES:
        found = score_outputs(network, source, outputs)
        assert found == pytest.approx([score_alone(network, source, output) for output in outputs], abs=1e-4)


@torch.inference_mode()
def test_a_wide_beam_finds_the_best_of_all_outputs_and_copies_only_what_there_is(network, monkeypatch):
    monkeypatch.setattr(search, "LENGTH_FACTOR", 1)
    monkeypatch.setattr(search, "LENGTH_SLACK", 0)
    found = beam_search(network, network.encode(padded(SOURCES, CPU)), [1, 0, 0], 39)
    for source, own in zip(SOURCES, found, strict=True):
        allowed = [RESERVED, RESERVED + 1, *[FIRST_COPY] * (FIRST_COPY in source)]
        outputs = [
            list(one) for n in range(1, len(source) + 1) for one in itertools.product(allowed, repeat=n)
        ]
        outputs.sort(key=lambda output: -score_alone(network, source, output) / (len(output) + 1))
        assert [output for _, output in own] == outputs
        assert [score for score, _ in own] == pytest.approx(
            [score_alone(network, source, one) for one in outputs], abs=1e-4
        )


@torch.inference_mode()
def test_pairs_that_share_a_row_are_scored_as_they_would_be_alone(network):
    outputs = [[RESERVED + 1, FIRST_COPY], [], [RESERVED, RESERVED, RESERVED + 1]]
    examples = [Example(source, [*output, END]) for source, output in zip(SOURCES, outputs, strict=True)]
    (batch,) = Packer(examples, 300).batches(examples)
    source, previous, expected = map(torch.from_numpy, batch)
    assert len(source) == 2 and (source[1] == PAD).all()
    logits = network.logits(network(source, previous))
    losses = functional.cross_entropy(logits[0], expected[0], reduction="none", ignore_index=PAD)
    assert logits.isfinite().all()
    assert [-float(own.sum()) for own in losses[:8].split([3, 1, 4])] == pytest.approx(
        [score_alone(network, *pair) for pair in zip(SOURCES, outputs, strict=True)], abs=1e-4
    )


def test_packing_keeps_each_pair_whole_and_fills_batches_of_few_shapes():
    lengths = [*np.random.default_rng(1).integers(1, 25, (3000, 2)).tolist(), (700, 1), (1, 300)]
    examples = [
        Example([RESERVED + n] * source + [END], [RESERVED + n] * target + [END])
        for n, (source, target) in enumerate(lengths)
    ]
    batches, found = list(Packer(examples, 2000).batches(examples)), []
    for source, _, expected in (row for batch in batches for row in zip(*batch, strict=True)):
        sides = (np.split(side, np.flatnonzero(side == END) + 1)[:-1] for side in (source, expected))
        found += [Example(one.tolist(), other.tolist()) for one, other in zip(*sides, strict=True)]
    assert sorted(found) == examples and len({batch.source.shape for batch in batches}) == 3
    assert np.mean([(batch.source != PAD).mean() for batch in batches[:-3]]) > 0.8


def test_pairs_are_read_as_often_as_they_resemble_the_tune_set():
    random = np.random.default_rng(1)
    wanted, other, tune = (
        random.integers(first, first + 40, (size, 8)).tolist()
        for first, size in ((0, 2000), (20, 2000), (0, 300))
    )
    found = chances(wanted + other, tune, 60)
    assert found[:2000].mean() > 0.95 and 0 < found[2000:].mean() < 0.3
    assert chances(wanted, tune, 60).mean() > 0.85 and chances(wanted + other, tune[:1], 60).min() > 0.5


def test_the_loss_has_the_gradient_of_torchs():
    logits, expected = torch.randn(7, 11, generator=torch.manual_seed(1), requires_grad=True), torch.arange(7)
    ours, theirs = (
        SmoothedCrossEntropy.apply(logits, expected, 0.1),
        functional.cross_entropy(logits, expected, reduction="sum", label_smoothing=0.1, ignore_index=PAD),
    )
    torch.testing.assert_close(*(torch.autograd.grad(3 * loss, logits)[0] for loss in (ours, theirs)))
    torch.testing.assert_close(
        ours, functional.cross_entropy(logits, expected, reduction="sum", ignore_index=PAD)
    )


def test_rare_words_are_spelled_and_what_cannot_be_is_copied():
    table = learn_symbols(
        ["図 書 ファイル %s"] * 12 + ["ルール rare"] * 2, ["图 书 文 件 %s"] * 12 + ["规则 rare"] * 2, "zh"
    )
    assert table.written == ["%s", "书", "件", "则", "图", "文", "规"] and "ファイル" in table.read
    numbers, copied = table.source(["図", "鉄", "New&#32;York", "ルー", "%s", "鉄", "&group;"])
    assert copied == ["铁", "New", "&#32;", "York", "&group;"] and len(numbers) == 11
    target = ["铁", "New&#32;York", "规则", "&group;", "%s"]
    assert "".join(table.tokens(table.target(target, copied), copied)) == "".join(target)
    assert table.target(["other", "图"], copied) == [UNKNOWN, numbers[0]]


def test_training_winds_down_once_the_watched_score_stalls():
    schedule = Schedule(100, 10, decay=0.5, watched="tune_loss")
    curve = [{"update": 10 * n, "tune_loss": loss} for n, loss in enumerate([3, 2, 2.1, 1.9, 1.9, 2, 1], 1)]
    assert (schedule.last(curve[:5]), schedule.last(curve[:6]), schedule.last(curve)) == (100, 70, 70)
    shares = [schedule.share(update, curve) for update in range(60, 71)]
    assert shares[0] == schedule.share(60, []) and (np.diff(shares) < 0).all() and 0 < shares[-1] < 0.05


def test_the_budget_is_bounded():
    assert all(
        recipe.updates(10**6, 1) == recipe.most_updates > recipe.updates(10, 1) for recipe in RECIPES.values()
    )


def test_a_resumed_training_ends_as_an_undisturbed_one_and_its_folder_loads(tmp_path, device):
    lines = [" ".join(np.random.default_rng(n).choice(list("あいうえお"), 5)) for n in range(200)]
    arguments = (lines, lines), (lines[:9], lines[:9]), "zh", Recipe(SMALL, 9, 24, 0.1, 0), 1, 1, device

    def interrupt(message):
        if message.startswith("update 4/"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train_network(*arguments, tmp_path / "checkpoint", interrupt)
    shown = []
    for name, checkpoint in (("resumed", tmp_path / "checkpoint"), ("whole", None)):
        train_network(*arguments, checkpoint, shown.append)[0].save(tmp_path / name)
    assert shown[0].startswith("update 4/")
    assert len({(tmp_path / name / "weights.safetensors").read_bytes() for name in ("resumed", "whole")}) == 1
    model, sentences = NeuralModel.load(tmp_path / "whole", device.type), [line.split() for line in lines]
    assert model.judge(sentences, [[one] for one in sentences], 2) == model.judge(
        sentences, [[one] for one in sentences], 2, 2
    )
    here, on_cpu = (
        [judged.given[0] for judged in one.judge(sentences, [[tokens] for tokens in sentences], 0)]
        for one in (model, NeuralModel.load(tmp_path / "whole", "cpu"))
    )
    assert here == pytest.approx(on_cpu, abs=1e-3)


@pytest.mark.parametrize(("symbols", "width"), [(1000, 64), (370_000, 128), (1_200_000, 224), (10**8, 224)])
def test_a_small_corpus_gets_a_narrower_network(symbols, width):
    size = RECIPES["default"].architecture.for_corpus(symbols)
    assert (size.width, size.hidden) == (width, 2 * width)


def test_in_bfloat16_a_score_is_near_that_in_float32(monkeypatch):
    torch.manual_seed(1)
    network = Transformer(Architecture(160, 4, 160, 1, 1), RESERVED + 3, RESERVED + 2).eval()
    outputs = [[RESERVED, RESERVED + 1], [RESERVED], []]
    monkeypatch.setattr(devices, "has_bfloat16", lambda _: True)
    rounded = score_outputs(network, SOURCES[0], outputs)
    monkeypatch.setattr(devices, "has_bfloat16", lambda _: False)
    exact = score_outputs(network, SOURCES[0], outputs)
    assert rounded != exact and rounded == pytest.approx(exact, rel=0.02)
