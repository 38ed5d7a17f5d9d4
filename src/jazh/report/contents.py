"""Everything that the report says, as the analysis hands it to the page, the exports and the plots."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from jazh.files import read_json
from jazh.report.plot import Plot
from jazh.report.table import Table
from jazh.writing import write_json


@dataclass(frozen=True)
class Section:
    tables: Sequence[Table]
    plots: Sequence[Plot] = ()
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Contents:
    facts: dict[str, Any]
    findings: list[dict[str, Any]]
    sections: dict[str, Section]

    def write(self, path: Path) -> None:
        sections = {
            name: {
                "tables": [t.to_json() for t in one.tables],
                "plots": list(map(asdict, one.plots)),
                "notes": one.notes,
            }
            for name, one in self.sections.items()
        }
        write_json(path, {"facts": self.facts, "findings": self.findings, "sections": sections})

    @classmethod
    def read(cls, path: Path) -> "Contents":
        fields = read_json(path)
        sections = {
            name: Section(
                [*map(Table.from_json, s["tables"])], [*map(Plot.from_json, s["plots"])], s["notes"]
            )
            for name, s in fields["sections"].items()
        }
        return cls(fields["facts"], fields["findings"], sections)
