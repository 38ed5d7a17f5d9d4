"""Terms whose translation is forced."""

from collections.abc import Mapping

from jazh.text.escape import escape
from jazh.text.normalize import normalize

FORCED = "|"  # starts the stand-in for a term; escaping keeps it out of every other token


class Glossary:
    def __init__(self, terms: Mapping[str, str]) -> None:
        self._terms = {escape(normalize(term)): escape(normalize(wanted)) for term, wanted in terms.items()}
        self._longest = max(map(len, self._terms), default=0)

    def apply(self, tokens: list[str]) -> list[str]:
        """Replace each run of whole tokens that spells a term, the longest first, by `|term|translation`.

        No model knows such a token, so the decoder copies it.
        """
        result, start = [], 0
        while start < len(tokens):
            ends = range(min(len(tokens), start + self._longest), start, -1)
            end = next((end for end in ends if "".join(tokens[start:end]) in self._terms), None)
            term = "".join(tokens[start : end or start + 1])
            result.append(FORCED.join(["", term, self._terms[term]]) if end else term)
            start = end or start + 1
        return result


def source_side(token: str) -> str:
    return token.split(FORCED)[1] if token.startswith(FORCED) else token


def target_side(token: str) -> str:
    return token.rpartition(FORCED)[2]
