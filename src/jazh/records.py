"""Typed records from JSON and YAML values, and back."""

import json
from dataclasses import asdict, is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints


def build(kind: Any, value: Any) -> Any:
    """`value` as the annotation `kind` describes it: nested dataclasses, lists, mappings and paths."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:  # only `X | None`. Snakemake writes an absent file as an empty list.
        return (
            None
            if value is None or value == []
            else build(next(k for k in inner if k is not NoneType), value)
        )
    if origin is list:
        return [build(inner[0], item) for item in ([value] if isinstance(value, str) else value)]
    if origin is dict:
        return {key: build(inner[1], item) for key, item in value.items()}
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        return kind(**{key: build(hints.get(key), item) for key, item in value.items()})
    return Path(value[0] if isinstance(value, list) else value).expanduser() if kind is Path else value


def to_json(value: Any) -> str:
    """Equal records give equal text."""
    return json.dumps(
        value,
        ensure_ascii=False,
        default=lambda inner: str(inner) if isinstance(inner, Path) else asdict(inner),
    )
