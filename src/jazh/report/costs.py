"""Time and memory per stage, from Snakemake's benchmark files."""

import csv
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from jazh.files import read_lines
from jazh.report.table import Cell, Table, fixed


def cost_table(folder: Path) -> Table:
    """A row for each rule, the slowest first. A file is named RULE.tsv or RULE.WILDCARDS.tsv."""
    jobs: dict[str, list[dict[str, str]]] = defaultdict(list)
    for path in sorted(folder.glob("*.tsv")):
        jobs[path.name.split(".")[0]] += list(csv.DictReader(read_lines(path), delimiter="\t"))[:1]
    order = sorted(jobs, key=lambda rule: -sum(_figures(jobs[rule], "s")))
    groups = [*((rule, jobs[rule]) for rule in order), ("All", [job for rule in order for job in jobs[rule]])]
    rows: list[list[Cell]] = []
    for name, group in groups:
        wall, cpu, memory = (_figures(group, column) for column in ["s", "cpu_time", "max_rss"])
        times = [fixed(sum(seconds) if seconds else None, 1) for seconds in (wall, cpu)]
        rows.append([name, len(group), *times, fixed(max(memory, default=None), 0)])
    header = ["Rule", "Jobs", "Wall time, s", "CPU time, s", "Peak memory, MB"]
    note = "Times are sums over a rule's jobs. Snakemake samples CPU time and memory, so both may read low."
    return Table("costs", "Time and memory", header, rows, note)


def _figures(jobs: list[dict[str, str]], column: str) -> list[float]:
    """A job that ends before it is sampled has NA or - for a figure."""
    figures = []
    for job in jobs:
        with suppress(ValueError):
            figures.append(float(job.get(column) or ""))
    return figures
