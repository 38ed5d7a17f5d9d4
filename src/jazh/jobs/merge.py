from pathlib import Path

from jazh.align.anymalign.merging import merge
from jazh.align.anymalign.output import save_table


def main(tables: list[Path], merged: Path) -> None:
    """Merge Anymalign tables."""
    table = merge(tables)
    save_table(merged, table)
    print(f"{len(table):,} entries from {len(tables)} tables")
