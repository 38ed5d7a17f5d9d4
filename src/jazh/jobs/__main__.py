"""`python -m jazh.jobs LOG THREADS JOB --name value ...` calls `jazh.jobs.JOB.main(name=value, ...)`.

All output goes to the log. The reason for a failure goes to the terminal as well.
"""

import argparse
import faulthandler
import inspect
import json
import os
import resource
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from jazh.errors import JazhError, explain
from jazh.threads import limit_threads

OPTION_KINDS: dict[Any, dict[str, Any]] = {
    Path: {"type": Path, "required": True},
    Path | None: {"type": Path, "nargs": "?"},
    list[Path]: {"type": Path, "nargs": "*", "default": []},
    dict[str, Any]: {"type": json.loads, "required": True},
    str: {"required": True},
}


def call(main: Callable[..., None], arguments: list[str], threads: int) -> None:
    parser = argparse.ArgumentParser(description=main.__doc__, allow_abbrev=False)
    for name, parameter in inspect.signature(main).parameters.items():
        if name == "threads":
            parser.set_defaults(threads=threads)
        else:
            parser.add_argument(f"--{name.replace('_', '-')}", **OPTION_KINDS[parameter.annotation])
    main(**vars(parser.parse_args(arguments)))


def run(log: str, threads: str, job: str, *arguments: str) -> int:
    terminal = os.fdopen(os.dup(2), "w", encoding="utf-8", errors="replace")
    faulthandler.enable(terminal)
    try:
        with Path(log).open("wb") as stream:
            os.dup2(stream.fileno(), 1)
            os.dup2(stream.fileno(), 2)
        sys.stdout = sys.stderr = os.fdopen(1, "w", buffering=1, encoding="utf-8", errors="replace")
        allowed = limit_threads(int(threads))
        call(import_module(f"jazh.jobs.{job}").main, list(arguments), allowed)
        usage = resource.getrusage(resource.RUSAGE_SELF)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"{usage.ru_utime + usage.ru_stime:.1f} CPU seconds, {megabytes:.0f} MB")
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        reason = explain(error) if isinstance(error, JazhError | OSError) else traceback.format_exc()
        for destination in (terminal, sys.stderr):
            print(f"jazh: {job} failed: {reason}", file=destination, flush=True)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(run(*sys.argv[1:]))
