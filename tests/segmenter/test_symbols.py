"""The array code that prepares text, against plain loops over strings."""

from collections import Counter
from itertools import accumulate, pairwise

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from jazh.segmenter.clauses import _COMPOUND, CLAUSE_ENDS, MAX_CLAUSE, cut_clauses
from jazh.segmenter.key_index import ABSENT, KeyIndex
from jazh.segmenter.symbols import COUNT_STEPS, MAX_WORD, PAD, RATE_STEPS, learn_vocabulary, match_levels
from jazh.segmenter.training import _label
from jazh.text.units import units

PIECES = [
    *"猫，：　 \n\r\x00\x1c`<>/:+#（）é１9\u0301\u200d\u0600\ud83d\ude00👩🇨한ᅡ",
    *(
        "abc",
        "12.5",
        "%1$s",
        "C++",
        "9：05",
        '<a href="猫 x">',
        "（&F）",
        "/usr/猫",
        "{{ 猫 }}",
        "क्ष",
        "猫" * 127,
    ),
]
LINES = st.lists(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=10).map("".join), max_size=4
)


def slow_clauses(line):
    inside = {place for found in _COMPOUND.finditer(line) for place in range(found.start() + 1, found.end())}
    cuts = [place for place in accumulate(map(len, units(line)), initial=0) if place not in inside]
    clauses = [[]]
    for unit in (line[start:end] for start, end in pairwise(cuts)):
        if not unit.isspace():
            clauses[-1].append(unit)
        if unit.isspace() or unit in CLAUSE_ENDS or len(clauses[-1]) == MAX_CLAUSE:
            clauses.append([])
    return list(filter(None, clauses))


@settings(max_examples=500)
@given(LINES)
@example(["猫" * (2 * MAX_CLAUSE) + "，", "`猫", "猫`"])
def test_clauses_and_words_equal_a_loop_over_units(lines):
    text, expected = cut_clauses(lines), list(map(slow_clauses, lines))
    assert text.by_line() == expected
    assert text.words(text.units < 0) == [list(map("".join, line)) for line in expected]
    assert text.words(np.roll(text.units, -1) > 0) == [
        [unit for clause in line for unit in clause] for line in expected
    ]


def test_every_character_joins_its_neighbours_as_in_units():
    """Unified ideographs and Hangul syllables, which are many and alike, are sampled."""
    points = [*range(0x3400), *range(0x3400, 0xA000, 97), *range(0xA000, 0xAC00), *range(0xAC00, 0xF900, 97)]
    lines = [
        f"猫{chr(point) * 2}s猫" for point in (*points, *range(0xF900, 0x12000), *range(0x1D000, 0x20000))
    ]
    assert cut_clauses(lines).by_line() == list(map(slow_clauses, lines))


def test_the_index_equals_a_dictionary():
    random = np.random.default_rng(1)
    for size in (0, 1, 5000):
        keys = np.unique(random.integers(-(2**63), 2**63 - 1, size))
        sought = np.concatenate([keys[::-1], keys + 1, [0, -1]])
        places = {key: place for place, key in enumerate(keys.tolist())}
        assert KeyIndex(keys).find(sought).tolist() == [places.get(key, ABSENT) for key in sought.tolist()]


def test_matches_equal_counts_of_strings(gold):
    sentences = [words for words in gold if all(len(units(word)) == len(word) for word in words)]
    sentences = [words for words in sentences if not any(map(str.isascii, "".join(words)))][:200]
    text, word_ends = _label(sentences)
    vocabulary = learn_vocabulary(text, word_ends)[0]
    encoded = vocabulary.encode(text)
    ids = tuple(encoded.symbols.tolist())
    ends = np.flatnonzero(word_ends | (encoded.symbols == PAD)) + 1
    as_word = Counter(ids[start:end] for start, end in pairwise([0, *ends]) if ids[start] != PAD)
    lengths = range(1, MAX_WORD + 1)
    as_string = Counter(ids[start : start + n] for n in lengths for start in range(len(ids) - n + 1))

    def levels(string):
        if not as_word[string]:
            return [0]
        rate = as_word[string] / as_string[string]
        return [sum(as_word[string] >= COUNT_STEPS), len(COUNT_STEPS) + 1 + sum(rate > RATE_STEPS)]

    assert len(ids) > 500
    for place in range(MAX_WORD, 500):
        strings = [ids[place : place + n] for n in lengths] + [
            ids[place + 1 - n : place + 1] for n in lengths
        ]
        found = [np.flatnonzero(row).tolist() for row in match_levels()[encoded.matches[place]]]
        assert found == list(map(levels, strings))


def test_training_does_not_see_a_word_that_only_its_own_tenth_has():
    text, word_ends = _label([["葡萄", "酒"]] * 3 + [["咖啡", "酒"]] * 97)
    vocabulary, training = learn_vocabulary(text, word_ends)
    later, rare, common = vocabulary.encode(text), 0, text.firsts[50]
    assert (later.matches[rare, 1] > 0, later.bigrams[rare, 1] > 0) == (True, True)
    assert (training.matches[rare, 1], training.bigrams[rare, 1]) == (0, 0)
    assert training.matches[common].tolist() == later.matches[common].tolist()
    assert training.bigrams[common].tolist() == later.bigrams[common].tolist()
