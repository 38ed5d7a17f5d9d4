import random
from dataclasses import replace

import numpy as np
import pytest

from jazh.align.links import WordAlignment
from jazh.arrays import save_arrays
from jazh.decoder.decoder import Decoder
from jazh.decoder.ini import new_ini, write_ini
from jazh.decoder.layout import TRANSLATION, WORD_PENALTY
from jazh.decoder.model import Model
from jazh.features.base import AlignedCorpus
from jazh.features.context.feature import ContextModels
from jazh.features.context.order import translation_ranks
from jazh.features.context.quantization import quantized, restored
from jazh.lm.arpa import write_arpa
from jazh.lm.estimation import estimate
from jazh.writing import write_lines

JUMP, SWAP, PRESENT, ABSENT = range(TRANSLATION + 1, TRANSLATION + 5)


def test_an_unlinked_token_follows_its_left_neighbour():
    alignment = WordAlignment.of([[(0, 2), (2, 0), (2, 1)], [(1, 0)]])
    ranks = translation_ranks(alignment.links, alignment.starts, np.array([0, 4, 6]))
    assert ranks.tolist() == [2, 3, 0, 1, 0, 1]


@pytest.fixture(scope="module")
def decoder(tmp_path_factory):
    """`x o v` becomes `V X`, and `x g v` becomes `X V`. A final `n` turns V into W."""
    folder, draw, corpus = tmp_path_factory.mktemp("context"), random.Random(1), []
    for _ in range(600):
        noun, particle, ending = draw.choice("abcde"), draw.choice("og"), draw.choice("np")
        words, crossed = [noun.upper(), "W" if ending == "n" else "V"], particle == "o"
        corpus.append(
            (
                f"{noun} {particle} v {ending}",
                " ".join(words[:: 1 - 2 * crossed]),
                [(0, crossed), (2, 1 - crossed)],
            )
        )
    source, target, links = zip(*corpus, strict=True)
    save_arrays(
        folder / "context",
        ContextModels.train(AlignedCorpus(source, target, [WordAlignment.of(links)]), 4, 1),
    )
    entries = [
        *((noun, noun.upper()) for noun in "abcde"),
        ("v", "V"),
        ("v", "W"),
        *((token, "") for token in "ognp"),
    ]
    write_lines(folder / "table", (f"{one} ||| {other} ||| 1" for one, other in entries))
    write_arpa(folder / "lm", estimate(target, 2).model)
    ini = new_ini(folder, "table", 1, None, "lm", {"context": "context"})
    ini.distortion_limit = 4
    write_ini(folder / "moses.ini", ini)
    return Decoder.load(folder / "moses.ini")


@pytest.mark.parametrize("order", [JUMP, SWAP])
@pytest.mark.parametrize("lexicon", [PRESENT, ABSENT])
def test_each_model_learns_what_the_table_cannot_say(decoder, order, lexicon):
    weights = np.zeros_like(decoder.ini.weights)
    weights[[order, lexicon]] = 1
    decoder.set_weights(weights)
    decoded = decoder.decode(["aovp", "bgvp", "covn", "dgvn"])
    assert list(map("".join, decoded.outputs(decoded.best()))) == ["VA", "BV", "WC", "DW"]


def test_the_search_ranks_by_the_features_that_it_reports(decoder):
    decoder.set_weights(np.random.default_rng(1).uniform(0.1, 1, len(decoder.ini.weights)))
    totals = decoder.decode(["abQovcn"], nbest=40).totals
    assert len(totals) == 40
    assert (np.diff(totals) < 1e-4).all()


def test_the_table_limit_allows_for_what_the_lexicon_charges(decoder, tmp_path):
    """A reward per token that the lexicon takes back must not crowd out the short option."""
    write_lines(tmp_path / "table", ["v ||| V ||| 1", "v ||| V A B ||| 1"])
    lm, context = (str(decoder.ini.folder / name) for name in ("lm", "context"))
    ini = replace(new_ini(tmp_path, "table", 1, None, lm, {"context": context}), table_limit=1)
    ini.weights[:], ini.weights[[WORD_PENALTY, PRESENT]] = 0, (-1, 1)
    assert Decoder(ini, Model.load(ini)).decode(["v"]).outputs([0]) == [["V"]]


def test_weights_in_a_byte_are_within_half_a_step():
    weights = (
        np.random.default_rng(1).normal(size=(8, 96)).astype(np.float32)
        * np.arange(8, dtype=np.float32)[:, None]
    )
    stored = quantized("w", weights)
    found = restored(stored)["w"]
    assert (stored["w"].dtype, found.dtype) == (np.int8, np.float32)
    assert (np.abs(found - weights).max(1) <= np.abs(weights).max(1) / 253).all()
