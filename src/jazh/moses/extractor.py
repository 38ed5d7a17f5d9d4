"""`python -m jazh.moses.extractor EXTRACTOR ARGUMENTS` runs Moses's extractor on characters.

The extractor's own `--filter` would do this, but with it the program aborts as it ends.
"""

import os
import sys
from pathlib import Path

from jazh.files import read_lines
from jazh.text.escape import escape, restore
from jazh.writing import write_lines


def in_characters(text: str) -> str:
    return " ".join(map(escape, "".join(text.split())))


def main(command: list[str]) -> None:
    place = command.index("-n") + 1
    rows = (line.split("|||", 2) for line in read_lines(Path(command[place])))
    command[place] = "characters.nbest"
    write_lines(
        Path(command[place]),
        (f"{n}||| {in_characters(restore(text.split()))} |||{rest}" for n, text, rest in rows),
    )
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
