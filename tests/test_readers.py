"""A damaged model file is read or is refused with a message. JAZH_FUZZ_EXAMPLES lengthens the search."""

import os

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jazh.decoder.decoder import Decoder
from jazh.decoder.ini import new_ini, read_ini, write_ini
from jazh.errors import JazhError, explain
from jazh.lm.arpa import write_arpa
from jazh.lm.estimation import estimate
from jazh.writing import write_lines

PIECES = [
    *"\t\n\r =[]\\-0129ab",
    "|||",
    "<s>",
    "</s>",
    "<unk>",
    "nan",
    "inf",
    "1e999",
    "-1",
    "\0",
    "9" * 20,
    "path=",
    "é",
    "\ufeff",
]
EDITS = st.lists(
    st.tuples(
        st.integers(0, 10**6),
        st.sampled_from([0, 0, 1, 2, 5, 20, 10**6]),
        st.sampled_from([b"", *(p.encode() for p in PIECES)]) | st.binary(max_size=3),
    ),
    min_size=1,
    max_size=3,
)


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    folder = tmp_path_factory.mktemp("system")
    pairs = ["x ||| a", "x y ||| b a", "y ||| b", "y ||| "]
    write_lines(folder / "table", (f"{pair} ||| 0.5 0.25 ||| 0-0" for pair in pairs))
    write_lines(folder / "reordering", (f"{pair} ||| 0.2 0.2 0.6 0.6 0.2 0.2" for pair in pairs))
    write_arpa(folder / "lm", estimate(["a b", "b a a"], 3).model)
    write_ini(folder / "moses.ini", new_ini(folder, "table", 2, "reordering", "lm"))
    return folder


@pytest.mark.parametrize("name", ["moses.ini", "table", "reordering", "lm"])
@settings(
    max_examples=int(os.environ.get("JAZH_FUZZ_EXAMPLES", 150)), suppress_health_check=list(HealthCheck)
)
@given(edits=EDITS)
def test_damage_gives_a_translation_or_a_message(system, name, edits):
    whole = data = (system / name).read_bytes()
    for place, removed, inserted in edits:
        place %= len(data) + 1
        data = data[:place] + inserted + data[place + removed :]
    (system / name).write_bytes(data)
    try:
        decoded = Decoder.load(system / "moses.ini").decode([["x", "y", "z", "a", "x"]], 20, 5)
    except (JazhError, OSError) as error:
        assert str(system) in explain(error) or name == "moses.ini"
    else:
        assert np.isfinite(decoded.totals).all()
        assert len(decoded.totals) > 0
    finally:
        (system / name).write_bytes(whole)


@given(st.lists(st.floats(-100, 100), min_size=16, max_size=16), st.integers(0, 62))
def test_an_ini_survives_the_round_trip(tmp_path_factory, weights, limit):
    path = tmp_path_factory.getbasetemp() / "round-trip.ini"
    ini = new_ini(path.parent, "table", 2, "reordering", "lm", {"context": "context"})
    ini.weights, ini.distortion_limit = np.array(weights), limit
    write_ini(path, ini)
    again = read_ini(path)
    assert (again.weights.tolist(), again.distortion_limit, again.features) == (weights, limit, ini.features)
