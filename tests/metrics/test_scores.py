import json
import math
import random

import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics.lib_ter import translation_edit_rate

from jazh.metrics.evaluation import corpus_scores, measure, score
from jazh.metrics.pairs import Pairs, References
from jazh.metrics.ribes import sentence_ribes
from jazh.metrics.shifts import count_edits
from jazh.metrics.texts import read_references

LINES = st.text("我你好𠮷aA ", max_size=14)


@pytest.mark.parametrize("name", ["preseg_giza.zh", "unseg_giza.zh", "katakana_giza.zh"])
def test_scores_equal_the_official_scorers(reference, name):
    expected = json.loads((reference / "metrics/expected.json").read_bytes())[name]
    references, outputs = read_references(
        [reference.parent / "data/everyday/test.zh", reference / "metrics" / name]
    )
    scores = score(outputs, references)
    assert {key: round(scores[key], 4) for key in expected} == expected


@given(st.lists(st.tuples(LINES, LINES), min_size=1, max_size=4))
def test_bleu_and_chrf_equal_sacrebleu(pairs):
    outputs, references = map(list, zip(*pairs, strict=True))
    scores = score(outputs, references)
    assert scores["chrf"] == pytest.approx(sacrebleu.corpus_chrf(outputs, [references]).score)
    for order in range(4, 9):
        bleu = sacrebleu.BLEU(tokenize="char", smooth_method="none", max_ngram_order=order)
        assert scores[f"bleu_c{order}"] == pytest.approx(bleu.corpus_score(outputs, [references]).score)


@given(LINES, LINES)
def test_ter_equals_sacrebleu_on_sentences(output, reference):
    assert count_edits(output, reference) == translation_edit_rate(list(output), list(reference))[0]


@pytest.mark.parametrize(
    ("kept", "length", "alphabet"),
    [(70, 70, 60), (90, 90, 400), (36, 36, 3), (30, 100, 40), (100, 30, 40), (2, 160, 5), (1, 120, 3)],
)
def test_ter_equals_sacrebleu_where_its_limits_bind(kept, length, alphabet):
    generator = random.Random(kept)
    text = [chr(0x4E00 + generator.randrange(alphabet)) for _ in range(max(kept, length))]
    cuts = [0, *sorted(generator.sample(range(len(text)), 5)), len(text)]
    blocks = generator.sample([text[cuts[i] : cuts[i + 1]] for i in range(6)], 6)
    output, reference = [c for block in blocks for c in block][:kept], text[:length]
    assert count_edits("".join(output), "".join(reference)) == translation_edit_rate(output, reference)[0]


@pytest.mark.parametrize(
    ("output", "reference", "key", "expected"),
    [
        ("我明天去学校。", "我今天去学校。", "ter", 1 / 7),
        ("去学校我今天", "我今天去学校", "ter", 1 / 6),
        ("去学校我今天", "我今天去学校", "wer", 1),
        ("去学校我今天", "我今天去学校", "ribes", 6 / 15),
        ("我 今天\u3000去学校", "我今天去学校", "bleu_c4", 100),
        ("abcd", "ABCD", "wer", 1),
        ("甲乙丙丁", "甲乙丙丁", "nist", 2),
        ("甲乙丙丁", "甲乙丙丁戊己", "nist", math.log2(6) / 2),
        ("好", "好", "ribes", 1),
    ],
)
def test_worked_examples(output, reference, key, expected):
    assert score([output], [reference])[key] == pytest.approx(expected)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("output", ["谢谢", "好", "哈哈哈", "", "哈" * 2000], ids=len)
@pytest.mark.parametrize("reference", ["谢谢", "好", "哈哈哈", "", "哈" * 2000], ids=len)
def test_degenerate_lines_have_finite_scores(output, reference):
    assert all(map(math.isfinite, score([output], [reference]).values()))


def slow_places(output, reference):
    def starts(ngram, text):
        return [i for i in range(len(text)) if text.startswith(ngram, i)]

    for i in range(len(output)):
        for start, end in (span for w in range(len(output)) for span in [(i - w, i + 1), (i, i + w + 1)]):
            if start >= 0 and end <= len(output):
                found = starts(output[start:end], reference)
                if len(found) == len(starts(output[start:end], output)) == 1:
                    yield found[0] + i - start
                    break


@given(st.text("abc", min_size=1, max_size=12), st.text("abc", min_size=2, max_size=12))
def test_ribes_equals_its_definition(output, reference):
    places = list(slow_places(output, reference))
    in_order = [a < b for i, a in enumerate(places) for b in places[i + 1 :]] or [0]
    brevity = min(1, math.exp(1 - len(reference) / len(output)))
    expected = sum(in_order) / len(in_order) * (len(places) / len(output)) ** 0.25 * brevity**0.1
    assert sentence_ribes(output, reference) == pytest.approx(expected)


@given(st.lists(st.tuples(LINES, LINES, LINES), min_size=1, max_size=3), st.sampled_from(["char", "zh"]))
def test_several_references_count_as_in_sacrebleu_and_resamples_are_scored_alike(rows, tokenize):
    outputs, *references = map(list, zip(*rows, strict=True))
    statistics = measure(Pairs(outputs, References(*references, tokenize=tokenize)))
    scores, bleu = corpus_scores(statistics), sacrebleu.BLEU(tokenize=tokenize, smooth_method="none")
    assert scores["bleu_c4"] == bleu.corpus_score(outputs, references).score
    assert scores["chrf"] == sacrebleu.corpus_chrf(outputs, references).score
    cut = [list(map(bleu.tokenizer, lines)) for lines in (outputs, *references)]
    assert 100 * scores["ter"] == pytest.approx(
        sacrebleu.TER(case_sensitive=True).corpus_score(cut[0], cut[1:]).score
    )
    assert {
        metric.key: metric.score(counts.sum(axis=0)) for metric, counts in statistics.items()
    } == pytest.approx(scores)
