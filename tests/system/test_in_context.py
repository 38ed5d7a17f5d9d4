"""What a pair of marks holds is translated within its sentence where that is sound, and else on its own."""

import shutil

import pytest

from jazh import Translator
from jazh.engines.base import NBest, Step
from jazh.system.confidence import calibrate, confidence

ENTRIES = {
    "「": "“",
    "」": "”",
    "「 猫": "“ 小 猫",
    "」 と": "” 键 和",
    "ファイル 」 を 開 く": "打 开 文 件 ”",
    "「 サイズ 」": "“ ”",
    "「 本 」 の": "的 本",
    "( 太 )": "（ 加 粗 ）",
}


@pytest.fixture(scope="module")
def translator(model, tmp_path_factory):
    """Each of the added entries is far likelier than the others."""
    folder = shutil.copytree(model, tmp_path_factory.mktemp("context") / "model")
    table = (folder / "table").read_text().replace("0.5", "1e-30")
    (folder / "table").write_text(
        table + "".join(f"{one} ||| {other} ||| 1\n" for one, other in ENTRIES.items())
    )
    return Translator.load(folder)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("「猫」と本", "“小猫”键和本"),
        ("本と(太)と本", "本和(加粗)和本"),
        ("「サイズ」と「猫」と本", "“大小”键和“小猫”键和本"),
        ("「本」の本", "“本”の本"),
        ("「%s」と本", "“%s”键和本"),
        ("本(&B):", "本(&B)："),
    ],
)
def test_phrases_may_cross_a_mark_but_not_lose_or_empty_a_pair(translator, line, expected):
    first, *others = translator.alternatives([line], 5)[0]
    assert first.text == expected == translator.translate([line])[0]
    assert all(one.text.count("“") == one.text.count("”") == line.count("「") for one in others)
    assert "".join(line[slice(*span)] for span in sorted(phrase.source for phrase in first.phrases)) == line


def test_confidence_follows_the_feature_that_tells_good_from_bad():
    def found(right):
        steps = [Step(0, 8, list("abcdefgh"[:right].ljust(8, "z")), [1.0])]
        return NBest([0.0], lambda _: steps, lambda _: {"Telling0": [right], "Idle0": [3.0, 0.0]})

    lists = [found(number % 9) for number in range(900)]
    coefficients = calibrate([list("12345678")] * 900, lists, ["abcdefgh"] * 900)
    low, middle, high = (confidence(coefficients, found(right), 0, 8) for right in (0, 4, 8))
    assert low == 0 and middle == pytest.approx(0.4, abs=0.05) and high > 0.85
    assert coefficients["Idle0"] == [0, 0]
