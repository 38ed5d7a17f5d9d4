"""The choices of ICU MessageFormat, such as `{count, plural, =0 {…} other {…}}`."""

from collections.abc import Iterator

import regex

_HEAD = regex.compile(r"\{\s*[\w.]+\s*,\s*(?:plural|select|selectordinal)\s*,(?:\s*offset:\s*\d+)?")
_SELECTOR = regex.compile(r"\s*=?[\w.-]+\s*\{")

Choice = list[tuple[str, str]]
"""Each branch, after the syntax that leads up to it. The closing syntax comes last, with an empty branch."""


def split_choices(text: str) -> Iterator[str | Choice]:
    """The outermost choices, and the text between them. One that is not well-formed is text."""
    done, closers = 0, None
    for head in _HEAD.finditer(text):
        closers = closers or _closing_braces(text)
        if head.start() < done or head.start() not in closers:
            continue
        choice, start, place, end = [], head.start(), head.end(), closers[head.start()]
        while selector := _SELECTOR.match(text, place, end):
            close = closers[selector.end() - 1]
            choice.append((text[start : selector.end()], text[selector.end() : close]))
            start, place = close, close + 1
        if choice and not text[place:end].strip():
            yield text[done : head.start()]
            yield [*choice, (text[start : end + 1], "")]
            done = end + 1
    yield text[done:]


def _closing_braces(text: str) -> dict[int, int]:
    """For the place of each { that is closed, that of its }."""
    closers, still_open = {-1: -1}, []
    for brace in regex.finditer("[{}]", text):
        if brace[0] == "{":
            still_open.append(brace.start())
        elif still_open:
            closers[still_open.pop()] = brace.start()
    return closers
