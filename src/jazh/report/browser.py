"""The sentence browser's data, in parts that the page unpacks only when it needs them."""

import base64
import gzip
import json
from collections import Counter
from itertools import permutations
from typing import Any

import numpy as np

from jazh.metrics.bleu import BLEU
from jazh.metrics.chrf import CHRF
from jazh.report.cells import figures, verdict
from jazh.report.contents import Section
from jazh.report.diagnosis import Faults
from jazh.report.examples import Phrase, choose_examples
from jazh.report.run import Run, System
from jazh.report.table import NOT_TEXT, Table

NGRAM_ORDERS, NGRAMS_SHOWN, SAMPLES = 4, 8, 10


def samples(run: Run) -> Section:
    """A few sentences that can be read without running a script."""
    leader = run.ranking[0]
    rows = list(zip(run.sources, run.references, leader.lines, strict=True))
    header, languages = ["Source", "Reference", leader.name], [*run.languages, run.target]
    rows = rows[:: max(1, len(rows) // SAMPLES)][:SAMPLES]
    note = "Evenly spaced through the test set."
    return Section(
        [Table("samples", "Sample translations", header, rows, note, languages=languages, folded=True)]
    )


def browser_parts(run: Run, faults: Faults) -> dict[str, str]:
    """`index`, `examples`, and `system-N` for each system: JSON, gzipped, in base 64."""
    used = Counter(phrase for system in run.own for phrase in _phrases_used(system))
    index = {
        "languages": run.languages,
        "sources": [derivation["source"] for derivation in run.own[0].derivations],
        "references": run.references,
        "duels": _duels(run),
        "notText": NOT_TEXT.pattern,
    }
    parts = {"index": index, "examples": choose_examples(used, run.train[run.source], run.train[run.target])}
    parts |= {f"system-{place}": _system(system, faults) for place, system in enumerate(run.systems)}
    return {name: _pack(part) for name, part in parts.items()}


def _pack(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


def _phrases_used(system: System) -> list[Phrase]:
    return [
        (each["source"][slice(*phrase["source"])].strip(), each["text"][slice(*phrase["target"])].strip())
        for each in system.derivations
        for phrase in each["phrases"]
        if phrase["scores"]
    ]


def _steps(phrases: list[dict[str, Any]], entries: dict[tuple[float, ...], int]) -> list[list[int]]:
    """For each phrase: the ends of its source and target spans in code points, and its place in `entries`.

    Each end counts from the one before it on its side, since small numbers pack well.
    """
    steps, source_end, target_end = [], 0, 0
    for phrase in phrases:
        (first, last), (start, end) = phrase["source"], phrase["target"]
        entry = entries.setdefault(tuple(phrase["scores"] or ()), len(entries))
        steps.append([first - source_end, last - first, start - target_end, end - start, entry])
        source_end, target_end = last, end
    return steps


def _system(system: System, faults: Faults) -> dict[str, Any]:
    entries: dict[tuple[float, ...], int] = {}
    phrases = [_steps(each["phrases"], entries) for each in system.derivations]
    return {
        "name": system.name,
        "lines": [each["text"] for each in system.derivations] or system.lines,
        "chrf": CHRF.score(system.statistics[CHRF]).round(1).tolist(),
        "faults": faults[system.name],
        "phrases": phrases,
        "entries": [[float(f"{score:.3g}") for score in scores] for scores in entries],
    }


def _duels(run: Run) -> dict[str, dict[str, Any]]:
    """For each ordered pair of systems: their test, and the n-grams that the first wins, by order."""
    duels: dict[str, dict[str, Any]] = {}
    contests = list(permutations(range(len(run.systems)), 2))
    for a, b in contests:
        (gap,) = run.bootstrap.differences([(run.systems[a].name, run.systems[b].name)], BLEU)
        duels[f"{a},{b}"] = {"test": f"{figures(gap, BLEU)}: {verdict(gap, BLEU)}", "won": []}
    totals = [system.pairs.matched_totals() for system in run.systems]
    for order in range(1, NGRAM_ORDERS + 1):
        ngrams = sorted({ngram for total in totals for ngram in total if len(ngram) == order})
        counts = np.array([[total.get(ngram, 0) for ngram in ngrams] for total in totals], int)
        for a, b in contests:
            lead = counts[a] - counts[b]
            ahead = np.flatnonzero(lead > 0)
            top = ahead[np.argsort(-lead[ahead], kind="stable")[:NGRAMS_SHOWN]]
            duels[f"{a},{b}"]["won"].append([[ngrams[place], int(lead[place])] for place in top])
    return duels
