"""A message, parsed into the language that needs translating and everything else.

`「設定」を開く(&O)` is a group of two members: a passage, and the mnemonic as it stands. The passage has two
parts: a group (the quotation marks, around the passage `設定`) and the text `を開く`. Each passage has
a translation of its own, and a group moves within it as one word. So whatever is paired comes out paired,
around the translation of what it held.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

import regex

from jazh.text.icu import split_choices
from jazh.text.markup import MNEMONIC
from jazh.text.normalize import compose, normalize
from jazh.text.pairing import Paired, pair_up
from jazh.text.scripts import HAN_OR_KANA
from jazh.text.units import MARKUP, units

QUOTATION_MARKS = {
    "zh": {("「", "」"): ("“", "”"), ("『", "』"): ("《", "》")},
    "ja": {("“", "”"): ("「", "」"), ("‘", "’"): ("『", "』"), ("《", "》"): ("『", "』")},
}
DEEPEST_CHOICE = 10
# A table has too few examples of any other punctuation to translate it reliably.
_RARE = regex.compile(r"[[\p{P}\p{S}]--[。、，．！？：；・…,.!?:;%％\p{Sc}]]", regex.V1)
_LINE_START = regex.compile(r"(?:(?:\#{1,6}|[-*+>]|\d{1,3}[.)]|\[[ xX]\]|\.\. [a-z-]+::) +)+")
_LINE_END = regex.compile(rf"(?r) ?{MNEMONIC}(?: ?(?:\.\.\.|…|[:：]))?$")
_ENDS_A_LABEL = regex.compile(r"[)）]:$")
_TITLED_ROLE = regex.compile(r"((?:\\ )?:(?:guilabel|menuselection|dfn|abbr):`)([^`]+)(`.*)")
_CODE_ELEMENT = regex.compile(
    r"<(?:code|kbd|samp|pre|tt|var|rt|rp|script|style)[\s>]|<[^>]* translate=.no", regex.I
)


@dataclass(frozen=True)
class Verbatim:
    """Text whose output is settled. That is the text itself, unless it is a quotation mark or a term."""

    source: str
    target: str


@dataclass(frozen=True)
class Passage:
    parts: list["str | Group"]

    @property
    def source(self) -> str:
        return "".join(part if isinstance(part, str) else part.source for part in self.parts)


@dataclass(frozen=True)
class Group:
    """Its members stay in their order. `is_noun` says whether it can stand where a placeholder would."""

    members: list[Verbatim | Passage]
    is_noun: bool = True

    @property
    def source(self) -> str:
        return "".join(member.source for member in self.members)


Item = str | Group
FindTerms = Callable[[list[str]], list[Item]]
"""Replaces the units that spell a term by a group with its translation."""


def as_typed(text: str) -> Verbatim:
    return Verbatim(text, text)


class Parser:
    def __init__(self, target: str, find_terms: FindTerms) -> None:
        self._marks, self._find_terms, self._target = QUOTATION_MARKS[target], find_terms, target

    def parse(self, message: str) -> Group:
        members = self._members(self._items(compose(message), 0), whole_lines=True)
        last = members[-1] if any(isinstance(member, Passage) for member in members) else None
        # The colon of a label, which a mnemonic or a note kept from the model.
        if (
            self._target == "zh"
            and isinstance(last, Verbatim)
            and _ENDS_A_LABEL.search("".join(one.source for one in members[-2:]))
        ):
            members[-1] = Verbatim(last.source, last.target.removesuffix(":") + "：")
        return Group(members)

    def _items(self, text: str, depth: int) -> list[Item | Paired[Group]]:
        items: list[Item] = []
        for piece in split_choices(text) if depth < DEEPEST_CHOICE else [text]:
            if isinstance(piece, str):
                items += self._find_terms(units(piece))
                continue
            members: list[Verbatim | Passage] = []
            for syntax, branch in piece:
                members += [as_typed(syntax), *self._members(self._items(branch, depth + 1))]
            items.append(Group(members))
        return pair_up(items)

    def _members(
        self, items: list[Item | Paired[Group]], whole_lines: bool = False
    ) -> list[Verbatim | Passage]:
        """A passage for each stretch between tabs, line breaks and wide gaps, which stay where they are."""
        members: list[Verbatim | Passage] = []
        stretch: list[Item] = []
        for is_space, run in groupby(map(self._item, items), _is_space):
            found = list(run)
            space = "".join(map(str, found)) if is_space else ""
            if not is_space:
                stretch += found
            elif stretch and _is_between_words(space, stretch):
                stretch.append(space)
            else:
                members += [*_trimmed(stretch, whole_lines), as_typed(space)]
                stretch = []
        return [member for member in (*members, *_trimmed(stretch, whole_lines)) if member.source]

    def _item(self, item: Item | Paired[Group]) -> Item:
        if isinstance(item, Paired):
            inside = self._members(item.inside)
            if _CODE_ELEMENT.match(item.opening):
                inside = [as_typed(member.source) for member in inside]
            opening, closing = self._marks.get((item.opening, item.closing), (item.opening, item.closing))
            members = [Verbatim(item.opening, opening), *inside, Verbatim(item.closing, closing)]
            return Group(
                members, is_noun=item.opening not in ("(", "（") and not item.opening.startswith("<r")
            )
        if isinstance(item, str) and len(item) > 1:
            if role := _TITLED_ROLE.fullmatch(item):
                return Group([as_typed(role[1]), *self.parse(role[2]).members, as_typed(role[3])])
            if not _is_space(item) and normalize(item) != item:  # the white space in markup
                return Group([as_typed(item)])
        return item


def _is_space(item: Item) -> bool:
    return isinstance(item, str) and (item.isspace() or item in (r"\n", r"\r", r"\t"))


def _is_between_words(space: str, before: list[Item]) -> bool:
    """Two spaces after text that is not language, as in a program's --help, start a column."""
    if space.strip(" \u3000\xa0") or len(space) > 2:
        return False
    return len(space) == 1 or any(HAN_OR_KANA.search(_source(item)) for item in reversed(before))


def _source(item: Item) -> str:
    return item if isinstance(item, str) else item.source


def _trimmed(stretch: list[Item], whole_lines: bool) -> Iterator[Verbatim | Passage]:
    """A stretch without the list marker before it, and the mnemonic or space after it."""
    first, last = 0, len(stretch)
    while last and _is_space(stretch[last - 1]):
        last -= 1
    texts = [item if isinstance(item, str) else "\0" for item in stretch[:last]]
    start, end = _LINE_START.match("".join(texts)) if whole_lines else None, _LINE_END.search("".join(texts))
    before, after = len(start[0]) if start else 0, len(end[0]) if end else 0
    while before > 0:
        first, before = first + 1, before - len(texts[first])
    while after > 0 and last > first:
        last, after = last - 1, after - len(texts[last - 1])
    yield as_typed("".join(map(_source, stretch[:first])))
    yield from _passage_and_note(stretch[first:last])
    yield as_typed("".join(map(_source, stretch[last:])))


def _passage_and_note(items: list[Item]) -> Iterator[Verbatim | Passage]:
    """A note in parentheses at the end stays at the end. Text with no language in it stays as typed."""
    end = len(items) - (len(items) > 2 and items[-1] in (":", "："))
    if end > 1 and isinstance(items[end - 1], Group) and _source(items[end - 1])[0] in "(（":
        end -= 1 + _is_space(items[end - 2])
    else:
        end = len(items)
    if any(
        isinstance(item, str) and HAN_OR_KANA.search(item) and not MARKUP.fullmatch(item)
        for item in items[:end]
    ):
        yield Passage(_parts(items[:end]))
        items = items[end:]
    for item in items:
        yield from [as_typed(item)] if isinstance(item, str) else item.members


def _parts(items: list[Item]) -> list[Item]:
    """Units joined into text, and each run of rare punctuation made a group."""

    def kind(item: Item) -> str:
        if isinstance(item, Group):
            return "group"
        return "rare" if _RARE.match(item) and not MARKUP.fullmatch(item) else "text"

    parts: list[Item] = []
    for name, run in groupby(items, kind):
        found = list(run)
        text = "".join(map(_source, found))
        parts += (
            found if name == "group" else [text if name == "text" else Group([as_typed(text)], text == "#")]
        )
    return parts
