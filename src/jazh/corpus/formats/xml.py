"""What TMX and XLIFF share: safe parsing, and a segment's text.

No entity is resolved and no DTD is loaded.
"""

import html
import io
import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from jazh.corpus.records import Document
from jazh.errors import JazhError

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_SAFELY = {"encoding": "utf-8", "resolve_entities": False, "load_dtd": False, "no_network": True}
_DECLARATION = re.compile(rb"""\A\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_CONTROL_OR_REFERENCE = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:x([0-9A-Fa-f]{1,8})|([0-9]{1,8}));"
)
_FORMATTING = {"bpt", "ept", "it", "ut", "bx", "ex", "sc", "ec"}
_PLACEHOLDERS = {"ph", "x"}
_MEMOQ_CODE = re.compile(r'\s*<mq:(?:rxt|rxt-req|ch)\b[^>]*?\bval="([^"]*)"')


def xml_text(document: Document) -> str:
    return document.declaring(_DECLARATION).text().lstrip("\ufeff \t\r\n")


def _without_controls(text: str) -> str:
    """XML forbids most control codes, but CAT tools export them, such as Word's line break U+000B."""

    def allowed(found: re.Match[str]) -> str:
        code = int(found[1], 16) if found[1] else int(found[2]) if found[2] else ord(found[0])
        if code in (0x9, 0xA, 0xD) or (code >= 0x20 and code not in (0xFFFE, 0xFFFF)):
            return found[0]
        return " " if code in (0xB, 0xC) else ""

    return _CONTROL_OR_REFERENCE.sub(allowed, text)


def _not_xml(document: Document, error: Any) -> JazhError:
    return JazhError(
        f"{document.name}, line {error.lineno} is cut off or is not well-formed XML ({error.msg}). "
        "Mend it there, or export the file again."
    )


def parse_xml(document: Document) -> Any:
    """The whole tree."""
    try:
        return etree.parse(io.BytesIO(xml_text(document).encode()), etree.XMLParser(**_SAFELY))
    except etree.XMLSyntaxError as error:
        raise _not_xml(document, error) from error


def format_xml(tree: Any) -> bytes:
    return etree.tostring(tree, encoding="UTF-8", xml_declaration=True) + b"\n"


def elements(document: Document, *names: str) -> Iterator[Any]:
    """The elements of these names in any namespace, each freed after use."""
    tags = [f"{{*}}{name}" for name in names]
    stream = io.BytesIO(_without_controls(xml_text(document)).encode())
    try:
        for _, element in etree.iterparse(stream, tag=tags, **_SAFELY):
            if (entity := next(element.iter(etree.Entity), None)) is not None:
                raise JazhError(
                    f"{document.name}, line {entity.getparent().sourceline} uses the entity {entity.text}, "
                    "which is never expanded. Write its text in its place."
                )
            yield element
            element.clear()
    except etree.XMLSyntaxError as error:
        raise _not_xml(document, error) from error


def segment_text(element: Any) -> str:
    """A segment's text. Formatting codes go; a placeholder stays if it stands for text and not for a tag."""
    if element is None:
        return ""
    parts = [element.text or ""]
    for child in element:
        name = etree.QName(child).localname if isinstance(child.tag, str) else None
        if name in _PLACEHOLDERS:
            code = child.text or child.get("equiv-text") or child.get("equiv") or ""
            code = html.unescape(wrapped[1]) if (wrapped := _MEMOQ_CODE.match(code)) else code
            parts.append("" if code.lstrip().startswith(("<", "{\\", "\\")) else code)
        elif name and name not in _FORMATTING:
            parts.append(segment_text(child))
        parts.append(child.tail or "")
    return "".join(parts)
