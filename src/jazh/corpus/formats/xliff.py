"""XLIFF 1 and 2, and the dialects of Trados, memoQ and Phrase."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from jazh.corpus.formats.messages import Message
from jazh.corpus.formats.xml import elements, segment_text
from jazh.corpus.languages import CODE
from jazh.corpus.records import Document

NEEDS_REVIEW = "jazh:needs-review"
FINISHED_IN_TRADOS = {"Translated", "ApprovedTranslation", "ApprovedSignOff"}
UNFINISHED_IN_MEMOQ = {
    "NotStarted",
    "PreTranslated",
    "PartiallyEdited",
    "Edited",
    "Rejected",
    "AssembledFromFragments",
    "MachineTranslated",
}


def is_translatable(element: Any) -> bool:
    """The nearest `translate` attribute decides."""
    given = (one.get("translate") for one in (element, *element.iterancestors()))
    return next(filter(None, given), "yes") != "no"


def declared_languages(unit: Any) -> tuple[str, str]:
    """The codes of the source and the target, or "" for one that is not declared."""
    around = list(unit.iterancestors("{*}file", "{*}xliff"))
    source, target = (
        next((code for one in around for name in names if (code := one.get(name))), "")
        for names in (("source-language", "srcLang"), ("target-language", "trgLang"))
    )
    return source, target


def unit_id(unit: Any) -> str:
    return unit.get("resname") or unit.getparent().get("id", "") + unit.get("id", "")


def trados_definitions(unit: Any, segment: str) -> list[Any]:
    """The elements that hold a segment's status; with no `segment`, those of all the unit's."""
    number = segment.replace("_x0020_", " ")
    return [one for one in unit.iterfind("{*}seg-defs/{*}seg") if number in ("", one.get("id"))]


def read_xliff(document: Document) -> list[Message]:
    """A message for each segment. One whose state says that it needs work counts as fuzzy."""
    messages = []
    for unit in filter(is_translatable, elements(document, "trans-unit", "segment")):
        file = next(unit.iterancestors("{*}file"), unit)
        name = CODE.sub("*", file.get("original") or file.get("id", ""))
        context, languages = unit_id(unit), declared_languages(unit)
        for number, source, target in segments(unit):
            texts, fuzzy = (segment_text(source), segment_text(target)), is_unfinished(unit, number)
            messages.append(Message(context + number, *texts, source.sourceline, fuzzy, name, languages))
    return messages


def segments(unit: Any) -> Iterator[tuple[str, Any, Any]]:
    """Each segment's id within the unit, its source, and its target if there is one."""
    source, target = unit.find("{*}source"), unit.find("{*}target")
    marks = "{*}mrk[@mtype='seg']"
    sources = unit.findall(f"{{*}}seg-source//{marks}")
    targets = {} if target is None else {mark.get("mid"): mark for mark in target.iterfind(f".//{marks}")}
    if sources and (targets or not segment_text(target).strip()):
        yield from ((mark.get("mid", ""), mark, targets.get(mark.get("mid"))) for mark in sources)
    elif source is not None:
        yield "", source, target


def is_unfinished(unit: Any, segment: str) -> bool:
    target = unit.find("{*}target")
    state = unit.get("state") or ("" if target is None else target.get("state", ""))
    if state in ("new", "initial") or state.startswith("needs-") or state == "rejected":
        return True
    if state == "translated" and unit.get("subState") == NEEDS_REVIEW:
        return True
    vendors = {
        etree.QName(name).localname: value for name, value in unit.attrib.items() if name.startswith("{")
    }
    return (
        any(seg.get("conf") not in FINISHED_IN_TRADOS for seg in trados_definitions(unit, segment))
        or vendors.get("status") in UNFINISHED_IN_MEMOQ
        or vendors.get("confirmed") == "0"  # Phrase
    )
