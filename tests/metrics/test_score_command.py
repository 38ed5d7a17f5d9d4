import json

import pytest
import sacrebleu

REFERENCE = "我今天去学校。\n他们明天不来这里吃饭。\n这本书非常有意思，我想再看一遍。\n"
KEYS = ["bleu_c4", "bleu_c5", "bleu_c6", "bleu_c7", "bleu_c8", "chrf", "nist", "wer", "ter", "ribes"]


@pytest.fixture
def score(jazh, tmp_path):
    (tmp_path / "ref").write_text(REFERENCE, "utf-8")
    (tmp_path / "a_b%").write_text(REFERENCE.replace("天", "年"), "utf-8")
    (tmp_path / "legacy").write_bytes(REFERENCE.replace("\n", "\r\n").encode("gb18030"))
    (tmp_path / "short").write_text("好\n", "utf-8")
    (tmp_path / "empty").write_text("")
    (tmp_path / "blank").write_text(REFERENCE + "\n \n", "utf-8")
    (tmp_path / "tokens").write_text("我 今 天 &#32; 去\n他 们 &#124;\n这 本 书\n", "utf-8")
    return lambda *arguments, status=0: jazh("score", "--ref", *arguments, cwd=tmp_path, status=status)


def test_one_output_in_any_encoding(score):
    (scores,) = json.loads(score("ref", "legacy", "--format", "json").stdout)
    assert list(scores) == KEYS
    assert (scores["bleu_c8"], scores["ter"]) == pytest.approx((100, 0))
    assert (
        f"BLEU-c4|nrefs:1|case:mixed|eff:no|tok:char|smooth:none|version:{sacrebleu.__version__}"
        in score("ref", "legacy").stdout
    )


def test_several_outputs_get_intervals_and_paired_tests(score):
    first, second, again = json.loads(score("ref", "ref", "a_b%", "ref", "--format", "json").stdout)
    assert first["intervals"]["chrf"] == [100, 100]
    assert second["against_first"]["wer"]["value"] == pytest.approx(2 / 34)
    assert again["against_first"]["bleu_c4"] == {"value": 0, "low": 0, "high": 0, "p": 1, "clear": False}
    text = score("ref", "ref", "a_b%").stdout
    assert "a_b% against ref" in text and "about these two outputs, not about the methods" in text
    assert r"Metric & ref & a\_b\% \\" in score("ref", "ref", "a_b%", "--format", "latex").stdout


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["ref", "short"], "short has 1 lines, but the reference ref has 3"),
        (["empty", "empty"], "empty holds no text"),
        (["ref", "tokens"], "tokens holds escaped tokens, such as &#32; on line 1"),
        (["ref", "--ref", "short", "ref"], "short has 1 lines, but the reference ref has 3"),
        (["ref", "absent"], "absent: No such file"),
    ],
)
def test_bad_files_are_named(score, files, message):
    assert message in score(*files, status=1).stderr


def test_every_reference_counts_and_trailing_blank_lines_do_not(score):
    for files in (["ref", "--ref", "a_b%", "blank"], ["blank", "ref"]):
        assert json.loads(score(*files, "--format", "json").stdout)[0]["bleu_c4"] == pytest.approx(100)


@pytest.mark.parametrize("tokenize", ["zh", "ja-mecab"])
def test_sacrebleus_tokenisers(score, tmp_path, tokenize):
    reference, output = "私は毎日 iPhone 15 で学校の宿題をします。", "私は毎日 iPhone 16 で学校の宿題をした。"
    (tmp_path / "one").write_text(reference)
    (tmp_path / "other").write_text(output)
    bleu = sacrebleu.BLEU(tokenize=tokenize, smooth_method="none")
    done = score("one", "other", "--tokenize", tokenize, "--format", "json")
    assert json.loads(done.stdout)[0]["bleu_c4"] == bleu.corpus_score([output], [[reference]]).score
    assert f"BLEU-4|{bleu.get_signature()}" in done.stderr
