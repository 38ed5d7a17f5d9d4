"""Words by a program of the user's own: a line in, a line of words out."""

import shlex
import subprocess
from collections.abc import Sequence
from typing import Any, ClassVar

from jazh.errors import JazhError
from jazh.tokenizers.base import Tokenizer


class Command(Tokenizer):
    OPTIONS: ClassVar[dict[str, Any]] = {
        "command": {"type": "array", "items": {"type": ["string", "number"]}, "minItems": 1}
    }
    BLOCK_LINES = None

    @classmethod
    def stored_options(cls, options: dict[str, Any]) -> dict[str, Any]:
        """A model folder names no command, so that loading one can run none."""
        return {}

    def words(self, lines: Sequence[str]) -> list[list[str]]:
        """The program gets no empty lines, since many drop them."""
        numbers = [number for number, line in enumerate(lines) if line]
        outputs = self._run([lines[number] for number in numbers]) if numbers else []
        words: list[list[str]] = [[] for _ in lines]
        for number, output in zip(numbers, outputs, strict=False):
            words[number] = output.split()
            if "".join(words[number]) != "".join(lines[number].split()):
                fault = f"changed line {number + 1:,} from {lines[number][:200]!r} to {output[:200]!r}"
                break
        else:
            if len(outputs) == len(numbers):
                return words
            fault = (
                f"stopped before line {numbers[len(outputs)] + 1:,}"
                if len(outputs) < len(numbers)
                else "went on after the last line"
            )
        counts = f" It gave {len(outputs):,} lines for {len(numbers):,}." * (len(outputs) != len(numbers))
        raise JazhError(
            f"The tokeniser `{self._name}` {fault}.{counts} It may only add and remove white space."
        )

    @property
    def _name(self) -> str:
        return shlex.join(map(str, self.spec.options["command"]))

    def _run(self, lines: list[str]) -> list[str]:
        command, text = list(map(str, self.spec.options["command"])), "".join(f"{line}\n" for line in lines)
        try:
            done = subprocess.run(command, input=text.encode(), capture_output=True)
        except OSError as error:
            raise JazhError(f"The tokeniser `{self._name}` does not start: {error.strerror}.") from error
        outputs = done.stdout.decode(errors="replace").removesuffix("\n").split("\n") if done.stdout else []
        if done.returncode:
            raise JazhError(
                f"The tokeniser `{self._name}` ended with status {done.returncode} at line "
                f"{min(len(outputs) + 1, len(lines)):,}, or later if it holds its output back. "
                f"It said: {done.stderr.decode(errors='replace').strip()[-1000:] or 'nothing'}"
            )
        return outputs
