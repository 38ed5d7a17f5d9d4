"""Filling PO, XLIFF and TMX files."""

import shutil
import subprocess

import polib
import pytest
from lxml import etree


@pytest.fixture
def fill(model, jazh, tmp_path):
    def run(name, text, encoding="utf-8", status=0, more=()):
        (tmp_path / name).write_text(text, encoding=encoding)
        done = jazh("translate", model, tmp_path / name, *more, status=status)
        assert (tmp_path / name).read_text(encoding=encoding) == text
        return done.stderr if status else done.stdout.encode()

    return run


def test_po(fill):
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=Shift_JIS\\n"\n\n'
    units = '# note\nmsgid "猫"\nmsgstr "黒"\n\nmsgid " ファイルを開く。\\n猫\\n"\nmsgstr ""\n\n'
    units += 'msgid "猫 %d"\nmsgid_plural "猫と%d"\nmsgstr[0] ""\n'
    found = polib.pofile(fill("messages.po", header + units, "cp932").decode())
    assert [(unit.msgstr or unit.msgstr_plural[0], unit.fuzzy) for unit in found] == [
        ("黒", False),
        (" 打开文件。\n猫\n", True),
        ("猫和%d", True),
    ]
    assert found[0].tcomment == "note"


def test_xliff_1(fill):
    units = (
        '<trans-unit id="1"><source>猫</source><target state="final">喵</target></trans-unit>'
        '<trans-unit id="2"><source><g id="a">猫</g>と<ph id="b">&lt;br&gt;</ph></source>'
        "<note>n</note></trans-unit>"
        '<trans-unit id="3" translate="no"><source>猫</source></trans-unit>'
    )
    text = '<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2">'
    text += f'<file source-language="ja-JP"><body>{units}</body></file></xliff>'
    kept, filled = etree.fromstring(fill("a.xlf", text)).iter("{*}target")
    assert (kept.text, kept.get("state"), filled.get("state")) == ("喵", "final", "needs-review-translation")
    assert [(child.get("id"), etree.QName(child).localname) for child in filled] == [("a", "g"), ("b", "ph")]
    assert "".join(filled.itertext()) == "猫和<br>" and filled[0].text == "猫"
    assert filled[1].text == "<br>"
    assert "source-language=en" in fill("b.xlf", text.replace("ja-JP", "en"), status=1)


def test_xliff_2(fill):
    text = '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="ja">'
    text += "<file><unit><segment><source>ファイルサイズ</source></segment></unit></file></xliff>"
    segment = next(etree.fromstring(fill("a.xliff", text)).iter("{*}segment"))
    assert (segment[1].text, segment.get("subState")) == ("文件大小", "jazh:needs-review")


def test_tmx(fill):
    cat = '<tuv xml:lang="ja"><seg>猫とファイル</seg></tuv>'
    units = [cat + '<tuv xml:lang="zh-CN"><seg>喵</seg></tuv>', cat, cat + '<tuv xml:lang="zh"><seg/></tuv>']
    root = etree.fromstring(
        fill("a.tmx", f"<tmx><body>{''.join(f'<tu>{unit}</tu>' for unit in units)}</body></tmx>")
    )
    found = [(unit[1].findtext("seg"), unit[1].findtext("prop")) for unit in root.iter("tu")]
    assert found == [("喵", None), *[("猫和文件", "needs-review-translation")] * 2]


def po(entries, language="zh_CN"):
    header = rf"Content-Type: text/plain; charset=UTF-8\nLanguage: {language}\n"
    header += r"Plural-Forms: nplurals=1; plural=0;\n"
    return f'msgid ""\nmsgstr "{header}"\n\n' + "\n\n".join(entries) + "\n"


def xliff(units, languages='source-language="ja" target-language="zh-CN"', file=""):
    namespaces = 'xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:sdl="urn:sdl"'
    return f"<xliff {namespaces}><file {languages} {file}><body>{units}</body></file></xliff>"


def targets(data):
    """The content of each <target>, as XML."""
    found = (
        etree.tostring(one, encoding="unicode", with_tail=False)
        for one in etree.fromstring(data).iter("{*}target")
    )
    return [text.partition(">")[2].removesuffix("</target>") for text in found]


def test_formats_tabs_plurals_and_warnings_in_a_po_file(fill, tmp_path):
    entries = [
        '#, c-format\nmsgid "%zuと%.*sと%<PRIu64>"\nmsgstr ""',
        'msgid "ファイル\\tサイズ"\nmsgstr ""',
        'msgid "猫%d"\nmsgid_plural "猫%d"\nmsgstr[0] ""\nmsgstr[1] ""',
        '# mine\nmsgid "パンダ"\nmsgstr ""',
    ]
    data = fill("a.po", po(entries))
    formats, tabs, plural, unknown = polib.pofile(data.decode())
    assert (formats.msgstr, tabs.msgstr, plural.msgstr_plural) == (
        "%zu和%.*s和%<PRIu64>",
        "文件\t大小",
        {0: "猫%d"},
    )
    assert unknown.tcomment == "mine\njazh: leftover kana: パンダ\njazh: unknown word: パンダ"
    if shutil.which("msgfmt"):
        subprocess.run(["msgfmt", "-c", "-f", "-o", tmp_path / "a.mo", "-"], input=data, check=True)


def test_a_catalogue_is_filled_in_place_from_the_other_language(model, jazh, tmp_path):
    japanese = [
        'msgid "Open"\nmsgstr "ファイルを開く"',
        'msgid "Cat"\nmsgstr "猫"',
        '#, fuzzy\nmsgid "Dog"\nmsgstr "犬"',
    ]
    (tmp_path / "ja.po").write_text(po(japanese, "ja"))
    (tmp_path / "zh.po").write_text(
        po(['msgid "Open"\nmsgstr ""', 'msgid "Cat"\nmsgstr "喵"', 'msgid "Dog"\nmsgstr ""'])
    )
    assert "--from" in jazh("translate", model, "zh.po", "-o", "zh.po", cwd=tmp_path, status=1).stderr
    assert (
        "would be lost"
        in jazh("translate", model, "zh.po", "--from", "ja.po", "-o", "ja.po", cwd=tmp_path, status=1).stderr
    )
    options = ["--from", "ja.po", "--memory", "ja.po,zh.po", "-o", "zh.po"]
    said = jazh("translate", model, "zh.po", *options, cwd=tmp_path).stderr
    assert [entry.msgstr for entry in polib.pofile(str(tmp_path / "zh.po"))] == ["打开文件", "喵", ""]
    assert "1 translations filled in" in said and "1 stay empty" in said


def test_an_xliff_file_is_filled_from_the_other_language(fill, tmp_path):
    unit = '<trans-unit id="a"><source>Open <g id="1">file</g></source>{}</trans-unit>'
    japanese = unit.format('<target>猫と<g id="1">ファイル</g></target>')
    (tmp_path / "ja.xlf").write_text(xliff(japanese, 'source-language="en" target-language="ja"'))
    empty = xliff(unit.format(""), 'source-language="en" target-language="zh"')
    assert targets(fill("zh.xlf", empty, more=["--from", tmp_path / "ja.xlf"])) == ['猫和<g id="1">文件</g>']


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ('<mrk mtype="protected">ファイル</mrk>と猫', '<mrk mtype="protected">ファイル</mrk>和猫'),
        (
            '猫と<bpt id="1">{}</bpt>ファイル<ept id="1">{}</ept>',
            '猫和<bpt id="1">{}</bpt>文件<ept id="1">{}</ept>',
        ),
        ('<x id="START_B"/>サイズ<x id="CLOSE_B"/>と猫', '<x id="START_B"/>大小<x id="CLOSE_B"/>和猫'),
        ('{N, plural, other {<x id="I"/>ファイル}}', '{N, plural, other {<x id="I"/>文件}}'),
        ('「<g id="1">猫」と</g>', '「<g id="1">猫」和</g>'),
    ],
)
def test_inline_elements_hold_their_own_words(fill, source, wanted):
    assert targets(fill("a.xlf", xliff(f'<trans-unit id="1"><source>{source}</source></trans-unit>'))) == [
        wanted
    ]


def test_copied_sources_nested_translate_and_traditional_chinese(fill):
    unit = '<trans-unit id="{}" {}><source>を開く</source><target state="new">を開く</target></trans-unit>'
    text = xliff(
        unit.format(1, 'translate="yes"') + unit.format(2, ""), 'target-language="zh-TW"', 'translate="no"'
    )
    assert targets(fill("a.xlf", text)) == ["打開", "を開く"]


@pytest.mark.parametrize(
    "target", ["", '<target><mrk mtype="seg" mid="1"/><mrk mtype="seg" mid="2"/></target>']
)
def test_trados_gets_a_draft_in_each_segment(fill, target):
    marks = '<mrk mtype="seg" mid="1">{}</mrk><mrk mtype="seg" mid="2">{}</mrk>'
    unit = "<source>ファイル。サイズ。</source>"
    unit += f"<seg-source>{marks.format('ファイル。', 'サイズ。')}</seg-source>{target}"
    unit += '<sdl:seg-defs><sdl:seg id="1"/><sdl:seg id="2"/></sdl:seg-defs>'
    data = fill("a.sdlxliff", xliff(f'<trans-unit id="u">{unit}</trans-unit>'))
    assert targets(data) == [marks.format("文件。", "大小。")] and data.count(b'conf="Draft"') == 2


def test_warnings_stand_where_each_specification_has_its_notes(fill):
    def children(data, name):
        return [etree.QName(one).localname for one in next(etree.fromstring(data).iter(f"{{*}}{name}"))]

    first = fill("a.xlf", xliff('<trans-unit id="1"><source>象</source></trans-unit>'))
    second = fill(
        "b.xlf",
        '<xliff srcLang="ja"><file><unit><segment><source>象</source></segment></unit></file></xliff>',
    )
    third = fill("a.tmx", '<tmx><body><tu><tuv xml:lang="ja"><seg>象</seg></tuv></tu></body></tmx>')
    assert children(first, "trans-unit") == ["source", "target", "note"] and children(second, "unit") == [
        "notes",
        "segment",
    ]
    assert "<note>jazh: unknown word: 象</note><seg>象</seg>" in third.decode()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.po", po(['msgid "猫"\nmsgstr ""'], "de"), "Language: de"),
        ("a.po", po(['msgid "删除图片"\nmsgstr ""']), "are Chinese"),
        ("a.xlf", "<html/>", "not XLIFF"),
        ("a.json", '{"猫": "猫"}', "Extract its text to XLIFF"),
        ("a.md", "猫", "po4a"),
        ("a.xlsx", "PK", "Save the column"),
    ],
)
def test_a_file_that_would_be_corrupted_is_refused(fill, name, text, message):
    assert message in fill(name, text, status=1)
