"""The messages of a catalogue, and pairing those of one catalogue or of two."""

from collections import Counter
from typing import NamedTuple

from jazh.corpus.languages import share_with
from jazh.corpus.records import Pair
from jazh.errors import JazhError
from jazh.text.scripts import HAN_OR_KANA, KANA


class Message(NamedTuple):
    """In an MO file, which has no lines, `line` counts messages."""

    context: str
    original: str
    translation: str
    line: int
    fuzzy: bool = False  # a draft, or otherwise not finished
    file: str = ""  # XLIFF's <file>, within which a context is unique
    languages: tuple[str, str] = ("", "")  # the codes of the original and the translation, where declared

    @property
    def key(self) -> tuple[str, str]:
        return self.context, self.original


def _fault(*messages: Message | None) -> str:
    if not all(message and message.translation.strip() for message in messages):
        return "untranslated"
    return "fuzzy" if any(message and message.fuzzy for message in messages) else ""


def join_messages(ja: list[Message], zh: list[Message], ja_name: str, zh_name: str) -> list[Pair]:
    """The two translations of each message of one program, in the Japanese catalogue's order.

    The two catalogues may name their <file>s differently, so a file counts only for a key that is repeated.
    A key that even then stands for several texts pairs with nothing.
    """
    repeated = {key for side in (ja, zh) for key, count in Counter(m.key for m in side).items() if count > 1}

    def identity(message: Message) -> tuple[str, ...]:
        return (*message.key, message.file) if message.key in repeated else message.key

    chinese = {identity(message): message for message in zh}
    texts = Counter(key for side in (ja, zh) for key, _ in {(identity(m), m.translation) for m in side})
    pairs = []
    for message in ja:
        other = chinese.get(identity(message))
        fault = _fault(message, other) or "repeated id" * (texts[identity(message)] > 2)
        pairs.append(
            Pair(message.translation, other.translation if other else "", ja_name, message.line, fault)
        )
    japanese = set(map(identity, ja))
    alone = (message for key, message in chinese.items() if key not in japanese)
    return pairs + [Pair("", message.translation, zh_name, message.line, "untranslated") for message in alone]


def pair_messages(messages: list[Message], name: str) -> list[Pair]:
    """The messages of a catalogue that translates one of the two languages into the other."""
    originals = [message.original for message in messages]
    translations = [message.translation for message in messages]
    if min(share_with(HAN_OR_KANA, originals), share_with(HAN_OR_KANA, translations)) < 0.2:
        raise JazhError(
            f"{name} does not translate between Japanese and Chinese. Give a program's two catalogues "
            "together, as in [ja.po, zh.po], to have them joined by message id."
        )
    if share_with(KANA, translations) > share_with(KANA, originals):
        originals, translations = translations, originals
    return [
        Pair(ja, zh, name, message.line, _fault(message))
        for ja, zh, message in zip(originals, translations, messages, strict=True)
    ]
