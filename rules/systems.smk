# Tuning each system, and translating the test set.
#
# Needs a system's tables and language model. Makes results/systems/SYSTEM/.

MOSES = config["moses"] if config["engine"] == "moses" else None


def reordering_table(wildcards):
    return "results/tables/{arm}.{aligner}/reordering-table.gz" if wildcards.aligner in WORD_ALIGNERS else []


def source_segmenter(wildcards):
    return SEGMENTER if wildcards.arm == "preseg" and SOURCE == "zh" else []


def model_settings(arm):
    return {
        "source": SOURCE,
        "target": TARGET,
        "arm": arm,
        "segmenter": config["segmenter"]["method"] if arm == "preseg" or SPACED else "",
        "beam": config["decoder"]["beam"],
    }


rule mert:
    """Gather a system into a model folder, and tune its weights on character BLEU."""
    input:
        table="results/tables/{arm}.{aligner}/phrase-table.gz",
        reordering=reordering_table,
        context=[],
        arpa="results/lm/{arm}.arpa",
        segmenter=source_segmenter,
        source=f"results/corpus/{{arm}}/tune.{SOURCE}",
        reference=f"results/corpus/tune.{TARGET}",
    output:
        model=directory("results/systems/{arm}.{aligner}/model"),
        summary="results/systems/{arm}.{aligner}/tuning.json",
    log:
        "results/logs/mert.{arm}.{aligner}.log",
    benchmark:
        "results/benchmarks/mert.{arm}.{aligner}.tsv"
    threads: THREADS
    params:
        settings=settings(
            "tune",
            model=lambda wildcards: model_settings(wildcards.arm),
            moses=MOSES,
            distortion_limit=config["decoder"]["distortion_limit"],
            tuning=config["tuning"],
            seed=config["seed"],
        ),
    shell:
        JOB
        + (
            "tune --table {input.table:q} --reordering {input.reordering:q} --arpa {input.arpa:q} "
            "--segmenter {input.segmenter:q} --source {input.source:q} --reference {input.reference:q} "
            "--context {input.context:q} --model {output.model:q} --summary {output.summary:q} "
            "--settings {params.settings:q}"
        )


rule translate_test:
    """Translate the test set with a system's model folder."""
    input:
        model="results/systems/{system}/model",
        tuning="results/systems/{system}/tuning.json",
        source=f"results/corpus/test.{SOURCE}",
    output:
        text="results/systems/{system}/test.txt",
        details="results/systems/{system}/test.jsonl",
        runs="results/systems/{system}/test.runs.json",
    log:
        "results/logs/translate_test.{system}.log",
    benchmark:
        "results/benchmarks/translate_test.{system}.tsv"
    threads: THREADS
    params:
        settings=settings(
            "translate_test", moses=lambda wildcards: None if wildcards.system == "best" else MOSES
        ),
    shell:
        JOB
        + (
            "translate_test --model {input.model:q} --tuning {input.tuning:q} --source {input.source:q} "
            "--text {output.text:q} --details {output.details:q} --runs {output.runs:q} "
            "--settings {params.settings:q}"
        )


rule tune:
    """Target: every system's tuned model folder."""
    input:
        expand("results/systems/{system}/model", system=SYSTEMS),
