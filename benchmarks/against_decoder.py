"""Decoding one model with Moses2 and with `jazh decode`."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.measure import JAZH, Row, run
from jazh.decoder.ini import LM, read_ini, write_ini
from jazh.files import read_lines
from jazh.writing import write_lines

BEAMS = {200: 180, 1000: 800}  # for each pop limit, a beam that finds totals at least as good
# The short runs decode the input several times over, or the noise in the loading time would swamp them.
REPEATS = {200: 5, 1000: 1}


def mean_total(nbest: Path) -> float:
    return mean(
        {line.split()[0]: float(line.split("|||")[3]) for line in reversed(read_lines(nbest))}.values()
    )


def decoding(model: Path, moses: Path, folder: Path) -> Iterator[Row]:
    """Moses2 loads a binary language model. We load the text files, with no index."""
    ini, text = read_ini(model / "moses.ini"), folder / "input"
    run([moses / "bin/build_binary", ini.file(LM), "lm.binary"], folder)
    for kind, feature in ini.features.items():
        feature.path = folder / "lm.binary" if kind == LM else ini.file(kind)
    write_ini(folder / "moses2.ini", ini)
    theirs = [
        moses / "bin/moses2",
        "-f",
        "moses2.ini",
        "-threads",
        1,
        "-search-algorithm",
        1,
        "-cube-pruning-pop-limit",
    ]
    ours = [*JAZH, "decode", "-f", model / "moses.ini", "--beam"]
    lines = read_lines(model / "input.ja")
    write_lines(folder / "one-line", lines[1:2])
    run([*ours, 1], folder, folder / "one-line")  # compiles the kernels
    loading = [
        min(run([*command, 1], folder, folder / "one-line").cpu for _ in range(2))
        for command in (theirs, ours)
    ]
    for limit, beam in BEAMS.items():
        write_lines(text, lines * REPEATS[limit])
        listed = [
            run([*theirs, limit, "-n-best-list", "theirs", 100, "distinct"], folder, text).cpu,
            run([*ours, beam, "--n-best-list", "our-list", 100], folder, text).cpu,
        ]
        totals = f"mean total {mean_total(folder / 'theirs'):.4f}; ours {mean_total(folder / 'our-list'):.4f}"
        best = [run(command, folder, text).cpu for command in ([*theirs, limit], [*ours, beam])]
        for name, (peer, own) in (("1-best", best), ("distinct 100-best", listed)):
            yield Row(
                f"Decoding, {name}, pop limit {limit}, beam {beam}",
                (peer - loading[0]) / REPEATS[limit],
                (own - loading[1]) / REPEATS[limit],
                totals,
            )
    yield Row("Decoding, 1-best, pop limit 1000, whole process", best[0], best[1])
