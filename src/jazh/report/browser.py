"""The sentence browser's data, in parts that the page unpacks only when it needs them."""

import base64
import gzip
import json
from collections import Counter
from itertools import permutations
from typing import Any

import numpy as np

from jazh.metrics.chrf import CHRF
from jazh.report.answer import Answer
from jazh.report.contents import Section
from jazh.report.examples import Phrase, choose_examples
from jazh.report.faults import Faults
from jazh.report.results import Results, ScoredSystem
from jazh.report.table import NOT_TEXT, Table
from jazh.report.verdicts import ONE_RUN, figures, verdict

NGRAM_ORDERS, NGRAMS_SHOWN, SAMPLES = 4, 8, 10


def samples(results: Results) -> Section:
    """A few sentences that can be read without running a script."""
    leader = results.ranking[0]
    rows = list(zip(results.sources, results.references, leader.lines, strict=True))
    header, languages = ["Source", "Reference", leader.name], [*results.languages, results.target]
    rows = rows[:: max(1, len(rows) // SAMPLES)][:SAMPLES]
    note = "Evenly spaced through the test set."
    return Section(
        [Table("samples", "Sample translations", header, rows, note, languages=languages, folded=True)]
    )


def browser_parts(results: Results, answer: Answer, faults: Faults) -> dict[str, dict[str, str]]:
    """The parts for the `page`, and those with `training` text. Each is gzipped JSON in base 64."""
    used = Counter(phrase for system in results.own for phrase in _phrases_used(system))
    index = {
        "languages": results.languages,
        "sources": [derivation["source"] for derivation in results.own[0].derivations],
        "references": results.references,
        "comparisons": _comparisons(results, answer),
        "notText": NOT_TEXT.pattern,
    }
    systems = [_system(system, faults) for system in results.systems]
    training: dict[str, Any] = {
        "examples": choose_examples(used, results.train[results.source], results.train[results.target])
    }
    for place, system in enumerate(results.systems):
        if system.quotes_training:
            training[f"lines-{place}"], systems[place]["lines"] = systems[place]["lines"], None
    page = {"index": index} | {f"system-{place}": part for place, part in enumerate(systems)}
    return {
        kind: {name: _pack(part) for name, part in parts.items()}
        for kind, parts in (("page", page), ("training", training))
    }


def _pack(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


def _phrases_used(system: ScoredSystem) -> list[Phrase]:
    return [
        (each["source"][slice(*phrase["source"])].strip(), each["text"][slice(*phrase["target"])].strip())
        for each in system.derivations
        for phrase in each["phrases"]
        if phrase["scores"] and phrase["target"][0] < phrase["target"][1]
    ]


def _steps(derivation: dict[str, Any], entries: dict[tuple[float, ...], int]) -> list[list[int]]:
    """For each phrase: the ends of its source and target spans in code points, and its place in `entries`.

    Each end counts from the one before it on its side, since small numbers pack well.
    """
    steps, source_end, target_end = [], 0, 0
    by_network = any(phrase["scores"] == [] for phrase in derivation["phrases"])
    for phrase in [] if by_network else derivation["phrases"]:
        (first, last), (start, end) = phrase["source"], phrase["target"]
        if start == end and not derivation["source"][first:last].strip():  # a space is not dropped text
            continue
        entry = entries.setdefault(tuple(phrase["scores"] or ()), len(entries))
        steps.append([first - source_end, last - first, start - target_end, end - start, entry])
        source_end, target_end = last, end
    return steps


def _system(system: ScoredSystem, faults: Faults) -> dict[str, Any]:
    entries: dict[tuple[float, ...], int] = {}
    phrases = [_steps(each, entries) for each in system.derivations]
    return {
        "name": system.name,
        "lines": [each["text"] for each in system.derivations] or system.lines,
        "chrf": CHRF.score(system.replicates[0][CHRF]).round(1).tolist(),
        "faults": faults[system.name],
        "phrases": phrases,
        "entries": [[float(f"{score:.3g}") for score in scores] for scores in entries],
    }


def _comparisons(results: Results, answer: Answer) -> dict[str, dict[str, Any]]:
    """For each ordered pair of systems: their test, and the n-grams that the first wins, by order."""
    found: dict[str, dict[str, Any]] = {}
    pairs = list(permutations(range(len(results.systems)), 2))
    for a, b in pairs:
        gap = answer.difference(results.systems[a].name, results.systems[b].name)
        caveat = f", {ONE_RUN}" * (not gap.covers_seeds)
        found[f"{a},{b}"] = {"test": f"{figures(gap)}: {verdict(gap)}{caveat}", "won": []}
    totals = [system.pairs.matched_totals() for system in results.systems]
    for order in range(1, NGRAM_ORDERS + 1):
        ngrams = sorted({ngram for total in totals for ngram in total if len(ngram) == order})
        counts = np.array([[total.get(ngram, 0) for ngram in ngrams] for total in totals], int)
        for a, b in pairs:
            lead = counts[a] - counts[b]
            ahead = np.flatnonzero(lead > 0)
            top = ahead[np.argsort(-lead[ahead], kind="stable")[:NGRAMS_SHOWN]]
            found[f"{a},{b}"]["won"].append([[ngrams[place], int(lead[place])] for place in top])
    return found
