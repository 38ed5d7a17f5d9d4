# The comparison of segmenters from the CWSTransformer paper. Not part of `all`.
#
# Needs segmented text. Makes results/study/.

STUDY_TEST = config["segmentation_study"]["test"] or ["results/study/held-out.txt"]
STUDY_TRAIN = GOLD if config["segmentation_study"]["test"] else ["results/study/train.txt"]


rule hold_out_segmented_text:
    """Set the end of the segmented text aside, for a study with no test files of its own."""
    input:
        GOLD,
    output:
        train="results/study/train.txt",
        test="results/study/held-out.txt",
    log:
        "results/logs/hold_out_segmented_text.log",
    benchmark:
        "results/benchmarks/hold_out_segmented_text.tsv"
    localrule: True
    params:
        settings=settings("hold_out"),
    shell:
        JOB + "hold_out --gold {input:q} --train {output.train:q} --test {output.test:q}"


use rule train_segmenter as train_study_model with:
    input:
        STUDY_TRAIN,
    output:
        directory("results/study/{preset,plain-1|plain-3|default|long}"),
    log:
        "results/logs/train_study_model.{preset}.log",
    benchmark:
        "results/benchmarks/train_study_model.{preset}.tsv"
    params:
        settings=settings(
            "train_segmenter",
            preset=lambda wildcards: wildcards.preset,
            effort=config["segmentation_study"]["effort"],
            device=config["segmenter"]["device"],
            seed=config["seed"],
        ),


rule segmentation_study:
    """Target: compare Jieba, free decoding, post-editing and Translation Correcting."""
    input:
        train=STUDY_TRAIN,
        test=STUDY_TEST,
        one="results/study/plain-1",
        three="results/study/plain-3",
        improved=f"results/study/{config['segmenter']['preset']}",
    output:
        table="results/study/study.json",
        page="results/study/study.html",
    log:
        "results/logs/segmentation_study.log",
    benchmark:
        "results/benchmarks/segmentation_study.tsv"
    resources:
        gpu=GPUS,
    params:
        settings=settings("segmentation_study", device=config["segmenter"]["device"]),
    shell:
        JOB
        + (
            "segmentation_study --train {input.train:q} --test {input.test:q} --one-block {input.one:q} "
            "--three-blocks {input.three:q} --improved {input.improved:q} --table {output.table:q} "
            "--page {output.page:q} --settings {params.settings:q}"
        )
