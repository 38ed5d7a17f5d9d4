"""Tuning with `mert-moses.pl` and decoding with `moses` or `moses2`, on a model folder of ours."""

import re
import shlex
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any, Self

import numpy as np

from jazh.decoder.ini import Ini, read_ini, write_ini
from jazh.files import read_lines
from jazh.writing import write_lines, write_text
from jazh.moses.extractor import in_characters
from jazh.moses.installation import MERT, MERT_PROGRAMS, run_tool
from jazh.system.translation import Derivation, Step
from jazh.system.translator import Translator
from jazh.text.escape import restore
from jazh.tuning.character_bleu import text_bleu
from jazh.tuning.mert import Run, Schedule


@contextmanager
def _workplace(ini: Ini) -> Iterator[Path]:
    """A folder with `moses.ini` and links to its files, since Moses fails on paths with spaces."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, features = Path(scratch), dict(ini.features)
        for kind, feature in ini.features.items():
            if file := ini.file(kind):
                (folder / file.name).symlink_to(file.absolute())
                features[kind] = replace(feature, path=folder / file.name)
        write_ini(folder / "moses.ini", replace(ini, features=features))
        yield folder


@dataclass
class Moses:
    root: Path
    decoder: str
    threads: int

    @classmethod
    def named_in(cls, settings: dict[str, Any], threads: int) -> Self | None:
        moses = settings.get("moses")
        return cls(Path(moses["root"]).absolute(), moses["decoder"], threads) if moses else None

    def _search(self, beam: int) -> list[object]:
        return ["-threads", self.threads, "-search-algorithm", 1, "-cube-pruning-pop-limit", beam]

    def tune(
        self, ini: Ini, sources: Sequence[list[str]], references: Sequence[str], schedule: Schedule, seed: int
    ) -> Run:
        """One run, which keeps the best weights that were really decoded."""
        with _workplace(ini) as folder:
            write_lines(folder / "source", map(" ".join, sources))
            write_lines(folder / "reference", map(in_characters, references))
            for name in set(MERT_PROGRAMS) - {"extractor"}:
                (folder / name).symlink_to(self.root / "bin" / name)
            wrapped = shlex.join(
                [sys.executable, "-m", "jazh.moses.extractor", str(self.root / "bin/extractor")]
            )
            write_text(folder / "extractor", f'#!/bin/sh\nexec {wrapped} "$@"\n')
            (folder / "extractor").chmod(0o700)
            options = {
                "--mertdir": folder,
                "--nbest": schedule.nbest,
                "--maximum-iterations": schedule.iterations + 1,
                "--random-restarts": schedule.restarts,
                "--mertmertargs": f"-r {seed} ",
                "--decoder-flags": " ".join(map(str, self._search(schedule.beam))),
            }
            files = [
                folder / "source",
                folder / "reference",
                self.root / "bin" / self.decoder,
                folder / "moses.ini",
            ]
            run_tool(
                [self.root / MERT, *files, *(part for option in options.items() for part in option)], folder
            )
            outputs = [folder / f"mert-work/run{number + 1}.out" for number in range(schedule.iterations + 1)]
            curve = [
                text_bleu([restore(line.split()) for line in read_lines(file)], references)
                for file in outputs
                if file.exists()
            ]
            weights = read_ini(outputs[int(np.argmax(curve))].with_suffix(".moses.ini")).weights
        return Run(seed, weights / np.abs(weights).sum(), max(curve), curve)

    def derive(
        self, translator: Translator, sentences: list[list[str]], count: int
    ) -> list[list[Derivation]]:
        """Stands in for `Translator.derive`, with one derivation a sentence."""
        ours, beam = translator.decoder, translator.settings.beam
        with _workplace(ours.ini) as folder:
            command = [
                self.root / "bin" / self.decoder,
                "-f",
                "moses.ini",
                *self._search(beam),
                "-report-segmentation",
            ]
            printed = run_tool(
                [*command, "-n-best-list", "totals", 1],
                folder,
                "".join(f"{' '.join(s)}\n" for s in sentences),
            )
            rows = [line.split("|||") for line in read_lines(folder / "totals")]
        totals = [float(next(group)[3]) for _, group in groupby(rows, lambda row: row[0])]  # Moses2 lists two
        derivations = []
        for source, line, total in zip(
            sentences, printed.removesuffix("\n").split("\n"), totals, strict=True
        ):
            spans = [
                (int(first), int(last) + 1, text.split())
                for text, first, last in re.findall(r"([^|]*)\|(\d+)-(\d+)\|", line)
            ]
            steps = [
                Step(start, end, tokens, translator.shown_scores(ours.row_of(source[start:end], tokens)))
                for start, end, tokens in spans
            ]
            derivations.append([Derivation(total, steps)])
        return derivations
