"""JSON Lines, or one JSON array: a pair in each object or array."""

import json
import re
from collections.abc import Iterator
from typing import Any

from jazh.corpus.formats.columns import Row, Sheet
from jazh.corpus.records import Document
from jazh.errors import JazhError
from jazh.files import split_lines


def read_json_records(document: Document) -> Sheet:
    """Nested keys count as headings, so `{"translation": {"ja": ...}}` has the column `translation.ja`."""
    text = document.text().replace("\ufeff", "")
    if re.match(r"\s*\[\s*[\[{]", text):
        values = list(enumerate(_parse(text, document.name, 1), 1))
    else:
        lines = enumerate(split_lines(text, document.name), 1)
        values = [(number, _parse(line, document.name, number)) for number, line in lines if line.strip()]
    records = [(number, dict(_flatten(value, ""))) for number, value in values]
    keys = list({key: None for _, record in records for key in record})
    if len(keys) > 1000:
        raise JazhError(f"{document.name} has {len(keys):,} different keys. Give an object for each pair.")
    rows = [Row(number, [record.get(key, "") for key in keys]) for number, record in records]
    return Sheet(document.name, rows, keys)


def _parse(text: str, name: str, line: int) -> Any:
    try:
        return json.loads(text, strict=False, parse_int=str, parse_float=str, parse_constant=str)
    except (json.JSONDecodeError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        raise JazhError(
            f"{name}, line {line} is not JSON ({getattr(error, 'msg', error)}). "
            "Give one whole object on each line, or one array of objects."
        ) from error


def _flatten(value: Any, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flatten(inner, f"{key}.{name}".removeprefix("."))
    elif value is not None:
        yield key, value if isinstance(value, str) else json.dumps(value)
