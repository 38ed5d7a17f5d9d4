import json

import pytest
from report.finished_run import AWKWARD_NAME, write_run


@pytest.fixture(scope="session")
def full_run(tmp_path_factory, snakemake):
    """The reported `results` of the whole grid, `best`, a system with no phrases and an external one."""
    folder = tmp_path_factory.mktemp("a private folder")
    external = folder / "other output.txt"
    corpus = {"train": ["https://ann:hunter2@example.org/a.tmx?token=hunter2"]}
    results = write_run(
        folder,
        best=True,
        replicates=3,
        tuning={"runs": 3},
        external={AWKWARD_NAME: str(external)},
        corpus=corpus,
        systems={"whole": {"like": "unseg.eflomal", "replicates": 1}},
        compare=[["whole", "best"], [AWKWARD_NAME, "whole"]],
    )
    external.write_bytes((results / "systems/unseg.anymalign/test.txt").read_text("utf-8").encode("utf-16"))
    snakemake(folder, "report", snakefile=folder / "Snakefile")
    return results


@pytest.fixture(scope="session")
def findings(full_run):
    return json.loads((full_run / "report/contents.json").read_bytes())["findings"]
