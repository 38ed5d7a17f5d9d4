import pytest

from jazh.files import read_lines
from jazh.jobs import align_through_words
from jazh.writing import write_lines

PAIRS = [("学 生 、 大 学", "大 学 、 学 生", "0-3 0-4 1-3 1-4 2-2 3-0 3-1 4-0 4-1"), ("猫", "猫", "0-0")]


@pytest.mark.parametrize("part_tokens", [10**6, 50])
def test_each_character_gets_the_links_of_its_word_in_any_number_of_parts(tmp_path, monkeypatch, part_tokens):
    monkeypatch.setattr(align_through_words, "PART_TOKENS", part_tokens)
    source, target, expected = zip(*PAIRS * 10, strict=True)
    files = [tmp_path / name for name in ("ja", "zh", "links")]
    write_lines(files[0], source)
    write_lines(files[1], target)
    align_through_words.main(*files, ["ja", "zh"], ["ja", "zh"], None, 1)
    assert read_lines(files[2]) == list(expected)
