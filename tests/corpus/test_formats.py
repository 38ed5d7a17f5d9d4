import gzip
import zipfile
from pathlib import Path

import pytest
from corpus.forms import FORMS, aligned, catalogue, flipped, from_english, quoted, tmx, tsv, xlsx, zipped
from toy import toy_pairs

from jazh.errors import JazhError

AWKWARD = [
    ('"はい"と彼は言った, たぶん; ね', '他说"是", 也许; 吧'),
    ("[注]a<b&amp;c です", "[注]a<b&amp;c 是"),
    ("NA", "NA"),
    ("null", "空"),
    ("001", "1e3"),
    ("ありがとうございました", "谢"),
]
PAIRS = toy_pairs(30) + AWKWARD
FEW = PAIRS[:4]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_pairs(read, form):
    corpus = read(FORMS[form](PAIRS))
    assert corpus.kept == PAIRS
    assert corpus.warnings == []


@pytest.mark.parametrize("form", ["aligned", "tsv, untidy", "xliff 1.2", "po pair", "opus zip"])
def test_with_chinese_as_the_source_a_pair_of_files_turns_round(read, form):
    assert read(dict(reversed(FORMS[form](PAIRS).items())), source="zh").kept == PAIRS


def test_big5(read):
    pairs = [
        ("図書館へ行きます。", "我今天去圖書館。"),
        ("これは私の本です。", "這是我的書。"),
        ("ありがとう。", "謝謝你們。"),
    ]
    assert read(aligned(pairs, encodings=("cp932", "big5"))).kept == pairs


def test_a_given_encoding_overrides_detection(read):
    assert read(aligned(FEW, encodings=["utf-32"] * 2), entry={"encoding": "utf-32"}).kept == FEW


@pytest.mark.parametrize("mark", ["\u2028", "\x85", "\r", "\x0b", "\x0c"])
@pytest.mark.parametrize("form", ["aligned", "tsv", "csv", "jsonl"])
def test_other_line_breaks_stay_inside_a_sentence(read, form, mark):
    assert read(FORMS[form]([(f"はい{mark}どうぞ", "请"), *FEW])).kept == [("はい どうぞ", "请"), *FEW]


@pytest.mark.parametrize("delimiter", ",\t")
def test_a_quoted_cell_may_hold_a_line_break(read, delimiter):
    corpus = read({"c.txt": quoted([("はい\nどうぞ", "请"), ("なし", ""), *FEW], delimiter=delimiter)})
    assert corpus.kept == [("はい どうぞ", "请"), *FEW]
    assert corpus.dropped == [(3, "empty side")]


def test_quotation_marks_in_a_tsv_are_text(read):
    pairs = [('"始まりだけ', "只有开头"), *FEW, ('終わりだけ"', "只有结尾"), ('"はい"', '"是"')]
    assert read({"c.tsv": tsv(pairs)}).kept == pairs


@pytest.mark.parametrize("first", [("NA", "NA"), ("null", "001"), ("日本語", "日语"), ("翻訳", "翻译")])
def test_a_first_row_of_data_is_no_header(read, first):
    assert read({"c.tsv": tsv([first, *FEW])}).kept == [first, *FEW]


@pytest.mark.parametrize("header", [("", "日本語", "訳"), ("", "原文", "Chinese"), ("ID", "left", "right")])
def test_a_header_need_not_name_both_languages(read, header):
    assert read({"c.tsv": tsv([header, *((1, *pair) for pair in FEW)])}).kept == FEW


def test_a_sheet_that_is_passed_over_is_listed(read):
    assert read({"c.xlsx": xlsx([["表紙です"]], FEW)}).dropped == [(1, "sheet without both languages")]


def test_numbers_in_a_workbook_read_as_shown(read):
    assert read({"c.xlsx": xlsx([*FEW, (3, 2.5)])}).kept == [*FEW, ("3", "2.5")]


def test_a_row_cut_at_an_unquoted_comma_is_dropped_with_a_warning(read):
    corpus = read({"c.csv": quoted(FEW) + "はい,どうぞ,请\n"})
    assert (corpus.kept, corpus.dropped) == (FEW, [(5, "extra cells")])
    assert "c.csv, line 5" in corpus.warnings[0]


@pytest.mark.parametrize("columns", [["原稿", "訳"], [2, 3]])
def test_two_japanese_columns_need_a_choice(read, columns):
    files = {"c.tsv": tsv((f"よみ{number}", *pair) for number, pair in enumerate(FEW))}
    with pytest.raises(JazhError, match=r"columns 1 \('よみ0'\) and 2 .* could each be Japanese"):
        read(files)
    files["c.tsv"] = ("読み\t原稿\t訳\n" if columns[0] == "原稿" else "") + files["c.tsv"]
    assert read(files, entry={"columns": columns}).kept == FEW
    assert read(files, source="zh", entry={"columns": columns[::-1]}).kept == FEW


def test_fuzzy_and_untranslated_messages_are_listed_by_line(read):
    corpus = read(FORMS["po pair"](FEW))
    text = Path("ja.po").read_text(encoding="utf-8").splitlines()
    assert [(text[line - 1], fault) for line, fault in corpus.dropped] == [
        ('msgid "Untranslated"', "untranslated"),
        ("#, fuzzy", "fuzzy"),
    ]


def test_messages_are_joined_by_context_and_a_plural_gives_its_form(read):
    template = (
        'msgid ""\nmsgstr "Content-Type: text/plain; charset=CHARSET\\n"\n\n'
        'msgctxt "verb"\nmsgid "Open"\nmsgstr "{}"\n\nmsgctxt "state"\nmsgid "Open"\nmsgstr "{}"\n\n'
        'msgid "%d file"\nmsgid_plural "%d files"\nmsgstr[0] "{}"\n\n#~ msgid "Old"\n#~ msgstr "旧"\n'
    )
    pairs = [("開く", "打开"), ("営業しています", "营业中"), ("%d 個のファイル", "%d 个文件")]
    ja, zh = (template.format(*side) for side in zip(*pairs, strict=True))
    assert read({"ja.po": ja.encode("cp932"), "zh.po": zh.encode("utf-8-sig")}).kept == pairs


def test_a_placeholder_in_a_tmx_stays(read):
    assert read({"c.tmx": tmx([("件です", "件")], wrap="<ph>%d</ph>{}")}).kept == [("%d件です", "%d件")]


def bomb():
    return zipped({"c.ja": b"\n" * 2**26, "c.zh": b"\n"})


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
REFUSED = {
    r"c.ja has 3 lines and c.zh has 2": lambda: {"c.ja": "あ\nい\nう\n", "c.zh": "一\n二\n"},
    r"wrong order: c.zh is Japanese, and c.ja is not": lambda: aligned(flipped(FEW)),
    r"wrong order: zh.po is Japanese": lambda: FORMS["po pair"](flipped(FEW)),
    r"Both c.ja and c.zh are Japanese": lambda: aligned([(ja, ja) for ja, _ in FEW]),
    r"c.zh is empty": lambda: {"c.ja": "あ", "c.zh": ""},
    r"c.ja does not have both.*\[\[train.ja, train.zh\]\]": lambda: {"c.ja": "はい\n" * 9 + "これは,本\n"},
    r"c.tsv does not have both": lambda: {"c.tsv": "1\t你好\n2\t是,对\n3\t谢谢\n"},
    r"c.tsv has no rows": lambda: {"c.tsv": "\n\n"},
    r"c.txt does not have both": lambda: {"c.txt": tsv(from_english(FEW, 1))},
    r"c.csv, line 2: a cell starts with a quote": lambda: {"c.csv": 'あ,一\n"い,二\nう,三\n'},
    r"c.jsonl, line 2 is not JSON": lambda: {"c.jsonl": '{"ja": "あ", "zh": "一"}\n{"ja": "い'},
    r"c.tmx, line \d+ is cut off": lambda: {"c.tmx": tmx(FEW)[:-40]},
    r"its languages are: en, ja": lambda: {"c.tmx": tmx(FEW, codes=("ja", "en"))},
    r"c.po does not translate between": lambda: {"c.po": catalogue(from_english(FEW, 0))},
    r"c.po is cut off or is not a gettext": lambda: {"c.po": 'msgid "あ"\nmsgstr "一\n'},
    r"c.mo is cut off or is not a gettext": lambda: {"c.mo": catalogue(FEW, compiled=True)[:30]},
    r"c.xlsx is cut off": lambda: {"c.xlsx": xlsx(FEW)[:-100]},
    r"c.xls is cut off": lambda: {"c.xls": FORMS["xls"](FEW)["c.xls"][:600]},
    r"c.zip is cut off": lambda: {"c.zip": zipped(aligned(FEW))[:-30]},
    r"c.zip holds no corpus.*notes.doc": lambda: {"c.zip": zipped({"notes.doc": "x"})},
    r"c.tsv.gz is cut off": lambda: {"c.tsv.gz": gzip.compress(tsv(FEW).encode())[:-9]},
    r"make no \[source, target\] pair": lambda: {"a.tmx": tmx(FEW), "b.tmx": tmx(FEW)},
    r"c.ja, line 2 is longer than the limit": lambda: aligned([FEW[0], ("あ" * 100_001, "一")]),
    r"c.zip expands to more than": lambda: {"c.zip": bomb()},
    r"c.xlsx expands to more than": lambda: {"c.xlsx": bomb()},
    r"c.tmx, line \d+ (uses the entity|is cut off)": lambda: {
        "c.tmx": tmx(FEW, wrap="&e9;", prolog=f'<!DOCTYPE tmx [<!ENTITY e0 "ha">{LAUGHS}]>')
    },
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_file_is_refused_by_name(read, message):
    with pytest.raises(JazhError, match=message):
        read(REFUSED[message]())


def test_an_external_entity_is_not_resolved(read, tmp_path):
    (tmp_path / "outside.txt").write_text("outside")
    prolog = f'<!DOCTYPE tmx [<!ENTITY x SYSTEM "{(tmp_path / "outside.txt").as_uri()}">]>'
    with pytest.raises(JazhError, match=r"c.tmx, line 3 uses the entity &x;"):
        read({"c.tmx": tmx(FEW, wrap="&x;{}", prolog=prolog)})


def test_an_archive_writes_nothing(read, tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    assert read(FORMS["zipped tmx"](FEW)).kept == FEW
    assert "../ja-zh.tmx" in zipfile.ZipFile("c.zip").namelist()
    assert {path.name for path in tmp_path.rglob("*")} == {"inner", "c.zip"}
