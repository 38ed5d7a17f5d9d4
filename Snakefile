# Japanese–Chinese statistical machine translation without word segmentation.
#
# snakemake all --cores 8 [--configfile my.yaml]

from functools import partial
from pathlib import Path

import yaml
from snakemake.utils import min_version

from jazh import launch
from jazh.errors import exit_on_error
from jazh.experiment.config import complete_config, refuse_repeated_keys
from jazh.experiment.conflicts import refuse_conflicts
from jazh.experiment.declarations import expand_declarations
from jazh.experiment.own_files import check_own_files

min_version("9.27")

ROOT = launch.WORKFLOW

with exit_on_error():
    for file in workflow.configfiles:
        refuse_repeated_keys(Path(file))
    complete_config(config, ROOT / "config/config.yaml", ROOT / "workflow/schemas/config.schema.yaml")
    SHIPPED = yaml.safe_load((ROOT / "config/best.yaml").read_bytes())
    EXPERIMENT = expand_declarations(config, SHIPPED)
    refuse_conflicts(EXPERIMENT, config)

CORES = launch.fit_to_machine(workflow)
launch.drop_dead_locks(workflow)
launch.end_with_summary(workflow)


onstart:
    launch.claim_locks(workflow)
    launch.fit_jobs_to_machine(workflow)


include: "rules/common.smk"
include: "rules/corpus.smk"
include: "rules/segmenter.smk"
include: "rules/text.smk"
include: "rules/anymalign.smk"
include: "rules/phrases.smk"
include: "rules/lm.smk"
include: "rules/neural.smk"
include: "rules/systems.smk"
include: "rules/report.smk"
include: "rules/study.smk"


rule all:
    """The whole experiment: every system tuned and scored, and the report."""
    default_target: True
    input:
        "results/scores.tsv",
        "results/comparisons.tsv",
        "results/report.html",


with exit_on_error():
    check_own_files(EXPERIMENT, config, partial(launch.is_output, workflow))
