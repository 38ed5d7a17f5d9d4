"""Filling a gettext catalogue."""

import re
from typing import Any

from jazh.corpus.formats.gettext import format_po, parse_gettext, read_gettext
from jazh.corpus.records import Document
from jazh.documents.drafting import NOTE, Drafter, Filled
from jazh.errors import JazhError


def fill(document: Document, origin: Document | None, drafter: Drafter) -> Filled:
    """The source of an entry is its msgid, or its finished translation in the catalogue `origin`."""
    catalogue = parse_gettext(document)
    code = catalogue.metadata.get("Language", "").strip()
    drafter.check_code("Language: ", code, drafter.target)
    entries = [entry for entry in catalogue if entry.msgid and not entry.obsolete]
    gaps = [entry for entry in entries if not (entry.msgstr or any(entry.msgstr_plural.values()))]
    if origin:
        sources = _from_catalogue(origin, entries, drafter)
    else:
        sources = {_key(entry): entry.msgid_plural or entry.msgid for entry in entries}
    drafter.check_messages(list(sources.values()), "translations in --from" if origin else "msgids")
    fillable = [entry for entry in gaps if _key(entry) in sources]
    drafts = drafter.drafts([sources[_key(entry)] for entry in fillable], [code] * len(fillable))
    plurals = re.search(r"nplurals\s*=\s*([1-9])", catalogue.metadata.get("Plural-Forms", ""))
    for entry, draft in zip(fillable, drafts, strict=True):
        if entry.msgid_plural:
            forms = range(int(plurals[1])) if plurals else entry.msgstr_plural or [0]
            entry.msgstr_plural = dict.fromkeys(forms, draft.text)
        else:
            entry.msgstr = draft.text
        entry.fuzzy = True
        comments = [line for line in entry.tcomment.splitlines() if not line.startswith(NOTE)]
        entry.tcomment = "\n".join([*comments, *(NOTE + " ".join(note.split()) for note in draft.notes)])
    return Filled(format_po(catalogue), drafts, len(gaps) - len(fillable))


def _key(entry: Any) -> tuple[str, str]:
    return entry.msgctxt or "", entry.msgid


def _from_catalogue(origin: Document, entries: list[Any], drafter: Drafter) -> dict[tuple[str, str], str]:
    code = parse_gettext(origin).metadata.get("Language", "").strip()
    drafter.check_code("Language: ", code, drafter.source, origin.name)
    messages = read_gettext(origin)
    if entries and not {message.key for message in messages} & set(map(_key, entries)):
        raise JazhError(
            f"{origin.name} and {drafter.name} have no msgid in common. Are they of the same program?"
        )
    return {
        message.key: message.translation for message in messages if message.translation and not message.fuzzy
    }
