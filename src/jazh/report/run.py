"""A finished run, read from its `results` folder and scored."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jazh.files import read_bytes, read_json, read_lines
from jazh.metrics.bleu import BLEU
from jazh.metrics.bootstrap import Bootstrap
from jazh.metrics.evaluation import Statistics, corpus_scores, measure, read_outputs, read_references
from jazh.metrics.pairs import Pairs, References
from jazh.report.outsiders import FLOORS

LANGUAGES = {"ja": "Japanese", "zh": "Chinese"}


@dataclass
class System:
    """Only the run's own systems have derivations and tuning, and only the grid's an arm and an aligner."""

    name: str
    lines: list[str]
    pairs: Pairs
    statistics: Statistics
    arm: str = ""
    aligner: str = ""
    derivations: list[dict[str, Any]] = field(default_factory=list)
    tuning: dict[str, Any] = field(default_factory=dict)
    run_scores: list[float] = field(default_factory=list)  # test BLEU-c4 of each tuning run, if several

    @property
    def bleu(self) -> float:
        return float(BLEU.score(self.statistics[BLEU].sum(axis=0)))

    @property
    def style(self) -> str:
        return self.arm or ("best" if self.tuning else "other")


class Run:
    """`settings` has `source`, `target`, `seed`, `arms`, `aligners`, `systems`, `indices` and `programs`.

    `indices` gives, for each arm, the names of its Anymalign tables, and `programs` what an aligner ran.
    """

    def __init__(self, folder: Path, outsiders: Path, settings: dict[str, Any]) -> None:
        self.folder = folder
        self.source, self.target, self.seed = settings["source"], settings["target"], settings["seed"]
        self.arms, self.aligners, self.indices = settings["arms"], settings["aligners"], settings["indices"]
        self.programs = settings["programs"]
        self.languages = [self.source, self.target]
        self.summary = read_json(folder / "corpus/summary.json")
        self.train = {
            language: read_lines(folder / f"corpus/train.{language}") for language in self.languages
        }
        self.sources = read_lines(folder / f"corpus/test.{self.source}")
        self._reference_file = folder / f"corpus/test.{self.target}"
        self.references = read_references(self._reference_file)
        self._counted = References(self.references)
        self.own = [self._read_system(name) for name in settings["systems"]]
        others = [self._score(name, lines) for name, lines in read_json(outsiders).items()]
        self.external = [system for system in others if system.name not in FLOORS]
        self.floors = [system for system in others if system.name in FLOORS]
        self.systems = [*self.own, *self.external, *self.floors]
        self.grid = {(system.arm, system.aligner): system for system in self.own if system.arm}
        self.ranking = sorted(self.own, key=lambda system: -system.bleu)
        self.bootstrap = Bootstrap({system.name: system.statistics for system in self.systems}, self.seed)

    def _score(self, name: str, lines: list[str]) -> System:
        pairs = Pairs(lines, self._counted)
        return System(name, lines, pairs, measure(pairs))

    def _read_system(self, name: str) -> System:
        folder = self.folder / "systems" / name
        system = self._score(
            name, read_outputs(folder / "test.txt", self._reference_file, len(self.references))
        )
        if "." in name:
            system.arm, system.aligner = name.split(".", 1)
        system.derivations = list(map(json.loads, read_bytes(folder / "test.jsonl").splitlines()))
        system.tuning = read_json(folder / "tuning.json")
        runs = (Pairs(lines, self._counted) for lines in read_json(folder / "test.runs.json"))
        system.run_scores = [corpus_scores(measure(pairs, [BLEU]))[BLEU.key] for pairs in runs]
        return system
