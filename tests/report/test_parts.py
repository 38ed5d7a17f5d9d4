from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from jazh.report import baselines, examples
from jazh.report.faults import changes_numbers, has_leftover
from jazh.report.latex import latex
from jazh.report.privacy import redact
from jazh.report.table import Number, Table
from jazh.text.hanzi import convert

TEXT = st.text("ab𠮷", min_size=1, max_size=5)


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        *(
            (text, f"'{text}")
            for text in ["=1+1", " =SUM(A1)", "+a", "-a", "@a", "001", "1e3", "1/2", "TRUE"]
        ),
        ("a=b", "a=b"),
        ('"a\tb', '"""a\tb"'),
        (Number("-1.50"), "-1.50"),
        (1234, "1234"),
    ],
)
def test_spreadsheet_cells(cell, written):
    assert Table("t", "T", ["Head"], [[cell]]).tsv() == f"Head\n{written}\n"


def test_latex_keeps_text_as_text():
    cells = [r"[\input{x}]&", Number("1.0", ("0.5", "2.0"), True)]
    text = latex(Table("t", "T\n\\x", ["a_b", "%"], [cells]))
    assert text.startswith("% T \\x.\n\\noindent\\begin{tabular}{lr}\n\\toprule\na\\_b & \\% \\\\\n")
    assert r"{[}\textbackslash{}input\{x\}{]}\& & " in text
    assert r"$\mathbf{1.0}$\\\scriptsize$[0.5, 2.0]$" in text


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("/srv/ann lee/train.ja", "…/train.ja"),
        ("~/data/a.tmx", "…/a.tmx"),
        ("../../ann/a.tmx", "…/a.tmx"),
        (r"C:\Users\ann\a.tmx", "…/a.tmx"),
        ("data/a.tmx", "data/a.tmx"),
        ("/a/b.ja and /a/b.zh differ.", "…/b.ja and …/b.zh differ."),
        ("HTTPS://ann:p@ss@example.org/d/a.tmx?key=1#x", "HTTPS://example.org/d/a.tmx"),
        ("See https://example.org/a/b and/or MIT", "See https://example.org/a/b and/or MIT"),
    ],
)
def test_redaction(given, shown):
    assert redact({"train": [[given, 3]]}) == {"train": [[shown, 3]]}


def test_kanji_conversion_goes_both_ways():
    assert convert("図書館の経済", "zh") == "图书馆の经济"
    assert convert("图书馆的经济", "ja") == "図書館的経済"


@given(st.lists(TEXT, min_size=1, max_size=3), st.lists(TEXT, min_size=1, max_size=12))
def test_the_memory_match_is_the_first_nearest(sentences, memory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(baselines, "CELLS_AT_ONCE", 6)
        found = [memory[line] for line in baselines.nearest(sentences, memory)]
    assert found == [
        min(memory, key=lambda line: Levenshtein.normalized_distance(s, line)) for s in sentences
    ]


@given(
    st.lists(st.tuples(TEXT, st.text("ab", min_size=1, max_size=2)), max_size=4),
    st.lists(st.tuples(TEXT, TEXT), max_size=12),
)
def test_examples_are_the_shortest_pairs_that_hold_each_phrase(phrases, pairs):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(examples, "LINES_AT_ONCE", 5)
        chosen = examples.choose_examples(Counter(phrases), [p[0] for p in pairs], [p[1] for p in pairs])
    pairs.sort(key=lambda pair: len("".join(pair)))
    holding = [
        [n for n, (s, t) in enumerate(pairs) if source in s and target in t] for source, target in phrases
    ]
    assert chosen == [pairs[n] for n in sorted({n for lines in holding for n in lines[:2]})]


def test_a_small_budget_gives_each_phrase_one_example_first():
    used = Counter({("a", "x"): 9, ("b", "y"): 1})
    assert examples.choose_examples(used, ["a", "a", "b"], ["x", "x", "y"], 4) == [("a", "x"), ("b", "y")]


@pytest.mark.parametrize(
    ("output", "reference", "target", "left"),
    [
        ("我のコ", "我的", "zh", True),
        ("按「の」", "按の键", "zh", False),
        ("汤姆・李", "汤姆·李", "zh", False),
        ("图書館", "図書館", "ja", True),
        ("図書館で", "本", "ja", False),
    ],
)
def test_leftover_script(output, reference, target, left):
    assert has_leftover(output, reference, target) == left


@pytest.mark.parametrize(
    ("output", "source", "reference", "changed"),
    [
        ("1000元", "１，０００円", "一千元", False),
        ("三点", "3時", "三点", False),
        ("5点", "3時", "3点", True),
        ("点", "3時", "3点", True),
        ("1.5米", "15m", "15米", True),
    ],
)
def test_changed_numbers(output, source, reference, changed):
    assert changes_numbers(output, source, reference) == changed
