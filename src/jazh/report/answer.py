"""The run's questions, each answered by paired tests of BLEU-c4 that are corrected as one family."""

from math import sqrt
from statistics import variance
from typing import Any, NamedTuple

from jazh.metrics.bleu import BLEU
from jazh.metrics.bootstrap import Difference
from jazh.report.cells import DIFFERENCE_HEADER, difference_cells, figures, verdict
from jazh.report.contents import Section
from jazh.report.plot import Dot, Plot
from jazh.report.run import Run, System
from jazh.report.table import Table

Contest = tuple[System, System]
CLAIMS = {"better": "{} beats {}", "worse": "{} loses to {}"}


class Question(NamedTuple):
    """`wins` and `loses` say what it means that a contest's first system does."""

    text: str
    contests: list[Contest]
    wins: str = ""
    loses: str = ""
    among: str = "aligners"
    needs: str = ""


def _grid_questions(run: Run) -> list[Question]:
    def arms(first: str, second: str) -> list[Contest]:
        both = first in run.arms and second in run.arms
        return [(run.grid[first, aligner], run.grid[second, aligner]) for aligner in run.aligners if both]

    both = "anymalign" in run.aligners and "anymalign-merged" in run.aligners
    merges = [(run.grid[arm, "anymalign-merged"], run.grid[arm, "anymalign"]) for arm in run.arms if both]
    return [
        Question(
            "Does word segmentation help?",
            arms("unseg", "preseg") or arms("katakana", "preseg"),
            "unsegmented text is better",
            "pre-segmented text is better",
            needs="preseg and another arm",
        ),
        Question(
            "Does grouping Katakana help?",
            arms("katakana", "unseg"),
            "grouping helps",
            "grouping hurts",
            needs="the arms unseg and katakana",
        ),
        Question(
            "Does merging Anymalign's tables help?",
            merges,
            "the merge beats the baseline",
            "the baseline beats the merge",
            "arms",
            "the aligners anymalign and anymalign-merged",
        ),
    ]


def _best_question(run: Run) -> Question:
    """The leader against the runner-up, any system outside the grid, and the higher floor."""
    leader, *others = run.ranking
    rivals = [system for place, system in enumerate(others) if place == 0 or not system.arm]
    rivals += [*run.external, max(run.floors, key=lambda floor: floor.bleu)]
    return Question("Which system is best?", [(leader, rival) for rival in rivals])


def _grid_headline(question: Question, verdicts: list[str]) -> str:
    if not verdicts:
        return f"Not tested: this needs {question.needs}."
    preposition, total = "in" if question.among == "arms" else "with", len(verdicts)
    parts = []
    for outcome, meaning in [("better", question.wins), ("worse", question.loses)]:
        if count := verdicts.count(outcome):
            share = f"{count} of {total}" if count < total else "both" if total == 2 else f"all {total}"
            parts.append(f"{meaning} {preposition} {share} {question.among}" if total > 1 else meaning)
    text = "; ".join(parts) or "no clear difference"
    return f"{text[0].upper()}{text[1:]}."


def _best_headline(question: Question, verdicts: list[str]) -> str:
    leader = question.contests[0][0]
    outcomes = [
        (rival.name, outcome) for (_, rival), outcome in zip(question.contests, verdicts, strict=True)
    ]
    ahead = ", ".join(name for name, outcome in outcomes if outcome == "worse")
    level = ", ".join(name for name, outcome in outcomes if outcome not in ("better", "worse"))
    parts = [f"“{leader.name}” leads this run at {BLEU.format(leader.bleu)}"]
    parts += [f"with no clear difference from {level}"] if level else []
    parts += [f"but is behind {ahead}"] if ahead else []
    return ", ".join(parts) + "."


def _contrast(first: System, second: System) -> tuple[str, str, str]:
    """What sets two systems apart, and what they share."""
    if first.arm and first.aligner == second.aligner:
        return first.arm, second.arm, first.aligner
    if first.arm and first.arm == second.arm:
        merge = (first.aligner, second.aligner) == ("anymalign-merged", "anymalign")
        return ("merge", "baseline", first.arm) if merge else (first.aligner, second.aligner, first.arm)
    return first.name, second.name, ""


def _label(first: System, second: System) -> str:
    one, other, shared = _contrast(first, second)
    return f"{one} − {other}, {shared}" if shared else f"{one} − {other}"


def _evidence(first: System, second: System, difference: Difference) -> dict[str, Any]:
    outcome = verdict(difference, BLEU)
    one, other, shared = _contrast(first, second)
    claim = CLAIMS.get(outcome, "no clear difference between {} and {}").format(one, other)
    spreads = [variance(system.run_scores) for system in (first, second) if len(system.run_scores) > 1]
    fragile = difference.clear and abs(difference.estimate.value) < 2 * sqrt(sum(spreads))
    return {
        "systems": [first.name, second.name],
        "outcome": outcome if difference.clear else "unclear",
        "claim": f"With {shared}, {claim}" if shared else claim,
        "figures": figures(difference, BLEU) + "; within the spread of single tuning runs" * fragile,
    }


def answer(run: Run) -> tuple[list[dict[str, Any]], Section]:
    """A finding for each question, and the same comparisons as a table and a plot."""
    questions = [*_grid_questions(run), _best_question(run)]
    contests: dict[frozenset[str], Contest] = {}
    for first, second in (contest for question in questions for contest in question.contests):
        contests.setdefault(frozenset([first.name, second.name]), (first, second))
    names = [(first.name, second.name) for first, second in contests.values()]
    tests = dict(zip(names, run.bootstrap.differences(names, BLEU), strict=True))
    tests |= {(second, first): difference.reversed() for (first, second), difference in tests.items()}

    findings, rows = [], []
    for question in questions:
        results = [(first, second, tests[first.name, second.name]) for first, second in question.contests]
        verdicts = [verdict(difference, BLEU) for *_, difference in results]
        headline = (_grid_headline if question.wins else _best_headline)(question, verdicts)
        evidence = [_evidence(*result) for result in results]
        findings.append({"question": question.text, "headline": headline, "evidence": evidence})
        rows += [[question.text, a.name, b.name, *difference_cells(gap, BLEU)] for a, b, gap in results]

    method = (
        f"Differences are in {BLEU.label}, from a paired bootstrap of {len(run.references):,} sentences. "
        f"p-values are corrected by Holm's method for {len(names)} comparison{'s' * (len(names) > 1)}; "
        "intervals are not. A difference is clear if p < 0.05 and its interval leaves out zero."
    )
    notes = [method]
    if not any(system.run_scores for system in run.own):
        notes.append("Each system was tuned once, so these tests leave out tuning noise (see tuning.runs).")
    table = Table(
        "answer",
        "The comparisons",
        ["Question", "System", "Against", *DIFFERENCE_HEADER],
        rows,
        method,
        folded=True,
    )
    dots = [
        Dot(_label(a, b), a.style, *tests[a.name, b.name].estimate) for a, b in contests.values() if b.tuning
    ]
    scores = [Dot(s.name, s.style, *run.bootstrap.estimate(s.name, BLEU)) for s in run.systems]
    plots = [Plot("scores", "Every system, with 95% intervals", BLEU.label, dots=scores)]
    if dots:
        axis = f"Difference in {BLEU.label}"
        plots.append(Plot("differences", "Differences, with 95% intervals", axis, dots=dots, marks_zero=True))
    return findings, Section([table], plots, notes)
