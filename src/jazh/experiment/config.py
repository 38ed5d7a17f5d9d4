"""Completing a run's config with the defaults, and checking it against the schema."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from jazh.errors import JazhError
from jazh.urls import conceal

Config = dict[str, Any]


def complete_config(config: Config, defaults_file: Path, schema_file: Path) -> None:
    """Fill in the defaults, and raise one error that lists every fault.

    Numbers that `--config` passed as strings are converted, and URLs lose their secrets.
    """
    config.update(_concealed(laid_over(yaml.safe_load(defaults_file.read_bytes()), config)))
    validator = Draft202012Validator(yaml.safe_load(schema_file.read_bytes()))
    for error in list(validator.iter_errors(config)):
        if error.validator == "type" and isinstance(error.instance, str) and error.absolute_path:
            _read_as_yaml(config, list(error.absolute_path))
    faults = [_describe(error, validator.schema) for error in validator.iter_errors(config)]
    if faults:
        raise invalid_config(faults)


def invalid_config(faults: Iterable[str]) -> JazhError:
    return JazhError(
        "The config is not valid:\n" + "\n".join(f"  {fault}" for fault in dict.fromkeys(faults))
    )


def laid_over(default: Any, given: Any) -> Any:
    """A key with nothing after it, as when its lines are commented out, keeps its default."""
    if isinstance(default, dict) and isinstance(given, dict):
        return default | {key: laid_over(default.get(key), value) for key, value in given.items()}
    return default if given is None else given


def _concealed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: inner if key == "command" else _concealed(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_concealed, value))
    return conceal(value) if isinstance(value, str) else value


def refuse_repeated_keys(file: Path) -> None:
    """YAML readers keep only the last of a repeated key, and say nothing."""

    def check(node: yaml.Node | None, prefix: str) -> None:
        lines: dict[str, int] = {}
        for key, inner in node.value if isinstance(node, yaml.MappingNode) else []:
            name, line = f"{prefix}{key.value}", key.start_mark.line + 1
            if name in lines and key.value != "<<":
                raise JazhError(
                    f"{file} has `{name}` on line {lines[name]} and again on line {line}, and only the last "
                    "would count. Join the two."
                )
            lines[name] = line
            check(inner, f"{name}.")
        for inner in node.value if isinstance(node, yaml.SequenceNode) else []:
            check(inner, prefix)

    with suppress(yaml.YAMLError):  # Snakemake has read the file, so it is JSON that YAML does not allow
        check(yaml.compose(file.read_bytes()), "")


def _read_as_yaml(config: Any, path: list[str | int]) -> None:
    for key in path[:-1]:
        config = config[key]
    try:
        value = yaml.safe_load(config[path[-1]])
    except yaml.YAMLError:
        return
    if isinstance(value, bool | int | float):
        config[path[-1]] = value


def _known_keys(schema: Any, prefix: str = "") -> Iterator[str]:
    for key, inner in schema.get("properties", {}).items():
        yield prefix + key
        yield from _known_keys(inner, f"{prefix}{key}.")


def _describe(error: ValidationError, root: Any) -> str:
    where = ".".join(map(str, error.absolute_path))
    schema: Any = error.schema
    if error.validator == "additionalProperties" and isinstance(error.instance, dict):
        prefix, allowed = f"{where}." if where else "", list(schema["properties"])
        faults = []
        for key in (str(key) for key in error.instance if key not in allowed):
            nearest = [known for known in _known_keys(root) if known.rpartition(".")[2] == key]
            close = [prefix + match for match in get_close_matches(key, allowed, 1)]
            nearest = close if where.startswith(("systems.", "best")) else nearest + close
            hint = f"Did you mean `{nearest[0]}`?" if nearest else f"The keys here are {', '.join(allowed)}."
            faults.append(f"Unknown key `{prefix}{key}`. {hint}")
        return "\n  ".join(faults)
    if error.validator == "type" and error.validator_value == "array":
        return f"`{where}` must be a list, as in [{error.instance or ''}]."
    return f"`{where}`: {error.message}."
