"""Message catalogues of any kind: one between the two languages, or a program's two."""

import re

from jazh.corpus.formats import tmx
from jazh.corpus.formats.gettext import read_gettext
from jazh.corpus.formats.messages import Message, join_messages, pair_messages
from jazh.corpus.formats.xliff import read_xliff
from jazh.corpus.formats.xml import xml_text
from jazh.corpus.languages import language_of, prefer_simplified
from jazh.corpus.records import Columns, Document, Pair


def _read(document: Document) -> list[Message]:
    return read_gettext(document) if document.suffix in (".po", ".mo") else read_xliff(document)


def _into(language: str, messages: list[Message]) -> list[Message]:
    """Those declared to translate into the language. Of two kinds of Chinese, the Simplified."""
    codes = prefer_simplified(
        code for code in {m.languages[1] for m in messages} if language_of(code) == language
    )
    return [message for message in messages if message.languages[1] in codes]


def read_one(document: Document, columns: Columns) -> list[Pair]:
    """An XLIFF file may hold several languages: the two with each other, or each from a third."""
    if document.suffix == ".xml" and not re.search(r"<(\w+:)?xliff\b", xml_text(document)):
        return tmx.read_one(document, columns)
    messages, name = _read(document), document.name
    if len({message.languages for message in messages}) <= 1:
        return pair_messages(messages, name)
    into = {language: _into(language, messages) for language in ("ja", "zh")}
    direct = [
        [message for message in into[target] if language_of(message.languages[0]) == source]
        for source, target in (("ja", "zh"), ("zh", "ja"))
    ]
    undeclared = [message for message in messages if not message.languages[1]]
    ja, zh = ([m for m in side if not language_of(m.languages[0])] for side in into.values())
    pairs = [pair for side in (*direct, undeclared) if side for pair in pair_messages(side, name)]
    return pairs + (join_messages(ja, zh, name, name) if ja and zh else [])


def read_two(ja: Document, zh: Document, columns: Columns) -> list[Pair]:
    japanese, chinese = _read(ja), _read(zh)
    return join_messages(_into("ja", japanese) or japanese, _into("zh", chinese) or chinese, ja.name, zh.name)
