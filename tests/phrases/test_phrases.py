import random
from collections import Counter
from itertools import combinations_with_replacement as spans

import numpy as np
import polars as pl
import pytest
from tables import SCORES, as_frame

from jazh.align.entries import Entries
from jazh.align.links import WordAlignment, read_links
from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.indexes import IndexFile
from jazh.phrases import index, scoring
from jazh.phrases.index import TableIndex
from jazh.phrases.markup import MarkupFilter
from jazh.phrases.pooling import pool_phrases
from jazh.phrases.reading import index_tables
from jazh.phrases.scoring import good_turing_discounts, score_phrases
from jazh.phrases.table import TableFiles, write_tables
from jazh.text.sentences import encode, encode_parallel, read_encoded


def random_corpus(seed, alignments=1):
    draw = random.Random(seed)
    pairs = [[draw.choices(letters, k=draw.randint(1, 8)) for letters in ("cab", "xyz")] for _ in range(40)]
    links = [
        [
            [tuple(draw.randrange(len(side)) for side in pair) for _ in range(draw.randint(0, 6))]
            for pair in pairs
        ]
        for _ in range(alignments)
    ]
    return pairs, links, encode_parallel(*([" ".join(pair[side]) for pair in pairs] for side in (0, 1)))


def table_files(folder):
    return TableFiles(folder / "index", folder / "phrase-table.gz", folder / "reordering-table.gz")


@pytest.mark.parametrize("seed", range(6))
def test_extracts_exactly_the_consistent_pairs(seed, monkeypatch):
    (corpus, alignments, text), expected = random_corpus(seed, 1 + seed % 3), Counter()
    for alignment in alignments:
        for (source, target), links in zip(corpus, alignment, strict=True):
            for a, b in spans(range(len(source)), 2):
                for c, d in spans(range(len(target)), 2):
                    inside = [(a <= s <= b, c <= t <= d) for s, t in links]
                    if max(b - a, d - c) < 4 and (True, True) in inside and all(s == t for s, t in inside):
                        expected[" ".join(source[a : b + 1]), " ".join(target[c : d + 1])] += 1
    for name, size in {"BLOCK_POSITIONS": 1 + seed, "BLOCK_ROWS": 7, "KEPT_POSITIONS": 50}.items():
        monkeypatch.setattr(scoring, name, size)
    blocks = score_phrases(text, list(map(WordAlignment.of, alignments)), 4, False, threads=1 + seed % 2)
    pairs = as_frame(blocks, text.vocabulary)
    assert sorted(pairs.select("source", "target", "count").rows()) == sorted(
        (*k, n) for k, n in expected.items()
    )
    assert pairs["source"].is_sorted()
    np.testing.assert_allclose(pairs.select(pl.col("target_given_source").sum().over("source")), 1)
    np.testing.assert_allclose(pairs.select(pl.col("source_given_target").sum().over("target")), 1)


def test_the_index_gives_the_rows_that_the_text_has_for_some_sentences(tmp_path, monkeypatch):
    monkeypatch.setattr(index, "PAGE_ROWS", 5)
    (_, (links,), text), files = random_corpus(1), table_files(tmp_path)
    write_tables(score_phrases(text, [WordAlignment.of(links)], 5, True), text.vocabulary, files)
    lines = zip(*(read_lines(file) for file in files[1:]), strict=True)
    rows = [[*one.split(" ||| ")[:3], other.split(" ||| ")[2]] for one, other in lines]
    sentences = ["a b Q c a b c", "", "c c"]
    wanted = [row for row in rows if any(row[0] in sentence for sentence in sentences)]
    assert 0 < len(wanted) < len(rows)
    parsed = IndexFile.temporary(
        lambda writer: index_tables(files.table, 4, files.reordering, writer), files[1:]
    )
    for file in (IndexFile.open(files.table_index), parsed):
        table = TableIndex(file, numbers := {"z": 0})
        found = list(table.rows_for(encode(sentences, numbers)[0])[2])
        assert [list(numbers)[token] for block in found for token in block.target.tokens] == [
            token for row in wanted for token in row[1].split()
        ]
        expected = np.log(np.array([f"{row[2]} {row[3]}".split() for row in wanted], float)).astype(
            np.float32
        )
        assert np.array_equal(np.concatenate([block.logarithms for block in found]), expected)
        assert file.made_of == parsed.made_of


@pytest.mark.parametrize("digits", [3, 6])
def test_scores_are_written_to_their_significant_digits(tmp_path, digits):
    values = np.append(
        10 ** np.random.default_rng(1).uniform(-30, 2, 3000), [1, 0.5, 0.99999999, 9.9999999e-5, 0]
    )
    source, target, vocabulary = encode_parallel(["a"] * len(values), ["x"] * len(values))
    write_tables([Entries.of(source, target, values[:, None])], vocabulary, table_files(tmp_path), digits)
    written = [line.split(" ||| ")[2] for line in read_lines(tmp_path / "phrase-table.gz")]
    assert list(map(float, written[:-1])) == [float(f"{value:.{digits}g}") for value in values[:-1]]
    assert [*written[-5:-2], written[-1]] == ["1", "0.5", "1", "1e-37"]


def test_tables_equal_those_of_moses(reference, tmp_path, monkeypatch):
    monkeypatch.setattr(scoring, "BLOCK_POSITIONS", 500)
    folder = reference / "phrases"
    text = read_encoded(folder / "corpus.ja", folder / "corpus.zh")
    pairs = score_phrases(text, [read_links(folder / "alignment")], 7, good_turing=False)
    write_tables(pairs, text.vocabulary, table_files(tmp_path))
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
    text = encode_parallel(*zip(*kept, *dropped, strict=True))
    entries = Entries.of(text.source, text.target, np.ones((len(kept + dropped), 0)))
    assert as_frame([MarkupFilter(text.vocabulary)(entries)], text.vocabulary, []).rows() == kept


@pytest.mark.parametrize(("links", "message"), [([[(0, 1)]], "Line 1 of the alignment"), ([], "has 0 lines")])
def test_an_alignment_of_another_corpus_is_refused(links, message):
    with pytest.raises(JazhError, match=message):
        next(score_phrases(encode_parallel(["a"], ["x"]), [WordAlignment.of(links)], 7, good_turing=True))


def test_an_empty_table_is_an_error(tmp_path):
    with pytest.raises(JazhError, match="empty"):
        blocks = score_phrases(encode_parallel(["a"], ["x"]), [WordAlignment.of([[]])], 7, good_turing=True)
        write_tables(blocks, ["a", "x"], table_files(tmp_path))
    assert not list(tmp_path.iterdir())


def test_pooling_counts_cognates_and_offers_converted_characters():
    source, target = ["図 書 だ", "3 人", "３ 本"] * 2, ["图 书", "三 人", "3 本"] * 2
    pooled = pool_phrases(
        encode_parallel(source, target), [WordAlignment.of([[(0, 0), (1, 1)]] * 6)] * 2, 3, "zh"
    )
    pairs = as_frame(*pooled, [*SCORES, "pair_rarity", "source_rarity", "cognates", "unlinked", "attested"])
    assert not pairs.select("source", "target").is_duplicated().any()
    rows = {(row["source"], row["target"]): row for row in pairs.iter_rows(named=True)}
    assert np.log(rows["図 書 だ", "图 书"]["cognates"]) == pytest.approx(2)
    assert rows["図 書 だ", "图 书"]["unlinked"] == 1
    assert rows["図", "图"]["attested"] == 1 > rows["鉄", "铁"]["attested"]
    assert ("３", "3") in rows
    assert ("3", "三") not in rows
