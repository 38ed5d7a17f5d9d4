"""From a finished run to all that the report says."""

from jazh.report.answer import answer
from jazh.report.browser import browser_parts, samples
from jazh.report.contents import Contents
from jazh.report.diagnosis import diagnosis
from jazh.report.faults import find_faults
from jazh.report.privacy import redact
from jazh.report.provenance import provenance
from jazh.report.replication import replication
from jazh.report.run import LANGUAGES, Run
from jazh.report.scores import scores
from jazh.report.tuning import tuning


def analyse(run: Run) -> tuple[Contents, dict[str, str]]:
    """The contents, and the sentence browser's data."""
    faults = {system.name: find_faults(run, system) for system in run.systems}
    findings, comparisons = answer(run)
    sections = {
        "answer": comparisons,
        "scores": scores(run),
        "paper": replication(run),
        "sentences": samples(run),
        "diagnosis": diagnosis(run, faults),
        "tuning": tuning(run),
        "provenance": provenance(run),
    }
    facts = {
        "direction": [LANGUAGES[language] for language in run.languages],
        "splits": run.summary["splits"],
        "credits": redact(run.summary["credits"]),
        "trained": len(run.own),
        "systems": [system.name for system in run.systems],
        "first_pair": next(each["systems"] for finding in findings for each in reversed(finding["evidence"])),
        "faults": list(faults[run.own[0].name]),
    }
    return Contents(facts, findings, sections), browser_parts(run, faults)
