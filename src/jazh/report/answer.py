"""The answer to each question, from tests of BLEU-c4 that are corrected as one family."""

import math
from typing import Any

import pandas as pd

from jazh.metrics.bleu import BLEU
from jazh.metrics.significance import Difference
from jazh.report.cells import DIFFERENCE_HEADER, difference_cells
from jazh.report.contents import Section
from jazh.report.plot import Dot, Plot
from jazh.report.questions import Comparison, Question, questions
from jazh.report.results import Results
from jazh.report.table import Table, spreadsheet_cell
from jazh.report.verdicts import ONE_RUN, bound, figures, outcome, signed, verdict, what_would_settle
from jazh.spec import MAIN_TEST

Tested = list[tuple[Comparison, Difference]]


class Answer:
    def __init__(self, results: Results) -> None:
        self.results, self.questions = results, questions(results)
        asked = [comparison for question in self.questions for comparison in question.comparisons]
        # One test serves a pair whichever way round it is asked.
        self.family = len({(frozenset(one[:2]), one.test) for one in asked})
        self._listed = list(dict.fromkeys(one._replace(setting="") for one in asked))

    def difference(self, first: str, second: str, test: str = MAIN_TEST) -> Difference:
        """Any pair is corrected as those of the answer are, so that it has one verdict wherever it stands."""
        return self.results.significance[test].difference(first, second, BLEU, self.family)

    def _tested(self, comparisons: list[Comparison]) -> Tested:
        return [(one, self.difference(*one[:3])) for one in comparisons]

    def frame(self) -> pd.DataFrame:
        """As `comparisons.tsv` has it."""
        rows = [
            (
                *map(spreadsheet_cell, one[:3]),
                *gap.estimate,
                math.floor(gap.p * 1e4) / 1e4,
                str(gap.clear).lower(),
            )
            for one, gap in self._tested(self._listed)
        ]
        return pd.DataFrame(
            rows, columns=["first", "second", "test", "difference", "low", "high", "p", "clear"]
        )

    def findings(self) -> list[dict[str, Any]]:
        found = []
        for question in self.questions:
            tested = self._tested(question.comparisons)
            headline = self._ranking(tested) if question.ranks else _yes_or_no(question, tested)
            evidence = [_evidence(*each) for each in tested]
            found.append(
                {
                    "question": question.text,
                    "terms": question.terms,
                    "headline": headline,
                    "evidence": evidence,
                }
            )
        return found

    def _ranking(self, tested: Tested) -> str:
        leader = self.results.ranking[0]
        ahead = [f"{one.second} by {-gap.value:.1f}" for one, gap in tested if outcome(gap) == "worse"]
        level = [one.second for one, gap in tested if not gap.clear]
        parts = [f"“{leader.name}” leads this run at {leader.bleu:.1f} BLEU"]
        if level:
            parts.append(f"with no clear lead over {_listed(level)}")
        elif not ahead:
            nearest, gap = min(tested, key=lambda each: each[1].value)
            parts.append(f"{gap.value:.1f} ahead of {nearest.second}")
        return ", ".join(parts + [f"but is behind {_listed(ahead)}"] * bool(ahead)) + "."

    def section(self) -> Section:
        results, tested = self.results, self._tested(self._listed)
        method = (
            f"A difference is in {BLEU.label}, between means over replicates. Its interval and "
            f"two-sided p-value "
            f"cover the choice of test "
            f"sentences{' and of seeds' * any(gap.covers_seeds for _, gap in tested)}. Both are "
            f"corrected for {self.family} comparison{'s' * (self.family > 1)} by Bonferroni's method, "
            f"so the chance "
            "that any interval misses is at most 5%. A difference is clear if its interval leaves out zero."
        )
        rows = [[one.first, one.second, one.test, *difference_cells(gap, BLEU)] for one, gap in tested]
        header = ["System", "Against", "Test set", *DIFFERENCE_HEADER]
        main, ticks = (
            results.significance[MAIN_TEST],
            "; a tick is a replicate" * any(len(s.replicates) > 1 for s in results.own),
        )
        scores = [
            Dot(s.name, s.style, *main.estimate(s.name, BLEU), main.replicates(s.name, BLEU))
            for s in results.systems
        ]
        plots = [Plot("scores", f"Every system, with 95% intervals{ticks}", BLEU.label, dots=scores)]
        baselines = [system.name for system in results.baselines]
        if dots := [self._dot(one, gap) for one, gap in tested if one.second not in baselines]:
            axis = f"Difference in {BLEU.label}"
            plots.append(
                Plot(
                    "differences",
                    f"Differences, with their intervals{ticks}",
                    axis,
                    dots=dots,
                    marks_zero=True,
                )
            )
        return Section(
            [Table("answer", "The comparisons", header, rows, method, folded=True)], plots, [method]
        )

    def _dot(self, one: Comparison, gap: Difference) -> Dot:
        first, second = (self.results.significance[one.test].replicates(name, BLEU) for name in one[:2])
        paired = [a - b for a, b in zip(first, second, strict=False)]
        style = next(system.style for system in self.results.systems if system.name == one.first)
        return Dot(
            f"{one.first} − {one.second}" + f", on {one.test}" * (one.test != MAIN_TEST),
            style,
            *gap.estimate,
            paired,
        )


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _span(values: list[str]) -> str:
    return " to ".join(dict.fromkeys([values[0], values[-1]]))


def _yes_or_no(question: Question, tested: Tested) -> str:
    """A sentence for each outcome, with the size of the effect and where it holds."""
    if not tested:
        return f"Not tested: this needs {question.needs}."
    sentences = []
    for kind in ("better", "worse", "same", "open"):
        if not (found := [(one, gap) for one, gap in tested if outcome(gap) == kind]):
            continue
        values = sorted(gap.value for _, gap in found)
        sizes = _span([f"{size:.1f}" for size in sorted(map(abs, values))])
        where = f" {_listed([one.setting for one, _ in found])}" if len(found) < len(tested) else ""
        sentences.append(
            {
                "better": f"Yes{where}: it gains {sizes} BLEU.",
                "worse": f"No{where}: it loses {sizes} BLEU.",
                "same": f"No difference larger than {max(bound(gap) for _, gap in found):.1f} BLEU{where}.",
                "open": f"Too little data to say{where}: measured "
                f"{_span([signed(value, 1) for value in values])} BLEU.",
            }[kind]
        )
    return " ".join(sentences)


def _evidence(one: Comparison, gap: Difference) -> dict[str, Any]:
    claim = {"better": "{} beats {}", "worse": "{} loses to {}"}.get(
        outcome(gap), f"{{}} against {{}}: {verdict(gap)}"
    )
    remarks = [f"{figures(gap)}.", what_would_settle(gap), f"This is {ONE_RUN}." * (not gap.covers_seeds)]
    return {
        "systems": one[:2],
        "browsable": one.test == MAIN_TEST,
        "outcome": outcome(gap),
        "claim": claim.format(*one[:2]) + f", on {one.test}" * (one.test != MAIN_TEST),
        "figures": " ".join(filter(None, remarks)),
    }
