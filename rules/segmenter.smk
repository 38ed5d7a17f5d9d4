# CWSTransformer, for the Chinese side of the preseg arm.
#
# Needs segmented text. Makes results/segmenter/, and results/segmenters/ for arms and systems with their own.


def gold(options):
    return list(map(Path, options["train"])) or ["results/corpus/peoples-daily.txt"]


def gpus(options):
    return int(options.get("device", "cpu") != "cpu")


def segmenter_settings(options):
    return {"preset": options["preset"], "device": options["device"], "seed": config["seed"]}


def tokenizer_of(wildcards):
    return PLAN.spec(wildcards.label).tokenizers[wildcards.lang]


rule train_segmenter:
    """Train CWSTransformer, on the GPU where there is one."""
    input:
        gold=as_input(gold(EXPERIMENT.segmenter)),
    output:
        model=directory("results/segmenter"),
    log:
        "results/logs/train_segmenter.log",
    benchmark:
        "results/benchmarks/train_segmenter.tsv"
    priority: 2
    resources:
        gpu=gpus(EXPERIMENT.segmenter),
    params:
        **job("train_segmenter", segmenter_settings(EXPERIMENT.segmenter), own=gold(EXPERIMENT.segmenter)),
    shell:
        RUN_JOB


rule train_other_segmenter:
    """Train a CWSTransformer whose preset or text is not that of `segmenter`."""
    input:
        gold=lambda wildcards: as_input(gold(tokenizer_of(wildcards).options)),
    output:
        model=directory("results/segmenters/{label}.{lang}"),
    log:
        "results/logs/train_other_segmenter.{label}.{lang}.log",
    benchmark:
        "results/benchmarks/train_other_segmenter.{label}.{lang}.tsv"
    priority: 2
    resources:
        gpu=lambda wildcards: gpus(tokenizer_of(wildcards).options),
    params:
        **job(
            "train_segmenter",
            lambda wildcards: segmenter_settings(tokenizer_of(wildcards).options),
            own=lambda wildcards: gold(tokenizer_of(wildcards).options),
        ),
    shell:
        RUN_JOB
