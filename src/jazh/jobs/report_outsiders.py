"""Gather the test outputs that no system of the run makes: the floors' and the external systems'."""

from pathlib import Path
from typing import Any

from jazh.files import read_lines
from jazh.writing import write_json
from jazh.metrics.evaluation import read_outputs
from jazh.report.floors import nearest
from jazh.report.outsiders import COPY, MEMORY
from jazh.text.hanzi import convert


def main(
    train: list[Path],
    test: list[Path],
    external: list[Path],
    output: Path,
    settings: dict[str, Any],
    threads: int,
) -> None:
    """`train` and `test` are source, then target. `external` is in the order of the setting `names`."""
    sources = read_lines(test[0])
    outputs = {
        name: read_outputs(path, test[1], len(sources), encoding=None)
        for name, path in zip(settings["names"], external, strict=True)
    }
    memory, translations = map(read_lines, train)
    outputs[COPY] = [convert(line, settings["target"]) for line in sources]
    outputs[MEMORY] = [translations[line] for line in nearest(sources, memory, threads)]
    write_json(output, outputs)
