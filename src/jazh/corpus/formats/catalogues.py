"""Message catalogues: gettext's PO and MO, and pairing the messages of one catalogue or of two."""

import re
import struct
from typing import Any, NamedTuple

from jazh.corpus.languages import HAN_OR_KANA, KANA, share_with
from jazh.corpus.records import Document, Pair
from jazh.errors import JazhError


class Message(NamedTuple):
    """In an MO file, which has no lines, `line` counts messages."""

    context: str
    original: str
    translation: str
    line: int
    fuzzy: bool = False


def parse_gettext(document: Document) -> Any:
    from translate.storage import mo, pypo

    try:
        if document.suffix == ".mo":
            return mo.mofile.parsestring(document.data)
        else:
            text = re.sub(
                r"(?i)(content-type:.*charset=)[\w-]+", r"\1UTF-8", "\n".join(document.lines()), count=1
            )
            return pypo.pofile.parsestring(f"{text}\n".encode())
    except (ValueError, LookupError, struct.error) as error:
        raise JazhError(
            f"{document.name} is cut off or is not a gettext catalogue ({error}). Check it with msgfmt."
        ) from error


def read_gettext(document: Document) -> list[Message]:
    """Of plural forms, the first: neither language has another."""
    return [
        Message(
            unit.getcontext() or "",
            str(unit.source),
            str(unit.target or ""),
            getattr(unit, "line_number", None) or number,
            unit.isfuzzy(),
        )
        for number, unit in enumerate(parse_gettext(document).units)
        if unit.source and not unit.isobsolete()
    ]


def _fault(*messages: Message | None) -> str:
    if not all(message and message.translation.strip() for message in messages):
        return "untranslated"
    return "fuzzy" if any(message and message.fuzzy for message in messages) else ""


def join_messages(ja: list[Message], zh: list[Message], ja_name: str, zh_name: str) -> list[Pair]:
    """The two translations of each message of one program, in the Japanese catalogue's order."""
    chinese = {message[:2]: message for message in zh}
    japanese = {message[:2] for message in ja}
    pairs = []
    for message in ja:
        other = chinese.get(message[:2])
        translation = other.translation if other else ""
        pairs.append(Pair(message.translation, translation, ja_name, message.line, _fault(message, other)))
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
