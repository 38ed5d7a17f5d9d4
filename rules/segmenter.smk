# CWSTransformer, for the Chinese side of the preseg arm.
#
# Needs segmented text. Makes results/segmenter/.

GOLD = config["segmenter"]["train"] or ["results/corpus/peoples-daily.txt"]
GPUS = 0 if config["segmenter"]["device"] == "cpu" else 1
SPACED = config["segmenter"]["method"] == "given"
SEGMENTER = []
if config["segmenter"]["method"] == "cwstransformer":
    SEGMENTER = [config["segmenter"]["model"] or "results/segmenter"]


rule train_segmenter:
    """Train CWSTransformer, on the GPU where there is one."""
    input:
        GOLD,
    output:
        directory("results/segmenter"),
    log:
        "results/logs/train_segmenter.log",
    benchmark:
        "results/benchmarks/train_segmenter.tsv"
    priority: 2
    resources:
        gpu=GPUS,
    params:
        settings=settings(
            "train_segmenter",
            preset=config["segmenter"]["preset"],
            device=config["segmenter"]["device"],
            seed=config["seed"],
        ),
    shell:
        JOB
        + (
            "train_segmenter --gold {input:q} --model {output:q} --checkpoint {output:q}.checkpoint "
            "--settings {params.settings:q}"
        )
