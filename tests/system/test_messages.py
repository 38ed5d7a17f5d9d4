"""What the translator keeps of a message: its markup, its negation, and what the memory knows."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jazh import Translator
from jazh.documents.references import read_glossary
from jazh.system.memory import write_memory
from jazh.text.negation import polarity
from jazh.writing import write_lines

MARKUP = r"""
    %zu %p %.*s %1$lu %<PRIu64> %n %L1 $1 {0:%Y} {count} {{name}} %(name)s %<name>s
    $t(common.file) <br/> &amp;
    -5 10:30 2024/03/15 00:01:02,500 C:\Users\田中\a.txt
    /etc/app/config.yaml https://example.org/設定/a.html
    --dry-run open() `設定` ``None`` :exc:`ValueError` :term:`イテレータ` *args* a@example.org ★ → \n
""".split()  # noqa: SIM905
PAIRS = [
    ("<b>", "</b>"),
    ('<a href="x">', "</a>"),
    ("【", "】"),
    ("（", "）"),
    ("“", "”"),
    ("[", "](docs/a.md)"),
    (":ref:`", " <config>`"),
    ("{n, plural, other {", "}}"),
]
WORDS = {"ファイル": "文件", "サイズ": "大小", "猫": "猫"}


@pytest.fixture(scope="module")
def translator(model):
    return Translator.load(model)


@given(
    st.lists(
        st.sampled_from(MARKUP) | st.tuples(st.sampled_from(PAIRS), st.sampled_from(list(WORDS))),
        min_size=1,
        max_size=8,
    )
)
def test_each_part_of_a_message_comes_out(translator, parts):
    def written(part, word):
        return part if isinstance(part, str) else word(part[1]).join(part[0])

    message = "と".join(written(part, str) for part in parts)
    (translation,) = translator.alternatives([message], 1)[0]
    rest = translation.text
    for wanted in sorted((written(part, WORDS.get) for part in parts), key=len, reverse=True):
        assert wanted in rest
        rest = rest.replace(wanted, "", 1)
    assert set(rest) <= set("和 ") and translation.source == message


@given(st.text('猫とは「」（）()[]{}<>/b`*"\\n%sd1$&:, \t。', max_size=30))
def test_any_line_is_read_whole_and_its_phrases_cover_it(translator, line):
    (translation,) = translator.alternatives([line], 1)[0]
    assert "".join(translation.source.split()) == "".join(line.split())
    spans = sorted(phrase.source for phrase in translation.phrases)
    assert "".join(translation.source[start:end] for start, end in spans) == translation.source
    assert all(sign in translation.text for sign in "[]{}<>`*\\&" if sign in line)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("「ファイル」と『サイズ』", "“文件”和《大小》"),
        ("ファイル(&F)...", "文件(&F)..."),
        ("    - **ファイル**と猫", "    - **文件** 和猫"),
        ("  -h, --help  ファイル\tサイズ", "  -h, --help  文件\t大小"),
        ("12", "12"),
        ("九百三十二億と猫", "九百三十二亿和猫"),
        (
            "<ruby>猫<rt>ファイル</rt></ruby>と<code>サイズ</code>",
            "<ruby>猫<rt>ファイル</rt></ruby>和<code>サイズ</code>",
        ),
        ("{n, select, a {猫} other {#ファイル}}と猫", "{n, select, a {猫} other {#文件}}和猫"),
        ("鳥", "鸟"),
        ("猫/サイズ", "猫和/大小"),
        ("猫と%s", "猫和%s"),
    ],
)
def test_markup_and_layout(translator, line, expected):
    assert translator.translate([line]) == [expected]


def test_a_negation_is_neither_lost_nor_gained(translator, model, tmp_path):
    negative, positive = (first for (first,) in translator.alternatives(["ファイルを開かない", "犬"], 1))
    assert "不" in negative.text and positive.text == "狗"
    assert negative.warnings == positive.warnings == ["doubtful negation"]
    folder = shutil.copytree(model, tmp_path / "model")
    manifest = folder / "model.json"
    manifest.write_text(manifest.read_text().replace('"keep_negation": true', '"keep_negation": false'))
    (plain,) = Translator.load(folder).alternatives(["ファイルを開かない"], 1)[0]
    assert (plain.text, plain.warnings) == ("打开文件", ["doubtful negation"])


@pytest.mark.parametrize(
    ("japanese", "chinese", "contradicts"),
    [
        ("ファイルを削除しないでください。", "删除这个文件。", True),
        ("ファイルを削除しないでください。", "请勿删除文件。", False),
        ("払わずに帰った。", "付了钱就回去了。", True),
        ("時計がありません。", "有没有表。", True),
        ("まだ泣いている。", "还没有哭。", True),
        ("行かなければならない。", "必须去。", False),
        ("行きませんか。", "去吗？", False),
        ("とても危ない。", "非常危险。", False),
        ("保存できません。", "保存失败。", False),
        ("使用できなくなります。", "可以使用。", True),
        ("整数でないときに真を返します。", "是整数则返回真值。", True),
        ("変換できなければ、例外を送出します。", "转换，则会引发异常。", True),
        ("そうでなければ偽を返します。", "否则返回假值。", False),
        ("もう行かなきゃ。", "我得走了。", False),
        ("鍵をなくした。", "钥匙丢了。", False),
        ("共有できません。", "可以在不同项目之间共享。", True),
        ("同じではない。", "两者不同。", False),
        ("決して忘れないだろう。", "永远忘了。", True),
        ("決して忘れないだろう。", "永远不会忘记。", False),
        ("禁止されていません。", "已被禁止。", True),
        ("エラー: 保存できません。", "错误：保存失败。", False),
        ("めったにない。", "很少。", False),
        ("幸せだ。", "我不幸福。", True),
        ("賛成です。", "我不同意。", True),
    ],
)
def test_contradictions(japanese, chinese, contradicts):
    assert polarity(japanese, "ja").contradicted_by(polarity(chinese, "zh")) == contradicts


def test_a_chinese_negator_before_a_negative_word_needs_a_japanese_one():
    source = polarity("我不会忘记。", "zh")
    assert source.contradicted_by(polarity("忘れた。", "ja"))
    assert not source.contradicted_by(polarity("忘れない。", "ja"))


@pytest.fixture(scope="module")
def remembering(model, tmp_path_factory):
    folder = shutil.copytree(model, tmp_path_factory.mktemp("memory") / "model")
    pairs = [
        ("猫", "旧"),
        ("猫", "喵"),
        ("%s と 3 猫", "%s 的 3 只"),
        ("{a} と {b}", "{b} 与 {a}"),
        ("1 ファイル", "一 个"),
        ("サイズ 。", "尺 寸 。"),
    ]
    sides = [folder.with_name(language) for language in ("ja", "zh")]
    for file, lines in zip(sides, zip(*pairs, strict=True), strict=True):
        write_lines(file, lines)
    write_memory(folder, *sides)
    return folder


@pytest.mark.parametrize(
    ("line", "expected", "origin"),
    [
        (" 猫\n", " 喵\n", "memory"),
        ("猫(&C)", "喵(&C)", "memory"),
        ("%dと45猫", "%d的45只", "memory"),
        ("{x}と{y}", "{y}与{x}", "memory"),
        ("%sと%d", "%s和%d", "model"),
        ("<b>猫</b>とサイズ", "<b>猫</b>和大小", "model"),
        ("2ファイル", "2文件", "model"),
        ("サイズ。ファイル。", "尺寸。文件。", "model"),
    ],
)
def test_the_memory_comes_first(remembering, line, expected, origin):
    (translation,) = Translator.load(remembering).alternatives([line], 1)[0]
    assert (translation.text, translation.origin) == (expected, origin)


def test_a_glossary_beats_a_given_memory_which_beats_the_training_text(remembering, jazh, tmp_path):
    (tmp_path / "memory.csv").write_text("zh,ja\n咪,猫\n打开吧,ファイルを開く\n")
    (tmp_path / "terms.tsv").write_text("ファイル\t文档\n")

    def translated(*options):
        printed = jazh(
            "translate",
            remembering,
            "--format",
            "jsonl",
            *options,
            stdin="猫\nファイルを開く\n",
            cwd=tmp_path,
        )
        return [json.loads(line)["text"] for line in printed.stdout.splitlines()]

    assert translated("--no-memory") == ["猫", "打开文件"]
    assert translated("--memory", "memory.csv") == ["咪", "打开吧"]
    assert "文档" in translated("--memory", "memory.csv", "--glossary", "terms.tsv")[1]


@pytest.mark.parametrize(
    "text",
    [
        "zh,ja\n配置项,設定\n",
        "id,ja,zh\n1,設定,配置项\n",
        "1,設定,配置项\n",
        "ja,en,zh\n設定,settings,配置项\n",
        "# Glossary in tab-separated format -*- coding: utf-8 -*-\n設定\t配置项\n",
    ],
)
def test_a_glossary_is_read_as_any_table(tmp_path, text):
    (tmp_path / "terms.txt").write_text(text)
    assert read_glossary(tmp_path / "terms.txt", "ja") == {"設定": "配置项"}


def test_a_term_matches_whole_words_only(model):
    assert Translator.load(model, glossary={"本": "书"}).translate(["日本と本"]) == ["日本和书"]


def test_doubtful_lines_are_counted_at_the_end(model, jazh):
    assert (
        "warnings: 1; leftover kana (1), unknown word (1)"
        in jazh("translate", model, stdin="猫\nパンダ\n").stderr
    )
