"""One direction of GIZA++ or MGIZA, through the first two steps of Moses's training script."""

import re
import tempfile
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from jazh.align.links import Links
from jazh.align.word import as_numbers
from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.moses.installation import TRAIN_MODEL, run_tool, which_giza
from jazh.writing import write_lines


def align_with_giza(
    source: Sequence[str], target: Sequence[str], backward: bool, root: Path, giza: Path
) -> list[Links]:
    """As `align_direction`."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, lines in zip("fe" if backward else "ef", (source, target), strict=True):
            write_lines(folder / f"text.{name}", map(" ".join, as_numbers(lines)))
        options = {"-corpus": "text", "-f": "f", "-e": "e", "-last-step": 2, "-direction": 1}
        options |= {"-root-dir": folder, "-external-bin-dir": giza.absolute()}
        command = [root.absolute() / TRAIN_MODEL, *chain(*options.items())]
        if which_giza(str(giza)) == "MGIZA":
            command += ["-mgiza", "-mgiza-cpus", 1]  # more would make the links depend on the threads' timing
        run_tool(command, folder)
        # Three lines a pair. The last lists, for NULL and each token of e, its tokens of f from 1.
        explained = [
            re.findall(r"\(\{([\d ]*)\}\)", line)[1:]
            for line in read_lines(folder / "giza.f-e/f-e.A3.final.gz")[2::3]
        ]
    if len(explained) != len(source):
        raise JazhError(f"GIZA++ aligned {len(explained):,} of {len(source):,} pairs; see the job's log.")
    found = [
        [(e, int(f) - 1) for e, group in enumerate(groups) for f in group.split()] for groups in explained
    ]
    return [[(f, e) for e, f in links] for links in found] if backward else found
