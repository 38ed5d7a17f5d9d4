"""Checking the tools before any job starts, and running them."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from jazh.errors import JazhError
from jazh.spec import SystemSpec

TRAIN_MODEL, MERT = "scripts/training/train-model.perl", "scripts/training/mert-moses.pl"
MERT_PROGRAMS = ["mert", "extractor", "pro", "kbmira", "evaluator"]  # the script insists on all of them
GIZA_PROGRAMS = {
    "GIZA++": ["mkcls", "snt2cooc.out", "GIZA++"],
    "MGIZA": ["mkcls", "snt2cooc", "merge_alignment.py", "mgiza"],
}


def which_giza(folder: str | None) -> str:
    """MGIZA, if the folder holds it and not GIZA++."""
    held = {name for name, files in GIZA_PROGRAMS.items() if folder and Path(folder, files[-1]).exists()}
    return "MGIZA" if held == {"MGIZA"} else "GIZA++"


def faults(systems: Iterable[SystemSpec], max_length: int) -> Iterator[str]:
    """What the systems' engines and aligners need of the installation, and do not find."""
    needed: dict[tuple[str, str | None, str], None] = {}  # (key, folder, program), in order
    for spec in systems:
        moses, programs = spec.moses, list[str]()
        if spec.engine == "moses":
            programs += [MERT, *(f"bin/{name}" for name in (moses.decoder, *MERT_PROGRAMS))]
        if spec.aligner == "giza":
            programs.append(TRAIN_MODEL)
            needed |= {("giza", moses.giza, name): None for name in GIZA_PROGRAMS[which_giza(moses.giza)]}
            if max_length > 100:
                yield "GIZA++ cuts sentences at 100 tokens, so `corpus.max_length` may not be more."
        needed |= {("root", moses.root, name): None for name in programs}
    for key, folder, name in needed:
        if not folder:
            yield (
                f"`moses.{key}` must name the folder that holds "
                f"{'GIZA++ or MGIZA' if key == 'giza' else 'Moses'}."
            )
        elif fault := _fault(Path(folder, name)):
            yield f"`moses.{key}`: {fault}"


def _fault(program: Path) -> str | None:
    if re.search(r"[^\w/.+@,=:-]", str(program.absolute())):
        return f"Moses's scripts cannot run from a path with spaces or shell characters, as {program} has."
    if not shutil.which(program.absolute()):
        return f"{program} is missing or is not executable."
    try:
        done = subprocess.run([program.absolute(), "--help"], capture_output=True, input=b"", timeout=20)
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"{program} does not start ({error})."
    broken = done.returncode in (126, 127) or b"Can't locate" in done.stderr
    return (
        f"{program} does not start: {done.stderr.decode(errors='replace').strip()[:200]}" if broken else None
    )


def run_tool(command: Sequence[object], folder: Path, text: str = "") -> str:
    """Returns standard output. The tool's other messages go to ours."""
    environment = {"USER": "jazh", **os.environ}  # GIZA++ crashes without USER
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        input=text,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env=environment,
    )
    if done.returncode:
        raise JazhError(
            f"{command[0]} ended with status {done.returncode}; its messages are in the job's log."
        )
    return done.stdout
