"""One list of pairs, saved in every format and form. Each writer gives the entry's files by name."""

import csv
import gzip
import io
import json
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import polib
import xlwt

XLIFF = "urn:oasis:names:tc:xliff:document"


def lines(texts, end="\n"):
    return "".join(text + end for text in texts)


def aligned(pairs, end="\n", encodings=("utf-8", "utf-8")):
    return {
        name: lines(side, end).encode(encoding)
        for name, side, encoding in zip(["c.ja", "c.zh"], zip(*pairs, strict=True), encodings, strict=True)
    }


def tsv(rows):
    return lines("\t".join(map(str, row)) for row in rows)


def quoted(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def untidy(pairs):
    """A title, a header, empty rows, id and English columns, and Chinese first."""
    rows = [[number, zh, "Some English, too", ja] for number, (ja, zh) in enumerate(pairs, 1)]
    return [
        ["対訳リスト（第2版）"],
        [],
        ["No.", "中文", "English", "日本語"],
        *rows[:3],
        ["", "", "", ""],
        *rows[3:],
    ]


def xlsx(*sheets, stray=None):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    if stray:
        sheet[stray] = " "
    book.save(stream)
    return stream.getvalue()


def xls(rows):
    book, stream = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Sheet1")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    book.save(stream)
    return stream.getvalue()


def tmx(pairs, attribute="xml:lang", codes=("ja-JP", "zh-Hans"), wrap="{}", extra="", prolog=""):
    units = [
        f"<tu>{extra}"
        + "".join(
            f'<tuv {attribute}="{code}"><seg>{wrap.format(escape(text))}</seg></tuv>'
            for code, text in zip(codes, pair, strict=True)
        )
        + "</tu>"
        for pair in pairs
    ]
    return f'<?xml version="1.0"?>{prolog}\n<tmx version="1.4"><header/><body>\n{lines(units)}</body></tmx>\n'


def xliff(pairs):
    units = [
        f'<trans-unit id="{number}"><source><g id="1">{escape(one)}</g></source>'
        f"<target>{escape(other)}</target><alt-trans><target>其他</target></alt-trans></trans-unit>"
        for number, (one, other) in enumerate(pairs)
    ]
    units += [
        '<trans-unit id="a"><source>まだです</source></trans-unit>',
        '<trans-unit id="b"><source>たぶん</source>'
        '<target state="needs-review-translation">也许</target></trans-unit>',
    ]
    return f'<xliff xmlns="{XLIFF}:1.2"><file><body>\n{lines(units)}</body></file></xliff>'


def xliff2(pairs):
    units = [
        f'<unit id="{number}"><segment><source>{escape(one)}</source>'
        f"<target>{escape(other)}</target></segment></unit>"
        for number, (one, other) in enumerate(pairs)
    ]
    return f'<xliff xmlns="{XLIFF}:2.0"><file id="f">\n{lines(units)}</file></xliff>'


def catalogue(messages, compiled=False):
    store = polib.POFile()
    store.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    store.extend(polib.POEntry(msgid=original, msgstr=translation) for original, translation in messages)
    store.extend(
        [polib.POEntry(msgid="Untranslated"), polib.POEntry(msgid="Fuzzy", msgstr="不明", flags=["fuzzy"])]
    )
    return store.to_binary() if compiled else str(store).encode()


def from_english(pairs, side):
    return [(f"Message {number:04}", pair[side]) for number, pair in enumerate(pairs)]


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def opus(pairs):
    members = {
        f"Tatoeba.cmn-ja.{code}": lines(pair[side] for pair in pairs)
        for side, code in enumerate(["ja", "cmn"])
    }
    return zipped({"README": "Corpus", "LICENSE": "None", "Tatoeba.cmn-ja.xml": "<cesAlign/>", **members})


def flipped(pairs):
    return [pair[::-1] for pair in pairs]


BOLD = '<bpt i="1">&lt;b&gt;</bpt><hi>{}</hi><ept i="1">&lt;/b&gt;</ept><ph>&lt;br/&gt;</ph>'
OTHERS = '<tuv xml:lang="en"><seg>Hello</seg></tuv><tuv xml:lang="zh-TW"><seg>圖書館</seg></tuv>'
FORMS = {
    "aligned": aligned,
    "crlf": lambda p: aligned(p, "\r\n"),
    "cr": lambda p: aligned(p, "\r"),
    "no final newline": lambda p: {name: data[:-1] for name, data in aligned(p).items()},
    "blank lines at one end": lambda p: {**aligned(p), "c.zh": aligned(p)["c.zh"] + b"\n\n"},
    "bom after cat": lambda p: aligned([(f"\ufeff{ja}", f"\ufeff{zh}") for ja, zh in p]),
    "shift-jis and gb18030": lambda p: aligned(p, encodings=("cp932", "gb18030")),
    "euc-jp and utf-16": lambda p: aligned(p, encodings=("euc_jp", "utf-16")),
    "gzip": lambda p: {f"{name}.gz": gzip.compress(data) for name, data in aligned(p).items()},
    "tsv": lambda p: {"c.tsv": tsv(p)},
    "tsv, gzip": lambda p: {"c.tsv.gz": gzip.compress(tsv(p).encode())},
    "tsv, plain header": lambda p: {"c.txt": tsv([("source", "target"), *p])},
    "tsv, untidy": lambda p: {"c.tsv": tsv(untidy(p))},
    "tsv, untidy without header": lambda p: {"c.tsv": tsv(untidy(p)[3:])},
    "tsv from excel": lambda p: {"c.txt": quoted(untidy(p), delimiter="\t").encode("utf-16")},
    "tsv, all quoted": lambda p: {"c.tsv": quoted(p, delimiter="\t", quoting=csv.QUOTE_ALL)},
    "tatoeba export": lambda p: {"c.tsv": "\ufeff" + tsv((n, ja, n + 7, zh) for n, (ja, zh) in enumerate(p))},
    "csv": lambda p: {"c.csv": quoted(p)},
    "csv, gb18030": lambda p: {"c.csv": quoted([("译文", "原文"), *flipped(p)]).encode("gb18030")},
    "csv, semicolons": lambda p: {"c.csv": quoted(untidy(p), delimiter=";").encode("utf-8-sig")},
    "csv, header twice": lambda p: {"c.csv": quoted([("ja", "zh_CN"), *p[:5], ("ja", "zh_CN"), *p[5:]])},
    "csv with notes": lambda p: {"c.csv": quoted([("JA", "ZH", "備考"), *((*pair, "よい") for pair in p)])},
    "xlsx": lambda p: {"c.xlsx": xlsx(p)},
    "xlsx, untidy sheets": lambda p: {"c.xlsx": xlsx([["表紙です"]], untidy(p[:9]), untidy(p[9:]))},
    "xls": lambda p: {"c.xls": xls(untidy(p))},
    "jsonl": lambda p: {"c.jsonl": lines(json.dumps({"id": 1, "zh": zh, "ja": ja}) for ja, zh in p)},
    "jsonl, nested": lambda p: {
        "c.jsonl": lines(json.dumps({"translation": {"ja": a, "zh": b}}) for a, b in p)
    },
    "jsonl, arrays": lambda p: {"c.jsonl": lines(map(json.dumps, p))},
    "json named jsonl": lambda p: {"c.jsonl": json.dumps(p, indent=1)},
    "json": lambda p: {"c.json": json.dumps([{"src": ja, "tgt": zh} for ja, zh in p], indent=1)},
    "tmx 1.1": lambda p: {
        "c.tmx": tmx(p, "lang", ("JA", "zh_CN"), prolog='<!DOCTYPE tmx SYSTEM "tmx11.dtd">')
    },
    "tmx 1.4": lambda p: {"c.tmx": tmx(p, wrap=BOLD, extra=OTHERS).encode("utf-16")},
    "xliff 1.2": lambda p: {"c.xlf": xliff(p)},
    "xliff 2.0 from chinese": lambda p: {"c.xliff": xliff2(flipped(p))},
    "xliff from english": lambda p: {f"{side}.xlf": xliff(from_english(p, side)) for side in (0, 1)},
    "po": lambda p: {"c.po": catalogue(p)},
    "po pair": lambda p: {
        "ja.po": catalogue(from_english(p, 0)),
        "zh.po": catalogue(from_english(p, 1)[::-1]),
    },
    "mo pair": lambda p: {f"{side}.mo": catalogue(from_english(p, side), compiled=True) for side in (0, 1)},
    "two workbooks by id": lambda p: {
        "ja.xlsx": xlsx(
            [
                ["Strings"],
                ["ID", "English", "Text"],
                *([f"k{n}", "Some English", ja] for n, (ja, _) in enumerate(p)),
            ]
        ),
        "zh.xlsx": xlsx([["中文", "key"], *reversed([[zh, f"k{n}"] for n, (_, zh) in enumerate(p)])]),
    },
    "two csv by id": lambda p: {
        "ja.csv": quoted((n, ja) for n, (ja, _) in enumerate(p)),
        "zh.csv": quoted([(n, zh) for n, (_, zh) in enumerate(p)][::-1]),
    },
    "two csv of one column": lambda p: {f"{name}.csv": data for name, data in aligned(p).items()},
    "xlsx with a stray cell": lambda p: {"c.xlsx": xlsx(p, stray="XFD1048576")},
    "opus zip": lambda p: {"cmn-ja.txt.zip": opus(p)},
    "zipped tmx": lambda p: {"c.zip": zipped({"../ja-zh.tmx": tmx(p), "__MACOSX/._ja-zh.tmx": "\0"})},
}
