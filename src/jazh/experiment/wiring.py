"""How a rule hands its files and settings to a job, and what makes Snakemake run it again."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from snakemake.io import ancient

from jazh.errors import JazhError
from jazh.files import checksum, read_json
from jazh.fingerprint import fingerprint
from jazh.records import to_json
from jazh.spec import TokenizerSpec
from jazh.system.folder import model_checksum
from jazh.tokenizers import TOKENIZERS


def job(name: str, settings: Any = None, own: Any = (), code: Any = ()) -> dict[str, Any]:
    """The params of a rule that runs `jazh.jobs.NAME.main`, whose arguments are the rule's named inputs and
    outputs and these `settings`.

    The rule runs again when the settings change, or the content of the user's files among `own`, or the code
    of the job and of the further modules in `code`. Each of the three may be a function of the wildcards.
    """

    def compared(wildcards: Any) -> str:
        values, files, modules = (
            given(wildcards) if callable(given) else given for given in (settings, own, code)
        )
        sums = [_checksum(file) for file in files if isinstance(file, Path)]
        return to_json(
            {**(values or {}), "_code": fingerprint(f"jazh.jobs.{name}", *modules), "_content": sums}
        )

    def files(wildcards: Any, input: Any, output: Any) -> str:
        return to_json({**dict(input.items()), **dict(output.items())})

    return {"job": name, "files": files, "settings": compared}


@cache
def _checksum(path: Path) -> str:
    return checksum(path.expanduser())


def as_input(files: Any) -> Any:
    """For a rule's input. A `Path` is a user's file, whose date is ignored: `job` compares its content."""
    if isinstance(files, dict):
        return {name: as_input(inner) for name, inner in files.items()}
    if isinstance(files, list):
        return list(map(as_input, files))
    return ancient(str(files.expanduser())) if isinstance(files, Path) else files or []


def tokenizer_code(tokenizers: Iterable[TokenizerSpec]) -> list[str]:
    kinds = [tokenizer.kind for tokenizer in tokenizers]
    return [module for kind in kinds for module in (TOKENIZERS.module(kind), *TOKENIZERS.load(kind).IMPORTS)]


def command_files(tokenizer: TokenizerSpec) -> list[Path]:
    """The files that a tokeniser's command names, such as its script."""
    words = (str(word) for word in tokenizer.options.get("command", []))
    return [Path(word) for word in words if len(word.encode()) < 256 and Path(word).is_file()]


def model_edits(folder: Path) -> str:
    """Nothing if a system's model is as tuning left it, and else a checksum of what it is now."""
    try:
        now, tuned = model_checksum(folder / "model"), read_json(folder / "tuning.json")["checksum"]
    except (OSError, KeyError, JazhError):
        return ""
    return "" if now == tuned else now
