"""Tuning with `mert-moses.pl` and decoding with `moses` or `moses2`, on a model folder of ours."""

import re
import shlex
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from jazh.decoder.constraints import Constraint
from jazh.decoder.ini import Ini, read_ini, write_ini
from jazh.engines.base import NBest, Step
from jazh.engines.builtin import Builtin, shown_scores
from jazh.files import read_lines
from jazh.moses.extractor import in_characters
from jazh.moses.installation import MERT, MERT_PROGRAMS, run_tool
from jazh.spec import TuningSpec
from jazh.text.escape import restore
from jazh.tuning.character_bleu import text_bleu
from jazh.tuning.loop import TuningRun
from jazh.writing import write_lines, write_text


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


class Moses(Builtin):
    """Our decoder is loaded too, since it knows the table's scores."""

    @property
    def root(self) -> Path:
        assert self.moses and self.moses.root
        return Path(self.moses.root).absolute()

    @property
    def program(self) -> Path:
        assert self.moses
        return self.root / "bin" / self.moses.decoder

    def _search(self, beam: int) -> list[object]:
        return ["-threads", self.threads, "-search-algorithm", 1, "-cube-pruning-pop-limit", beam]

    def tune(
        self,
        start: np.ndarray,
        sources: Sequence[list[str]],
        references: Sequence[str],
        schedule: TuningSpec,
        seed: int,
    ) -> TuningRun:
        """One run, which keeps the best weights that were really decoded."""
        with _workplace(replace(self.decoder.ini, weights=start)) as folder:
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
                self.program,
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
        return TuningRun(seed, weights / np.abs(weights).sum(), max(curve), curve)

    def nbest(
        self, sentences: Sequence[list[str]], count: int, constraints: Sequence[Constraint] = ()
    ) -> list[NBest]:
        """One hypothesis for each sentence, whatever the `count` and the `constraints`."""
        with _workplace(self.decoder.ini) as folder:
            command = [
                self.program,
                "-f",
                "moses.ini",
                *self._search(self.beam),
                "-report-segmentation",
            ]
            printed = run_tool(
                [*command, "-n-best-list", "totals", 1],
                folder,
                "".join(f"{' '.join(s)}\n" for s in sentences),
            )
            rows = [line.split("|||") for line in read_lines(folder / "totals")]
        firsts = [next(group) for _, group in groupby(rows, lambda row: row[0])]  # Moses2 lists two
        lines = printed.removesuffix("\n").split("\n")
        return [self._one_best(*each) for each in zip(sentences, lines, firsts, strict=True)]

    def _one_best(self, source: list[str], segmented: str, listed: list[str]) -> NBest:
        spans = [
            (int(first), int(last) + 1, text.split())
            for text, first, last in re.findall(r"([^|]*)\|(\d+)-(\d+)\|", segmented)
        ]
        scores = self.decoder.scores_of([(source[start:end], tokens) for start, end, tokens in spans])
        steps = [Step(*span, shown_scores(row)) for span, row in zip(spans, scores, strict=True)]
        named = re.findall(r"(\w+)=((?: +-?[\d.][\d.e+-]*)+)", listed[2])
        features = {name: list(map(float, values.split())) for name, values in named}
        return NBest([float(listed[3])], lambda _: steps, lambda _: features)
