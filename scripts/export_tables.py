"""Write each of the report's tables as FOLDER/SECTION/NAME.tsv and NAME.tex."""

import argparse
from pathlib import Path

from jazh.report.contents import Contents
from jazh.report.latex import latex
from jazh.writing import write_text


def main(contents: Path, folder: Path) -> None:
    for name, section in Contents.read(contents).sections.items():
        for table in section.tables:
            write_text(folder / name / f"{table.name}.tsv", table.tsv())
            write_text(folder / name / f"{table.name}.tex", latex(table))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contents", type=Path, help="results/report/contents.json")
    parser.add_argument("folder", type=Path)
    main(**vars(parser.parse_args()))
