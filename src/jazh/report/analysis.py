"""From a finished run to all that the report says."""

import shlex

from jazh.report.answer import Answer
from jazh.report.browser import samples
from jazh.report.contents import Contents
from jazh.report.descriptions import ALIGNERS
from jazh.report.diagnosis import diagnosis
from jazh.report.faults import Faults
from jazh.report.privacy import redact
from jazh.report.provenance import provenance
from jazh.report.replication import replication
from jazh.report.results import LANGUAGES, Results
from jazh.report.scores import scores
from jazh.report.tuning import tuning
from jazh.report.verdicts import ONE_RUN
from jazh.report.weakest import weakest


def analyse(results: Results, answer: Answer, faults: Faults) -> Contents:
    experiment, findings = results.experiment, answer.findings()
    sections = {
        "answer": answer.section(),
        "scores": scores(results),
        "paper": replication(results),
        "sentences": samples(results),
        "diagnosis": diagnosis(results, faults),
        "tuning": tuning(results),
        "provenance": provenance(results),
    }
    facts = {
        "direction": [LANGUAGES[language] for language in results.languages],
        "splits": results.summary["splits"],
        "credits": redact(results.summary["credits"]),
        "trained": len(results.own),
        "replicates": sorted({spec.replicates for spec in experiment.systems}),
        "aligners": {aligner: ALIGNERS[aligner] for aligner in experiment.aligners},
        "declared": {spec.name: spec.description for spec in experiment.systems if spec.description},
        "systems": [system.name for system in results.systems],
        "first_pair": next(each["systems"] for finding in findings for each in reversed(finding["evidence"])),
        "faults": list(faults[results.own[0].name]),
        "weakest": weakest(results, faults),
    }
    return Contents(facts, findings, sections)


def summary(results: Results, contents: Contents) -> list[str]:
    """The lines with which a run ends."""
    lines = [
        f"{finding['question']}\n    {finding['headline']}"
        for finding in contents.findings
        if finding["evidence"]
    ]
    if contents.facts["replicates"] == [1]:
        lines.append(f"With one replicate, each verdict is {ONE_RUN}.")
    spec = results.ranking[0].spec
    assert spec is not None
    command = shlex.join(["jazh", "translate", f"{results.plan.folder(spec)}/model", "FILE"])
    command += " --tokenizer-command COMMAND" * (spec.tokenizers[spec.source].kind == "command")
    return [*lines, "", "The report:    results/report.html", f"To translate:  {command}"]
