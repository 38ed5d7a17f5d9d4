"""The default corpus: the Japanese and Simplified Chinese translations of five programs."""

import re

from jazh.corpus.entries import DOWNLOADS
from jazh.corpus.formats.gettext import read_gettext
from jazh.corpus.formats.messages import join_messages
from jazh.corpus.formats.zips import match_members, read_members
from jazh.corpus.packages import CATALOGUES
from jazh.corpus.records import Document, Pair
from jazh.files import read_bytes

_CATALOGUE = re.compile(r"/(?:ja|ja_JP|zh_CN|zh_Hans)/LC_MESSAGES/[^/]+\.[mp]o$")


def read_default() -> list[Pair]:
    members: dict[str, Document] = {}
    for package in CATALOGUES:
        wheel = Document(package.label, read_bytes(DOWNLOADS / package.label), "utf-8")
        members |= read_members(wheel, _CATALOGUE.search)
    # Where a package has a catalogue in both forms, the compiled one is what the program shows.
    members = {
        path: member
        for path, member in members.items()
        if not (path.endswith(".po") and f"{path[:-3]}.mo" in members)
    }
    return [
        pair
        for ja, zh in match_members(members)
        for pair in join_messages(read_gettext(ja), read_gettext(zh), ja.name, zh.name)
    ]
