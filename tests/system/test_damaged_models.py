"""A damaged model folder translates as before or is refused by name.

JAZH_FUZZ_EXAMPLES lengthens the search.
"""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jazh import JazhError, Translator
from jazh.arrays import load_arrays, save_arrays
from jazh.cli.index import command as make_index

FUZZ = settings(
    max_examples=int(os.environ.get("JAZH_FUZZ_EXAMPLES", 25)), suppress_health_check=list(HealthCheck)
)
LINES = ["私は明日学校へ行きます。", "%s件のファイルを削除しました。"]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3), st.lists, max_leaves=2
) | st.just({})


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    """`old` is as format 1 wrote it. `new` has an index and checksums."""
    folder = tmp_path_factory.mktemp("damaged")
    with zipfile.ZipFile(Path(__file__).with_name("format-1.zip")) as archive:
        archive.extractall(folder)
    shutil.copytree(folder / "best", folder / "old")
    new = (folder / "best").rename(folder / "new")
    save_arrays(new / "context.safetensors", load_arrays(new / "context.safetensors"))
    make_index(new)
    make_index(folder / "preseg.eflomal")
    return folder


@pytest.fixture(scope="module")
def expected(models):
    return Translator.load(models / "new").translate(LINES)


def translated_with(file, data):
    """The translation, or the refusal, with `data` in place of a file in a model folder."""
    whole, folder = (
        file.read_bytes(),
        next(parent for parent in file.parents if (parent / "model.json").exists()),
    )
    file.write_bytes(data)
    try:
        return Translator.load(folder).translate(LINES)
    except JazhError as error:
        return str(error)
    finally:
        file.write_bytes(whole)


def damaged(data, start, length, byte):
    start, length = int(start * len(data)), max(1, int(length * len(data)))
    return data[:start] + (byte * length)[: len(data) - start] + data[start + length :]


DAMAGE = st.tuples(
    st.floats(0, 0.01) | st.floats(0, 0.99), st.sampled_from([0, 0.001, 0.5, 1]), st.binary(max_size=1)
)


@FUZZ
@given(st.integers(0, 99), DAMAGE)
def test_a_damaged_index_is_ignored(models, expected, number, damage):
    files = sorted((models / "new/index").iterdir())
    file = files[number % len(files)]
    assert translated_with(file, damaged(file.read_bytes(), *damage)) == expected


def test_an_index_of_another_model_is_ignored(models, expected):
    for name in ("phrase-table.index", "lm.index"):
        assert (
            translated_with(
                models / "new/index" / name, (models / "preseg.eflomal/index" / name).read_bytes()
            )
            == expected
        )


@FUZZ
@given(DAMAGE)
def test_damaged_context_models_are_named(models, expected, damage):
    file = models / "new/context.safetensors"
    found = translated_with(file, damaged(file.read_bytes(), *damage))
    assert found == expected or f"{file} is cut off or damaged" in found


@pytest.mark.parametrize("start", [0, 0.25, 0.5])
def test_half_blank_context_models_are_named_even_without_a_checksum(models, start):
    file = models / "old/context.safetensors"
    assert f"{file} is cut off or damaged" in translated_with(
        file, damaged(file.read_bytes(), start, 0.5, b"\0")
    )


@FUZZ
@given(
    st.sampled_from(
        ["format", "settings", "source", "target", "arm", "segmenter", "split_compounds", "beam", "new"]
    ),
    JSON,
)
def test_any_value_in_the_manifest_gives_a_translation_or_a_message(models, key, value):
    manifest = json.loads((models / "new/model.json").read_text())
    (manifest if key in manifest else manifest["settings"])[key] = value
    found = translated_with(models / "new/model.json", json.dumps(manifest).encode())
    assert isinstance(found, list) or str(models) in found


@pytest.mark.parametrize("beam", [0, "1000", 1.5, True, 10**9])
def test_a_wrong_beam_is_named(models, beam):
    manifest = json.loads((models / "new/model.json").read_text())
    manifest["settings"]["beam"] = beam
    found = translated_with(models / "new/model.json", json.dumps(manifest).encode())
    assert f"`beam` is {json.dumps(beam)}, and must be a whole number" in found


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("network", {"Network0": ["1"]}),
        ("network", []),
        ("confidence", {"LM0": [None]}),
        ("phrase_based", False),
    ],
)
def test_wrong_weights_in_the_manifest_are_named(models, key, value):
    manifest = json.loads((models / "new/model.json").read_text())
    manifest["settings"][key] = value
    assert "model.json" in translated_with(models / "new/model.json", json.dumps(manifest).encode())
