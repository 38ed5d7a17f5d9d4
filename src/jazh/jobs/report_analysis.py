"""Work out all that the report says."""

import gc
from pathlib import Path
from typing import Any

from jazh.writing import write_json
from jazh.report.analysis import analyse
from jazh.report.run import Run


def main(results: Path, outsiders: Path, contents: Path, browser: Path, settings: dict[str, Any]) -> None:
    # The derivations are millions of small objects without cycles, which collection would only walk again.
    gc.disable()
    found, parts = analyse(Run(results, outsiders, settings))
    found.write(contents)
    write_json(browser, parts)
