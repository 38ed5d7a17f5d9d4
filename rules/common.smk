# Names that all the rule files share.
#
# A rule's `label` wildcard says whose work it is; see jazh.experiment.plan.

import re
import sys

from jazh.experiment.plan import Plan
from jazh.experiment.wiring import as_input, job

PLAN = Plan(EXPERIMENT)
SOURCE, TARGET = EXPERIMENT.source, EXPERIMENT.target
SPLITS = ["train", "tune", "test"]
TEST_NAMES = "|".join(map(re.escape, EXPERIMENT.tests)) or "(?!)"

# For the rules that can use threads. Jobs side by side come first, since they waste less.
THREADS = max(1, CORES // len(list(PLAN.trainings())))

# The command of every rule whose params come from `job`.
PYTHON = sys.executable
RUN_JOB = "{PYTHON:q} -m jazh.jobs {log:q} {threads} {params.job} {params.files:q} {params.settings:q}"


wildcard_constraints:
    label=PLAN.labels(),
    lang="ja|zh",
    index=r"\d+",


def of_spec(function):
    """A function of the wildcards, from one of the SystemSpec that the label stands for."""
    return lambda wildcards: function(PLAN.spec(wildcards.label))


def files(function):
    """Likewise, for an input."""
    return of_spec(lambda spec: as_input(function(spec)))


TRAINING_TOKENS = {
    "source": files(lambda spec: PLAN.tokens(spec, "train", SOURCE)),
    "target": files(lambda spec: PLAN.tokens(spec, "train", TARGET)),
}
