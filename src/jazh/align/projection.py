"""Carrying a word alignment over to another tokenisation of the same text."""

from collections.abc import Iterator, Sequence

from jazh.align.links import Links
from jazh.text.escape import unescape


def project(
    alignments: Sequence[Links], sources: tuple[list[str], list[str]], targets: tuple[list[str], list[str]]
) -> Iterator[Links]:
    """Each side is (the lines as they were aligned, the lines as they are wanted)."""
    for links, source, target in zip(
        alignments, map(_overlaps, *sources), map(_overlaps, *targets), strict=True
    ):
        yield sorted(
            {(one, other) for left, right in links for one in source[left] for other in target[right]}
        )


def _overlaps(old: str, new: str) -> list[set[int]]:
    """For each old token, the new tokens that share a character with it."""
    owners = [number for number, token in enumerate(new.split(" ")) for _ in unescape(token)]
    found, start = [], 0
    for token in old.split(" "):
        end = start + len(unescape(token))
        found.append(set(owners[start:end]))
        start = end
    return found
