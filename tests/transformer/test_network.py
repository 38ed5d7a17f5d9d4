import itertools

import numpy as np
import pytest
import torch
from torch.nn import functional

from jazh.neural.training import Schedule
from jazh.transformer import search
from jazh.transformer.loss import SmoothedCrossEntropy
from jazh.transformer.model import NeuralModel
from jazh.transformer.network import Transformer, padded
from jazh.transformer.presets import RECIPES, Architecture, Recipe
from jazh.transformer.search import beam_search, score_outputs, select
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
    logits = network.logits(
        network.decode(network.encode(padded([source], CPU)), padded([[START, *output]], CPU))
    )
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
    encoded = network.encode(padded(SOURCES, CPU))
    for row, source in enumerate(SOURCES):
        found = score_outputs(network, select(encoded, slice(row, row + 1), len(source)), outputs)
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
    arguments = (lines, lines), (lines[:9], lines[:9]), "zh", Recipe(SMALL, 9, 24, 0.1), 1, 1, device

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
