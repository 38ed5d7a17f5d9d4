"""The corpus in a zip archive."""

from jazh.corpus.formats import READERS, catalogues, lines, reader_for, tables, tmx
from jazh.corpus.formats.zips import match_members, read_members
from jazh.corpus.records import Columns, Document, Pair
from jazh.errors import JazhError

_BY_NAME = {module.__name__: module for module in (catalogues, lines, tables, tmx)}


def read_one(archive: Document, columns: Columns) -> list[Pair]:
    """Members that pair up by language code, as in OPUS's Moses zips, and those that hold both languages."""
    members = read_members(archive, lambda path: not path.lower().endswith((".xml", ".ids", ".zip", ".gz")))
    matched = [both for both in match_members(members) if reader_for([side.name for side in both])]
    used = {document.name for both in matched for document in both}
    whole = [member for member in members.values() if member.name not in used and member.suffix in READERS]
    if matched:  # The catalogues that are left are those of other languages.
        whole = [member for member in whole if READERS[member.suffix] != "catalogues"]
    if not matched and not whole:
        raise JazhError(
            f"{archive.name} holds no corpus that can be told by its name, such as x.ja with x.zh, or x.tmx. "
            f"It has: {', '.join(list(members)[:10]) or 'nothing'}. Unpack it and give the files."
        )
    pairs = []
    for documents in [*matched, *zip(whole)]:
        reader = _BY_NAME[str(reader_for([document.name for document in documents]))]
        pairs += (reader.read_two if len(documents) == 2 else reader.read_one)(*documents, columns)
    return pairs
