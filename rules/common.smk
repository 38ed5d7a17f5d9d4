# Names and helpers that all the rule files share.

import json
import sys

from jazh.fingerprint import fingerprint
from jazh.moses.installation import which_giza

SOURCE, TARGET = config["source"], config["target"]
SPLITS = ["train", "tune", "test"]
SYSTEMS = [f"{arm}.{aligner}" for aligner in config["aligners"] for arm in config["arms"]]
SYSTEMS += ["best"] if config["best"] else []
WORD_ALIGNERS = ["eflomal", "ibm4", "giza", "given"]
GIZA = which_giza(config["moses"]["giza"])
TRAINING_TOKENS = {
    "source": f"results/corpus/{{arm}}/train.{SOURCE}",
    "target": f"results/corpus/{{arm}}/train.{TARGET}",
}

# For the rules that can use threads. Jobs side by side come first, since they waste less.
THREADS = max(1, CORES // len(SYSTEMS))

# A command is JOB, the name of a module in jazh.jobs, and the arguments of its `main`.
PYTHON = sys.executable
JOB = "{PYTHON:q} -m jazh.jobs {log:q} {threads} "


wildcard_constraints:
    arm="preseg|unseg|katakana",
    aligner="|".join(["anymalign", "anymalign-merged", *WORD_ALIGNERS]),
    split="train|tune|test|lm",
    lang="ja|zh",
    system="[^/]+",
    index=r"\d+",


def settings(job, **values):
    """A job's settings as one JSON param, with a hash of its code so that an edit reruns it.

    A value may be a function of the wildcards.
    """

    def for_job(wildcards):
        given = {key: value(wildcards) if callable(value) else value for key, value in values.items()}
        return json.dumps({**given, "code": fingerprint(f"jazh.jobs.{job}")}, sort_keys=True)

    return for_job
