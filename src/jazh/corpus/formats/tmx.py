"""TMX, of any version."""

from typing import Any

from jazh.corpus.formats.xml import XML_LANG, elements, segment_text
from jazh.corpus.languages import language_of, prefer_simplified
from jazh.corpus.records import Columns, Document, Pair
from jazh.errors import JazhError

MACHINE, STATE, NEEDS_REVIEW = "MT!", "x-state", "needs-review-translation"


def variants_by_code(unit: Any) -> dict[str, Any]:
    return {one.get(XML_LANG) or one.get("lang", ""): one for one in unit.iterfind("{*}tuv")}


def _is_draft(element: Any) -> bool:
    """Machine translation, as jazh and CAT tools mark it, that no person has changed since."""
    if element.get("changeid", MACHINE) != MACHINE:
        return False
    marked = any(
        prop.get("type") == STATE and prop.text == NEEDS_REVIEW for prop in element.iterfind("{*}prop")
    )
    return marked or element.get("creationid") == MACHINE


def read_one(document: Document, columns: Columns = ()) -> list[Pair]:
    """Where a unit has both kinds of Chinese, the Simplified. Units with neither language are no pairs."""
    pairs, languages = [], dict[str, str | None]()
    for unit in elements(document, "tu"):
        variants = variants_by_code(unit)
        languages |= {code: language_of(code) for code in variants if code not in languages}
        codes = [prefer_simplified(c for c in variants if languages[c] == side) for side in ("ja", "zh")]
        if any(codes):
            ja, zh = (segment_text(variants[side[0]].find("{*}seg")) if side else "" for side in codes)
            draft = all(codes) and any(map(_is_draft, [unit, *(variants[side[0]] for side in codes)]))
            fault = "fuzzy" if draft else "" if all(codes) else "untranslated"
            pairs.append(Pair(ja, zh, document.name, unit.sourceline, fault))
    if not {"ja", "zh"} <= set(languages.values()):
        raise JazhError(
            f"{document.name} needs Japanese and Chinese, and its languages are: "
            f"{', '.join(sorted(languages)) or 'none'}. Export a memory that has both."
        )
    return pairs
