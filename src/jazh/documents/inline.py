"""The inline elements of an XLIFF or TMX segment, as markup that the translator can move, and back."""

import copy
import re
from typing import Any

from lxml import etree

_CONTAINERS = {"g", "pc", "mrk", "hi"}
_OPENING, _CLOSING = {"bpt", "bx", "sc", "sm"}, {"ept", "ex", "ec", "em"}
_ANGULAR = re.compile(r"(START|CLOSE)_(\w+?)(?:_\d+)?")
_STAND_IN = re.compile(r'<jazh:(\w+) n="(\d+)">|</jazh:(\w+) n="(\d+)">|\{jazh\.(\d+)\}')


def name_of(element: Any) -> str:
    return etree.QName(element).localname if isinstance(element.tag, str) else ""


def is_empty(element: Any) -> bool:
    return element is None or not (len(element) or (element.text or "").strip())


def add_sibling(element: Any, name: str) -> Any:
    """A new element after this one, in its namespace and with its indentation."""
    new = element.makeelement(etree.QName(etree.QName(element).namespace, name))
    before = element.getprevious()
    new.tail, element.tail = element.tail, element.getparent().text if before is None else before.tail
    element.addnext(new)
    return new


class Segment:
    """`text` has a pair of tags for an element that holds text or for two codes that belong together, and a
    placeholder for any other element."""

    def __init__(self, element: Any) -> None:
        self._elements: list[Any] = []
        self.text = self._flattened(element)

    def _flattened(self, element: Any) -> str:
        parts = [element.text or ""]
        for child in element:
            number = len(self._elements)
            self._elements.append(child)
            protected = child.get("mtype") == "protected" or child.get("translate") == "no"
            if name_of(child) in _CONTAINERS and not protected:
                parts.append(f'<jazh:text n="{number}">{self._flattened(child)}</jazh:text n="{number}">')
            elif end := _end_of_pair(child):
                parts.append(f'<{"/" * end[0]}jazh:code{end[1].encode().hex()[:24]} n="{number}">')
            else:
                parts.append(f"{{jazh.{number}}}")
            parts.append(child.tail or "")
        return "".join(parts)

    def readable(self, warning: str) -> str:
        return _STAND_IN.sub("<…>", warning)

    def write(self, translation: str, target: Any) -> None:
        """Make the translation the content of `target`."""
        target[:], target.text = [], None
        still_open, done = [target], 0
        for found in _STAND_IN.finditer(translation):
            if (number := int(found[2] or found[4] or found[5])) >= len(self._elements):
                continue
            _append_text(still_open[-1], translation[done : found.start()])
            done, original = found.end(), self._elements[number]
            if found[3] == "text":
                del still_open[max(1, len(still_open) - 1) :]
            elif found[1] == "text":
                still_open.append(etree.SubElement(still_open[-1], original.tag, original.attrib))
            else:
                still_open[-1].append(copy.deepcopy(original))
                still_open[-1][-1].tail = None
        _append_text(still_open[-1], translation[done:])


def _end_of_pair(element: Any) -> tuple[bool, str] | None:
    """Whether it is the closing code, and what it has in common with the other."""
    name = name_of(element)
    if name in _OPENING | _CLOSING:
        return name in _CLOSING, next(filter(None, map(element.get, ("startRef", "rid", "i", "id"))), "")
    angular = _ANGULAR.fullmatch(element.get("id", "")) if name == "x" else None
    return (angular[1] == "CLOSE", angular[2]) if angular else None


def _append_text(element: Any, text: str) -> None:
    if len(element):
        element[-1].tail = (element[-1].tail or "") + text
    else:
        element.text = (element.text or "") + text
