"""Filling the empty translations of PO, XLIFF and TMX files, each marked as needing review."""

import copy
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lxml import etree

from jazh.corpus.formats import tmx, xliff
from jazh.corpus.formats.gettext import format_po, parse_gettext
from jazh.corpus.formats.xml import XML_LANG, parse_xml
from jazh.corpus.languages import HAN_OR_KANA, language_of, prefer_simplified
from jazh.corpus.records import Document
from jazh.errors import JazhError
from jazh.files import read_bytes

Translate = Callable[[list[str]], list[str]]
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_CODES = {"bpt", "ept", "it", "ph", "ut"}  # their content is a code, not text


def fill_document(
    path: Path, encoding: str | None, translate: Translate, source: str, target: str
) -> tuple[bytes, int]:
    """The file in UTF-8 with its gaps filled, and how many there were."""
    document = Document(str(path), read_bytes(path), encoding)
    if document.suffix in (".po", ".pot"):
        return _fill_po(parse_gettext(document), path, translate)
    tree = parse_xml(document)
    gaps = (
        _tmx_gaps(tree, source, target)
        if document.suffix == ".tmx"
        else _xliff_gaps(tree, path, source, target)
    )
    texts = _translate_messages([_flatten(original) for original, _ in gaps], translate)
    for (original, empty), text in zip(gaps, texts, strict=True):
        _rebuild(original, empty, text)
    return etree.tostring(tree, encoding="UTF-8", xml_declaration=True) + b"\n", len(gaps)


def _translate_messages(messages: list[str], translate: Translate) -> list[str]:
    """Line breaks, and the white space around each line, stay where they are."""
    lines = iter(translate([line for message in messages for line in _LINE.findall(message)]))
    return [_LINE.sub(lambda _: next(lines), message) for message in messages]


def _fill_po(catalogue: Any, path: Path, translate: Translate) -> tuple[bytes, int]:
    entries = [entry for entry in catalogue if entry.msgid and not entry.obsolete]
    if entries and not any(HAN_OR_KANA.search(entry.msgid) for entry in entries):
        raise JazhError(f"The msgids of {path} are not in Japanese or Chinese: {entries[0].msgid[:40]!r}.")
    gaps = [entry for entry in entries if not (entry.msgstr or any(entry.msgstr_plural.values()))]
    texts = _translate_messages([entry.msgid_plural or entry.msgid for entry in gaps], translate)
    for entry, text in zip(gaps, texts, strict=True):
        if entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(entry.msgstr_plural or [0], text)
        else:
            entry.msgstr = text
        entry.fuzzy = True
    return format_po(catalogue), len(gaps)


def _is_empty(element: Any) -> bool:
    return element is None or not (len(element) or (element.text or "").strip())


def _sibling(element: Any, name: str) -> Any:
    """A new element after this one, in its namespace and with its indentation."""
    new = element.makeelement(etree.QName(etree.QName(element).namespace, name))
    before = element.getprevious()
    new.tail, element.tail = element.tail, element.getparent().text if before is None else before.tail
    element.addnext(new)
    return new


def _xliff_gaps(tree: Any, path: Path, source: str, target: str) -> list[tuple[Any, Any]]:
    expected = {"source-language": source, "srcLang": source, "target-language": target, "trgLang": target}
    for element in tree.iter("{*}xliff", "{*}file"):
        for key, language in expected.items():
            if element.get(key) and language_of(element.get(key)) != language:
                raise JazhError(
                    f"{path} has {key}={element.get(key)}, and this model translates {source} to {target}."
                )
    gaps = []
    for unit in tree.iter("{*}trans-unit", "{*}segment"):
        original, empty = unit.find("{*}source"), unit.find("{*}target")
        if not xliff.is_translatable(unit) or _is_empty(original) or not _is_empty(empty):
            continue
        if empty is None:
            segmented = unit.find("{*}seg-source")
            empty = _sibling(original if segmented is None else segmented, "target")
        if (
            etree.QName(unit).localname == "segment"
        ):  # XLIFF 2, where only `reviewed` and `final` need no review
            unit.attrib.update({"state": "translated", "subState": xliff.NEEDS_REVIEW})
            tree.getroot().set("trgLang", tree.getroot().get("trgLang") or target)
        else:
            empty.attrib.update({"state": "needs-review-translation", "state-qualifier": "mt-suggestion"})
        gaps.append((original, empty))
    return gaps


def _tmx_gaps(tree: Any, source: str, target: str) -> list[tuple[Any, Any]]:
    gaps = []
    for unit in tree.iter("{*}tu"):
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
            or _is_empty(originals[0].find("{*}seg"))
            or any(not _is_empty(one.find("{*}seg")) for one in targets)
        ):
            continue
        variant = targets[0] if targets else _sibling(unit[-1], "tuv")
        if not targets:
            variant.set(
                XML_LANG if originals[0].get(XML_LANG) else "lang", {"ja": "ja", "zh": "zh-CN"}[target]
            )
        prefix = variant.tag.removesuffix("tuv")
        etree.strip_elements(variant, f"{prefix}seg")
        etree.SubElement(variant, f"{prefix}prop", type=tmx.STATE).text = tmx.NEEDS_REVIEW
        variant.set("creationid", tmx.MACHINE)
        gaps.append((originals[0].find("{*}seg"), etree.SubElement(variant, f"{prefix}seg")))
    return gaps


def _holds_text(element: Any) -> bool:
    return isinstance(element.tag, str) and etree.QName(element).localname not in _CODES


def _flatten(element: Any) -> str:
    """The text, with a tag where each inline element starts and ends. Translation keeps tags in order."""
    parts = [element.text or ""]
    for child in element:
        parts += [f"<jazh:x>{_flatten(child) if _holds_text(child) else ''}</jazh:x>", child.tail or ""]
    return "".join(parts)


def _rebuild(original: Any, empty: Any, text: str) -> None:
    """Give `empty` the inline elements of `original`, with the translated text between them."""
    pieces = iter(re.split("</?jazh:x>", text))

    def fill(element: Any) -> None:
        element.text = next(pieces)
        for child in element:
            if _holds_text(child):
                fill(child)
                child.tail = next(pieces)
            else:
                child.tail = next(pieces) + next(pieces)

    empty.extend(copy.deepcopy(child) for child in original)
    fill(empty)
