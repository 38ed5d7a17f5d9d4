# Language models.
#
# Needs an arm's target tokens. Makes results/lm/ARM.arpa, its index, and ARM.json with its sizes and perplexities.


rule language_model:
    """Estimate a modified Kneser-Ney model of an arm's target text, or take over a given one."""
    input:
        text=files(lambda spec: PLAN.tokens(spec, "lm", TARGET)),
        tune=files(lambda spec: PLAN.tokens(spec, "tune", TARGET)),
        test=files(lambda spec: PLAN.tokens(spec, "test", TARGET)),
        given=files(lambda spec: spec.given.lm),
    output:
        arpa="results/lm/{label}.arpa",
        lm_index="results/lm/{label}.index",
        summary="results/lm/{label}.json",
    log:
        "results/logs/language_model.{label}.log",
    benchmark:
        "results/benchmarks/language_model.{label}.tsv"
    params:
        **job(
            "language_model",
            of_spec(lambda spec: {"order": spec.lm.order}),
            own=of_spec(lambda spec: [spec.given.lm]),
        ),
    shell:
        RUN_JOB
