# From each system's translations and tuning record to the tables of scores and results/report.html.
# The page's tables and plots are also files under results/report, which `snakemake --report` carries.

from dataclasses import replace

import jazh.report
from jazh.files import checksum
from jazh.fingerprint import fingerprint
from jazh.report.privacy import redact
from jazh.spec import MAIN_TEST


report: "../workflow/report/workflow.rst"


SCRIPTS = ROOT / "scripts"
REPORT_SECTIONS = {
    "answer": "1. The answer",
    "scores": "2. Scores",
    "paper": "3. The paper's tables",
    "sentences": "4. Sentences",
    "diagnosis": "5. Diagnosis",
    "tuning": "6. Tuning",
    "provenance": "7. Provenance",
}


DECLARED = {"config": {key: value for key, value in config.items() if key != "corpus"}, "shipped": SHIPPED}
EXTERNAL_FILES = [path for paths in EXPERIMENT.external.values() for path in paths.values()]
TEST_SETS = [
    *expand("results/corpus/test.{lang}", lang=[SOURCE, TARGET]),
    *expand("results/tests/{test}/{name}", test=EXPERIMENT.tests, name=["source.txt", "summary.json"]),
]


def translations(spec):
    if spec.replicate > 1:
        return [PLAN.folder(spec)]
    return [PLAN.translation(spec, test) for test in (MAIN_TEST, *EXPERIMENT.tests)]


def analysed_files(spec):
    """What the report reads of a system besides its translations."""
    return [
        *(f"{PLAN.folder(spec)}/{name}" for name in ("test.jsonl", "test.runs.json", "tuning.json")),
        *(PLAN.tokens(spec, split, language) for split in ("train", "test") for language in (SOURCE, TARGET)),
        *filter(None, [PLAN.language_model(spec, "json"), PLAN.tables(spec)["sizes"]]),
    ]


def plot_category(wildcards):
    kind = wildcards.name.split("-")[0]
    return REPORT_SECTIONS[{"figure1": "paper", "tuning": "tuning", "learning": "scores"}.get(kind, "answer")]


rule evaluate:
    """Every system tuned and scored, without the report."""
    input:
        "results/scores.tsv",


rule other_systems:
    """Translate the test sets by the two baselines, and check the external systems' outputs against them."""
    input:
        TEST_SETS,
        as_input(EXTERNAL_FILES),
        train=expand("results/corpus/train.{lang}", lang=[SOURCE, TARGET]),
    output:
        outputs="results/report/other_systems.json",
    log:
        "results/logs/other_systems.log",
    benchmark:
        "results/benchmarks/other_systems.tsv"
    # A wrong external file should stop the run before the training, not after it.
    priority: 100
    localrule: True
    threads: THREADS
    params:
        **job(
            "other_systems",
            {"experiment": replace(EXPERIMENT, seed=0, systems=[], by_arm={}, segmenter={}, compare=[])},
            own=EXTERNAL_FILES,
        ),
    shell:
        RUN_JOB


rule scores:
    """Score every translation of every test set, in characters."""
    input:
        TEST_SETS,
        "results/report/other_systems.json",
        [translations(spec) for spec in PLAN.trainings()],
        summary="results/corpus/summary.json",
    output:
        means="results/scores.tsv",
        runs="results/runs.tsv",
        statistics="results/report/statistics.npz",
    log:
        "results/logs/scores.log",
    benchmark:
        "results/benchmarks/scores.tsv"
    localrule: True
    params:
        **job("scores", DECLARED),
    shell:
        RUN_JOB


rule report_analysis:
    """Test the differences between the systems, and work out every table, plot and view of the report."""
    input:
        [analysed_files(spec) for spec in EXPERIMENT.systems],
        statistics=rules.scores.output.statistics,
    output:
        contents="results/report/contents.json",
        browser="results/report/browser.json",
        comparisons="results/comparisons.tsv",
        summary="results/report/summary.txt",
    log:
        "results/logs/report_analysis.log",
    benchmark:
        "results/benchmarks/report_analysis.tsv"
    params:
        **job("report_analysis", DECLARED),
    shell:
        RUN_JOB


rule report_tables:
    """Export the report's tables as TSV and LaTeX."""
    input:
        "results/report/contents.json",
    output:
        [
            report(
                directory(f"results/report/tables/{section}"),
                patterns=["{name}.{format}"],
                caption=f"../workflow/report/{section}.rst",
                category=category,
                labels={"result": "{name}", "format": "{format}"},
            )
            for section, category in REPORT_SECTIONS.items()
        ],
    log:
        "results/logs/report_tables.log",
    benchmark:
        "results/benchmarks/report_tables.tsv"
    localrule: True
    params:
        code=[
            checksum(SCRIPTS / "export_tables.py"),
            fingerprint("jazh.report.contents", "jazh.report.latex"),
        ],
    shell:
        "{PYTHON:q} {SCRIPTS:q}/export_tables.py {input:q} results/report/tables > {log:q} 2>&1"


rule report_plots:
    """Draw the report's plots as SVG."""
    input:
        "results/report/contents.json",
    output:
        report(
            directory("results/report/plots"),
            patterns=["{name}.svg"],
            caption="../workflow/report/plots.rst",
            category=plot_category,
            labels={"result": "{name}", "format": "svg"},
        ),
    log:
        "results/logs/report_plots.log",
    benchmark:
        "results/benchmarks/report_plots.tsv"
    localrule: True
    params:
        code=[checksum(SCRIPTS / "draw_plots.py"), fingerprint("jazh.report.drawing")],
    shell:
        "{PYTHON:q} {SCRIPTS:q}/draw_plots.py {input:q} {output:q} > {log:q} 2>&1"


rule report:
    """The run's results as one page that opens offline."""
    input:
        "results/scores.tsv",
        rules.report_tables.output,
        contents="results/report/contents.json",
        browser="results/report/browser.json",
        plots="results/report/plots",
    output:
        page=report(
            "results/report.html",
            caption="../workflow/report/page.rst",
            category=REPORT_SECTIONS["answer"],
            labels={"result": "the whole report", "format": "html"},
        ),
        training="results/report.training.js",
    log:
        "results/logs/report.log",
    benchmark:
        "results/benchmarks/report.tsv"
    localrule: True
    params:
        **job(
            "report",
            {
                "config": yaml.safe_dump(
                    redact(config), allow_unicode=True, sort_keys=False, default_flow_style=None
                ),
                "description": config["description"],
                "_assets": checksum(Path(jazh.report.__file__).with_name("assets")),
            },
        ),
    shell:
        RUN_JOB
