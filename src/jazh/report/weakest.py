"""What ails the weakest system, as far as its output shows it."""

from typing import Any

from jazh.metrics.bleu import BLEU, MATCHED, OUTPUT
from jazh.metrics.pairs import characters
from jazh.report.faults import Faults
from jazh.report.results import Results, ScoredSystem

SIGNS_SHOWN = 3
NOTICEABLE = 0.02  # the least excess over the leader, as a share of sentences, tokens or length


def weakest(results: Results, faults: Faults) -> dict[str, Any]:
    """A headline, and the signs on which the system is furthest from the leader, the worst first."""
    leader, system = results.ranking[0], results.ranking[-1]
    alone = system is leader
    ours = _signs(results, system, faults)
    theirs = dict.fromkeys(ours, (0.0, "", "")) | ({} if alone else _signs(results, leader, faults))
    worst = sorted(ours, key=lambda sign: theirs[sign][0] - ours[sign][0])[:SIGNS_SHOWN]
    signs = [
        ours[sign][2].format(ours[sign][1], f" ({leader.name}: {theirs[sign][1]})" * bool(theirs[sign][1]))
        for sign in worst
        if ours[sign][0] - theirs[sign][0] >= NOTICEABLE
    ]
    headline = (
        f"{system.name} is the only system, at {system.bleu:.1f} BLEU."
        if alone
        else f"{system.name} is the weakest, {leader.bleu - system.bleu:.1f} BLEU behind {leader.name}."
    )
    return {
        "headline": headline,
        "signs": signs or ["Its output shows no one cause. The sentence browser has where it loses most."],
    }


def _signs(results: Results, system: ScoredSystem, faults: Faults) -> dict[str, tuple[float, str, str]]:
    """Each sign's size, that as a figure, and a sentence with places for the figure and for the leader's."""
    signs = {
        fault: (share, f"{share:.0%}", f"{fault} in {{}} of its sentences{{}}.")
        for fault, share in (
            (fault, len(lines) / len(system.lines)) for fault, lines in faults[system.name].items()
        )
    }
    ratio = sum(map(len, system.pairs.outputs)) / max(
        1, sum(len(characters(line)) for line in results.references)
    )
    effect = "drops words" if ratio < 1 else "adds words"
    signs["length"] = (
        abs(ratio - 1),
        f"{ratio:.0%}",
        f"Its output is {{}} as long as the reference{{}}, so it {effect}.",
    )
    totals = system.replicates[0][BLEU].sum(axis=0)
    unigrams, bigrams = (totals[MATCHED + order] / max(1, totals[OUTPUT + order]) for order in (0, 1))
    signs["choice"] = (
        1 - unigrams,
        f"{1 - unigrams:.0%}",
        "{} of its characters are not in the reference{}: it chooses the wrong words.",
    )
    broken = max(0.0, 1 - bigrams / max(unigrams, 1e-9))
    signs["order"] = (
        broken,
        f"{broken:.0%}",
        "About {} of its right characters lack their right neighbour{}: words are broken or out of order.",
    )
    if system.has_phrases:
        copied = system.copied_tokens()[0]
        share = sum(map(bool, copied)) / len(copied)
        signs["copied"] = (
            share,
            f"{share:.0%}",
            "{} of its sentences have a token that its phrase table lacks, which is copied{}.",
        )
    return signs
