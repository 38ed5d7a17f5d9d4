import pytest
from toy import toy_pairs

from jazh.align.links import WordAlignment, read_links, write_links
from jazh.align.projection import project
from jazh.align.word import align_direction, grow_diag_final_and
from jazh.errors import JazhError
from jazh.text.sentences import encode_parallel


@pytest.mark.parametrize("method", ["eflomal", "ibm4"])
@pytest.mark.parametrize("backward", [False, True])
def test_finds_a_substitution_cipher_and_repeats_with_the_seed(method, backward):
    source = [" ".join(ja) for ja, _ in toy_pairs(200)]
    target = [" ".join(["NULL", *(f"t{token}" for token in line.split())]) for line in source]
    found = align_direction(source, target, method, 1, 1, backward)
    assert (
        sum(right == left + 1 for links in found for left, right in links) > 0.8 * sum(map(len, found)) > 1000
    )
    assert found == align_direction(source, target, method, 1, 1, backward)


def test_grow_diag_final_and():
    forward, backward = [(0, 0), (1, 1), (4, 4), (0, 6)], [(0, 0), (1, 2)]
    assert grow_diag_final_and([forward, []], [backward, []]) == [[(0, 0), (1, 1), (1, 2), (4, 4)], []]


def test_projection_follows_the_characters():
    old = encode_parallel(["学校 &lt;b&gt;", "a"], ["パ ン屋", "b"])
    new = encode_parallel(["学 校 &lt;b&gt;", "a"], ["パン 屋", "b"])
    found = project(WordAlignment.of([[(0, 1), (1, 0)], []]), old, new)
    assert list(found) == [[(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)], []]


def test_a_sentence_that_ibm4_cannot_align_is_refused_by_name():
    with pytest.raises(JazhError, match="Training pair 2 has 201 tokens, and ibm4 takes 200"):
        align_direction(["a b", "a " * 200 + "b"], ["x y", "x y"], "ibm4", 1, 1, False)


def test_links_survive_their_file_and_a_bad_line_is_named(tmp_path):
    links = [[(0, 12), (3, 1)], [], [(999, 0)], []]
    write_links(tmp_path / "links", WordAlignment.of(links))
    assert (tmp_path / "links").read_text() == "0-12 3-1\n\n999-0\n\n"
    assert list(read_links(tmp_path / "links")) == links
    (tmp_path / "links").write_text("0-0\n\n1-1 2:2\n")
    with pytest.raises(JazhError, match="line 3: expected links"):
        read_links(tmp_path / "links")
