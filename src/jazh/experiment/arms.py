"""Each arm's tokeniser for each language: the built-in arms, and those under `tokenizers:`."""

import shlex
from typing import Any

from jsonschema import Draft202012Validator

from jazh.errors import JazhError
from jazh.experiment.config import Config
from jazh.spec import TokenizerSpec
from jazh.tokenizers import TOKENIZERS

LANGUAGES = ("ja", "zh")
BUILT_IN_ARMS = ["preseg", "unseg", "katakana", "subword"]


def arm_tokenizers(arm: str, config: Config) -> dict[str, TokenizerSpec]:
    """By language. `config` is the run's, or a system's where it has settings of its own."""
    declared = {
        **config["tokenizers"],
        "preseg": {"ja": "juman", "zh": config["segmenter"]["method"]},
        "unseg": {"kind": "characters"},
        "katakana": {"kind": "katakana"},
        "subword": {"kind": "sentencepiece"},
    }
    if arm not in declared:
        raise JazhError(
            f"There is no arm {arm!r}. Choose from {', '.join(declared)}, or declare it under `tokenizers`."
        )
    given, key = declared[arm], f"tokenizers.{arm}"
    if not set(given) & set(LANGUAGES):
        return dict.fromkeys(LANGUAGES, _tokenizer(given, key, config))
    if set(given) != set(LANGUAGES):
        raise JazhError(
            f"`{key}` must be one tokeniser, or have just the keys ja and zh with a tokeniser for each."
        )
    return {language: _tokenizer(given[language], f"{key}.{language}", config) for language in LANGUAGES}


def _tokenizer(given: Any, key: str, config: Config) -> TokenizerSpec:
    options = dict(given) if isinstance(given, dict) else {"kind": given}
    name = options.pop("kind", "command" if "command" in options else None)
    if not isinstance(name, str) or name not in TOKENIZERS:
        raise JazhError(f"`{key}` has the kind {name!r}. The kinds are {', '.join(TOKENIZERS.targets)}.")
    kind = TOKENIZERS.load(name)
    if isinstance(options.get("command"), str):
        try:
            options["command"] = shlex.split(options["command"])
        except ValueError as error:
            raise JazhError(f"`{key}.command` cannot be read: {error}.") from error
    defaults = {option: schema["default"] for option, schema in kind.OPTIONS.items() if "default" in schema}
    if kind.LEARNS_FROM == "segmented text":
        defaults |= segmenter_options(config)
    schema = {"properties": kind.OPTIONS, "required": list(kind.OPTIONS), "additionalProperties": False}
    for fault in Draft202012Validator(schema).iter_errors(defaults | options):
        where = ".".join([key, *map(str, fault.absolute_path)])
        raise JazhError(
            f"`{where}`: {fault.message}. The options of {name} are: {', '.join(kind.OPTIONS) or 'none'}."
        )
    return TokenizerSpec(name, defaults | options)


def segmenter_options(config: Config) -> dict[str, Any]:
    return {option: value for option, value in config["segmenter"].items() if option != "method"}
