"""Catalogues and memories as localisation tools save them. Only finished translations are learned from."""

from importlib import import_module

import pytest
from corpus.forms import XLIFF, catalogue, tmx

from jazh.corpus.records import Document
from jazh.documents.drafting import Draft, Drafter
from jazh.documents.kinds import filler_for

CAT, DOG, BIRD = ("猫がいます", "有猫"), ("犬がいます", "有狗"), ("鳥がいます", "有鸟")


def xliff(*files):
    """Each file is (name, source language, target language, units)."""
    bodies = (
        f'<file original="{name}" source-language="{source}" target-language="{target}">'
        f"<body>{units}</body></file>"
        for name, source, target, units in files
    )
    return f'<xliff xmlns="{XLIFF}:1.2" xmlns:sdl="urn:sdl" xmlns:mq="MQXliff">{"".join(bodies)}</xliff>'


def unit(source, target, attributes="", inside=""):
    texts = f"<source>{source}</source><target>{target}</target>"
    return f'<trans-unit id="x" {attributes}>{texts}{inside}</trans-unit>'


def test_one_id_in_two_files_is_two_messages(read):
    files = {
        f"{code}.xliff": xliff(
            *((name, "en", code, unit("Pet", pair[side])) for name, pair in (("A", CAT), ("B", DOG)))
        )
        for side, code in enumerate(["ja", "zh-Hans"])
    }
    assert read(files).kept == [CAT, DOG]


def test_two_catalogues_may_name_their_files_differently(read):
    files = {
        f"{code}.xlf": xliff((f"copy {side}", "en", code, unit("Pet", CAT[side])))
        for side, code in enumerate(["ja", "zh"])
    }
    assert read(files).kept == [CAT]


def test_only_the_chinese_files_of_several_languages(read):
    targets = {"en": "A cat", "zh-CN": CAT[1], "ko": "고양이", "zh-TW": "有貓"}
    assert read(
        {"c.xlf": xliff(*(("A", "ja", code, unit(CAT[0], text)) for code, text in targets.items()))}
    ).kept == [CAT]
    from_a_third = {"ja": CAT[0], "ko": "고양이", "zh": CAT[1]}
    assert read(
        {"c.xlf": xliff(*(("A", "en", code, unit("Cat", text)) for code, text in from_a_third.items()))}
    ).kept == [CAT]


def test_trados_gives_a_pair_for_each_finished_segment(read):
    states = ["Translated", "Draft", "ApprovedSignOff", "RejectedTranslation", ""]
    pairs = [CAT, BIRD, DOG, BIRD, (BIRD[0], "")]
    source, target = (
        "".join(f'<mrk mtype="seg" mid="{n}">{pair[side]}</mrk>' for n, pair in enumerate(pairs))
        for side in (0, 1)
    )
    segments = "".join(f'<sdl:seg id="{n}" conf="{state}"/>' for n, state in enumerate(states))
    inside = f"<seg-source>{source}</seg-source><sdl:seg-defs>{segments}</sdl:seg-defs>"
    corpus = read(
        {"c.sdlxliff": xliff(("A", "ja", "zh", unit("".join(ja for ja, _ in pairs), target, inside=inside)))}
    )
    assert corpus.kept == [CAT, DOG]
    assert [fault for _, fault in corpus.dropped] == ["fuzzy", "fuzzy", "untranslated"]


def test_memoq_leaves_out_drafts_and_keeps_placeholders(read):
    slot = '<ph>&lt;mq:rxt displaytext="%d" val="%d" /&gt;</ph>'
    units = unit(*DOG, 'mq:status="PreTranslated"') + unit(
        slot + CAT[0], CAT[1] + slot, 'mq:status="Proofread"'
    )
    assert read({"c.mqxliff": xliff(("A", "ja", "zh", units))}).kept == [(f"%d{CAT[0]}", f"{CAT[1]}%d")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("c.tmx", tmx([CAT, (DOG[0], "")])),
        ("c.po", catalogue([CAT, (DOG[0], "")]).decode()),
        ("c.xlf", xliff(("A", "ja", "zh", unit(*CAT) + unit(DOG[0], "")))),
        (
            "c.xliff",
            f'<xliff xmlns="{XLIFF}:2.0" srcLang="ja"><file id="f"><unit id="1">'
            + "".join(
                f"<segment><source>{ja}</source><target>{zh}</target></segment>"
                for ja, zh in (CAT, (DOG[0], ""))
            )
            + "</unit></file></xliff>",
        ),
    ],
)
def test_our_own_unreviewed_output_is_not_learned_from(read, tmp_path, name, text):
    drafter = Drafter(name, "ja", "zh", lambda lines: [Draft("草稿", ["doubtful negation"])] * len(lines))
    filled = (
        import_module(filler_for(tmp_path / name)).fill(Document(name, text.encode()), None, drafter).data
    )
    assert "草稿" in filled.decode()
    assert read({name: filled}).kept == [CAT]


@pytest.mark.parametrize("padding", [0, 250_000])
@pytest.mark.parametrize(
    ("declared", "codec"), [("EUC-JP", "euc_jp"), ("Shift_JIS", "cp932"), ("GB2312", "gbk")]
)
def test_a_declared_charset_decides(read, declared, codec, padding):
    pair, comment = ("山の①", "山") if codec != "euc_jp" else ("山の", "山"), "x" * 50
    memory = tmx([pair], prolog=f"<!--{comment}-->" * (padding // 50)).replace(
        '"1.0"', f'"1.0" encoding="{declared}"', 1
    )
    assert read({"c.tmx": memory.encode(codec)}).kept == [pair]
    header = f'msgid ""\nmsgstr "Content-Type: text/plain; charset={declared}\\n"\n\n' + f"# {comment}\n" * (
        padding // 50
    )
    assert read({"c.po": f'{header}msgid "{pair[0]}"\nmsgstr "{pair[1]}"\n'.encode(codec)}).kept == [pair]


def test_po_strings_are_read_as_gettext_reads_them(read):
    text = (
        'msgid "\\033[1m猫が\\033[0m\\aいます"\nmsgstr\n"\\346\\234\\211" \n"猫"\n\n'
        'msgid"犬が\u2028います\\\\a"\nmsgstr "\\x41狗"\n'
    )
    assert read({"c.po": text}).kept == [CAT, ("犬が います\\a", "A狗")]


def test_a_control_code_in_xml_spoils_nothing(read):
    text = tmx([CAT, DOG, BIRD]).replace("犬が", "犬が&#xB;").replace("有鸟", "有\x01鸟")
    assert read({"c.tmx": text}).kept == [CAT, ("犬が います", "有狗"), BIRD]
