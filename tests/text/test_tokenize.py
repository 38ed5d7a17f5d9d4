import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from toy import toy_pairs

from jazh.errors import JazhError
from jazh.jobs import tokenize as job
from jazh.spec import TokenizerSpec
from jazh.text.escape import unescape
from jazh.text.normalize import normalize
from jazh.tokenizers.base import load_tokenizer
from jazh.tokenizers.jieba import Jieba
from jazh.tokenizers.sentencepiece import SentencePiece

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
# The Juman dictionary has entries for the first two that end inside a character.
REAL_WORDS = [
    "っす",
    "でっしゃろ",
    "そういうこと",
    "です",
    "コーヒー",
    "学校",
    "我们",
    "北京",
    "▁",
    "🇯🇵",
    "👩\u200d👧",
]
KANA, KANJI = (
    st.characters(min_codepoint=0x3041, max_codepoint=0x30FF),
    st.characters(min_codepoint=0x4E00, max_codepoint=0x9FFF),
)
TEXT = st.lists(
    st.sampled_from(AWKWARD + REAL_WORDS) | st.text(KANA | KANJI, max_size=4) | st.text(max_size=4),
    max_size=10,
).map("".join)
SPLITTER = [
    sys.executable,
    "-c",
    "import sys\nfor line in sys.stdin: print(line[:2].strip(), line[2:].strip())",
]


def encode(lines, kind, spaced=False, **options):
    return load_tokenizer(TokenizerSpec(kind, options, spaced)).encode(lines)


def tokens(text, kind="katakana"):
    return list(map(unescape, encode([text], kind)[0]))


@pytest.fixture(scope="module")
def subwords(tmp_path_factory):
    folder, options = tmp_path_factory.mktemp("subwords"), {"model": "bpe", "size": 300}
    SentencePiece.train([ja for ja, _ in toy_pairs(500)] + ["１２①，ｘ▁"], options, folder)
    return SentencePiece(TokenizerSpec("sentencepiece", options), folder)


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
    assert tokens("パンとPC", "characters") == ["パ", "ン", "と", "PC"]


def test_preseg_arm_follows_the_words_but_keeps_markup_whole():
    assert tokens("%1$sを学校へ{count}件", "juman") == [
        "%1$s",
        "を",
        "学校",
        "へ",
        "{count}",
        "件",
    ]
    assert tokens("我们在 New York 学习", "jieba") == [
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
    assert encode(text, "given", spaced=True) == [["我们", "在", "New", "&#32;", "York", "学习"]]
    assert encode(text, "characters", spaced=True) == [["我", "们", "在", "New", "&#32;", "York", "学", "习"]]
    assert encode(["学 校 へ 行く"], "juman", spaced=True) == [["学校", "へ", "行く"]]


@settings(max_examples=400)
@given(TEXT, st.sampled_from(["characters", "katakana", "juman", "jieba", "sentencepiece"]))
@example("そういうことっすか", "juman")
@example("そうでっしゃろ", "juman")
def test_tokens_are_safe_and_spell_the_line(subwords, text, kind):
    tokenizer = subwords if kind == "sentencepiece" else load_tokenizer(TokenizerSpec(kind))
    (found,) = tokenizer.encode([text])
    assert " ".join(found).split() == found
    assert not set("".join(found)) & set("|<>[]")
    assert tokenizer.decode(found) == normalize(text)


def test_words_go_on_after_a_dictionary_entry_that_ends_inside_a_character():
    assert tokens("そういうことっすか。学校へ行く", "juman")[-3:] == ["学校", "へ", "行く"]


def test_a_run_of_flags_is_cut_into_flags():
    assert tokens("🇯🇵🇨🇳" * 25_000) == ["🇯🇵", "🇨🇳"] * 25_000


def test_subwords_are_learned_and_leave_markup_and_unknown_characters_alone(subwords):
    assert subwords.encode(["%1$s件のファイル鬱檸 Python"])[0][-4:] == ["鬱", "檸", "&#32;", "Python"]
    assert any("ファイル" in token for token in subwords.encode(["%1$s件のファイル"])[0])
    with pytest.raises(JazhError, match=r"`size` is 10, and covering every character .* takes"):
        SentencePiece.train([ja for ja, _ in toy_pairs(50)], {"model": "bpe", "size": 10}, subwords.folder)


def test_a_commands_words_are_followed():
    assert encode(["学校へ行く", "", "猫"], "command", command=SPLITTER) == [["学校", "へ行く"], [], ["猫"]]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("print('一'); sys.exit('no dictionary')", "ended with status 1 at line 2.*no dictionary"),
        ("print(sys.stdin.read().replace('三', '3'), end='')", "changed line 4 from '三' to '3'"),
        ("print('一'); print('二')", "stopped before line 4. It gave 2 lines for 3"),
        ("print('一'); print('三')", "changed line 2 .* It gave 2 lines for 3"),
        ("print(sys.stdin.read() + 'EOS')", "went on after the last line"),
    ],
)
def test_a_faulty_command_is_named_with_the_line(code, message):
    with pytest.raises(JazhError, match=f"The tokeniser `.*` {message}"):
        encode(["一", "二", "", "三"], "command", command=[sys.executable, "-c", f"import sys; {code}"])


def test_command(jazh):
    done = jazh("tokenize", "--arm", "katakana", "--lang", "ja", stdin="\ufeffコーヒーを\r\n\na ||| <s>")
    assert done.stdout == "コーヒー を\n\na &#32; &#124; &#124; &#124; &#32; &lt;s&gt;\n"


def test_text_that_two_files_share_is_segmented_once(tmp_path, monkeypatch):
    monkeypatch.setattr(Jieba, "BLOCK_LINES", 2)
    texts, seen = [tmp_path / "train.zh", tmp_path / "lm.zh"], []
    texts[0].write_text("我们去\n他们来\n", encoding="utf-8")
    texts[1].write_text("我们去\n他们来\n你们好\n", encoding="utf-8")

    def cut_words(_, lines):
        seen.extend(lines)
        return [[line[:2], line[2:]] for line in lines]

    outputs = [text.with_suffix(".tokens") for text in texts]
    monkeypatch.setattr(Jieba, "words", cut_words)
    job.main(texts, outputs, {"zh": TokenizerSpec("jieba")})
    assert seen == ["我们去", "他们来", "你们好"]
    assert [output.read_text(encoding="utf-8") for output in outputs] == [
        "我们 去\n他们 来\n",
        "我们 去\n他们 来\n你们 好\n",
    ]
