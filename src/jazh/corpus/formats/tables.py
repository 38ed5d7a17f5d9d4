"""Tables of any kind: one with both languages, or one for each language with a column of ids in common."""

from jazh.corpus.formats import lines
from jazh.corpus.formats.columns import NoPairs, Sheet, table_pairs
from jazh.corpus.formats.delimited import read_delimited
from jazh.corpus.formats.joining import messages_by_id
from jazh.corpus.formats.json_records import read_json_records
from jazh.corpus.formats.messages import Message, join_messages
from jazh.corpus.formats.workbooks import read_workbook
from jazh.corpus.records import Columns, Document, Pair
from jazh.errors import JazhError

WORKBOOKS, JSON = (".xlsx", ".xlsm", ".xls", ".ods"), (".jsonl", ".ndjson", ".json")


def read_sheets(document: Document) -> list[Sheet]:
    if document.suffix in WORKBOOKS:
        return read_workbook(document)
    if document.suffix in JSON:
        return [read_json_records(document)]
    return [Sheet(document.name, read_delimited(document))]


def read_one(document: Document, columns: Columns) -> list[Pair]:
    """Every sheet that has both languages. Another, such as a cover, is listed as one dropped pair."""
    pairs, refusals, sheets = [], [], read_sheets(document)
    for sheet in sheets:
        try:
            pairs += table_pairs(sheet, columns)
        except NoPairs as refusal:
            refusals.append(str(refusal))
            if sheet.rows:
                pairs.append(Pair("", "", sheet.name, 1, "sheet without both languages"))
    if len(refusals) == len(sheets):
        raise NoPairs("\n".join(refusals))
    return pairs


def read_two(ja: Document, zh: Document, columns: Columns) -> list[Pair]:
    """Joined by id, as two catalogues are. Two files of one column each are line-aligned text."""
    as_text = not {ja.suffix, zh.suffix} & {*WORKBOOKS, *JSON}
    try:
        sides = [[sheet for sheet in read_sheets(document) if sheet.rows] for document in (ja, zh)]
    except JazhError:
        if as_text:  # sentences whose quotation marks are no table's
            return lines.read_two(ja, zh)
        raise
    pairs, left = [], list(sides[1])
    for sheet in sides[0]:
        found = [(messages, other) for other in left if (messages := messages_by_id(sheet, other, columns))]
        if found:
            (japanese, chinese), other = max(found, key=lambda each: _shared(*each[0]))
            pairs += join_messages(japanese, chinese, sheet.name, other.name)
            left.remove(other)
        else:
            pairs.append(Pair("", "", sheet.name, 1, "sheet without both languages"))
    if len(left) < len(sides[1]):
        return pairs
    if as_text:
        return lines.read_two(ja, zh)
    raise JazhError(
        f"{ja.name} and {zh.name} have no column of ids in common, so their rows cannot be paired. "
        "Add such a column, or put both languages in one table."
    )


def _shared(ja: list[Message], zh: list[Message]) -> int:
    return len({message.key for message in ja} & {message.key for message in zh})
