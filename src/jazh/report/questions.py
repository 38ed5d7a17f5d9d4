"""The questions of a run, each as the comparisons that answer it."""

from typing import NamedTuple

from jazh.report.descriptions import describe_arm
from jazh.report.results import Results, ScoredSystem
from jazh.spec import MAIN_TEST


class Comparison(NamedTuple):
    """`setting` says where it holds, among the comparisons of its question: "with eflomal", "on news"."""

    first: str
    second: str
    test: str = MAIN_TEST
    setting: str = ""


class Question(NamedTuple):
    """The answer is yes where a comparison's first system wins. `terms` explains the words that it uses."""

    text: str
    terms: str
    comparisons: list[Comparison]
    needs: str = ""
    ranks: bool = False  # it asks which system leads, not yes or no


def questions(results: Results) -> list[Question]:
    """Those of `compare:` come first, in the order given."""
    return [*_asked(results), *_of_the_grid(results), _leader(results)]


def _asked(results: Results) -> list[Question]:
    described = {
        spec.name: f"{spec.name}: {spec.description}"
        for spec in results.experiment.systems
        if spec.description
    }
    several = len(results.tests) > 1
    return [
        Question(
            f"Is {first} better than {second}?",
            " ".join(described[name] for name in (first, second) if name in described),
            [
                Comparison(
                    first,
                    second,
                    test,
                    ("on the main test set" if test == MAIN_TEST else f"on {test}") * several,
                )
                for test in results.tests
                if {first, second} <= set(results.measured[test, None])
            ],
        )
        for first, second in dict.fromkeys(map(tuple, results.experiment.compare))
    ]


def _of_the_grid(results: Results) -> list[Question]:
    grid, arms, aligners = results.grid, results.experiment.arms, results.experiment.aligners

    def between(first: str, second: str) -> list[Comparison]:
        return [
            Comparison(grid[first, aligner].name, grid[second, aligner].name, setting=f"with {aligner}")
            for aligner in aligners
            if first in arms and second in arms and first != second
        ]

    characters = "unseg" if "unseg" in arms else "katakana"
    merges = [
        Comparison(grid[arm, "anymalign-merged"].name, grid[arm, "anymalign"].name, setting=f"in {arm}")
        for arm in arms
        if {"anymalign", "anymalign-merged"} <= set(aligners)
    ]
    others = [arm for arm in arms if arm not in ("preseg", "unseg", "katakana")]
    against = characters if characters in arms else arms[0]
    return [
        Question(
            "Does word segmentation help?",
            f"Text cut into words (preseg), against text cut into characters ({characters}).",
            between("preseg", characters),
            "preseg and an arm in characters",
        ),
        Question(
            "Does grouping Katakana help?",
            "Each run of Katakana as one token (katakana), against single characters (unseg).",
            between("katakana", "unseg"),
            "the arms unseg and katakana",
        ),
        Question(
            "Does merging Anymalign's tables help?",
            "Its tables for n-grams of every length together (anymalign-merged), against that for "
            "single tokens (anymalign).",
            merges,
            "the aligners anymalign and anymalign-merged",
        ),
        *(
            Question(
                f"Is the arm {arm} better than {against}?",
                f"{arm}: {describe_arm(results.experiment.by_arm[arm])}.",
                between(arm, against),
            )
            for arm in others
            if arm != against
        ),
    ]


def _leader(results: Results) -> Question:
    """Against the best of the grid, of the declared systems and of the baselines, and each external one."""
    leader, *others = results.ranking

    def in_grid(system: ScoredSystem) -> bool:
        return bool(system.spec and system.spec.in_grid)

    firsts = {in_grid(system): system for system in reversed(others)}
    rivals = [*sorted(firsts.values(), key=lambda system: -system.bleu), *results.external]
    rivals.append(max(results.baselines, key=lambda baseline: baseline.bleu))
    terms = f"{leader.name}: {leader.spec.description} " if leader.spec and leader.spec.description else ""
    terms += (
        "A “floor” needs no training: it copies the source, or the translation of the nearest training "
        "sentence."
    )
    return Question(
        "Which system is best?", terms, [Comparison(leader.name, rival.name) for rival in rivals], ranks=True
    )
