import json
import math
import subprocess
import sys
import zipfile
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from jazh import JazhError, Segmenter
from jazh.neural.devices import choose_device
from jazh.segmenter import model
from jazh.segmenter.batches import make_batch
from jazh.segmenter.clauses import cut_clauses
from jazh.segmenter.gold import parse_gold
from jazh.segmenter.network import Network
from jazh.segmenter.scoring import word_scores
from jazh.segmenter.settings import PRESETS, Preset, Shape
from jazh.segmenter.study import as_written, post_edit, same_words
from jazh.segmenter.symbols import END, PAD, SEPARATOR, START
from jazh.segmenter.training import train
from jazh.text.units import units

TINY = Preset(
    replace(PRESETS["default"].shape, width=16), 3, batch_units=256, learning_rate=1e-2, dropout=0.1
)
# Each has the bias of the separator that makes its random weights cut sometimes, or always.
UNTRAINED = {
    "improved": (Shape(16, 2, 2), 0),
    "windowed": (replace(TINY.shape, blocks=2, heads=2, decoder_window=3), 0),
    "plain": (Shape(16, 2, 2, plain=True), 1.2),
    "always cuts": (Shape(16, 2, 2, plain=True), 100),
}
TEXT = st.lists(
    st.sampled_from(["我们", "，", "abc", "12.5", "%1$s", " ", "猫"]) | st.text(max_size=3), max_size=12
).map("".join)


@pytest.fixture(scope="module")
def trained(gold):
    return train(gold[:500], TINY, 1, "cpu")[0]


@pytest.fixture(scope="module", params=UNTRAINED)
def untrained(request, trained):
    torch.manual_seed(1)
    shape, bias = UNTRAINED[request.param]
    segmenter = Segmenter(trained.vocabulary, shape, torch.device("cpu"))
    segmenter.network.head.bias.data[segmenter.network.separator_class] = bias
    return segmenter


def test_learns_to_segment_and_its_folder_loads_on_a_cpu(gold, device, tmp_path):
    trained = train(gold[:500], TINY, 1, device.type)[0]
    trained.save(tmp_path)
    for segmenter in (trained, Segmenter.load(tmp_path, "cpu")):
        assert word_scores(gold[500:], segmenter.segment(["".join(words) for words in gold[500:]]))["f"] > 95


@given(text=TEXT)
def test_any_weights_keep_the_characters_and_the_units(untrained, text):
    words = untrained.segment([text])[0]
    assert "".join(words) == "".join(text.split())
    assert all(words)
    whole = [unit for unit in units(text) if " " not in unit or unit == " "]
    if len(whole) == len(units(text)):
        ends = set(accumulate(len("".join(unit.split())) for unit in whole))
        assert set(accumulate(map(len, words))) <= ends


def next_symbol(segmenter, clause, output):
    """The class that the network predicts after `output`, for one clause alone and with no cache."""
    encoded, network = segmenter.vocabulary.encode(cut_clauses(["".join(clause)])), segmenter.network
    batch = make_batch(encoded, np.arange(len(clause) + 1)[None], segmenter.device)
    return int(network.head(network.decode(network.encode(batch), torch.tensor([output])))[0, -1].argmax())


def algorithm_1(segmenter, clause):
    symbols = segmenter.vocabulary.encode(cut_clauses(["".join(clause)])).symbols.tolist()
    output, words = [START, symbols[0]], [clause[0]]
    for unit, symbol in zip(clause[1:], symbols[1:], strict=False):
        if next_symbol(segmenter, clause, output) == segmenter.network.separator_class:
            output.append(SEPARATOR)
            words.append("")
        output.append(symbol)
        words[-1] += unit
    return words


def test_cached_batches_equal_algorithm_1(untrained, gold):
    lines = ["".join(words) for words in gold[:20]]
    clauses = cut_clauses(lines).by_line()
    expected = [[word for clause in line for word in algorithm_1(untrained, clause)] for line in clauses]
    assert sum(map(len, expected)) > sum(map(len, clauses))
    assert untrained.segment(lines) == expected


@pytest.mark.parametrize("untrained", ["plain"], indirect=True)
def test_cached_free_decoding_equals_greedy_search(untrained):
    text = cut_clauses(["我喜欢咖啡。", "他喜欢咖啡。"])
    for [clause], found in zip(text.by_line(), untrained.translate_freely(text), strict=True):
        output = [START]
        while len(output) <= 2 * len(clause) + 1 and output[-1] != END:
            output.append(next_symbol(untrained, clause, output))
        assert found == [symbol for symbol in output[1:] if symbol not in (PAD, END)] != []


def test_blocks_and_the_spaced_form_change_nothing(gold, trained, monkeypatch):
    lines = ["", *("".join(words) for words in gold[:20]), ' <a href="x">猫 ', " ", ""]
    expected = trained.segment(lines)
    monkeypatch.setattr(model, "BLOCK_CHARACTERS", 30)
    assert trained.segment(lines) == expected
    assert trained.segment_with_spaces(lines) == list(map(" ".join, expected))
    assert trained.segment([]) == []


@pytest.mark.parametrize("name", ["default", "pretrained"])
def test_a_stored_folder_of_format_2_cuts_as_it_did(name, tmp_path):
    if name == "pretrained":
        pytest.importorskip("transformers")
    with zipfile.ZipFile(Path(__file__).with_name("format-2.zip")) as archive:
        archive.extractall(tmp_path)
    expected = json.loads((tmp_path / f"{name}.json").read_bytes())
    assert Segmenter.load(tmp_path / name, "cpu").segment(list(expected)) == list(expected.values())


def test_an_interrupted_run_resumes_to_the_same_weights(gold, tmp_path, device):
    preset, messages = replace(TINY, checkpoints_per_epoch=3), []

    def stop_before_the_fifth_checkpoint(message):
        messages.append(message.partition(":")[0])
        if len(messages) == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(gold[:200], preset, 1, device.type, tmp_path / "checkpoint", stop_before_the_fifth_checkpoint)
    resumed, curve = train(gold[:200], preset, 1, device.type, tmp_path / "checkpoint", messages.append)
    assert messages[5].startswith(f"{messages[4]}:")
    whole, whole_curve = train(gold[:200], preset, 1, device.type)
    assert [point["loss"] for point in curve] == [point["loss"] for point in whole_curve]
    torch.testing.assert_close(resumed.network.state_dict(), whole.network.state_dict(), rtol=0, atol=0)
    other = train(gold[:200], replace(TINY, epochs=1), 1, device.type, tmp_path / "checkpoint")[1]
    assert [point["epoch"] for point in other] == [1]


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
    blocked = "numba polars rapidfuzz chardet typer yaml platformdirs transformers"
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
    assert [clause[2:] for clause in cut_clauses(["他用C#写"]).by_line()[0]] == [["C#", "写"]]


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


def test_effort_scales_the_updates_and_a_small_text_is_read_more_often(gold):
    def updates(effort=1, **changes):
        return train(gold[:100], replace(TINY, epochs=1, **changes), 1, "cpu", effort=effort)[1][-1]["update"]

    epoch = updates()
    assert updates(effort=0.25) == math.ceil(epoch / 4)
    assert updates(min_updates=epoch + 1) == epoch + 1
    assert updates(effort=0.5, min_updates=10**6) == 2 * epoch
