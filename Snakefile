# Japanese–Chinese statistical machine translation without word segmentation.
#
# snakemake all --cores 8 [--configfile my.yaml]

from pathlib import Path

from snakemake.utils import min_version

from jazh.config import complete_config
from jazh.errors import JazhError
from jazh.launch import drop_dead_locks, fit_to_machine

min_version("9.0")

ROOT = Path(workflow.current_basedir.get_path_or_uri(secret_free=True))


try:
    complete_config(config, ROOT / "config/config.yaml", ROOT / "workflow/schemas/config.schema.yaml")
except JazhError as error:
    raise SystemExit(f"jazh: {error}")

CORES = fit_to_machine(workflow)
drop_dead_locks(workflow)


include: "rules/common.smk"
include: "rules/corpus.smk"
include: "rules/segmenter.smk"
include: "rules/text.smk"
include: "rules/anymalign.smk"
include: "rules/phrases.smk"
include: "rules/lm.smk"
include: "rules/systems.smk"
include: "rules/best.smk"
include: "rules/report.smk"
include: "rules/study.smk"


rule all:
    """The whole experiment: every system tuned and scored, and the report."""
    default_target: True
    input:
        "results/scores.tsv",
        "results/report.html",
