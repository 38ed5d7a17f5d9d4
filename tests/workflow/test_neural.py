"""The Transformer alone and within `best`, on the toy corpus."""

import json
import shutil

import pytest
from toy import CONFIG, change, write_toy

from jazh import JazhError, Translator
from jazh.engines.neural import Neural
from jazh.files import read_lines
from jazh.system.loading import load_engine


@pytest.fixture(scope="module")
def run(tmp_path_factory, snakemake):
    """`best` may not reorder, so that the network has something to mend.

    `untrained` learns next to nothing.
    """
    folder = write_toy(tmp_path_factory.mktemp("neural")).parent
    change(
        folder,
        arms=["katakana"],
        aligners=["transformer"],
        neural={"preset": "default", "effort": 0.35},
        best={
            "replicates": 2,
            "decoder": {"distortion_limit": 0},
            "features": [],
            "phrases": {"max_length": 1},
        },
        systems={
            "untrained": {
                "like": "katakana.hmm",
                "decoder": {"distortion_limit": 14},
                "features": ["context"],
                "neural": {"rescore": True, "effort": 0.001},
            }
        },
    )
    snakemake(folder, "all", *CONFIG)
    return folder


def tuning(run, system):
    return json.loads((run / f"results/systems/{system}/tuning.json").read_text())


def test_it_is_a_row_of_the_scores_and_best_shares_its_network(run, planned):
    scores = {row.split("\t")[0]: row.split("\t")[1] for row in read_lines(run / "results/scores.tsv")}
    assert (
        float(scores["katakana.transformer"]) > 80
        and "A Transformer" in (run / "results/report.html").read_text()
    )
    assert sorted(folder.name for folder in (run / "results/networks").iterdir()) == ["katakana", "untrained"]
    assert not (run / "results/systems/katakana.transformer/model/moses.ini").exists()
    assert planned(run) == {}


def test_a_network_is_kept_only_where_it_helps_on_the_tune_set(run):
    helped, unhelped = tuning(run, "best")["network"], tuning(run, "untrained")["network"]
    scores = helped["held_out_bleu"]
    assert helped["used"] == "beam" and scores["beam"] > scores["nothing"] + 5
    assert unhelped["used"] == "nothing" and not (run / "results/systems/untrained/model/network").exists()


@pytest.mark.parametrize("system", ["katakana.transformer", "best"])
def test_a_moved_model_gives_its_test_output_and_keeps_markup_and_terms(run, jazh, tmp_path, system):
    model = shutil.copytree(run / f"results/systems/{system}/model", tmp_path / "model")
    jazh("index", model)
    printed = jazh(
        "translate", model, run / "test.ja", "--no-memory", "--format", "jsonl", "--threads", 2
    ).stdout
    rows = list(map(json.loads, printed.splitlines()))
    assert [row["text"] for row in rows] == read_lines(run / f"results/systems/{system}/test.txt")
    assert all(0 <= row["confidence"] <= 1 for row in rows)
    translator = Translator.load(model, glossary={"ファイル": "档案"})
    lines = [
        "%1$sの<b>ファイル</b>を{count}件「削除」しました。",
        "",
        "あ" * 900,
        "https://example.org/a を開く(&O)",
    ]
    first, empty, _, last = translator.translate(lines)
    assert [first.count(part) for part in ("%1$s", "<b>档案</b>", "{count}", "“", "”")] == [1] * 5
    assert empty == "" and "https://example.org/a" in last and last.endswith("(&O)")
    training = [read_lines(run / f"results/corpus/train.{language}")[:5] for language in ("ja", "zh")]
    assert [(one.text, one.confidence) for (one,) in Translator.load(model).alternatives(training[0], 1)] == [
        (line, 1) for line in training[1]
    ]
    (model / "network/weights.safetensors").write_bytes(b"cut off")
    with pytest.raises(JazhError, match=r"weights\.safetensors is cut off or damaged"):
        Translator.load(model)


def test_each_replicate_of_a_transformer_trains_its_own(run, planned, snakemake, tmp_path):
    folder = shutil.copytree(run, tmp_path / "copy")
    change(folder, replicates=3, best={"replicates": 3})
    assert planned(folder)["train_network"] == 2
    change(folder, neural={"preset": "none"})
    assert "needs a `neural.preset` other than none" in snakemake(folder, "-n", *CONFIG, status=1)


def test_the_beam_may_judge_the_decoders_list_without_adding_to_it(run):
    engine, _ = load_engine(run / "results/systems/best/model", 1)
    sources = [line.split() for line in read_lines(run / "results/corpus/katakana/tune.ja")[:20]]

    def origins(weight):
        weights = engine.weights | {"OnDecodersList0": [weight]}
        lists = Neural(engine.model, engine.phrases, 1, weights).nbest(sources, 200)
        return {one.features(rank)["OnDecodersList0"][0] for one in lists for rank in range(len(one.scores))}

    assert origins(0.1) == {0, 1} and origins(0) == {1}
