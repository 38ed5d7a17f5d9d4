# Language models.
#
# Needs an arm's target tokens. Makes results/lm/ARM.arpa, and ARM.json with its sizes and perplexities.


rule language_model:
    """Estimate a modified Kneser-Ney model of an arm's target text, or take over a given one."""
    input:
        text=f"results/corpus/{{arm}}/lm.{TARGET}",
        tune=f"results/corpus/{{arm}}/tune.{TARGET}",
        test=f"results/corpus/{{arm}}/test.{TARGET}",
        given=lambda wildcards: config["given"]["lm"].get(wildcards.arm, []),
    output:
        arpa="results/lm/{arm}.arpa",
        summary="results/lm/{arm}.json",
    log:
        "results/logs/language_model.{arm}.log",
    benchmark:
        "results/benchmarks/language_model.{arm}.tsv"
    params:
        settings=settings("language_model", **config["lm"]),
    shell:
        JOB
        + (
            "language_model --text {input.text:q} --tune {input.tune:q} --test {input.test:q} "
            "--arpa {output.arpa:q} --summary {output.summary:q} --given {input.given:q} "
            "--settings {params.settings:q}"
        )
