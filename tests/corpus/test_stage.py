import random
from pathlib import Path

import pytest
import regex
from corpus.forms import aligned, catalogue, from_english, lines, tmx, tsv, zipped
from toy import toy_pairs, write_toy

from jazh.corpus.entries import DOWNLOADS
from jazh.corpus.packages import CATALOGUES
from jazh.errors import JazhError

PAIRS = toy_pairs(300)
SMALL = {"tune_size": 20, "test_size": 30}


def bare(pairs, side):
    return {regex.sub(r"\p{P}", "", pair[side]) for pair in pairs}


def test_cleaning_lists_each_dropped_pair_with_its_line(read):
    kept = [
        ("ｶﾞｲﾄﾞ", "指南"),
        ("ありがとうございました", "谢"),
        ("中国", "中国"),
        ("Supercalifragilistic" * 9 + "だ", "词"),
    ]
    dropped = [
        ("", "空"),
        ("から", "\u3000"),
        ("カ\u3099イド", "指南"),
        ("あ" * 101, "啊" * 50),
        ("あ" * 40, "啊"),
        ("そのまま", "そのまま"),
    ]
    corpus = read(aligned(kept + dropped))
    assert corpus.kept == [("ガイド", "指南"), *kept[1:]]
    reasons = [
        "empty side",
        "empty side",
        "duplicate",
        "too long",
        "length ratio",
        "Japanese on the Chinese side",
    ]
    assert corpus.dropped == list(enumerate(reasons, 5))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_drawn_splits_share_no_sentence(stage, save, seed):
    near = [(ja.replace("。", "！"), f"另{zh}") for ja, zh in PAIRS[:150]]
    near += [(f"別の{ja}", zh.replace("。", "")) for ja, zh in PAIRS[150:]]
    out = stage(train=[save(aligned(PAIRS + near))], seed=seed, **SMALL)
    assert (len(out.tune), len(out.test)) == (20, 30)
    for side in (0, 1):
        assert not bare(out.train, side) & bare(out.tune + out.test, side)
        assert not bare(out.tune, side) & bare(out.test, side)
    assert out.lm == [zh for _, zh in out.train]
    assert out.summary["read"] == 600 == out.summary["kept"] + len(out.dropped)
    assert out.summary["kept"] == sum(out.summary["splits"].values())


def test_the_draw_follows_the_seed_and_not_the_files(stage, save):
    first = stage(train=[save(aligned(PAIRS))], **SMALL)
    several = stage(train=[save({"a.tmx": tmx(PAIRS[100:])}), save({"b.tsv": tsv(PAIRS[:100])})], **SMALL)
    assert (set(several.test), set(several.train)) == (set(first.test), set(first.train))
    assert stage(train=[save(aligned(PAIRS))], seed=2, **SMALL).test != first.test


def test_given_splits_stay_whole_and_leave_train_and_the_language_model(stage, save):
    test = [PAIRS[5], PAIRS[3], PAIRS[3], ("あ" * 200, "啊"), (PAIRS[7][0] + "！", "别的")]
    out = stage(
        train=[save(aligned(PAIRS[:50]))],
        tune=[save({"tune.tsv": tsv(PAIRS[49:60])})],
        test=[save({"test.tsv": tsv(test)})],
        monolingual=[save({"more.txt": lines(["今天很热。", "", "“别的”"])})],
    )
    assert (out.test, out.tune) == (test, PAIRS[49:60])
    assert out.train == [pair for number, pair in enumerate(PAIRS[:49]) if number not in (3, 5, 7)]
    assert out.lm == [zh for _, zh in out.train] + ["今天很热。"]
    assert out.summary["overlap"] == {"tune": 1, "test": 3}
    assert out.summary["monolingual"] == {"read": 2, "kept": 1, "dropped": {"also in test": 1}}
    assert out.dropped[-1] == ["more.txt", "3", "monolingual", "also in test", "", "“别的”"]
    assert out.summary["warnings"] == []


def test_a_lost_test_line_and_tune_in_test_are_warned_of(stage, save):
    held = save({"held.tsv": tsv([PAIRS[0], ("なし", ""), PAIRS[1]])})
    out = stage(train=[save(aligned(PAIRS))], tune=[held], test=[held])
    assert out.test == PAIRS[:2]
    assert regex.search(r"1 of the 3 test pairs .* held.tsv, line 2", out.summary["warnings"][0])
    assert "2 of the 2 tune pairs share a sentence with test" in out.summary["warnings"][-1]


def test_chinese_to_japanese(stage, save):
    more = save({"more.txt": "今日は暑い。\n"})
    out = stage(source="zh", train=[save(aligned(PAIRS))[::-1]], monolingual=[more], **SMALL)
    assert sorted(out.train + out.tune + out.test) == sorted(PAIRS)
    assert out.lm == [ja for ja, _ in out.train] + ["今日は暑い。"]
    with pytest.raises(JazhError, match=r"more.txt is in the source language"):
        stage(train=[save(aligned(PAIRS))], monolingual=[more], **SMALL)


def test_a_corpus_too_small_is_refused_with_the_minimum(stage, save):
    with pytest.raises(JazhError, match=r"has 300 usable pairs .* minimum is 1510"):
        stage(train=[save(aligned(PAIRS))])
    with pytest.raises(JazhError, match=r"has 59 usable pairs .* minimum is 60"):
        stage(train=[save(aligned(PAIRS[:59]))], **SMALL)
    assert not Path("out").exists()
    assert len(stage(train=[save(aligned(PAIRS[:60]))], **SMALL).train) == 10


def test_traditional_chinese_is_reported_and_converted_only_on_request(stage, save):
    pairs = [(f"図書館その{n}", f"{['图书馆', '图书馆', '圖書館', '大海'][n % 4]}{n}") for n in range(100)]
    out = stage(train=[save(aligned(pairs))], **SMALL)
    assert sorted(out.train + out.tune + out.test) == sorted(pairs)
    assert out.summary["scripts"] == {"simplified": 0.5, "traditional": 0.25}
    assert "corpus.simplify" in out.summary["warnings"][0]
    out = stage(train=[save(aligned(pairs))], simplify=True, **SMALL)
    assert out.summary["scripts"] == {"simplified": 0.75, "traditional": 0}
    assert all(ja.startswith("図書館") for ja, _ in out.train)


def test_dropped_pairs_are_safe_in_a_spreadsheet(stage, save):
    out = stage(train=[save(aligned([("=SUM(A1)", ""), ("", '"开头'), *PAIRS]))], **SMALL)
    assert [row[1:] for row in out.dropped] == [
        ["1", "train", "empty side", "'=SUM(A1)", ""],
        ["2", "train", "empty side", "", "'\"开头"],
    ]


SPOILERS = {
    "1 line(s) too late": lambda text: text[-1:] + text[:-1],
    "3 line(s) too early": lambda text: text[3:] + text[:3],
    "sorted, shuffled": lambda text: random.Random(1).sample(text, len(text)),
    "may have been sorted": sorted,
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_a_stretch_that_is_not_parallel_is_left_out_and_a_whole_file_stops_the_run(read, cause):
    ja, zh = map(list, zip(*toy_pairs(600), strict=True))
    corpus = read(aligned(list(zip(ja, zh[:200] + SPOILERS[cause](zh[200:300]) + zh[300:], strict=True))))
    lines = {line for line, fault in corpus.dropped if fault == "not parallel"}
    assert len(lines & set(range(201, 301))) >= 90 and len(lines) <= 125
    assert cause in corpus.warnings[0]
    spoiled = aligned(list(zip(ja, SPOILERS[cause](zh), strict=True)))
    with pytest.raises(JazhError, match=r"c.ja \+ c.zh is not parallel.*`aligned: true`"):
        read(spoiled)
    assert len(read(spoiled, entry={"aligned": True}).kept) == 600


def test_a_long_paragraph_is_cut_into_sentence_pairs(read):
    merged = (PAIRS[3][0][:-1] + "が、" + PAIRS[4][0], PAIRS[3][1] + PAIRS[4][1])  # one sentence for two
    sentences = [*PAIRS[:3], merged, *PAIRS[5:12]]
    corpus = read(aligned([tuple(map("".join, zip(*sentences, strict=True)))]))
    assert (corpus.kept, corpus.dropped) == (sentences, [])


def test_a_long_sentence_is_cut_only_where_no_anchor_crosses(read):
    one, other = (
        ("alpha と beta と gamma を使うと、", "使用 alpha、beta 和 gamma 时，"),
        ("delta が zeta と eta を返します。", "delta 会返回 zeta 和 eta。"),
    )
    assert read(aligned([(one[0] + other[0], one[1] + other[1])]), max_length=20).kept == [one, other]
    crossed = (one[0] + other[0], other[1][:-1] + "，" + one[1])
    assert read(aligned([crossed]), max_length=20).dropped == [(1, "too long")]


def test_test_sentences_inside_paragraphs_are_removed_and_counted(stage, save):
    (ja, zh), long = PAIRS[0], max(PAIRS[1:20], key=lambda pair: len(pair[1]))
    quoting = [f"今天很热。{zh}明天很冷。", f"今天很热 {zh[:-1]} 明天很冷", f"他写了{long[1][:-1]}这句话。"]
    out = stage(
        train=[save(aligned([*PAIRS[20:60], (f"暑いです。{ja}", "很热。别的。")]))],
        tune=[save({"tune.tsv": tsv(PAIRS[60:65])})],
        test=[save({"test.tsv": tsv([PAIRS[0], long])})],
        monolingual=[save({"more.txt": lines([*quoting, "今天很热。"])})],
    )
    assert out.lm == [zh for _, zh in PAIRS[20:60]] + ["今天很热。"]
    assert out.summary["monolingual"]["dropped"] == {"also in test": 3}
    assert out.summary["overlap"]["test"] == 1


@pytest.mark.parametrize("arrange", [list, sorted])
def test_aligned_text_raises_no_alarm(read, arrange):
    assert read(aligned(arrange(toy_pairs(3000)))).warnings == []


def test_a_side_in_another_language_is_flagged(read):
    (warning,) = read(aligned(from_english(PAIRS, 1))).warnings
    assert "does not look Japanese" in warning


def test_the_default_corpus_joins_catalogues_within_and_across_packages(stage, save):
    def member(start, side):
        return catalogue(from_english(PAIRS[start : start + 150], side), compiled=True)

    contents = [
        {f"app/{code}/LC_MESSAGES/app.mo": member(0, side) for side, code in enumerate(["ja", "zh_Hans"])}
        | {"app/zh_TW/LC_MESSAGES/app.mo": member(150, 1)},
        {"pack_ja_JP/locale/ja_JP/LC_MESSAGES/lab.mo": member(150, 0)},
        {"pack_zh_CN/locale/zh_CN/LC_MESSAGES/lab.mo": member(150, 1)},
    ] + [{}] * 3
    DOWNLOADS.mkdir(parents=True)
    save({DOWNLOADS / p.label: zipped(members) for p, members in zip(CATALOGUES, contents, strict=True)})
    out = stage(**SMALL)
    assert sorted(out.train + out.tune + out.test) == sorted(PAIRS)
    assert out.summary["credits"] == [package.credit for package in CATALOGUES]


def test_the_toy_corpus_loses_nothing(stage, tmp_path):
    write_toy(tmp_path)
    out = stage(**{split: [[f"{split}.ja", f"{split}.zh"]] for split in ("train", "tune", "test")})
    assert out.summary["splits"] == {"train": 1200, "tune": 60, "test": 60}
