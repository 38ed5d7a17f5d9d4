"""Files that other tools made, in place of ours."""

import pytest
from toy import ONE_ARM, bleu, change, write_toy

from jazh import Translator
from jazh.files import read_lines
from jazh.lm.arpa import write_arpa
from jazh.lm.estimation import estimate
from jazh.writing import write_lines


def test_given_files_take_the_place_of_ours(snakemake, tmp_path):
    folder = write_toy(tmp_path).parent
    change(folder, **ONE_ARM, aligners=["eflomal"])
    snakemake(folder, "align", "--configfile", "config.yaml")
    (folder / "results/alignments/katakana/eflomal.txt").rename(folder / "my.links")
    write_arpa(folder / "my.arpa", estimate(read_lines(folder / "results/corpus/katakana/lm.zh"), 2).model)
    write_lines(folder / "my.tsv", ["ゾウ\t大 象\t-\t1 1\t5"])
    given = {
        "lm": {"katakana": "my.arpa"},
        "alignments": {"katakana": "my.links"},
        "anymalign": {"katakana": ["my.tsv"]},
    }
    change(folder, aligners=["given", "anymalign-merged"], given=given)
    snakemake(folder, "all", "--configfile", "config.yaml")
    assert min(bleu(folder)) > 40
    model = folder / "results/systems/katakana.anymalign-merged/model"
    assert (model / "katakana.arpa").read_bytes() == (folder / "my.arpa").read_bytes()
    assert Translator.load(model).translate(["ゾウ"]) == ["大象"]


@pytest.mark.parametrize("method", ["given", "jieba"])
def test_stand_ins_for_the_segmenter(snakemake, tmp_path, method):
    folder = write_toy(tmp_path).parent
    train = [["train.ja", "words.txt" if method == "given" else "train.zh"]]
    change(folder, corpus={"train": train}, arms=["preseg", "unseg"], segmenter={"method": method})
    assert "train_segmenter" not in snakemake(folder, "tokenize", "--configfile", "config.yaml")
    words, characters = (read_lines(folder / f"results/corpus/{arm}/train.zh") for arm in ("preseg", "unseg"))
    assert sum(one == other for one, other in zip(words, read_lines(folder / "words.txt"), strict=True)) > 300
    assert [line.replace(" ", "") for line in words] == [line.replace(" ", "") for line in characters]
    assert sum("&#32;" in line for line in characters) < 200
