"""Filling an XLIFF 1 or 2 file."""

import copy
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree

from jazh.corpus.formats import xliff
from jazh.corpus.formats.xml import format_xml, parse_xml, segment_text
from jazh.corpus.records import Document
from jazh.documents.drafting import NOTE, Drafter, Filled
from jazh.documents.inline import Segment, add_sibling, is_empty, name_of
from jazh.errors import JazhError

_NOT_BEGUN = ("new", "needs-translation", "initial")
_SEGMENT_MARKS = ".//{*}mrk[@mtype='seg']"


class Slot(NamedTuple):
    """One segment. `number` is its id within the unit, if the unit has several."""

    unit: Any
    number: str
    source: Any
    target: Any

    @property
    def key(self) -> tuple[str, str, str]:
        """The same in a program's files for all languages."""
        return xliff.unit_id(self.unit), self.number, segment_text(self.source)

    @property
    def is_gap(self) -> bool:
        """Some tools start a translation as a copy of its source."""
        state = self.unit.get("state") or ("" if self.target is None else self.target.get("state"))
        return is_empty(self.target) or (
            state in _NOT_BEGUN and segment_text(self.target) == segment_text(self.source)
        )


def fill(document: Document, origin: Document | None, drafter: Drafter) -> Filled:
    """The source of a segment is its own, or its finished translation in the file `origin`."""
    tree = parse_xml(document)
    if name_of(tree.getroot()) != "xliff":
        raise JazhError(f"{document.name} is not XLIFF: it starts with <{name_of(tree.getroot())}>.")
    slots = list(_slots(tree))
    for source, target in {xliff.declared_languages(slot.unit) for slot in slots}:
        drafter.check_code("source-language=", "" if origin else source, drafter.source)
        drafter.check_code("target-language=", target, drafter.target)
    gaps = [slot for slot in slots if slot.is_gap]
    others = _finished(origin, slots, drafter) if origin else {}
    fillable = [slot for slot in gaps if not origin or slot.key in others]
    segments = [Segment(others[slot.key] if origin else slot.source) for slot in fillable]
    codes = [xliff.declared_languages(slot.unit)[1] for slot in fillable]
    drafts = drafter.drafts([segment.text for segment in segments], codes)
    for slot, segment, draft in zip(fillable, segments, drafts, strict=True):
        segment.write(draft.text, _target_of(slot))
        _mark_as_draft(slot, drafter.target)
        for note in reversed(draft.notes):
            _add_note(slot.unit, NOTE + segment.readable(note))
    return Filled(format_xml(tree), drafts, len(gaps) - len(fillable))


def _slots(tree: Any) -> Iterator[Slot]:
    for unit in filter(xliff.is_translatable, tree.iter("{*}trans-unit", "{*}segment")):
        yield from (Slot(unit, *segment) for segment in xliff.segments(unit) if not is_empty(segment[1]))


def _finished(origin: Document, slots: list[Slot], drafter: Drafter) -> dict[tuple[str, str, str], Any]:
    theirs = list(_slots(parse_xml(origin)))
    for _, code in {xliff.declared_languages(slot.unit) for slot in theirs}:
        drafter.check_code("target-language=", code, drafter.source, origin.name)
    if slots and not {slot.key for slot in theirs} & {slot.key for slot in slots}:
        raise JazhError(
            f"{origin.name} and {drafter.name} have no unit in common. Are they of the same program?"
        )
    return {
        slot.key: slot.target
        for slot in theirs
        if not (slot.is_gap or xliff.is_unfinished(slot.unit, slot.number))
    }


def _target_of(slot: Slot) -> Any:
    """The element that takes the segment's translation, which is made if it is missing."""
    if slot.target is not None:
        return slot.target
    unit, segmented = slot.unit, slot.unit.find("{*}seg-source")
    if (target := unit.find("{*}target")) is None:
        target = add_sibling(unit.find("{*}source") if segmented is None else segmented, "target")
    if name_of(slot.source) != "mrk":
        return target
    if is_empty(target):  # it gets the frame of the segmented source, with nothing in its segments
        target.text, target[:] = segmented.text, map(copy.deepcopy, segmented)
        for mark in target.findall(_SEGMENT_MARKS):
            mark[:], mark.text = [], None
    marks = [mark for mark in target.iterfind(_SEGMENT_MARKS) if mark.get("mid", "") == slot.number]
    return marks[0] if marks else etree.SubElement(target, slot.source.tag, slot.source.attrib)


def _mark_as_draft(slot: Slot, language: str) -> None:
    unit = slot.unit
    if name_of(unit) == "segment":  # XLIFF 2, where only `reviewed` and `final` need no review
        unit.attrib.update({"state": "translated", "subState": xliff.NEEDS_REVIEW})
        root = unit.getroottree().getroot()
        root.set("trgLang", root.get("trgLang") or language)
        return
    unit.find("{*}target").attrib.update(
        {"state": "needs-review-translation", "state-qualifier": "mt-suggestion"}
    )
    for definition in xliff.trados_definitions(unit, slot.number):
        definition.attrib.update({"conf": "Draft", "origin": "mt", "origin-system": "jazh"})
    for name in unit.attrib:
        if name == "{MQXliff}status":
            unit.set(name, "MachineTranslated")


def _add_note(unit: Any, text: str) -> None:
    """XLIFF 1 has its notes after the target, and XLIFF 2 before a unit's segments."""
    if name_of(unit) != "segment":
        add_sibling(unit.find("{*}target"), "note").text = text
        return
    parent, prefix = unit.getparent(), unit.tag.removesuffix("segment")
    if (notes := parent.find("{*}notes")) is None:
        notes = parent.makeelement(f"{prefix}notes")
        next(
            parent.iterchildren(*(prefix + name for name in ("originalData", "segment", "ignorable")))
        ).addprevious(notes)
    etree.SubElement(notes, f"{prefix}note", appliesTo="target").text = text
