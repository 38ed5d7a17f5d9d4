"""Settings that are each valid, but do not go together."""

import shutil
from collections.abc import Iterator

from jazh.experiment.config import Config, invalid_config
from jazh.features import FEATURES
from jazh.moses import installation
from jazh.spec import BASELINES, MAIN_TEST, MAX_BEAM, TRANSFORMER, Experiment, SystemSpec


def refuse_conflicts(experiment: Experiment, config: Config) -> None:
    if faults := list(_conflicts(experiment, config)):
        raise invalid_config(faults)


def _conflicts(experiment: Experiment, config: Config) -> Iterator[str]:
    if experiment.source == experiment.target:
        yield f"`source` and `target` are both {experiment.source}: set one to ja and the other to zh."
    for spec in experiment.systems:
        yield from (
            fault if spec.in_grid else f"System {spec.name}: {fault}"
            for fault in _of_system(spec, experiment)
        )
    yield from installation.faults(experiment.systems, config["corpus"]["max_length"])
    indices = config["anymalign"]["max_index"]
    by_arm = {f"given.{kind}": files for kind, files in config["given"].items()}
    for key, given in (
        by_arm | {"anymalign.max_index": indices if isinstance(indices, dict) else {}}
    ).items():
        yield from (
            f"`{key}` names {arm!r}, which is no arm." for arm in given if arm not in experiment.by_arm
        )
    own, tests = [spec.name for spec in experiment.systems], [MAIN_TEST, *experiment.tests]
    for name, files in experiment.external.items():
        if name in (*own, *BASELINES) or not name.strip() or not name.isprintable():
            yield f"`external` names a system {name!r}, which is empty or taken. Choose another name."
        if MAIN_TEST not in files or not set(files) <= set(tests):
            yield (
                f"`external.{name}` must have a file for `{MAIN_TEST}`, and may have one for each of `tests`."
            )
    known = [*own, *experiment.external, *BASELINES]
    for name in (name for pair in experiment.compare for name in pair if name not in known):
        yield f"`compare` names {name!r}, which is no system of this run. These are: {', '.join(known)}."


def _of_system(spec: SystemSpec, experiment: Experiment) -> Iterator[str]:
    if spec.aligner == "anymalign-merged" and spec.anymalign.max_index > spec.anymalign.max_length:
        yield f"`anymalign.max_index.{spec.arm}` may not be more than `anymalign.max_length`."
    if spec.aligner == "given" and not spec.given.alignments:
        yield f"The aligner `given` needs a file under `given.alignments.{spec.arm}`."
    if spec.aligner == "given" and experiment.train_sizes:
        yield (
            "A given alignment is of the whole corpus, so the aligner `given` does not go with `train_sizes`."
        )
    if not spec.phrase_based and not spec.has_network:
        yield "The engine transformer needs a `neural.preset` other than none."
    if spec.engine == "moses" and spec.has_network:
        yield "`neural.rescore` needs the engine builtin."
    if spec.in_grid and not spec.phrase_based and spec.name.rpartition(".")[2] != TRANSFORMER:
        yield (
            "`engine: transformer` is for a declared system. For a neural row of the grid, add transformer "
            "to `aligners`."
        )
    if spec.phrases.pooled and spec.phrase_based and not spec.word_aligned:
        yield f"`phrases.pooled` needs a word aligner, and {spec.aligner} is none."
    if max(spec.decoder.beam, spec.tuning.beam) > MAX_BEAM:
        yield f"A beam times `decoder.beam_factor` may be {MAX_BEAM:,} at most."
    for feature in (name for name in spec.features if name not in FEATURES):
        yield f"`features` names {feature!r}. The features are {', '.join(FEATURES.targets)}."
    if spec.engine == "moses" and (spec.features or spec.tuning.frozen or spec.tuning.method != "mert"):
        yield "The engine moses has no `features`, no `tuning.frozen`, and no `tuning.method` but mert."
    for tokenizer in spec.tokenizers.values():
        if tokenizer.kind == "command" and not shutil.which(program := str(tokenizer.options["command"][0])):
            yield (
                f"`tokenizers.{spec.arm}` names the program {program}, which is not found or not executable."
            )
