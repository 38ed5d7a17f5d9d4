"""Finding what is paired in a message: tags, brackets, quotation marks, links and emphasis."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import regex

Other = TypeVar("Other")

BRACKETS = dict(zip("「『（(【《〈〔[［{｛“‘〝", "」』）)】》〉〕]］}｝”’〟", strict=True))
DEEPEST = 20
_SAME_KIND = {"（": "(", "）": "("} | {
    closing: opening for opening, closing in BRACKETS.items() if opening != "（"
}
_TAG = regex.compile(r"<(/?)([A-Za-z0-9][\w:-]*)(?:\s[^<>]*)?(?<!/)>")
_LINK_TITLE = regex.compile(r"(?:\\ )?(?::[a-z:+.-]+:)?`")
_LINK_TARGET = regex.compile(r"<[^`<>]+>`_{0,2}(?:\\ )?")
_EITHER_END = ('"', "'", "＂", "*", "**", "~~")

Role = tuple[str, bool, bool] | None
"""A unit's kind of pair, whether it can open one, and whether it can close one."""


@dataclass
class Paired(Generic[Other]):
    opening: str
    inside: list["str | Other | Paired[Other]"]
    closing: str


def pair_up(items: list[str | Other]) -> list[str | Other | Paired[Other]]:
    """`items` are units, and things already parsed. Tags are paired first, so no other pair crosses one."""
    joined: list[str | Other | Paired[Other]] = []
    for item in items:
        if item in ("*", "~") and joined[-1:] == [item]:
            joined[-1] = f"{item}{item}"
        else:
            joined.append(item)
    tagged: list[str | Other | Paired[Other]] = _paired(joined, _tag_role)
    return _with_marks_paired(tagged)


def _with_marks_paired(items: list[Any]) -> list[Any]:
    for item in items:
        if isinstance(item, Paired):
            item.inside = _with_marks_paired(item.inside)
    return _paired(items, _mark_role)


def _tag_role(unit: str, before: object, after: object) -> Role:
    tag = _TAG.fullmatch(unit) if unit[0] == "<" else None
    return (tag[2].lower(), not tag[1], bool(tag[1])) if tag else None


def _mark_role(unit: str, before: object, after: object) -> Role:
    if unit in BRACKETS or unit in _SAME_KIND:
        return _SAME_KIND.get(unit, unit), unit in BRACKETS, unit not in BRACKETS
    if unit in _EITHER_END or unit in ("<", ">"):
        return unit.replace(">", "<"), unit != ">" and after != " ", unit != "<" and before != " "
    if unit.startswith("]("):
        return "[", False, True
    if "`" in unit:
        return "`", bool(_LINK_TITLE.fullmatch(unit)), bool(_LINK_TARGET.fullmatch(unit))
    return None


def _paired(
    items: list[str | Other | Paired[Other]], role_of: Callable[[str, object, object], Role]
) -> list[str | Other | Paired[Other]]:
    """A unit closes the nearest open one of its kind. Any that were opened after that stay unpaired."""
    done: list[str | Other | Paired[Other]] = []
    still_open: list[tuple[str, int]] = []  # the kind, and the place in `done`
    for before, item, after in zip([" ", *items], items, [*items[1:], " "], strict=False):
        if not isinstance(item, str) or not (role := role_of(item, before, after)):
            done.append(item)
            continue
        kind, opens, closes = role
        depths = [depth for depth, (other, _) in enumerate(still_open) if other == kind]
        if closes and depths:
            start = still_open[depths[-1]][1]
            del still_open[depths[-1] :]
            done[start:] = [Paired(str(done[start]), done[start + 1 :], item)]
            continue
        if opens and len(still_open) < DEEPEST:
            still_open.append((kind, len(done)))
        done.append(item)
    return done
