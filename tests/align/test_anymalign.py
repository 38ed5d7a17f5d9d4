import random
import threading
from collections import Counter, defaultdict
from itertools import islice

import numpy as np
import pytest
from lxml import etree
from tables import as_frame

from jazh.align.anymalign.aligner import Aligner
from jazh.align.anymalign.counting import Samples
from jazh.align.anymalign.merging import merge
from jazh.align.anymalign.output import save_table
from jazh.align.anymalign.sampling import draw_pass, extreme_samples, pass_sizes, size_weight
from jazh.align.anymalign.shards import sample_counts
from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.spec import SamplingSpec
from jazh.text.sentences import encode_parallel, offsets
from jazh.writing import write_lines


def table_of(source, target, samples, index, shortest=1, longest=10):
    aligner = Aligner(text := encode_parallel(source, target), index, shortest, longest)
    sizes = list(map(len, samples))
    aligner.count([Samples(np.concatenate(samples), offsets(sizes), np.ones(len(sizes), np.int64))])
    return merge(text, [aligner.counts()])


def rows_of(table):
    return as_frame(table.by_count(), table.vocabulary)


def count_with_sets(corpus, sample, index, shortest, longest):
    counts, groups = Counter(), defaultdict(set)
    for length in range(1, index + 1):
        lines_of = defaultdict(set)
        for line in sample:
            for side, tokens in enumerate(corpus[line]):
                for start in range(len(tokens) - length + 1):
                    lines_of[side, tuple(tokens[start : start + length])].add(line)
        for (side, ngram), lines in lines_of.items():
            groups[frozenset(lines)] |= {(side, token) for token in ngram}
        for lines, members in groups.items():
            if len({side for side, _ in members}) < 2:
                continue
            for line in lines:
                for inside in (True, False):
                    pair = []
                    for side, tokens in enumerate(corpus[line]):
                        places = [p for p, token in enumerate(tokens) if ((side, token) in members) == inside]
                        if shortest <= len(places) <= longest and places[-1] - places[0] < len(places):
                            pair.append(" ".join(tokens[p] for p in places))
                    if len(pair) == 2:
                        counts[tuple(pair)] += 1
    return counts


@pytest.mark.parametrize("seed", range(12))
def test_counts_equal_those_made_with_sets(seed):
    draw = random.Random(seed)
    index, shortest, longest = draw.randint(1, 5), draw.choice([1, 1, 2]), draw.choice([5, 40])

    def sentence():
        start = draw.randrange(20)
        long_run = [str(token) for token in range(start, start + draw.choice([0, 0, 0, 31, 70]))]
        return long_run + draw.choices("abcdefghijkl", k=draw.randint(0, 6))

    corpus = [(sentence(), sentence()) for _ in range(30)]
    samples = [draw.sample(range(30), draw.choice([1, 2, 2, 3, 5, 12, 30])) for _ in range(40)]
    source, target = ([" ".join(pair[side]) for pair in corpus] for side in (0, 1))
    table = table_of(source, target, samples, index, shortest, longest)
    expected = sum(
        (count_with_sets(corpus, sample, index, shortest, longest) for sample in samples), Counter()
    )
    assert expected
    assert {(s, t): n for s, t, n in rows_of(table).select("source", "target", "count").rows()} == expected


def test_weights_and_probabilities():
    table = rows_of(table_of(["a b", "a c", "b"], ["x y", "x", "y"], [[0, 1], [0, 2], [1]], 1))
    row = table.filter(source="a c", target="x").row(0, named=True)
    assert (row["source_weight"], row["target_weight"]) == (1, 1)
    assert row["source_given_target"] == row["count"] / table.filter(target="x")["count"].sum()
    table = rows_of(table_of(["a", "a", "a"], ["x", "y", "y"], [[0]], 1))
    row = table.row(0, named=True)
    assert (row["source_weight"], row["target_weight"]) == pytest.approx((1 / 3, 1))


def parse(path):
    rows = [line.split("\t") for line in read_lines(path)]
    return {(s, t): [*map(float, f"{w} {p} {n}".split())] for s, t, w, p, n in rows}


def assert_same_table(table, expected_file, folder):
    save_table(folder / "ours.tsv", table)
    ours, expected = parse(folder / "ours.tsv"), parse(expected_file)
    assert ours.keys() == expected.keys()
    np.testing.assert_allclose(
        [ours[pair] for pair in expected], list(expected.values()), atol=1.1e-6, rtol=0
    )


@pytest.mark.parametrize("index", [1, 2, 5, 10])
def test_equals_the_original(reference, tmp_path, index):
    samples = [[*map(int, line.split())] for line in read_lines(reference / "anymalign/subcorpora.txt")]
    source, target = (read_lines(reference / f"phrases/corpus.{language}") for language in ("ja", "zh"))
    assert_same_table(
        table_of(source, target, samples, index), reference / f"anymalign/i{index}.tsv", tmp_path
    )


def test_merge_equals_the_original(reference, tmp_path):
    merged = merge(None, [], [reference / f"anymalign/i{index}.tsv" for index in (1, 2, 5, 10)])
    assert_same_table(merged, reference / "anymalign/merged.tsv", tmp_path)


def test_sizes_follow_the_law_and_the_budget():
    passes = list(islice(pass_sizes(50, 3), 3000))
    sizes = np.concatenate(passes)
    assert 0 <= sizes.sum() - 3000 * 50 < 50
    assert (sizes.min(), sizes.max()) == (2, 49)
    law = size_weight(np.arange(2, 50), 50)
    np.testing.assert_allclose(np.bincount(sizes)[2:] / len(sizes), law / law.sum(), atol=0.01)


def test_samples_hold_distinct_lines_drawn_evenly():
    samples = draw_pass(20, np.full(5000, 7), 1, 0)
    assert all(len(set(lines)) == 7 for lines in samples.lines.reshape(-1, 7).tolist())
    np.testing.assert_allclose(np.bincount(samples.lines) / 5000, 7 / 20, atol=0.03)


def test_single_lines_weigh_what_the_law_expects():
    samples = extreme_samples(1000, 50_000, 1)
    singles = samples.weights[np.diff(samples.starts) == 1].sum()
    assert singles == pytest.approx(4 * 50_000, rel=0.01)


def sampled(seed, passes, **options):
    draw = random.Random(0)
    source = [" ".join(draw.choices("abcdefghijklmnop", k=4)) for _ in range(200)]
    aligner = Aligner(encode_parallel(source, [line.upper() for line in source]), 2)
    return aligner.sample(seed, passes, **options), aligner.counts()


def test_a_seed_and_the_passes_fix_the_table_on_any_threads():
    passes, timed = sampled(1, None, seconds=0.02, threads=2)
    assert timed.equals(sampled(1, passes)[1])
    assert not timed.equals(sampled(2, passes)[1])


def test_an_endless_budget_stops_at_a_full_table(monkeypatch):
    whole = sampled(1, 3)[1]
    monkeypatch.setattr("jazh.align.anymalign.aligner.ROUND_LINES", 200)
    assert sampled(1, 3)[1].equals(whole)
    monkeypatch.setattr("jazh.align.anymalign.aligner.MAX_PAIRS", len(whole))
    passes, full = sampled(1, None, threads=2)
    assert len(full) >= len(whole)
    assert passes == sampled(1, None)[0]
    assert full.equals(sampled(1, passes)[1])


def test_merging_in_blocks_adds_up_every_repeat(monkeypatch, tmp_path):
    monkeypatch.setattr("jazh.columns.BLOCK_BYTES", 100)
    monkeypatch.setattr("jazh.align.anymalign.table.BLOCK_ROWS", 7)
    draw = random.Random(0)
    rows = [(*draw.choices(["a", "b", "a b", "語", "c"], k=2), n + 1, draw.randint(1, 9)) for n in range(60)]
    for name, part in (("one", rows[:25]), ("two", rows[25:]), ("empty", [])):
        write_lines(tmp_path / name, (f"{s}\t{t}\t{weight} 1\t1 1\t{n}" for s, t, weight, n in part))
    table = merge(None, [], [tmp_path / name for name in ("one", "empty", "two")])
    by_count, by_source = rows_of(table), as_frame(table.by_source(), table.vocabulary)
    assert by_count["count"].is_sorted(descending=True)
    assert by_source["source"].is_sorted()
    assert sorted(by_source.rows()) == sorted(by_count.rows())
    assert len(table) == len({row[:2] for row in rows})
    for source, target, backward, weight, forward, _, count in by_count.rows():
        same = [row for row in rows if row[:2] == (source, target)]
        assert (weight, count) == (same[0][2], sum(row[3] for row in same))
        assert forward == count / sum(row[3] for row in rows if row[0] == source)
        assert backward == count / sum(row[3] for row in rows if row[1] == target)
    assert not list(merge(None, [], [tmp_path / "empty"]).by_source())


@pytest.mark.parametrize("lines", [1, 2, 3])
def test_tiny_corpora(lines):
    aligner = Aligner(encode_parallel(["a", "b", "c"][:lines], ["x", "y", "z"][:lines]), 1)
    aligner.sample(1, 20)
    assert len(aligner.counts()) == lines


def test_a_foreign_table_is_named(tmp_path):
    (tmp_path / "table").write_text("a\tx\t-\t1 1\t3\nb ||| y ||| 1\n")
    with pytest.raises(JazhError, match="table, line 2"):
        merge(None, [], [tmp_path / "table"])


def test_command_formats_and_merge(jazh, tmp_path):
    write_lines(tmp_path / "src", ["a b", "a c", "<d>"])
    write_lines(tmp_path / "tgt", ["x y", "x z", "w"])

    def run(*options):
        return jazh("anymalign", *options, cwd=tmp_path)

    timed = run("src", "tgt", "-i", 2, "-t", 0.01, "-w")
    again = ["src", "tgt", "-i", 2, *timed.stderr.split()[-4:]]
    assert run(*again, "--threads", 2).stdout == timed.stdout
    (tmp_path / "table").write_text(timed.stdout)
    once, twice = (parse(tmp_path / "table"), run("-m", "table", "table").stdout)
    assert sorted(int(line.split("\t")[4]) for line in twice.splitlines()) == sorted(
        2 * row[4] for row in once.values()
    )
    assert "<d> ||| w ||| 1.0 1.0 2.718\n" in run(*again, "-W", "-o", "moses").stdout
    assert len(etree.fromstring(run(*again, "-o", "tmx").stdout.encode()).findall("body/tu")) == len(once)
    assert "-N comes to 1" in jazh("anymalign", "src", "tgt", "-i", 2, "-N", 1, cwd=tmp_path, status=1).stderr


def test_the_originals_flags(jazh, tmp_path):
    long = " ".join(f"w{n}" for n in range(150))
    write_lines(tmp_path / "a", [long, "b c", "b d"])
    write_lines(tmp_path / "b", [long.upper(), "B C", "B D"])

    def run(*flags):
        return jazh("anymalign", "a", "b", *flags, cwd=tmp_path)

    assert long not in run("--passes", 20).stdout
    unlimited = run("-N", 0, "-t", -1, "-a", -1, "--passes", 20, "-q")
    assert f"{long}\t{long.upper()}\t" in unlimited.stdout and unlimited.stderr == ""
    slowed = run("-a", 1000)
    assert "b\tB\t" in slowed.stdout and "passes done" in slowed.stderr


def test_sampling_without_end_gives_its_table_when_stopped():
    aligner = Aligner(encode_parallel(["b c", "b d", "e"], ["B C", "B D", "E"]), 1)
    aligner.sample(1, 1)
    threading.Timer(0.2, aligner.stop).start()
    assert aligner.sample(1, None) >= 1 and len(aligner.counts()) > 0


def test_a_corpus_in_shards_gives_each_pair_once_and_about_the_same_counts(monkeypatch):
    draw = random.Random(0)
    source = [" ".join(draw.sample("abcdefghijklmnop", 3)) for _ in range(300)]
    text = encode_parallel(source, [f"{line.upper()} ." for line in source])
    sampling = SamplingSpec(2, 200, 1000, 10, 1)
    whole = rows_of(merge(text, [sample_counts(text, sampling, 1)]))
    monkeypatch.setattr("jazh.align.anymalign.shards.SHARD_TOKENS", 800)
    counts = sample_counts(text, sampling, 1)
    sharded = rows_of(merge(text, [counts]))
    assert len(counts) == len(sharded)
    assert sharded["count"].sum() == pytest.approx(whole["count"].sum(), rel=0.2)
    assert all(target == source.upper() for source, target in sharded[:16, :2].rows())


def test_a_given_table_joins_the_sampled_ones(tmp_path):
    text = encode_parallel(["a", "b"], ["x", "y"])
    counts = sample_counts(text, SamplingSpec(1, 5, 10, 10, 1), 1)
    write_lines(tmp_path / "given", ["a\tx\t0.5 0.5\t1 1\t100", "c a\tz\t0.25 0.5\t1 1\t50"])
    before = rows_of(merge(text, [counts])).filter(source="a")["count"][0]
    rows = rows_of(merge(text, [counts], [tmp_path / "given"])).select(
        "source", "target", "source_weight", "count"
    )
    assert rows[:2].rows() == [("a", "x", 1, before + 100), ("c a", "z", 0.25, 50)]
