"""Filling a TMX file."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from jazh.corpus.formats import tmx
from jazh.corpus.formats.xml import XML_LANG, format_xml, parse_xml
from jazh.corpus.languages import language_of, prefer_simplified
from jazh.corpus.records import Document
from jazh.documents.drafting import NOTE, Drafter, Filled
from jazh.documents.inline import Segment, add_sibling, is_empty
from jazh.errors import JazhError

CODES = {"ja": "ja", "zh": "zh-CN"}


def fill(document: Document, origin: Document | None, drafter: Drafter) -> Filled:
    if origin:
        raise JazhError("--from is for PO and XLIFF files. A TMX file holds its own source.")
    tree = parse_xml(document)
    gaps = list(_gaps(tree, drafter.source, drafter.target))
    codes = [variant.get(XML_LANG) or variant.get("lang") for _, variant in gaps]
    drafts = drafter.drafts([segment.text for segment, _ in gaps], codes)
    for (segment, variant), draft in zip(gaps, drafts, strict=True):
        prefix = variant.tag.removesuffix("tuv")
        etree.strip_elements(variant, f"{prefix}seg")
        etree.SubElement(variant, f"{prefix}prop", type=tmx.STATE).text = tmx.NEEDS_REVIEW
        for note in draft.notes:
            etree.SubElement(variant, f"{prefix}note").text = NOTE + segment.readable(note)
        variant.set("creationid", tmx.MACHINE)
        segment.write(draft.text, etree.SubElement(variant, f"{prefix}seg"))
    return Filled(format_xml(tree), drafts)


def _gaps(tree: Any, source: str, target: str) -> Iterator[tuple[Segment, Any]]:
    """Each source that lacks a translation, and the <tuv> for it, which is made if it is missing."""
    for unit in tree.findall(".//{*}tu"):
        variants = tmx.variants_by_code(unit)
        originals, targets = (
            [
                variants[code]
                for code in prefer_simplified(code for code in variants if language_of(code) == language)
            ]
            for language in (source, target)
        )
        if (
            not originals
            or is_empty(originals[0].find("{*}seg"))
            or not all(is_empty(one.find("{*}seg")) for one in targets)
        ):
            continue
        variant = targets[0] if targets else add_sibling(unit[-1], "tuv")
        if not targets:
            variant.set(XML_LANG if originals[0].get(XML_LANG) else "lang", CODES[target])
        yield Segment(originals[0].find("{*}seg")), variant
