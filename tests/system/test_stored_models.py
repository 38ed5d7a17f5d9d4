"""Model folders that each format wrote, from the toy corpus, must open whole in every later release."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from jazh import Segmenter, Translator


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    for name in ("format-1.zip", "format-2.zip", "format-3.zip"):
        with zipfile.ZipFile(Path(__file__).with_name(name)) as archive:
            archive.extractall(folder)
    return folder


@pytest.mark.parametrize("name", ["best", "preseg.eflomal", "subword.anymalign", "rescored", "transformer"])
def test_a_stored_system_translates_as_it_did(stored, name):
    expected = json.loads((stored / f"{name}.json").read_text())
    if name == "best":  # which no longer gains a negation here
        expected["工程师每天喝果汁。"] = "エンジニアは毎日ジュースを飲みます。"
    assert Translator.load(stored / name).translate(list(expected)) == list(expected.values())


def test_a_stored_system_takes_a_new_index(stored, jazh, tmp_path, monkeypatch):
    model = shutil.copytree(stored / "preseg.eflomal", tmp_path / "model")
    jazh("index", model)
    monkeypatch.delattr("jazh.indexes.IndexFile.temporary")
    expected = json.loads((stored / "preseg.eflomal.json").read_text())
    assert Translator.load(model).translate(list(expected)) == list(expected.values())


def test_indexing_spares_a_folder_of_the_same_name(stored, jazh, tmp_path):
    model = shutil.copytree(stored / "best", tmp_path / "model")
    (model / "index").mkdir()
    (model / "index/notes.txt").write_text("mine")
    assert "not an index of ours" in jazh("index", model, status=1).stderr
    assert (model / "index/notes.txt").exists()


def test_a_stored_segmenter_cuts_as_it_did(stored):
    expected = json.loads((stored / "segmenter.json").read_text())
    assert Segmenter.load(stored / "preseg.eflomal/segmenter").segment(list(expected)) == list(
        expected.values()
    )
