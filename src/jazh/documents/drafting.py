"""What the formats share: a file's messages go to the translator, and come back as drafts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from jazh.corpus.languages import is_traditional, language_of, share_with
from jazh.errors import JazhError
from jazh.text.hanzi import convert, converter
from jazh.text.scripts import HAN_OR_KANA, KANA
from jazh.text.units import MARKUP, units

NOTE = "jazh: "  # starts each warning in a file's comments


class Draft(NamedTuple):
    text: str
    warnings: list[str]
    confidence: float | None = None

    @property
    def notes(self) -> list[str]:
        """What goes beside it in the file."""
        return self.warnings + ([] if self.confidence is None else [f"confidence {self.confidence:.2f}"])


class Filled(NamedTuple):
    data: bytes
    drafts: list[Draft]
    without_source: int = 0  # gaps for which the catalogue of `--from` has no finished translation


@dataclass
class Drafter:
    """For one file, `name`, and a model that translates from `source` to `target`."""

    name: str
    source: str
    target: str
    translate: Callable[[list[str]], list[Draft]]

    def check_code(self, field: str, code: str | None, language: str, name: str = "") -> None:
        """Refuse a file that declares another language."""
        if code and language_of(code) != language:
            hint = " To fill it from the same program's other catalogue, give that with --from."
            raise JazhError(
                f"{name or self.name} has {field}{code}, and this model translates {self.source} to "
                f"{self.target}." + hint * (language == self.source and not name)
            )

    def drafts(self, messages: list[str], codes: list[str]) -> list[Draft]:
        """`codes` has the language that the file declares for each translation, or an empty string."""
        return [
            draft._replace(text=_in_traditional(draft.text)) if is_traditional(code) else draft
            for draft, code in zip(self.translate(messages), codes, strict=True)
        ]

    def check_messages(self, messages: list[str], what: str) -> None:
        """Refuse messages that are in another language than the model's source."""
        written = [message for message in messages if HAN_OR_KANA.search(message)]
        if len(written) < len(messages) / 10:
            raise JazhError(
                f"The {what} of {self.name} are not in Japanese or Chinese: {messages[0][:40]!r}. To "
                f"fill it from the "
                f"same program's {self.source} catalogue, give that with --from."
            )
        kana = share_with(KANA, written)
        simplified = not kana and any(map(_is_simplified, written))
        if simplified if self.source == "ja" else kana > 0.5:
            raise JazhError(
                f"The {what} of {self.name} are {'Chinese' if simplified else 'Japanese'}, and this "
                f"model translates "
                f"{self.source} to {self.target}."
            )


def _is_simplified(text: str) -> bool:
    """Whether it has a character that Japanese writes in another form, and that Shift-JIS therefore lacks."""
    return any(
        not one.encode("cp932", "ignore") and convert(one, "ja") != one for one in HAN_OR_KANA.findall(text)
    )


def _in_traditional(text: str) -> str:
    """Markup stays as it is. The rest is converted in context, which keeps its length."""
    converted, pieces, start = converter("s2tw")(text), [], 0
    for unit in units(text):
        pieces.append(unit if MARKUP.fullmatch(unit) else converted[start : start + len(unit)])
        start += len(unit)
    return "".join(pieces)
