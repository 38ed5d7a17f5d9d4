import json
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from jazh.corpus.prepare import read_corpus
from jazh.files import read_lines
from jazh.jobs import corpus as job

DEFAULTS = yaml.safe_load((Path(__file__).parents[2] / "config/config.yaml").read_bytes())["corpus"]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JAZH_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def defaults():
    return DEFAULTS


@pytest.fixture
def save():
    """Writes files given as {name: content}, and returns the config entry for them."""

    def write(files):
        for name, content in files.items():
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(files) if len(files) == 2 else next(iter(files))

    return write


@pytest.fixture
def read(save):
    """Reads and cleans files as one training entry."""

    def run(files, source="ja", entry=(), **settings):
        settings = {**DEFAULTS, "train": [{"path": save(files), **dict(entry)}], **settings}
        corpus = read_corpus(settings, source, lambda location: location.path)
        corpus.kept = [pair[:2] for pair in corpus.splits["train"] if not pair.fault]
        corpus.dropped = [(pair.line, pair.fault) for pair in corpus.splits["train"] if pair.fault]
        return corpus

    return run


@pytest.fixture
def stage():
    """Runs the corpus job, and returns what it wrote."""

    def run(source="ja", seed=1, **settings):
        folder, target = Path("out"), "zh" if source == "ja" else "ja"
        job.main(folder / "summary.json", {**DEFAULTS, **settings}, source, target, seed)
        splits = {
            split: list(zip(*(read_lines(folder / f"{split}.{lang}") for lang in ("ja", "zh")), strict=True))
            for split in ("train", "tune", "test")
        }
        return SimpleNamespace(
            **splits,
            lm=read_lines(folder / f"lm.{target}"),
            summary=json.loads((folder / "summary.json").read_bytes()),
            dropped=[line.split("\t") for line in read_lines(folder / "dropped.tsv")[1:]],
        )

    return run
