"""What the SLURM profile asks for, from a dry run."""

import re

import yaml
from conftest import ROOT
from toy import CONFIG, change, write_toy

PROFILE = ROOT / "workflow/profiles/slurm"


def requests(snakemake, folder, *targets):
    """The resources of each rule that would be submitted."""
    printed = snakemake(folder, *targets, "-n", "--workflow-profile", PROFILE, "--configfile", "config.yaml")
    found = re.findall(r"\brule (\w+):\n(?:.+\n)*? +resources: (.*)", printed)
    return {rule: dict(item.split("=") for item in items.split(", ")) for rule, items in found}


def test_only_the_segmenter_asks_for_a_gpu(snakemake, tmp_path):
    folder = write_toy(tmp_path).parent
    asked = requests(snakemake, folder, "all", "segmentation_study")
    with_gpu = {rule for rule, resources in asked.items() if resources.get("gpu", "0") != "0"}
    assert with_gpu == {"train_segmenter", "segment_chinese", "train_study_model", "segmentation_study"}
    rules = re.findall(r"^\w+", snakemake(folder, "--list-rules", *CONFIG), re.MULTILINE)
    assert set(yaml.safe_load((PROFILE / "config.yaml").read_text())["set-resources"]) <= set(rules)
    change(folder, segmenter={"device": "cpu"})
    assert {resources.get("gpu", "0") for resources in requests(snakemake, folder, "all").values()} == {"0"}


def test_memory_and_time_grow_with_the_input(snakemake, tmp_path):
    folder = write_toy(tmp_path).parent
    small = requests(snakemake, folder, "results/segmenter")["train_segmenter"]
    (folder / "words.txt").write_bytes((folder / "words.txt").read_bytes() * 100)
    large = requests(snakemake, folder, "results/segmenter")["train_segmenter"]
    assert int(large["mem_mb"]) > int(small["mem_mb"]) + 100
    assert int(large["runtime"]) > int(small["runtime"]) + 10
