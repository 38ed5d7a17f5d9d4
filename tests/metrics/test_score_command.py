import json

import pytest

REFERENCE = "我今天去学校。\n他们明天不来这里吃饭。\n这本书非常有意思，我想再看一遍。\n"
KEYS = ["bleu_c4", "bleu_c5", "bleu_c6", "bleu_c7", "bleu_c8", "chrf", "nist", "wer", "ter", "ribes"]


@pytest.fixture
def score(jazh, tmp_path):
    (tmp_path / "ref").write_text(REFERENCE, "utf-8")
    (tmp_path / "a_b%").write_text(REFERENCE.replace("天", "年"), "utf-8")
    (tmp_path / "legacy").write_bytes(REFERENCE.replace("\n", "\r\n").encode("gb18030"))
    (tmp_path / "short").write_text("好\n", "utf-8")
    (tmp_path / "empty").write_text("")
    return lambda *arguments, status=0: jazh("score", "--ref", *arguments, cwd=tmp_path, status=status)


def test_one_output_in_any_encoding(score):
    (scores,) = json.loads(score("ref", "legacy", "--format", "json").stdout)
    assert list(scores) == KEYS
    assert (scores["bleu_c8"], scores["ter"]) == (100, 0)
    assert "BLEU-c4|nrefs:1|case:mixed|tok:char" in score("ref", "legacy").stdout


def test_several_outputs_get_intervals_and_paired_tests(score):
    first, second, again = json.loads(score("ref", "ref", "a_b%", "ref", "--format", "json").stdout)
    assert first["intervals"]["chrf"] == [100, 100]
    assert second["against_first"]["wer"]["value"] == pytest.approx(2 / 34)
    assert again["against_first"]["bleu_c4"] == {"value": 0, "low": 0, "high": 0, "p": 1, "clear": False}
    assert "a_b% against ref" in score("ref", "ref", "a_b%").stdout
    assert r"Metric & ref & a\_b\% \\" in score("ref", "ref", "a_b%", "--format", "latex").stdout


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["ref", "short"], "short has 1 lines, but the reference ref has 3"),
        (["empty", "empty"], "empty holds no text"),
        (["ref", "absent"], "absent: No such file"),
    ],
)
def test_bad_files_are_named(score, files, message):
    assert message in score(*files, status=1).stderr
