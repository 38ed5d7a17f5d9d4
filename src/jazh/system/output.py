"""Writing a message's translated sentences, and all that stands between them, as text."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate

import regex

from jazh.system.phrase import Phrase
from jazh.system.placing import place_markup
from jazh.system.sentences import Joined, Node, Sentence
from jazh.system.source import is_word
from jazh.text.message import Verbatim
from jazh.text.units import MARKUP, units

# reStructuredText reads inline markup only where a space or such punctuation stands beside it.
_INLINE_START, _INLINE_END = regex.compile(r"`|:[a-z:+.-]+:`|\*[^ ]"), regex.compile(r"(?r)(?:`_*|[^ ]\*)$")
_MAY_PRECEDE, _MAY_FOLLOW = ("Ps", "Pi", "Pf", "Pd", "Po"), ("Pe", "Pi", "Pf", "Pd", "Po")


class Written:
    """`first` and `last` are the tokens at its ends, with " " for a space that a neighbour would need."""

    __slots__ = ("first", "last", "spans", "text")

    def __init__(self, text: str = "", first: str = "", last: str = "") -> None:
        self.text, self.first, self.last, self.spans = text, first, last, list[Phrase]()

    def append(self, other: "Written", spaced: bool = True) -> int:
        """Returns where its text starts."""
        if spaced and self.text and other.text and not (self.text[-1].isspace() or other.text[0].isspace()):
            self.text += separator(self.last, other.first)
        start = len(self.text)
        self.text += other.text
        self.first, self.last = self.first or other.first, other.last or self.last
        return start


class Writer:
    """For one message. Each sentence that holds no other is written only once for each of its hypotheses."""

    def __init__(self, with_spans: bool) -> None:
        self._with_spans, self._written = with_spans, dict[tuple[Sentence, int], Written]()

    def write(self, node: Node, ranks: Mapping[Sentence, int]) -> Written:
        if isinstance(node, Verbatim):
            return self._verbatim(node)
        if isinstance(node, Joined):
            return self._joined(node, ranks)
        key = node, ranks[node]
        if node.groups or key not in self._written:
            self._written[key] = self._sentence(node, ranks)
        return self._written[key]

    def _verbatim(self, node: Verbatim) -> Written:
        pieces = units(node.target)
        output = Written(node.target, pieces[0], pieces[-1]) if pieces else Written()
        if self._with_spans:
            output.spans.append(Phrase((0, len(node.source)), (0, len(node.target)), (0, 0), None))
        return output

    def _joined(self, node: Joined, ranks: Mapping[Sentence, int]) -> Written:
        output, read = Written(), 0
        for member in node.members:
            written = self.write(member, ranks)
            start = output.append(written, node.spaced)
            if self._with_spans:
                output.spans += [span.shifted(read, start) for span in written.spans]
                read += len(member.source)
        if not node.spaced and len(node.members) > 2 and output.first == output.last == "*":
            output.first = output.last = "**"  # emphasis, unlike an asterisk on its own
        return output

    def _sentence(self, sentence: Sentence, ranks: Mapping[Sentence, int]) -> Written:
        output, offsets = Written(), [0, *accumulate(map(len, sentence.texts))]
        for step, tokens in place_markup(sentence, sentence.hypotheses.steps(ranks[sentence])).steps:
            begin, inner = None, None
            for token in tokens:
                if isinstance(token, int) and token in sentence.groups:
                    piece = inner = self.write(sentence.groups[token], ranks)
                else:
                    text = token if isinstance(token, str) else sentence.texts[token]
                    piece = Written(text if text != " " else "", text, text)
                start = output.append(piece)
                begin = start if begin is None and piece.text else begin
            if not self._with_spans:
                continue
            begin = len(output.text) if begin is None else begin
            if inner and tokens == [step.start] and step.end - step.start == 1:
                output.spans += [span.shifted(offsets[step.start], begin) for span in inner.spans]
            else:
                source, sizes = (
                    (offsets[step.start], offsets[step.end]),
                    (step.end - step.start, len(step.tokens)),
                )
                output.spans.append(Phrase(source, (begin, len(output.text)), sizes, step.scores))
        return output


@lru_cache(maxsize=2**16)
def separator(left: str, right: str) -> str:
    return " " if " " in (left, right) or _would_fuse(left, right) else ""


def _would_fuse(left: str, right: str) -> bool:
    """Whether two words would run together, or markup would be misread for what stands beside it."""
    if is_word(left[-1]) and is_word(right[0]) and not (MARKUP.fullmatch(left) and left[0] in "%{"):
        return True
    if _INLINE_START.match(right) and unicodedata.category(left[-1]) not in _MAY_PRECEDE:
        return True
    if _INLINE_END.search(left) and unicodedata.category(right[0]) not in _MAY_FOLLOW:
        return True
    markup = MARKUP.match(left + right) if len(left) > 1 or left in "%$" else None
    return markup is not None and markup.end() > len(left)
