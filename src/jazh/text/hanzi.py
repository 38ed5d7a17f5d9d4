"""Converting between the forms of Han characters, through OpenCC."""

from collections.abc import Callable, Sequence
from functools import cache, reduce

CONVERSIONS = {"zh": ["jp2t", "t2s"], "ja": ["s2t", "t2jp"]}


@cache
def converter(conversion: str) -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC(conversion).convert


def convert(text: str, target_language: str) -> str:
    """Kanji as Simplified hanzi, or the reverse, by way of the traditional forms."""
    return reduce(lambda text, step: converter(step)(text), CONVERSIONS[target_language], text)


def convert_each(tokens: Sequence[str], target_language: str) -> list[str]:
    """The same for many tokens, in one call."""
    return convert("\n".join(tokens).replace("\0", "\ufffd"), target_language).split("\n")[: len(tokens)]
