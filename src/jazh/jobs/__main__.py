"""`python -m jazh.jobs LOG THREADS JOB JSON...` calls `jazh.jobs.JOB.main`, with the objects' keys as its
arguments.

Each value is converted as its parameter's annotation says. A key that starts with `_` is only there for
Snakemake to compare.

All output goes to the log. The reason for a failure goes to the terminal as well.
"""

import faulthandler
import json
import os
import resource
import sys
import traceback
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import get_type_hints

from jazh.errors import JazhError, explain
from jazh.garbage import collect_rarely
from jazh.records import build
from jazh.threads import limit_threads


def call(main: Callable[..., None], objects: Iterable[str], threads: int) -> None:
    kinds = get_type_hints(main)
    given = {
        key: value for text in objects for key, value in json.loads(text).items() if not key.startswith("_")
    }
    given |= {"threads": threads} if "threads" in kinds else {}
    main(**{key: build(kinds.get(key), value) for key, value in given.items()})


def run(log: str, threads: str, job: str, *arguments: str) -> int:
    terminal = os.fdopen(os.dup(2), "w", encoding="utf-8", errors="replace")
    faulthandler.enable(terminal)
    try:
        with Path(log).open("wb") as stream:
            os.dup2(stream.fileno(), 1)
            os.dup2(stream.fileno(), 2)
        sys.stdout = sys.stderr = os.fdopen(1, "w", buffering=1, encoding="utf-8", errors="replace")
        allowed = limit_threads(int(threads))
        call(import_module(f"jazh.jobs.{job}").main, arguments, allowed)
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
    collect_rarely()
    sys.exit(run(*sys.argv[1:]))
