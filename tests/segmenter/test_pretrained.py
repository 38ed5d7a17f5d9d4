"""The preset `pretrained`, with a tiny BERT of random weights in place of the published one."""

import shutil
import sys
from dataclasses import replace

import pytest
import torch

from jazh import JazhError, Segmenter
from jazh.segmenter.clauses import cut_clauses
from jazh.segmenter.scoring import word_scores
from jazh.segmenter.settings import PRESETS, FineTuning, Preset
from jazh.segmenter.symbols import PAD
from jazh.segmenter.training import train

TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "20", *"我喜欢咖啡。，鲸"]


def preset(folder):
    tuning = FineTuning(str(folder), layers=2, frozen_layers=1, learning_rate=1e-3)
    return Preset(
        replace(PRESETS["pretrained"].shape, width=16, bigram_width=4), 3, 256, 1e-2, fine_tuning=tuning
    )


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    transformers = pytest.importorskip("transformers")
    torch.manual_seed(1)
    config = transformers.BertConfig(
        vocab_size=len(TOKENS),
        hidden_size=8,
        num_hidden_layers=3,
        num_attention_heads=2,
        intermediate_size=16,
    )
    folder, model = tmp_path_factory.mktemp("bert"), transformers.BertModel(config).eval()
    model.save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(TOKENS), encoding="utf-8")
    return folder, model


@pytest.fixture(scope="module")
def trained(gold, bert, tmp_path_factory, device):
    """Its BERT's folder is gone."""
    folder = shutil.copytree(bert[0], tmp_path_factory.mktemp("copy") / "bert")
    segmenter = train([["20", "我", "，"]] * 2 + gold[:500], preset(folder), 1, device.type)[0]
    shutil.rmtree(folder)
    return segmenter


def test_it_learns_and_its_folder_stands_alone(gold, trained, tmp_path):
    trained.save(tmp_path)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["segmenter.json", "weights.safetensors"]
    output = Segmenter.load(tmp_path).segment(["".join(words) for words in gold[500:]])
    assert word_scores(gold[500:], output)["f"] > 95


def test_the_frozen_layer_reads_text_as_the_published_one_and_the_next_has_learned(bert, trained):
    """鲸 is not in the training text."""
    encoder, states = trained.network.pretrained, []
    hooks = [
        layer.output.register_forward_hook(lambda _layer, _input, output: states.append(output.cpu()))
        for layer in encoder.bert.encoder.layer
    ]
    symbols = torch.from_numpy(trained.vocabulary.encode(cut_clauses(["我57鲸，"])).symbols)
    inputs = torch.cat([symbols, torch.tensor([PAD])])[None], torch.arange(6)[None] < 5
    encoder(*(one.to(trained.device) for one in inputs))
    for hook in hooks:
        hook.remove()
    tokens = torch.tensor([list(map(TOKENS.index, ["[CLS]", "我", "20", "鲸", "，", "[SEP]"]))])
    published = bert[1](tokens, output_hidden_states=True).hidden_states
    torch.testing.assert_close(states[0][:, :-1], published[1])
    assert not torch.allclose(states[1][:, :-1], published[2], atol=1e-3)


def test_a_model_that_cannot_be_had_is_named(gold, bert, tmp_path):
    with pytest.raises(JazhError, match=f"Cannot get the pretrained encoder .*{tmp_path.name}"):
        train(gold, preset(tmp_path), 1, "cpu")


def test_without_the_extra_the_error_says_what_to_install(gold, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(JazhError, match=r"pip install 'jazh\[pretrained\]'"):
        train(gold, PRESETS["pretrained"], 1, "cpu")
