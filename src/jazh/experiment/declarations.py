"""Expanding a complete config into a `SystemSpec` for each system: the grid, `best` and `systems:`."""

import re
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from jazh.errors import JazhError
from jazh.experiment.arms import BUILT_IN_ARMS, arm_tokenizers, segmenter_options
from jazh.experiment.config import Config, invalid_config, laid_over
from jazh.records import build
from jazh.spec import (
    BASELINES,
    GRID_ROWS,
    MAIN_TEST,
    TRANSFORMER,
    Experiment,
    SystemSpec,
    TestSetSpec,
)

DEFAULT_ALIGNER = "eflomal"
_FIT_FOR_A_PATH = re.compile(r"\w[\w.-]{0,59}(?<!\.)")

Declaration = dict[str, Any]


def expand_declarations(config: Config, shipped: dict[str, Declaration]) -> Experiment:
    """`shipped` has the declarations in config/best.yaml.

    Raises one error that names each bad declaration.
    """
    arms = [*BUILT_IN_ARMS, *config["tokenizers"]]
    cells = {f"{arm}.{aligner}": {"arm": arm, "aligner": aligner} for aligner in GRID_ROWS for arm in arms}
    shipped = {
        name: laid_over(declaration, config[name] if isinstance(config[name], dict) else {})
        for name, declaration in shipped.items()
    }
    if faults := _name_faults(config, [*cells, *shipped]):
        raise invalid_config(faults)
    declarations = {**cells, **shipped, **config["systems"]}
    grid = [f"{arm}.{aligner}" for aligner in config["aligners"] for arm in config["arms"]]
    names = [*grid, *(name for name in shipped if config[name] is not False), *config["systems"]]
    try:
        by_arm = {arm: _spec(arm, {"arm": arm}, config, True) for arm in (*config["arms"], *arms)}
        systems = [_spec(name, _resolved(name, declarations), config, name in grid) for name in names]
    except JazhError as error:
        raise invalid_config([str(error)]) from error
    # If one tokeniser takes a language's words from its spaces, the corpus has those spaces for all the
    # others too.
    spaced = {
        language for spec in systems for language, one in spec.tokenizers.items() if one.kind == "given"
    }
    spaced |= {"zh"} if config["segmenter"]["method"] == "given" else set()

    def with_spaces(spec: SystemSpec) -> SystemSpec:
        return replace(
            spec,
            tokenizers={lang: replace(one, spaced=lang in spaced) for lang, one in spec.tokenizers.items()},
        )

    external = {
        name: files if isinstance(files, dict) else {MAIN_TEST: files}
        for name, files in config["external"].items()
    }
    return Experiment(
        **{key: config[key] for key in ("source", "target", "seed", "arms", "aligners")},
        systems=list(map(with_spaces, systems)),
        by_arm={arm: with_spaces(spec) for arm, spec in by_arm.items()},
        segmenter=segmenter_options(config),
        compare=config["compare"],
        tests=build(dict[str, TestSetSpec], config["tests"]),
        train_sizes=sorted(config["train_sizes"]),
        external=build(dict[str, dict[str, Path]], external),
    )


def _name_faults(config: Config, built_in: list[str]) -> list[str]:
    """Names become paths, and some file systems do not tell upper from lower case."""
    faults, taken = [], {name.casefold() for name in (*BUILT_IN_ARMS, *built_in, *BASELINES)}
    for section in ("tokenizers", "systems", "tests"):
        taken = {MAIN_TEST} if section == "tests" else taken
        for name in config[section]:
            if not _FIT_FOR_A_PATH.fullmatch(name) or (section == "tokenizers" and "." in name):
                signs = "_ and -" if section == "tokenizers" else "_ - and ."
                faults.append(
                    f"`{section}` has the name {name!r}, which is unfit for a path. Use up to 60 "
                    f"letters, digits, {signs}"
                )
            elif name.casefold() in taken:
                hint = (
                    f" To change that system, give its settings under `{name}:`."
                    if name in config and name in built_in
                    else ""
                )
                faults.append(f"`{section}` has the name {name!r}, which is taken. Choose another.{hint}")
            taken.add(name.casefold())
    return faults


def _resolved(name: str, declarations: dict[str, Declaration], chain: tuple[str, ...] = ()) -> Declaration:
    """A declaration laid over the one that it is `like`."""
    own = dict(declarations[name])
    like = own.pop("like", None)
    if like is None:
        if "arm" not in own:
            raise JazhError(f"`systems.{name}` needs an `arm`, or a system that it is `like`.")
        return own
    if like not in declarations:
        hint = "".join(f" Did you mean {close}?" for close in get_close_matches(like, declarations, 1))
        raise JazhError(f"`systems.{name}.like` names {like!r}, which is no system.{hint}")
    if like in (*chain, name):
        raise JazhError(f"The systems are `like` each other in a cycle: {' → '.join([*chain, name, like])}.")
    inherited = {
        key: value
        for key, value in _resolved(like, declarations, (*chain, name)).items()
        if key != "description"
    }
    changes = yaml.safe_dump(
        _without_private(own), default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**6
    ).strip()
    return {
        "description": f"As {like}" + (f", with {changes[1:-1]}." if changes != "{}" else ".")
    } | laid_over(inherited, own)


def _without_private(declaration: Declaration) -> Declaration:
    """For a description in the report: the sections that name files are only mentioned."""
    return {key: "…" if key in ("given", "moses") else value for key, value in declaration.items()}


def _spec(name: str, declaration: Declaration, config: Config, in_grid: bool) -> SystemSpec:
    settings = laid_over(config | {"aligner": DEFAULT_ALIGNER, "description": ""}, declaration)
    if TRANSFORMER in (settings["engine"], settings["aligner"]):
        settings |= {"engine": TRANSFORMER, "aligner": TRANSFORMER, "features": []}
    arm, anymalign = settings["arm"], dict(settings["anymalign"])
    if isinstance(anymalign["max_index"], dict):
        anymalign["max_index"] = anymalign["max_index"].get(arm, anymalign["max_length"])
    decoder, tuning = dict(settings["decoder"]), dict(settings["tuning"])
    factor, cap = decoder.pop("beam_factor"), tuning.pop("iteration_cap")
    decoder["beam"], tuning["beam"] = (max(1, round(factor * one["beam"])) for one in (decoder, tuning))
    tuning["iterations"] = min(tuning["iterations"], cap or tuning["iterations"])
    given = {kind: settings["given"][kind].get(arm) for kind in ("lm", "alignments")}
    as_they_are = (
        "source",
        "target",
        "arm",
        "aligner",
        "word_alignment",
        "phrases",
        "lm",
        "features",
        "engine",
        "neural",
        "moses",
        "replicates",
        "description",
    )
    fields = {key: settings[key] for key in as_they_are} | {
        "name": name,
        "tokenizers": {},
        "anymalign": anymalign,
        "decoder": decoder,
        "tuning": tuning,
        "given": given | {"anymalign": settings["given"]["anymalign"].get(arm, [])},
        "first_seed": settings["seed"],
        "in_grid": in_grid,
    }
    return replace(build(SystemSpec, fields), tokenizers=arm_tokenizers(arm, settings))
