"""Making sure that a hypothesis has each piece of its sentence's markup once, and no stray syntax."""

from typing import NamedTuple

import regex

from jazh.engines.base import Step
from jazh.system.sentences import Sentence, is_markup
from jazh.text.escape import unescape
from jazh.text.pairing import BRACKETS

_MARKS = regex.escape("".join([*BRACKETS, *BRACKETS.values()]))
# The decoder is given no bracket and none of these signs, so any that it writes is its own invention.
_SUSPECT = regex.compile(rf"""[{_MARKS}"]|(?P<syntax>[`*_\\|<>#&^=@]|(?<![A-Za-z])'|'(?![A-Za-z]))""")
_OPENED_BY = {closing: opening for opening, closing in BRACKETS.items()} | {'"': '"'}

Token = str | int
"""Plain text that the model wrote, or the place in the source of a piece of markup or a group."""


class Placed(NamedTuple):
    steps: list[tuple[Step, list[Token]]]
    misplaced: list[int]  # markup that is not where the model would have it


def place_markup(sentence: Sentence, steps: list[Step]) -> Placed:
    """Within a phrase, equal tokens are taken to keep their order."""
    placed, misplaced = [], []
    # Beside printf's placeholders, a % that the source lacks would start another.
    may_take_percent = "%" in sentence.tokens or "%" not in sentence.source
    for step in steps:
        left = [place for place in sentence.markup if step.start <= place < step.end]
        tokens: list[Token] = []
        for token in step.tokens:
            own = next((place for place in left if sentence.tokens[place] == token), None) if left else None
            if own is not None:
                left.remove(own)
                tokens.append(own)
            elif not is_markup(token) and (token != "%" or may_take_percent):
                tokens.append(unescape(token))
        placed.append((step, [*tokens, *left]))
        misplaced += left
    misplaced += _restore_order(sentence.in_order, [tokens for _, tokens in placed])
    _drop_strays([tokens for step, tokens in placed if step.scores is not None])
    return Placed(placed, misplaced)


def _restore_order(in_order: list[int], phrases: list[list[Token]]) -> list[int]:
    """Returns those that had to move."""
    moved, wanted, among = [], iter(in_order), set(in_order)
    for tokens in phrases if len(in_order) > 1 else []:
        for place, token in enumerate(tokens):
            if token in among:
                tokens[place] = right = next(wanted)
                moved += [right] * (right != token)
    return moved


def _drop_strays(phrases: list[list[Token]]) -> None:
    """Brackets that the model adds may stay if they are balanced."""
    strays, still_open = [], list[tuple[str, tuple[int, int, int]]]()
    for number, tokens in enumerate(phrases):
        for place, token in enumerate(tokens):
            for found in _SUSPECT.finditer(token) if isinstance(token, str) and not token.isalnum() else ():
                where, sign = (number, place, found.start()), found[0]
                if found["syntax"] and len(str(token)) > 1 and str(token).isascii():
                    continue  # inside a Latin word
                if still_open and still_open[-1][0] == _OPENED_BY.get(sign):
                    still_open.pop()
                elif sign in '“‘「『《（(【"':
                    still_open.append((sign, where))
                else:
                    strays.append(where)
    for number, place, offset in sorted([*strays, *(where for _, where in still_open)], reverse=True):
        text = str(phrases[number][place])
        phrases[number][place] = text[:offset] + text[offset + 1 :]
