import pytest
from hypothesis import given
from hypothesis import strategies as st
from jazh.text.arms import tokenize, tokenize_files
from jazh.text.words import given_words, jieba_words, juman_words

from jazh.text.escape import restore, unescape
from jazh.text.normalize import normalize

AWKWARD = [
    "&amp;",
    "&#32;",
    "|||",
    "<s>",
    "<a href='x y'>",
    "%1$s",
    "{n}",
    " ",
    "ｶﾞ",
    "ー",
    "\u200d",
    "\u3099",
    "\r",
    "1.5",
]
TEXT = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), max_size=10).map("".join)


def tokens(text, arm="katakana", cut_words=None):
    return list(map(unescape, tokenize([text], arm, cut_words)[0]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("コーヒーを", ["コーヒー", "を"]),
        ("「パン」、ケーキ。", ["「", "パン", "」", "、", "ケーキ", "。"]),
        ("すごーい", ["す", "ご", "ー", "い"]),
        ("トム・ソーヤ", ["トム", "・", "ソーヤ"]),
        ("ｶﾞｲﾄﾞ", ["ガイド"]),
        ("カ\u3099イド", ["ガイド"]),
        ("你好，去吗？", list("你好，去吗？")),
        ("𠮷葛\U000e0100👩\u200d💻", ["𠮷", "葛\U000e0100", "👩\u200d💻"]),
        ("%1$sをNew Yorkへ{count}件", ["%1$s", "を", "New", " ", "York", "へ", "{count}", "件"]),
        ("%(name)s的%d%%和100%", ["%(name)s", "的", "%d", "%%", "和", "100", "%"]),
        ('<a href="x">太</a>', ['<a href="x">', "太", "</a>"]),
        ("见https://example.org/a?b=1。", ["见", "https://example.org/a?b=1", "。"]),
        ("1,234.5円と２０個", ["1,234.5", "円", "と", "２０", "個"]),
        ("\x1b[1;32m成功\x1b[0m[32m]", ["成", "功", "[", "32m", "]"]),
        ("\ufeff あ\u2028\u3000い\r", ["あ", " ", "い"]),
    ],
)
def test_katakana_arm(text, expected):
    assert tokens(text) == expected


def test_unseg_arm_cuts_katakana():
    assert tokens("パンとPC", "unseg") == ["パ", "ン", "と", "PC"]


def test_preseg_arm_follows_the_words_but_keeps_markup_whole():
    assert tokens("%1$sを学校へ{count}件", "preseg", juman_words) == [
        "%1$s",
        "を",
        "学校",
        "へ",
        "{count}",
        "件",
    ]
    assert tokens("我们在 New York 学习", "preseg", jieba_words) == [
        "我们",
        "在",
        " ",
        "New",
        " ",
        "York",
        " ",
        "学习",
    ]


def test_spaces_that_mark_words_are_not_tokens():
    text = ["我们 在 New York 学习"]
    assert tokenize(text, "preseg", given_words, spaced=True) == [
        ["我们", "在", "New", "&#32;", "York", "学习"]
    ]
    assert tokenize(text, "unseg", spaced=True) == [["我", "们", "在", "New", "&#32;", "York", "学", "习"]]


@given(TEXT, st.sampled_from(["unseg", "katakana", "preseg"]))
def test_tokens_are_safe_and_restore_the_text(text, arm):
    found = tokenize([text], arm, juman_words)[0]
    assert " ".join(found).split() == found
    assert not set("".join(found)) & set("|<>[]")
    assert restore(found) == normalize(text)


def test_command(jazh):
    done = jazh("tokenize", "--arm", "katakana", "--lang", "ja", stdin="\ufeffコーヒーを\r\n\na ||| <s>")
    assert done.stdout == "コーヒー を\n\na &#32; &#124; &#124; &#124; &#32; &lt;s&gt;\n"


def test_text_that_two_files_share_is_segmented_once(tmp_path, monkeypatch):
    monkeypatch.setattr("jazh.text.arms.BLOCK_LINES", 2)
    texts, seen = [tmp_path / "train.zh", tmp_path / "lm.zh"], []
    texts[0].write_text("我们去\n他们来\n", encoding="utf-8")
    texts[1].write_text("我们去\n他们来\n你们好\n", encoding="utf-8")

    def cut_words(lines):
        seen.extend(lines)
        return [[line[:2], line[2:]] for line in lines]

    outputs = [text.with_suffix(".tokens") for text in texts]
    tokenize_files(texts, outputs, "preseg", False, cut_words)
    assert seen == ["我们去", "他们来", "你们好"]
    assert [output.read_text(encoding="utf-8") for output in outputs] == [
        "我们 去\n他们 来\n",
        "我们 去\n他们 来\n你们 好\n",
    ]
