"""A report is mailed, so it shows neither a machine's folders nor a URL's secrets."""

import re
from typing import Any

from jazh.urls import public

_URL = re.compile(r"(?i)\b[a-z][a-z0-9+.-]*://\S*")
_FOLDERS = re.compile(
    r"(?<![^\s\"'`(\[=])(?:~[\w.-]*|[A-Za-z]:|\.\.|file:)?[/\\]+(?:[^/\\\s](?:[^/\\\n]*[^/\\\s])?[/\\]+)+"
)


def redact(value: Any) -> Any:
    """The same strings, lists and mappings, with paths cut to their last part and URLs to their address."""
    if isinstance(value, dict):
        return {key: _program(inner) if key == "command" else redact(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(redact, value))
    return (
        _FOLDERS.sub("…/", _URL.sub(lambda url: public(url[0]), value)) if isinstance(value, str) else value
    )


def _program(command: str | list[Any]) -> str:
    """A command's arguments may hold a key."""
    words = command.split() if isinstance(command, str) else command
    return redact(str(words[0])) + " …" * (len(words) > 1)
