import random
from collections import Counter
from itertools import combinations_with_replacement as spans

import numpy as np
import polars as pl
import pytest

from jazh.align.links import read_links
from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.phrases import scoring
from jazh.phrases.markup import keep_markup
from jazh.phrases.pooling import pool_phrases
from jazh.phrases.scoring import good_turing_discounts, score_phrases
from jazh.phrases.table import write_tables


@pytest.mark.parametrize("seed", range(5))
def test_extracts_exactly_the_consistent_pairs(seed, monkeypatch):
    draw, expected, corpus = random.Random(seed), Counter(), []
    for _ in range(40):
        source, target = (draw.choices(letters, k=draw.randint(1, 8)) for letters in ("abc", "xyz"))
        links = [
            (draw.randrange(len(source)), draw.randrange(len(target))) for _ in range(draw.randint(0, 6))
        ]
        corpus.append((" ".join(source), " ".join(target), links))
        for a, b in spans(range(len(source)), 2):
            for c, d in spans(range(len(target)), 2):
                inside = [(a <= s <= b, c <= t <= d) for s, t in links]
                if max(b - a, d - c) < 4 and (True, True) in inside and all(s == t for s, t in inside):
                    expected[" ".join(source[a : b + 1]), " ".join(target[c : d + 1])] += 1
    monkeypatch.setattr(scoring, "BLOCK_OCCURRENCES", 50)
    pairs = pl.concat(score_phrases(*zip(*corpus, strict=True), longest=4, good_turing=False))
    assert {(s, t): n for s, t, n in pairs.select("source", "target", "count").rows()} == expected
    np.testing.assert_allclose(pairs.select(pl.col("target_given_source").sum().over("source")), 1)


def test_tables_equal_those_of_moses(reference, tmp_path, monkeypatch):
    monkeypatch.setattr(scoring, "BLOCK_OCCURRENCES", 2000)
    folder = reference / "phrases"
    corpus = read_lines(folder / "corpus.ja"), read_lines(folder / "corpus.zh")
    pairs = score_phrases(*corpus, read_links(folder / "alignment"), 7, good_turing=False)
    write_tables(pairs, tmp_path / "phrase-table.gz", tmp_path / "reordering-table.gz")
    for name in ("phrase-table.gz", "reordering-table.gz"):
        ours, theirs = (
            sorted([field.strip() for field in line.split("|||")][:5] for line in read_lines(side / name))
            for side in (tmp_path, folder)
        )
        assert [row[:2] + row[3:] for row in ours] == [row[:2] + row[3:] for row in theirs]
        scores = [np.array([row[2].split() for row in rows], float) for rows in (ours, theirs)]
        np.testing.assert_allclose(*scores, rtol=1e-4)


def test_good_turing():
    frequencies = np.array([0, 100, 20, 10, 0, 0, 0, 0, 0, 0, 1])
    assert good_turing_discounts(frequencies)[[1, 2, -1]] == pytest.approx(
        [2 * 20.1 / 100.1, 1.5 * 10.1 / 20.1, 1]
    )


def test_pairs_that_lose_or_invent_markup_are_dropped():
    kept = [("%s を", "%s"), ("%1$s と %2$s", "%2$s %1$s"), ("5 %", "五 成"), ("あ", "啊")]
    dropped = [
        ("%s を", "把"),
        ("を", "{count}"),
        ("%s", "%s %s"),
    ]
    assert keep_markup(pl.DataFrame(kept + dropped, ["source", "target"], orient="row")).rows() == kept


@pytest.mark.parametrize(("links", "message"), [([[(0, 1)]], "Line 1 of the alignment"), ([], "has 0 lines")])
def test_an_alignment_of_another_corpus_is_refused(links, message):
    with pytest.raises(JazhError, match=message):
        next(score_phrases(["a"], ["x"], links, 7, good_turing=True))


def test_an_empty_table_is_an_error(tmp_path):
    with pytest.raises(JazhError, match="empty"):
        write_tables(score_phrases(["a"], ["x"], [[]], 7, good_turing=True), tmp_path / "table", None)


def test_pooling_counts_cognates_and_offers_converted_characters():
    source, target = ["図 書 だ", "3 人", "３ 本"] * 2, ["图 书", "三 人", "3 本"] * 2
    pairs = pl.concat(pool_phrases(source, target, [[[(0, 0), (1, 1)]] * 6] * 2, 3, "zh"))
    rows = {(row["source"], row["target"]): row for row in pairs.iter_rows(named=True)}
    assert np.log(rows["図 書 だ", "图 书"]["cognates"]) == pytest.approx(2)
    assert rows["図", "图"]["attested"] == 1 > rows["鉄", "铁"]["attested"]
    assert ("３", "3") in rows
    assert ("3", "三") not in rows
