# Needs every system's test output. Makes results/scores.tsv and results/report.html.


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
    params:
        settings=settings("scores", systems=SYSTEMS),
    shell:
        JOB
        + "scores --reference {input.reference:q} --outputs {input.outputs:q} --table {output:q} --settings {params.settings:q}"


rule report:
    """The run's results as one page that opens offline."""
    input:
        "results/scores.tsv",
    output:
        "results/report.html",
    log:
        "results/logs/report.log",
    benchmark:
        "results/benchmarks/report.tsv"
    params:
        settings=settings("report"),
    shell:
        JOB + "report --scores {input:q} --page {output:q} --settings {params.settings:q}"
