import math
import subprocess
import sys
from dataclasses import replace
from itertools import accumulate

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from toy import write_toy

from jazh import JazhError, Segmenter
from jazh.files import read_lines
from jazh.segmenter import training
from jazh.segmenter.batches import make_batch, padded_positions
from jazh.segmenter.devices import choose_device
from jazh.segmenter.gold import parse_gold
from jazh.segmenter.network import Network
from jazh.segmenter.scoring import word_scores
from jazh.segmenter.settings import Preset, Shape
from jazh.segmenter.study import as_written, post_edit, same_words
from jazh.segmenter.symbols import SEPARATOR, START, clauses
from jazh.segmenter.training import train
from jazh.text.units import units

TINY = Preset(Shape(16, 1, 2), epochs=3, batch_units=256, learning_rate=1e-2, dropout=0.1)
TEXT = st.lists(
    st.sampled_from(["我们", "，", "abc", "12.5", "%1$s", " ", "猫"]) | st.text(max_size=3), max_size=12
).map("".join)


@pytest.fixture(scope="module")
def gold(tmp_path_factory):
    torch.set_num_threads(1)
    return parse_gold(read_lines(write_toy(tmp_path_factory.mktemp("toy")).parent / "words.txt"), "toy")[:600]


@pytest.fixture(scope="module")
def trained(gold):
    return train(gold[:500], TINY, 1, "cpu")[0]


@pytest.fixture(scope="module", params=["improved", "plain", "always cuts"])
def untrained(request, trained):
    torch.manual_seed(1)
    segmenter = Segmenter(
        trained.vocabulary, Shape(16, 2, 2, plain=request.param != "improved"), torch.device("cpu")
    )
    lead = {"improved": 0, "plain": 1.2, "always cuts": 100}[request.param]
    segmenter.network.head.bias.data[segmenter.network.separator_class] = lead
    return segmenter


def test_learns_to_segment(gold, trained):
    assert word_scores(gold[500:], trained.segment(["".join(words) for words in gold[500:]]))["f"] > 95


@given(text=TEXT)
def test_any_weights_keep_the_characters_and_the_units(untrained, text):
    words = untrained.segment([text])[0]
    assert "".join(words) == "".join(text.split())
    assert all(words)
    whole = [unit for unit in units(text) if " " not in unit or unit == " "]
    if len(whole) == len(units(text)):
        ends = set(accumulate(len("".join(unit.split())) for unit in whole))
        assert set(accumulate(map(len, words))) <= ends


def algorithm_1(segmenter, clause):
    """One clause, one step at a time, with no cache."""
    encoded, network = segmenter.vocabulary.encode([clause]), segmenter.network
    batch = make_batch(encoded, padded_positions(encoded, [0]), segmenter.device)
    output, consumed = [START], [0]
    while consumed[-1] < len(clause):
        states = network.decode(network.encode(batch), torch.tensor([output]), torch.tensor([consumed]))
        cut = network.head(states)[0, -1].argmax() == network.separator_class and output[-1] not in (
            START,
            SEPARATOR,
        )
        output.append(SEPARATOR if cut else int(batch.symbols[0, consumed[-1]]))
        consumed.append(consumed[-1] + (not cut))
    return output[1:]


def test_cached_batches_equal_algorithm_1(untrained, gold):
    text = [clause for words in gold[:20] for clause in clauses("".join(words))]
    outputs = untrained.translate(text)
    assert any(SEPARATOR in output for output in outputs)
    assert outputs == [algorithm_1(untrained, clause) for clause in text]


def test_an_interrupted_run_resumes_to_the_same_weights(gold, trained, tmp_path):
    def stop_in_epoch_2(message):
        if message.startswith("epoch 2:"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(gold[:500], TINY, 1, "cpu", tmp_path / "checkpoint", stop_in_epoch_2)
    messages = []
    resumed, curve = train(gold[:500], TINY, 1, "cpu", tmp_path / "checkpoint", messages.append)
    assert messages[0].startswith("epoch 2")
    assert len(curve) == 3
    torch.testing.assert_close(resumed.network.state_dict(), trained.network.state_dict(), rtol=0, atol=0)
    train(gold[:500], replace(TINY, epochs=1), 1, "cpu", tmp_path / "checkpoint", messages.append)
    assert messages[-1].startswith("epoch 1")


def test_command_and_a_damaged_folder(trained, jazh, tmp_path):
    trained.save(tmp_path)
    lines = ["我喜欢咖啡。", "", "New York 的 ＡＢＣ"]
    expected = "".join(" ".join(words) + "\n" for words in trained.segment(lines))
    assert jazh("segment", tmp_path, stdin="\r\n".join(lines)).stdout == expected
    (tmp_path / "weights.safetensors").write_bytes((tmp_path / "weights.safetensors").read_bytes()[:999])
    with pytest.raises(JazhError, match="cut off"):
        Segmenter.load(tmp_path)
    with pytest.raises(JazhError, match="not a jazh segmenter folder"):
        Segmenter.load(tmp_path / "elsewhere")


def test_cuda_without_a_gpu_is_an_error(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert choose_device("auto").type == "cpu"
    with pytest.raises(JazhError, match="sees no GPU"):
        choose_device("cuda")


def test_needs_no_other_library():
    blocked = "numba polars rapidfuzz chardet typer yaml platformdirs"
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({blocked!r}.split())); import jazh.segmenter.training"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    "text",
    [
        "我们  去  1/2\n\n好\u3000吧",
        "19980101-01-001-001/m  [我们/r  去/v]nt  1/2/m\n好/a  吧/y",
        "# text\n"
        + "\n".join(
            f"{n}\t{w}" + "\t_" * 8 if n else ""
            for n, w in [("1-2", "我们去"), (1, "我们"), (2, "去"), (3, "1/2"), (0, 0), (1, "好"), (2, "吧")]
        ),
    ],
)
def test_gold_formats(text):
    assert parse_gold(text.split("\n"), "gold") == [["我们", "去", "1/2"], ["好", "吧"]]


def test_unsegmented_gold_is_refused():
    with pytest.raises(JazhError, match="not segmented"):
        parse_gold(["我们去"], "gold")


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("a b | c | d", "AB C D"),
        ("a x | y | d", "AB C D"),
        ("a | d", "ABC D"),
        ("| a a b | | c d d |", "AB CD"),
        ("", "ABCD"),
    ],
)
def test_post_editing_restores_the_source(output, expected):
    assert post_edit(list("ABCD"), list("abcd"), output.replace("|", "<sep>").split()) == expected.split()


def test_free_output_is_scored_as_written():
    words = as_written(["12", "个", "34"], ["<n>", "个", "<n>"], ["<n>", "<sep>", "只", "只", "<sep>", "<n>"])
    assert words == ["12", "只只", "34"]
    scores = word_scores([["12", "个", "34"]], [words], {"12"}, same_words)
    assert (scores["f"], scores["unknown_recall"], scores["changed"]) == pytest.approx((200 / 3, 50, 100))


def test_times_and_names_of_languages_stay_whole(untrained):
    words = untrained.segment(["在10:30用C++和C#写2024/1/2的9：05"])[0]
    assert all(any(whole in word for word in words) for whole in ("10:30", "C++", "C#", "2024/1/2", "9：05"))
    assert [clause[2:] for clause in clauses("他用C#写")] == [["C#", "写"]]


def test_a_full_gpu_is_named_as_the_cause(trained, tmp_path, monkeypatch):
    def move(network, device):
        if device.type == "cuda":
            raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2 MiB.")
        return network

    trained.save(tmp_path)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(Network, "to", move)
    with pytest.raises(JazhError, match=r"cuda failed: CUDA out of memory.*set the device to cpu"):
        Segmenter.load(tmp_path)


def test_a_part_of_an_epoch_is_that_part_of_the_steps(gold, monkeypatch):
    steps, loss = [], training._loss
    monkeypatch.setattr(training, "_loss", lambda *arguments: steps.append(1) or loss(*arguments))
    train(gold[:500], replace(TINY, epochs=1), 1, "cpu")
    whole = len(steps)
    train(gold[:500], replace(TINY, epochs=0.25), 1, "cpu")
    assert len(steps) - whole == math.ceil(whole / 4)
