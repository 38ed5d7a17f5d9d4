"""A finished run, read from its `results` folder."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import mean
from typing import Any

from jazh.experiment.plan import Plan
from jazh.files import read_bytes, read_json, read_lines
from jazh.metrics.bleu import BLEU
from jazh.metrics.evaluation import Statistics, measure
from jazh.metrics.pairs import Pairs, References
from jazh.metrics.significance import Significance
from jazh.report.outputs import load_statistics, read_outputs, read_test_sets
from jazh.report.palette import ARM_STYLES
from jazh.spec import BASELINES, MAIN_TEST, MEMORY, Experiment, SystemSpec

LANGUAGES = {"ja": "Japanese", "zh": "Chinese"}


@dataclass
class ScoredSystem:
    """On the main test set. The text is the first replicate's. Only the run's own systems have a spec."""

    name: str
    lines: list[str]
    pairs: Pairs
    replicates: list[Statistics]
    quotes_training: bool  # its output is the user's training text
    style: str = "other"
    spec: SystemSpec | None = None
    derivations: list[dict[str, Any]] = field(default_factory=list)
    tunings: list[dict[str, Any]] = field(default_factory=list)  # by replicate
    run_scores: list[float] = field(default_factory=list)  # test BLEU-c4 of each tuning run, if several

    @property
    def bleu(self) -> float:
        return mean(BLEU.corpus_score(one[BLEU]) for one in self.replicates)

    @property
    def has_phrases(self) -> bool:
        return any(derivation["phrases"] for derivation in self.derivations)

    def copied_tokens(self) -> tuple[list[int], int]:
        """How many tokens of each sentence the phrase table lacked, and the number of all tokens."""
        sentences = [derivation["phrases"] for derivation in self.derivations]
        copied = [
            sum(phrase["tokens"][0] for phrase in phrases if phrase["scores"] is None)
            for phrases in sentences
        ]
        return copied, sum(phrase["tokens"][0] for phrases in sentences for phrase in phrases)


class Results:
    def __init__(self, experiment: Experiment, statistics: Path) -> None:
        self.experiment, self.plan, self.seed = experiment, Plan(experiment), experiment.seed
        self.source, self.target = self.languages = [experiment.source, experiment.target]
        self.summary = read_json(Path("results/corpus/summary.json"))
        self.train = {
            language: read_lines(Path(f"results/corpus/train.{language}")) for language in self.languages
        }
        self.tests = read_test_sets(experiment)
        self.sources, (self.references,), _ = self.tests[MAIN_TEST]
        self.counted = References(self.references)
        # By test set and training size, each system's replicates.
        self.measured: dict[tuple[str, int | None], dict[str, list[Statistics]]] = {}
        for output, rows in load_statistics(statistics).items():
            self.measured.setdefault((output.test, output.train_size), {}).setdefault(
                output.system, []
            ).append(rows)
        self.systems = [
            ScoredSystem(
                output.system,
                lines,
                Pairs(lines, self.counted),
                self.measured[MAIN_TEST, None][output.system],
                output.system == MEMORY,
            )
            for output, lines in read_outputs(self.plan)
            if output[1:] == (MAIN_TEST, None, 1)
        ]
        self.own = self.systems[: len(experiment.systems)]
        for system, spec in zip(self.own, experiment.systems, strict=True):
            self._read_own(system, spec)
        self.external = [system for system in self.systems if system.name in experiment.external]
        self.baselines = [system for system in self.systems if system.name in BASELINES]
        self.grid = {(s.spec.arm, s.spec.aligner): s for s in self.own if s.spec and s.spec.in_grid}
        self.ranking = sorted(self.own, key=lambda system: -system.bleu)
        self.kinds = {
            spec.name: (spec.aligner, spec.engine, spec.tuning.method, spec.tuning.runs, spec.has_network)
            for spec in experiment.systems
        }
        main = Significance(self.measured[MAIN_TEST, None], self.seed, self.kinds)
        self.significance = {MAIN_TEST: main} | {
            test: Significance(self.measured[test, None], self.seed, self.kinds, lender=main)
            for test in experiment.tests
        }

    def arm_style(self, arm: str) -> str:
        return f"arm{list(self.experiment.by_arm).index(arm) % ARM_STYLES}"

    def _read_own(self, system: ScoredSystem, spec: SystemSpec) -> None:
        folder = Path(self.plan.folder(spec))
        system.spec, system.style = spec, self.arm_style(spec.arm) if spec.in_grid else "declared"
        system.derivations = list(map(json.loads, read_bytes(folder / "test.jsonl").splitlines()))
        replicates = (replace(spec, replicate=number + 1) for number in range(spec.replicates))
        system.tunings = [read_json(Path(self.plan.folder(one), "tuning.json")) for one in replicates]
        runs = (Pairs(lines, self.counted) for lines in read_json(folder / "test.runs.json"))
        system.run_scores = [BLEU.corpus_score(measure(pairs, [BLEU])[BLEU]) for pairs in runs]
