# From each system's test output and tuning record to results/scores.tsv and results/report.html.
# The page's tables and plots are also files under results/report, which `snakemake --report` carries.

import hashlib

import yaml

import jazh.report
from jazh.errors import JazhError
from jazh.fingerprint import fingerprint
from jazh.report.outsiders import external_files
from jazh.report.privacy import redact


report: "../workflow/report/workflow.rst"


try:
    EXTERNAL = external_files(config["external"], SYSTEMS)
except JazhError as error:
    raise SystemExit(f"jazh: {error}")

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


def content_hash(*paths):
    """As a param, it reruns a rule when these files are edited, but not when they are installed again."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()[:16]


def reported_anymalign_tables(arm):
    if "anymalign-merged" in config["aligners"]:
        return [f"i{index + 1}" for index in range(config["anymalign"]["max_index"][arm])] + ["merged"]
    return ["i1"] if "anymalign" in config["aligners"] else []


def plot_category(wildcards):
    kind = wildcards.name.split("-")[0]
    return REPORT_SECTIONS[{"figure1": "paper", "tuning": "tuning"}.get(kind, "answer")]


REPORTED_TABLES = {arm: reported_anymalign_tables(arm) for arm in config["arms"]}


rule evaluate:
    """Every system tuned and scored, without the report."""
    input:
        "results/scores.tsv",


rule scores:
    """Score each system's test output in characters."""
    input:
        reference=f"results/corpus/test.{TARGET}",
        outputs=expand("results/systems/{system}/test.txt", system=SYSTEMS),
    output:
        "results/scores.tsv",
    log:
        "results/logs/scores.log",
    benchmark:
        "results/benchmarks/scores.tsv"
    localrule: True
    params:
        settings=settings("scores", systems=SYSTEMS),
    shell:
        JOB + "scores --reference {input.reference:q} --outputs {input.outputs:q} --table {output:q} "
        "--settings {params.settings:q}"


rule report_outsiders:
    """Translate the test set by the two floors, and check the external systems' outputs against it."""
    input:
        train=expand("results/corpus/train.{lang}", lang=[SOURCE, TARGET]),
        test=expand("results/corpus/test.{lang}", lang=[SOURCE, TARGET]),
        external=list(EXTERNAL.values()),
    output:
        "results/report/outsiders.json",
    log:
        "results/logs/report_outsiders.log",
    benchmark:
        "results/benchmarks/report_outsiders.tsv"
    # A wrong external file should stop the run before the training, not after it.
    priority: 100
    localrule: True
    threads: THREADS
    params:
        settings=settings("report_outsiders", names=list(EXTERNAL), target=TARGET),
    shell:
        JOB + "report_outsiders --train {input.train:q} --test {input.test:q} --external {input.external:q} "
        "--output {output:q} --settings {params.settings:q}"


rule report_analysis:
    """Test the differences between the systems, and work out every table, plot and view of the report."""
    input:
        "results/corpus/summary.json",
        expand("results/corpus/{split}.{lang}", split=["train", "test"], lang=[SOURCE, TARGET]),
        expand(
            "results/corpus/{arm}/{split}.{lang}", arm=config["arms"], split=["train", "test"], lang=SOURCE
        ),
        [f"results/corpus/preseg/train.{TARGET}"] if "preseg" in config["arms"] else [],
        [f"results/alignments/{arm}/{name}.tsv" for arm, names in REPORTED_TABLES.items() for name in names],
        expand("results/lm/{arm}.json", arm=config["arms"]),
        expand(
            "results/systems/{system}/{name}",
            system=SYSTEMS,
            name=["test.txt", "test.jsonl", "test.runs.json", "tuning.json"],
        ),
        outsiders="results/report/outsiders.json",
    output:
        contents="results/report/contents.json",
        browser="results/report/browser.json",
    log:
        "results/logs/report_analysis.log",
    benchmark:
        "results/benchmarks/report_analysis.tsv"
    params:
        settings=settings(
            "report_analysis",
            systems=SYSTEMS,
            indices=REPORTED_TABLES,
            programs={"giza": GIZA},
            **{key: config[key] for key in ["source", "target", "seed", "arms", "aligners"]},
        ),
    shell:
        JOB + "report_analysis --results results --outsiders {input.outsiders:q} "
        "--contents {output.contents:q} --browser {output.browser:q} --settings {params.settings:q}"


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
        code=[content_hash(SCRIPTS / "export_tables.py"), fingerprint("jazh.report.contents")],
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
        code=[content_hash(SCRIPTS / "draw_plots.py"), fingerprint("jazh.report.drawing")],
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
        report(
            "results/report.html",
            caption="../workflow/report/page.rst",
            category=REPORT_SECTIONS["answer"],
            labels={"result": "the whole report", "format": "html"},
        ),
    log:
        "results/logs/report.log",
    benchmark:
        "results/benchmarks/report.tsv"
    localrule: True
    params:
        settings=settings(
            "report",
            config=yaml.safe_dump(
                redact(config), allow_unicode=True, sort_keys=False, default_flow_style=None
            ),
            assets=content_hash(*Path(jazh.report.__file__).with_name("assets").iterdir()),
        ),
    shell:
        JOB + "report --contents {input.contents:q} --browser {input.browser:q} --plots {input.plots:q} "
        "--benchmarks results/benchmarks --page {output:q} --settings {params.settings:q}"
