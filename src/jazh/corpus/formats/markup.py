"""TMX and XLIFF, of any version. No entity is resolved and no DTD is loaded."""

import io
from collections.abc import Iterator
from typing import Any

from lxml import etree

from jazh.corpus.formats.catalogues import Message
from jazh.corpus.languages import language_of, prefer_simplified
from jazh.corpus.records import Document, Pair
from jazh.errors import JazhError

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_SAFELY = {"encoding": "utf-8", "resolve_entities": False, "load_dtd": False, "no_network": True}
_FORMATTING = {"bpt", "ept", "it", "ut", "bx", "ex", "sc", "ec"}
_PLACEHOLDERS = {"ph", "x"}


def _stream(document: Document) -> io.BytesIO:
    return io.BytesIO(document.text().lstrip("\ufeff \t\r\n").encode())


def _not_xml(document: Document, error: Any) -> JazhError:
    return JazhError(
        f"{document.name}, line {error.lineno} is cut off or is not well-formed XML ({error.msg}). "
        "Mend it there, or export the file again."
    )


def parse_xml(document: Document) -> Any:
    """The whole tree."""
    try:
        return etree.parse(_stream(document), etree.XMLParser(**_SAFELY))
    except etree.XMLSyntaxError as error:
        raise _not_xml(document, error) from error


def _elements(document: Document, *names: str) -> Iterator[Any]:
    """The elements of these names in any namespace, each freed after use."""
    tags = [f"{{*}}{name}" for name in names]
    try:
        for _, element in etree.iterparse(_stream(document), tag=tags, **_SAFELY):
            if (entity := next(element.iter(etree.Entity), None)) is not None:
                raise JazhError(
                    f"{document.name}, line {entity.getparent().sourceline} uses the entity {entity.text}, "
                    "which is never expanded. Write its text in its place."
                )
            yield element
            element.clear()
    except etree.XMLSyntaxError as error:
        raise _not_xml(document, error) from error


def _text(element: Any) -> str:
    """A segment's text. Formatting codes go; a placeholder stays if it stands for text and not for a tag."""
    if element is None:
        return ""
    parts = [element.text or ""]
    for child in element:
        name = etree.QName(child).localname if isinstance(child.tag, str) else None
        if name in _PLACEHOLDERS:
            code = child.text or child.get("equiv-text") or child.get("equiv") or ""
            parts.append("" if code.lstrip().startswith(("<", "{\\", "\\")) else code)
        elif name and name not in _FORMATTING:
            parts.append(_text(child))
        parts.append(child.tail or "")
    return "".join(parts)


def read_tmx(document: Document) -> list[Pair]:
    """Where a unit has both kinds of Chinese, the Simplified. Units with neither language are no pairs."""
    pairs, languages = [], dict[str, str | None]()
    for unit in _elements(document, "tu"):
        texts = {
            variant.get(XML_LANG) or variant.get("lang", ""): _text(variant.find("{*}seg"))
            for variant in unit.iterfind("{*}tuv")
        }
        languages |= {code: language_of(code) for code in texts if code not in languages}
        ja, zh = (
            prefer_simplified(code for code in texts if languages[code] == side) for side in ("ja", "zh")
        )
        if ja or zh:
            sides = [texts[codes[0]] if codes else "" for codes in (ja, zh)]
            pairs.append(
                Pair(sides[0], sides[1], document.name, unit.sourceline, "" if ja and zh else "untranslated")
            )
    if not {"ja", "zh"} <= set(languages.values()):
        raise JazhError(
            f"{document.name} needs Japanese and Chinese, and its languages are: "
            f"{', '.join(sorted(languages)) or 'none'}. Export a memory that has both."
        )
    return pairs


def read_xliff(document: Document) -> list[Message]:
    """A target whose state says that it needs work counts as fuzzy."""
    messages = []
    for unit in _elements(document, "trans-unit", "segment"):
        if any(element.get("translate") == "no" for element in (unit, *unit.iterancestors())):
            continue
        target = unit.find("{*}target")
        state = unit.get("state") or ("" if target is None else target.get("state", ""))
        context = unit.get("resname") or unit.getparent().get("id", "") + unit.get("id", "")
        fuzzy = state in ("new", "initial") or state.startswith("needs-")
        messages.append(
            Message(context, _text(unit.find("{*}source")), _text(target), unit.sourceline, fuzzy)
        )
    return messages
