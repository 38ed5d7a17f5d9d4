"""A report is mailed, so it shows neither a machine's folders nor a URL's secrets."""

import re
from typing import Any

_URL = re.compile(r"(?i)\b([a-z][a-z0-9+.-]*://)(?:[^\s?#]*@|[^\s/]*@)?([^\s?#]*)(?:[?#]\S*)?")
_FOLDERS = re.compile(
    r"(?<![^\s\"'`(\[=])(?:~[\w.-]*|[A-Za-z]:|\.\.|file:)?[/\\]+(?:[^/\\\s](?:[^/\\\n]*[^/\\\s])?[/\\]+)+"
)


def redact(value: Any) -> Any:
    """The same strings, lists and mappings, with paths cut to their last part and URLs to their address."""
    if isinstance(value, dict):
        return {key: redact(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(redact, value))
    return _FOLDERS.sub("…/", _URL.sub(r"\1\2", value)) if isinstance(value, str) else value
