"""From a parsed message to the sentences that the decoder sees."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from jazh.engines.base import NBest
from jazh.system.source import prepare
from jazh.text.escape import SPACE, escape, unescape
from jazh.text.markup import is_unnamed
from jazh.text.message import Group, Passage, Verbatim
from jazh.text.units import MARKUP, units
from jazh.tokenizers.base import Tokenizer

MAX_TOKENS = 400
PLACEHOLDER = "%s"  # stands in for a group, if the model knows it
UNKNOWN = "&group;"  # or else this does. No text is escaped to it, so the decoder copies it
_ENDS = frozenset("。！？!?")

Recall = Callable[[str], str | None]
"""Looks a sentence up in the memory."""


@dataclass(frozen=True)
class Remembered(Verbatim):
    """Text whose translation is in the memory."""


@dataclass
class Joined:
    """A group's members, or with `spaced` a passage's sentences, between which a space may be needed."""

    members: list["Node"]
    spaced: bool = False

    @cached_property
    def source(self) -> str:
        return "".join(member.source for member in self.members)


@dataclass(frozen=True)
class Enclosed:
    """A group that is a pair of marks which the model knows, around one sentence or around settled tokens."""

    opening: str
    inside: "Sentence | list[str]"
    closing: str


@dataclass(eq=False)
class Sentence:
    tokens: list[str]  # as the decoder gets them
    groups: dict[int, Joined]  # by the place of the token that stands in for each
    enclosed: dict[int, Enclosed]  # likewise, for some of them
    hypotheses: NBest = field(init=False)
    searched_again: bool = False  # because the first output contradicted its negation

    @cached_property
    def texts(self) -> list[str]:
        """Of each token."""
        return [
            self.groups[place].source if place in self.groups else unescape(token)
            for place, token in enumerate(self.tokens)
        ]

    @cached_property
    def source(self) -> str:
        return "".join(self.texts)

    @cached_property
    def markup(self) -> list[int]:
        """The places of the tokens that must come out exactly once."""
        return [place for place, token in enumerate(self.tokens) if place in self.groups or is_markup(token)]

    @cached_property
    def in_order(self) -> list[int]:
        """Those that must keep their order: unpaired tags, unnamed placeholders, and groups that hold one."""
        return [place for place in self.markup if _keeps_order(self.texts[place])]


@lru_cache(maxsize=2**16)
def is_markup(token: str) -> bool:
    return MARKUP.fullmatch(unescape(token)) is not None


def _keeps_order(text: str) -> bool:
    found = units(text)
    tags = [unit for unit in found if len(unit) > 1 and unit[0] == "<" and unit[-1] == ">"]
    return any(map(is_unnamed, found)) or 2 * sum(tag[1] == "/" for tag in tags) != len(tags)


Node = Verbatim | Joined | Sentence


def sentences_in(node: Node) -> Iterator[Sentence]:
    if isinstance(node, Sentence):
        yield node
    inner = (
        node.groups.values()
        if isinstance(node, Sentence)
        else node.members
        if isinstance(node, Joined)
        else ()
    )
    for member in inner:
        yield from sentences_in(member)


class SentenceMaker:
    def __init__(
        self,
        tokenizer: Tokenizer,
        known: Container[str],
        split_compounds: bool,
        recall: Recall,
    ) -> None:
        self._tokenizer, self._known, self._recall = tokenizer, known, recall
        self._compound_parts = known if split_compounds else None

    def make(self, messages: list[Group]) -> list[Joined]:
        """The text of all the messages is tokenised in one call, since that may start a program."""
        texts = list(dict.fromkeys(text for message in messages for text in _texts(message)))
        tokens = dict(zip(texts, self._tokenizer.encode(texts) if texts else [], strict=True))
        return [self._joined(message, tokens, self._recall) for message in messages]

    def _joined(self, group: Group, tokens: dict[str, list[str]], recall: Recall) -> Joined:
        return Joined(
            [self._passage(one, tokens, recall) if isinstance(one, Passage) else one for one in group.members]
        )

    def _stand_in(self, group: Group) -> str:
        """A token that the model has seen gets its neighbours translated and ordered better."""
        token = PLACEHOLDER if group.is_noun else escape(group.source)
        return token if token in self._known else UNKNOWN

    def _enclosed(self, group: Joined) -> Enclosed | None:
        if len(group.members) < 3:
            return None
        opening, *inside, closing = group.members
        marks = [escape(mark.source) for mark in (opening, closing) if isinstance(mark, Verbatim)]
        if len(marks) < 2 or not all(mark in self._known for mark in marks):
            return None
        if all(isinstance(member, Verbatim) and member.source == member.target for member in inside):
            return Enclosed(
                marks[0], [escape(unit) for member in inside for unit in units(member.source)], marks[1]
            )
        sentences = inside[0].members if len(inside) == 1 and isinstance(inside[0], Joined) else []
        return (
            Enclosed(marks[0], sentences[0], marks[1])
            if len(sentences) == 1 and isinstance(sentences[0], Sentence)
            else None
        )

    def _passage(self, passage: Passage, tokens_of: dict[str, list[str]], recall: Recall) -> Node:
        if remembered := recall(passage.source):
            return Remembered(passage.source, remembered)
        tokens: list[str] = []
        groups = {}
        for part in passage.parts:
            if isinstance(part, Group):
                # A word in a sentence is seldom meant as the whole message that it may once have been.
                groups[len(tokens)] = self._joined(part, tokens_of, lambda text: None)
                tokens.append(self._stand_in(part))
                continue
            # Tokenising drops the space at either end.
            before, after = (end.isspace() and not self._tokenizer.spec.spaced for end in (part[0], part[-1]))
            words = prepare(tokens_of[part], self._compound_parts)
            tokens += [SPACE] * before + words + [SPACE] * (after and bool(words))
        sentences: list[Node] = []
        spans = list(sentence_spans(tokens))
        for start, end in spans:
            own = {place - start: groups[place] for place in range(start, end) if place in groups}
            pairs = {place: pair for place, group in own.items() if (pair := self._enclosed(group))}
            sentence = Sentence(tokens[start:end], own, pairs)
            remembered = recall(sentence.source) if len(spans) > 1 else None
            sentences.append(Remembered(sentence.source, remembered) if remembered else sentence)
        return Joined(sentences, spaced=True)


def _texts(group: Group) -> Iterator[str]:
    for passage in (member for member in group.members if isinstance(member, Passage)):
        for part in passage.parts:
            yield from [part] if isinstance(part, str) else _texts(part)


def sentence_spans(tokens: list[str]) -> Iterator[tuple[int, int]]:
    """Cut after each sentence, and at MAX_TOKENS in any case."""
    start, ended = 0, False
    for place, token in enumerate(tokens):
        if place - start >= MAX_TOKENS or (ended and token not in _ENDS and token != SPACE):
            yield start, place
            start, ended = place, False
        ended = ended or token in _ENDS
    yield start, len(tokens)
