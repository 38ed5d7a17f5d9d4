import functools
import itertools
import math
import random
import re

import kenlm
import numpy as np
import pytest

from jazh import columns
from jazh.arrays import load_arrays, save_arrays
from jazh.cli.index import command as make_index
from jazh.decoder.decoder import Decoder
from jazh.decoder.ini import new_ini, read_ini, write_ini
from jazh.decoder.nbest_list import format_nbest
from jazh.errors import JazhError
from jazh.features.context import lexicon, order
from jazh.features.context.hashing import token_hashes, word_classes
from jazh.files import read_lines
from jazh.lm.arpa import write_arpa
from jazh.lm.estimation import estimate
from jazh.writing import write_lines


def random_context(path, seed):
    """Context models with random weights, whose lexicon lacks z."""
    draw = np.random.default_rng(seed)
    shapes = {
        "order": (2, 1 << order.BITS, 1),
        "inputs": (1 << lexicon.BITS, lexicon.WIDTH),
        "outputs": (5, lexicon.WIDTH),
    }
    arrays = {
        name: np.resize(draw.normal(0, 0.2, 10_007).astype(np.float32), shape)
        for name, shape in shapes.items()
    }
    save_arrays(path, arrays | {"common": token_hashes("ab"), "targets": token_hashes("uvwxy")})


def context_values(arrays, source, limit):
    """Gives the four context values of one phrase, straight from their definitions."""
    hashes, classes = token_hashes(source), word_classes(source, set(arrays["common"].tolist()))
    slots = np.empty(order.MOST_FEATURES, np.uint32)

    @functools.cache
    def pair(model, one, other):
        return arrays["order"][model, slots[: order._features(hashes, classes, one, other, slots)], 0].sum(
            dtype=float
        )

    hidden = lexicon._hidden(arrays["inputs"], lexicon._slots(hashes))
    odds = dict(zip("uvwxy", (arrays["outputs"] @ hidden).tolist(), strict=True))

    def values(free, last_end, start, end, target):
        choices = [n for n in range(len(source)) if abs(n - last_end) <= limit and n != last_end - 1]
        jump = pair(order.JUMP, last_end - 1, start) - math.log(
            sum(math.exp(pair(order.JUMP, last_end - 1, n)) for n in choices)
        )
        swap = sum(
            pair(order.SWAP, left, right) for left in free if left < start for right in range(start, end)
        )
        chances = np.array([1 / (1 + math.exp(-odds.get(token, lexicon.UNLISTED_ODDS))) for token in target])
        return jump, swap, np.log(chances).sum(), -np.log1p(-chances).sum()

    return values


def random_system(folder, seed, reordering=True, limit=3, context=False):
    """Writes a system, and returns its entries as {source: [(target, scores, reordering scores)]}."""
    draw, entries = random.Random(seed), {}
    for length in (1, 2, 3):
        for source in itertools.product("abcd", repeat=length):
            if draw.random() < 0.9**length**2:
                targets = {tuple(draw.choices("uvwxyz", k=draw.randint(1, 3))) for _ in range(2)}
                entries[source] = [
                    (target, [draw.random() for _ in range(4)], [draw.random() for _ in range(6)])
                    for target in sorted(targets)
                ]
    rows = [(source, *entry) for source, options in entries.items() for entry in options]
    for name, column in (("table", 2), ("reordering", 3)):
        draw.shuffle(rows)
        write_lines(
            folder / name, (" ||| ".join(" ".join(map(str, row[n])) for n in (0, 1, column)) for row in rows)
        )
    text = [" ".join(draw.choices("uvwxy", k=draw.randint(1, 6))) for _ in range(60)]
    write_arpa(folder / "lm", estimate(text, 4).model)
    ini = new_ini(
        folder,
        "table",
        4,
        "reordering" if reordering else None,
        "lm",
        {"context": "context"} if context else None,
    )
    if context:
        random_context(folder / "context", seed)
    ini.weights *= [draw.uniform(-0.3, 1) for _ in ini.weights]
    ini.distortion_limit = limit
    write_ini(folder / "moses.ini", ini)
    return entries


def every_output(entries, ini, lm, source):
    """The best total and feature values of each output, by trying every derivation."""
    best, limit = {}, ini.distortion_limit
    context = ini.added and context_values(load_arrays(ini.file("ContextModels")), source, limit)

    def extend(free, previous, output, values, copies):
        if not free:
            values[7], values[8] = lm.score(" ".join(output)) * math.log(10), -len(output)
            total = values @ ini.weights - 100 * copies
            if total > best.get(output, (-math.inf,))[0]:
                best[output] = total, values
        for start in free:
            for end in range(start + 1, len(source) + 1):
                if (
                    end - 1 not in free
                    or abs(start - previous[1]) > limit
                    or (start > min(free) and end - min(free) > limit)
                ):
                    break
                options = entries.get(
                    source[start:end], [(source[start:end], None, None)] if end == start + 1 else []
                )
                for target, scores, reordering in options:
                    new = values.copy()
                    new[6] -= abs(start - previous[1])
                    new[9] += 1
                    new[10:14] += np.log(scores) if scores else 0
                    new[14:] += context(free, previous[1], start, end, target) if context else 0
                    kind = 0 if start == previous[1] else 1 if end == previous[0] else 2
                    if "LexicalReordering" in ini.features:
                        new[kind] += math.log(reordering[kind]) if reordering else 0
                        new[3 + kind] += math.log(previous[2][3 + kind]) if previous[2] else 0
                    extend(
                        free - set(range(start, end)),
                        (start, end, reordering),
                        output + target,
                        new,
                        copies + (not scores),
                    )

    extend(set(range(len(source))), (None, 0, None), (), np.zeros(len(ini.weights)), 0)
    return best


@pytest.mark.parametrize("seed", range(10))
def test_nbest_equals_exhaustive_search(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(columns, "BLOCK_BYTES", 2000)
    entries = random_system(
        tmp_path, seed, reordering=seed % 3 > 0, limit=seed % 5 + 1 if seed else 0, context=seed % 2
    )
    decoder, lm = Decoder.load(tmp_path / "moses.ini"), kenlm.Model(str(tmp_path / "lm"))
    draw = random.Random(seed)
    for length in (0, 1, 3, 4, 5):
        source = tuple(draw.choices("aabbccddxQ", k=length))
        expected = every_output(entries, decoder.ini, lm, source)
        decoded = decoder.decode([source], beam=50_000, nbest=30)
        totals = sorted((total for total, _ in expected.values()), reverse=True)[:30]
        np.testing.assert_allclose(decoded.totals, totals, atol=1e-3)
        outputs = list(map(tuple, decoded.outputs(range(len(totals)))))
        assert len(set(outputs)) == len(outputs)
        np.testing.assert_allclose(decoded.totals, [expected[output][0] for output in outputs], atol=1e-3)
        np.testing.assert_allclose(decoded.derivations.values[0], expected[outputs[0]][1], atol=1e-3)


@pytest.mark.parametrize(("beam", "limit"), [(1, 6), (20, 62)])
def test_a_long_sentence_is_covered_once(beam, limit, tmp_path):
    random_system(tmp_path, 1, limit=limit)
    decoded = Decoder.load(tmp_path / "moses.ini").decode(
        [random.Random(1).choices("abcdQ", k=2000)], beam, 3
    )
    for phrases in decoded.phrases(range(len(decoded.totals))):
        assert sorted(p for _, start, end, _ in phrases.tolist() for p in range(start, end)) == list(
            range(2000)
        )


def test_only_the_best_options_are_kept(tmp_path):
    random_system(tmp_path, 1, reordering=False)
    write_lines(tmp_path / "table", [f"a ||| t{n} ||| {f'{(n * 7 % 30 + 1) / 31} ' * 4}" for n in range(30)])
    decoder = Decoder.load(tmp_path / "moses.ini")
    decoder.set_weights(np.abs(decoder.ini.weights))
    decoded = decoder.decode([["a"]], nbest=100)
    assert decoded.outputs(range(len(decoded.totals))) == [
        [f"t{n}"] for n in sorted(range(30), key=lambda n: -(n * 7 % 30))[:20]
    ]


def test_the_index_is_used_until_a_file_changes(tmp_path, monkeypatch):
    random_system(tmp_path, 2)
    decoder = Decoder.load(tmp_path / "moses.ini")
    make_index(tmp_path)
    with monkeypatch.context() as patch:
        patch.delattr("jazh.indexes.IndexFile.temporary")
        indexed, overtaken = Decoder.load(tmp_path / "moses.ini"), Decoder.load(tmp_path / "moses.ini")
        assert indexed.decode(["dcba"]).totals == decoder.decode(["dcba"]).totals
    for file in (tmp_path / "index").iterdir():  # as `cp -r` over a model in use does
        file.write_bytes(b"")
    assert indexed.decode(["abcd"]).totals == decoder.decode(["abcd"]).totals
    write_lines(tmp_path / "table", ["a ||| new ||| 1 1 1 1"])
    assert Decoder.load(tmp_path / "moses.ini").decode(["a"]).outputs([0]) == [["new"]]
    with pytest.raises(JazhError, match="table changed while it was in use"):
        overtaken.decode(["abcd"])


def test_command_gives_a_line_for_each_line_on_any_threads(jazh, tmp_path):
    random_system(tmp_path, 3)
    text = "a b c\n\nQ  a\r\n" * 20
    runs = [
        jazh(
            "decode",
            "-f",
            tmp_path / "moses.ini",
            "--threads",
            n,
            "--n-best-list",
            tmp_path / f"{n}",
            5,
            stdin=text,
        ).stdout
        for n in (1, 8)
    ]
    assert runs[0] == runs[1]
    assert (tmp_path / "1").read_text() == (tmp_path / "8").read_text()
    firsts = {
        int(line.split()[0]): line.split("|||")[1].strip() for line in reversed(read_lines(tmp_path / "1"))
    }
    assert runs[0].splitlines() == [firsts[number] for number in range(60)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[feature]", "[feature]\nOpSequenceModel path=x", "the feature OpSequenceModel is not supported"),
        ("[feature]", "[feature]\nKENLM name=LM1 path=x", "a second KENLM"),
        ("wbe-msd", "hier-mslr", "type=hier-mslr-bidirectional-fe-allff is not supported"),
        ("[feature]", "[xml-input]\nexclusive\n[feature]", r"\[xml-input\] is not supported"),
        ("0 T 0", "0 T 0\n1 T 1", r"\[mapping\] must be"),
        ("LM0= ", "LM0= nan ", "weight nan"),
        ("LM0= ", "LM7= ", r"1 weight\(s\) for LM0"),
    ],
)
def test_what_we_lack_is_refused_by_name(old, new, message, tmp_path):
    random_system(tmp_path, 1)
    (tmp_path / "moses.ini").write_text((tmp_path / "moses.ini").read_text().replace(old, new))
    with pytest.raises(JazhError, match=message):
        read_ini(tmp_path / "moses.ini")


def test_matches_moses(reference):
    decoder = Decoder.load(reference / "decoder/moses.ini")
    decoded = decoder.decode(
        [line.split(" ") for line in read_lines(reference / "decoder/input.ja")], threads=2
    )
    ours = [line.split(" ||| ") for line in format_nbest(decoder.ini, decoded, 0, True).splitlines()]
    theirs = [line.rstrip().split(" ||| ") for line in read_lines(reference / "decoder/moses.1best")]
    assert decoded.totals.mean() >= -16.275
    assert np.mean([one[1] == other[1] for one, other in zip(ours, theirs, strict=True)]) >= 0.93
    same = [(one, other) for one, other in zip(ours, theirs, strict=True) if one[1::3] == other[1::3]]
    assert len(same) > 900
    for one, other in same:
        assert re.findall(r"\w+=", one[2]) == re.findall(r"\w+=", other[2])
        numbers = [np.array(re.sub(r"\w+=", "", " ".join(row[2:4])).split(), float) for row in (one, other)]
        np.testing.assert_allclose(*numbers, atol=2e-3)


def test_an_ini_is_read_as_moses_reads_it(tmp_path):
    random_system(tmp_path, 1)
    before, text = read_ini(tmp_path / "moses.ini"), (tmp_path / "moses.ini").read_text()
    (tmp_path / "moses.ini").write_text(
        text.replace("[distortion-limit]\n3\n", "").replace("\n", " # note\n")
    )
    after = read_ini(tmp_path / "moses.ini")
    assert (after.weights.tolist(), after.distortion_limit) == (before.weights.tolist(), 62)


def test_the_nbest_list_replaces_no_file_of_the_model(jazh, tmp_path):
    random_system(tmp_path, 1)
    done = jazh("decode", "-f", "moses.ini", "--n-best-list", "table", 2, stdin="a\n", cwd=tmp_path, status=1)
    assert "table is also an input" in done.stderr and "|||" in (tmp_path / "table").read_text()
