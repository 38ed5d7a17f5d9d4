"""Where each system does well or badly, and what its model had to work with."""

from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jazh.files import read_json, read_lines
from jazh.metrics.bleu import BLEU
from jazh.metrics.pairs import characters
from jazh.metrics.significance import Significance
from jazh.report.cells import score_cells
from jazh.report.contents import Section
from jazh.report.faults import Faults
from jazh.report.results import Results
from jazh.report.table import BLANK, Cell, Table, fixed, percent
from jazh.text.units import KATAKANA

SUBSET_RESAMPLES = 1000
LONGEST_PHRASE = 5


def diagnosis(results: Results, faults: Faults) -> Section:
    lengths = np.array([len(characters(line)) for line in results.sources])
    edges = sorted({lengths.min() - 1, *np.quantile(lengths, [0.25, 0.5, 0.75, 1], method="lower")})
    by_length = {f"{low + 1} to {high}": (low < lengths) & (lengths <= high) for low, high in pairwise(edges)}
    japanese = results.sources if results.source == "ja" else results.references
    katakana = np.array([KATAKANA.search(line) is not None for line in japanese])
    files = filter(None, (results.plan.language_model(spec, "json") for spec in results.experiment.systems))
    models = {path.stem: read_json(path) for path in map(Path, files)}
    tables = [
        _subset_table(results, "length", "by source length in characters", by_length),
        _subset_table(
            results, "katakana", "by Katakana in the Japanese", {"With": katakana, "Without": ~katakana}
        ),
        _fault_table(results, faults),
        *(
            [_coverage_table(results), _phrase_table(results)]
            if any(s.has_phrases for s in results.own)
            else []
        ),
        *([_model_table(models)] if models else []),
    ]
    notes = [
        f"The {arm} language model took fixed discounts at {_fixed_orders(model)}: "
        "its text is too small or too repetitive to estimate them."
        for arm, model in models.items()
        if model["fixed_discounts"]
    ]
    return Section(tables, notes=notes)


def _subset_table(results: Results, name: str, title: str, subsets: dict[str, NDArray[np.bool_]]) -> Table:
    names, header, columns = [system.name for system in results.systems], ["System"], []
    for label, chosen in subsets.items():
        if chosen.any():
            statistics = {
                s.name: [{BLEU: one[BLEU][chosen]} for one in s.replicates] for s in results.systems
            }
            columns.append(
                score_cells(
                    Significance(statistics, results.seed, results.kinds, SUBSET_RESAMPLES), names, BLEU
                )
            )
            header.append(f"{label} (n={chosen.sum():,})")
    note = "With 95% intervals; n is the number of sentences."
    return Table(name, f"{BLEU.label} {title}", header, list(zip(names, *columns, strict=True)), note)


def _fault_table(results: Results, faults: Faults) -> Table:
    wanted = sum(len(characters(line)) for line in results.references)
    rows: list[list[Cell]] = [
        [s.name, *map(len, faults[s.name].values()), fixed(sum(map(len, s.pairs.outputs)) / wanted)]
        for s in results.systems
    ]
    note = (
        "Sentences with source script that the reference lacks, and with numbers that are neither the "
        "source's nor the reference's. The length ratio is the output's characters over the reference's."
    )
    return Table(
        "faults", "Visible faults", ["System", *faults[results.own[0].name], "Length ratio"], rows, note
    )


@cache
def _unseen_share(train_file: str, test_file: str) -> Cell:
    train, test = read_lines(Path(train_file)), read_lines(Path(test_file))
    tokens = Counter(token for line in test for token in line.split())
    unseen = set(tokens)
    for line in train:
        unseen.difference_update(line.split())
    return percent(sum(tokens[token] for token in unseen), tokens.total())


def _coverage_table(results: Results) -> Table:
    rows = []
    for system, spec in zip(results.own, results.experiment.systems, strict=True):
        if system.has_phrases:
            unseen = _unseen_share(
                *(results.plan.tokens(spec, split, results.source) for split in ("train", "test"))
            )
            copied, tokens = system.copied_tokens()
            covered = [percent(tokens - sum(copied), tokens), percent(copied.count(0), len(copied))]
            rows.append([system.name, system.tunings[0]["entries"], unseen, *covered])
    header = ["System", "Table entries", "Unknown tokens, %", "Tokens covered, %", "Sentences covered, %"]
    note = (
        "An unknown test token is not in the training text. A covered one was translated by an entry of the "
        "phrase table, not copied; a covered sentence has no other kind. A phrase table has fewer "
        "entries than the Anymalign table that it was made of, because the pairs that lose or invent a "
        "placeholder, tag or address are left out."
    )
    return Table("coverage", "Unknown tokens and table coverage", header, rows, note)


def _phrase_table(results: Results) -> Table:
    rows: list[list[Cell]] = []
    sizes = range(1, LONGEST_PHRASE + 1)
    for system in (system for system in results.own if system.has_phrases):
        used = [
            phrase
            for derivation in system.derivations
            for phrase in derivation["phrases"]
            if phrase["scores"]
        ]
        counts = Counter(min(phrase["tokens"][0], LONGEST_PHRASE) for phrase in used)
        width = (
            fixed(sum(end - start for start, end in (p["source"] for p in used)) / len(used))
            if used
            else BLANK
        )
        rows.append([system.name, *(percent(counts[size], len(used)) for size in sizes), width])
    labels = [f"{size}{'+' * (size == LONGEST_PHRASE)}" for size in sizes]
    note = "Percent of the phrases used, by their source tokens. Only characters compare between arms."
    return Table("phrases", "Phrase lengths used", ["System", *labels, "Mean characters"], rows, note)


def _fixed_orders(model: dict[str, Any]) -> str:
    orders = model["fixed_discounts"]
    return f"order{'s' * (len(orders) > 1)} {', '.join(map(str, orders))}" if orders else ""


def _model_table(models: dict[str, dict[str, Any]]) -> Table:
    rows = [
        [
            arm,
            model["order"],
            sum(model["ngrams"]),
            *(fixed(model["perplexity"][split], 1) for split in ["tune", "test"]),
            _fixed_orders(model) or "none",
        ]
        for arm, model in models.items()
    ]
    header = ["Model", "Order", "N-grams", "Tune perplexity", "Test perplexity", "Fixed discounts"]
    note = "Perplexity is per token, so it cannot be compared between words and characters."
    return Table("language-models", "Language models", header, rows, note)
