from pathlib import Path

from jazh.align.anymalign.table import merge, plain_columns, read_table
from jazh.columns import write_columns


def main(tables: list[Path], merged: Path) -> None:
    """Merge Anymalign tables."""
    table = merge(map(read_table, tables))
    write_columns(merged, plain_columns(table), "\t")
    print(f"{len(table):,} entries from {len(tables)} tables")
