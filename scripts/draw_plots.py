"""Draw each of the report's plots as FOLDER/NAME.svg."""

import argparse
from pathlib import Path

from jazh.report.contents import Contents
from jazh.report.drawing import draw
from jazh.writing import write_text


def main(contents: Path, folder: Path) -> None:
    for section in Contents.read(contents).sections.values():
        for plot in section.plots:
            write_text(folder / f"{plot.name}.svg", draw(plot))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contents", type=Path, help="results/report/contents.json")
    parser.add_argument("folder", type=Path)
    main(**vars(parser.parse_args()))
