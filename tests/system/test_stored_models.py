"""Model folders that format 1 wrote, from the toy corpus, must open whole in every later release."""

import json
import zipfile
from pathlib import Path

import pytest

from jazh import Segmenter, Translator


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    with zipfile.ZipFile(Path(__file__).with_name("format-1.zip")) as archive:
        archive.extractall(folder)
    return folder


@pytest.mark.parametrize("name", ["best", "preseg.eflomal"])
def test_a_stored_system_translates_as_it_did(stored, name):
    expected = json.loads((stored / f"{name}.json").read_text())
    assert Translator.load(stored / name).translate(list(expected)) == list(expected.values())


def test_a_stored_segmenter_cuts_as_it_did(stored):
    expected = json.loads((stored / "segmenter.json").read_text())
    assert Segmenter.load(stored / "preseg.eflomal/segmenter").segment(list(expected)) == list(
        expected.values()
    )
