"""Real builds of Moses, GIZA++ and MGIZA."""

import json
import os
from pathlib import Path

import pytest
from toy import ONE_ARM, bleu, change, write_toy

from jazh import Translator
from jazh.engines.moses import Moses
from jazh.files import read_lines
from jazh.spec import MosesSpec
from jazh.tuning.character_bleu import text_bleu
from jazh.writing import write_json


@pytest.mark.parametrize(
    ("decoder", "aligner", "variable"), [("moses", "GIZA++", "JAZH_GIZA"), ("moses2", "MGIZA", "JAZH_MGIZA")]
)
def test_real_moses_and_giza(snakemake, tmp_path, decoder, aligner, variable):
    root, giza = os.environ.get("JAZH_MOSES"), os.environ.get(variable)
    if not (root and giza):
        pytest.skip(f"JAZH_MOSES and {variable} do not name builds of Moses and {aligner}")
    folder = write_toy(tmp_path / "a folder").parent
    change(
        folder,
        **ONE_ARM,
        aligners=["giza", "anymalign"],
        engine="moses",
        moses={"root": root, "giza": giza, "decoder": decoder},
    )
    snakemake(folder, "all", "--configfile", "config.yaml")
    assert bleu(folder)[0] > 80
    assert f"Scores with {aligner}" in (folder / "results/report.html").read_text()
    system = folder / "results/systems/katakana.giza"
    assert json.loads((system / "tuning.json").read_text())["engine"] == "moses"
    ours = Translator.load(system / "model", training_memory=False).translate(read_lines(folder / "test.ja"))
    assert sum(one == other for one, other in zip(ours, read_lines(system / "test.txt"), strict=True)) >= 57


def test_a_broken_moses_is_reported_before_any_job(snakemake, tmp_path):
    folder = write_toy(tmp_path).parent
    (folder / "moses/bin").mkdir(parents=True)
    (folder / "moses/bin/mert").write_bytes(b"\x7fELF")
    (folder / "moses/bin/mert").chmod(0o755)
    change(folder, engine="moses", aligners=["giza"], moses={"root": "moses"})
    printed = snakemake(folder, "all", "--configfile", "config.yaml", status=1)
    for fault in ("moses/bin/moses2 is missing", "moses/bin/mert does not start", "`moses.giza` must name"):
        assert fault in printed
    assert not (folder / "results").exists()


def test_moses_decodes_our_model_as_we_do(snakemake, tmp_path):
    root, corpus = os.environ.get("JAZH_MOSES"), os.environ.get("JAZH_CORPUS")
    if not (root and corpus):
        pytest.skip("JAZH_MOSES and JAZH_CORPUS do not name a build of Moses and a corpus")
    splits = {
        split: [[str(Path(corpus, f"{split}.{language}").absolute()) for language in ("ja", "zh")]]
        for split in ("train", "tune", "test")
    }
    write_json(
        tmp_path / "config.json", {"corpus": splits, "aligners": ["eflomal"], "replicates": 1, **ONE_ARM}
    )
    snakemake(tmp_path, "evaluate", "--configfile", "config.json")
    sources, references = (read_lines(tmp_path / f"results/corpus/test.{side}") for side in ("ja", "zh"))
    for decoder in ("moses", "moses2"):
        model = tmp_path / "results/systems/katakana.eflomal/model"
        ours = Translator.load(model).engine
        translator = Translator(model, Moses(ours.decoder, ours.beam, 2, MosesSpec(root, decoder, None)))
        theirs = text_bleu(translator.translate(sources), references)
        print(f"{decoder} {theirs:.2f}, ours {bleu(tmp_path)[0]:.2f}")
        assert theirs == pytest.approx(bleu(tmp_path)[0], abs=0.2)
