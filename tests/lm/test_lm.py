import math
import random

import kenlm
import numpy as np
import polars as pl
import pytest

from jazh import columns
from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.lm.arpa import load_arpa, read_arpa, write_arpa
from jazh.lm.estimation import estimate
from jazh.lm.ngrams import UNKNOWN_WORD
from jazh.lm.perplexity import perplexity
from jazh.lm.table import from_index, index_contents, score_sentences
from jazh.text.sentences import Sentences, encode


def random_text(seed, lines, letters="abcdefghijklmnopqrst"):
    draw = random.Random(seed)
    weights = [1 / rank**2 for rank in range(1, len(letters) + 1)]
    return [" ".join(draw.choices(letters, weights, k=draw.randint(0, 9))) for _ in range(lines)]


def test_equals_lmplz(reference, tmp_path):
    write_arpa(tmp_path / "lm", estimate(read_lines(reference / "phrases/corpus.zh"), 4).model)
    ours, theirs = (
        pl.concat(frame for _, frame in read_arpa(path)).sort("ngram")
        for path in (tmp_path / "lm", reference / "lm/order4.arpa.gz")
    )
    assert ours["ngram"].equals(theirs["ngram"])
    np.testing.assert_allclose(ours["probability", "backoff"], theirs["probability", "backoff"], atol=1e-4)


@pytest.mark.parametrize("order", [2, 3, 6])
def test_scores_equal_kenlms(order, tmp_path, monkeypatch):
    monkeypatch.setattr(columns, "BLOCK_BYTES", 999)
    estimated = estimate(random_text(order, 500), order).model
    write_arpa(tmp_path / "lm", estimated)
    model, vocabulary = from_index(index_contents(load_arpa(tmp_path / "lm")))
    assert np.array_equal(model.automaton, index_contents(estimated).arrays["automaton"])
    lines = random_text(99, 200, "baZcdefghij")
    (tokens, starts), words = encode(lines)
    ids = np.array([vocabulary.get(word, UNKNOWN_WORD) for word in words], np.int32)
    oracle = kenlm.Model(str(tmp_path / "lm"))
    for whole in (True, False):
        expected = [oracle.score(line, bos=whole, eos=whole) * math.log(10) for line in lines]
        np.testing.assert_allclose(
            score_sentences(model, Sentences(ids[tokens], starts), whole), expected, atol=1e-4
        )


@pytest.mark.parametrize("text", [random_text(1, 300), ["你 好"] * 100, ["好"]])
def test_every_context_sums_to_one(text, tmp_path):
    estimated = estimate(text, 6).model
    write_arpa(tmp_path / "lm", estimated)
    model = kenlm.Model(str(tmp_path / "lm"))
    words = [word for word in estimated.vocabulary if word != "<s>"]
    for context in ["", *text[:10]]:
        following = [[*model.full_scores(f"{context} {word}", eos=False)][-1][0] for word in words]
        assert sum(10**score for score in following) == pytest.approx(1, abs=1e-4)
    expected = 10 ** (-sum(map(model.score, text)) / sum(len(line.split()) + 1 for line in text))
    assert perplexity(*from_index(index_contents(estimated)), text) == pytest.approx(expected, rel=1e-4)


def test_undefined_discounts_are_reported():
    assert estimate(["你 好"] * 100, 3).fixed_discounts == [1, 2, 3]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut off"),
        (lambda text: "a ||| b ||| 1\n", "not an ARPA model"),
        (lambda text: text.replace("\ta b\t", "\tzz b\t"), r"line \d+: expected an n-gram listed once"),
        (lambda text: text.replace("\ta b\t", "\ta\t"), r"line \d+: expected as many words"),
        (lambda text: text.replace("\t</s>\t", "\tend\t"), "no unigram </s>"),
    ],
)
def test_a_damaged_model_is_named(damage, message, tmp_path):
    write_arpa(tmp_path / "lm", estimate(random_text(1, 100), 3).model)
    (tmp_path / "lm").write_text(damage((tmp_path / "lm").read_text()))
    with pytest.raises(JazhError, match=message):
        load_arpa(tmp_path / "lm")


@pytest.mark.parametrize("name", ["<UNK>", "absent"])
def test_the_unknown_word_may_be_in_capitals_or_absent(tmp_path, name):
    write_arpa(tmp_path / "lm", estimate(["a b", "b a a"], 2).model)
    (tmp_path / "other").write_text((tmp_path / "lm").read_text().replace("<unk>", name))
    unknown = Sentences(np.array([UNKNOWN_WORD], np.int32), np.array([0, 1]))
    score = score_sentences(from_index(index_contents(load_arpa(tmp_path / "other")))[0], unknown, True)[0]
    assert score == pytest.approx(kenlm.Model(str(tmp_path / "other")).score("z") * np.log(10))
