# The comparison of segmenters from the CWSTransformer paper. Not part of `all`.
#
# Needs segmented text. Makes results/study/.

STUDY = config["segmentation_study"]
STUDY_GOLD = gold(EXPERIMENT.segmenter)
STUDY_TEST = list(map(Path, STUDY["test"])) or ["results/study/held-out.txt"]
STUDY_TRAIN = STUDY_GOLD if STUDY["test"] else ["results/study/train.txt"]


rule hold_out_segmented_text:
    """Set the end of the segmented text aside, for a study with no test files of its own."""
    input:
        gold=as_input(STUDY_GOLD),
    output:
        train="results/study/train.txt",
        test="results/study/held-out.txt",
    log:
        "results/logs/hold_out_segmented_text.log",
    benchmark:
        "results/benchmarks/hold_out_segmented_text.tsv"
    localrule: True
    params:
        **job("hold_out", own=STUDY_GOLD),
    shell:
        RUN_JOB


rule train_study_model:
    """Train one of the segmenters that the study compares."""
    input:
        gold=as_input(STUDY_TRAIN),
    output:
        model=directory("results/study/{preset,plain-1|plain-3|default|long|pretrained}"),
    log:
        "results/logs/train_study_model.{preset}.log",
    benchmark:
        "results/benchmarks/train_study_model.{preset}.tsv"
    resources:
        gpu=gpus(EXPERIMENT.segmenter),
    params:
        **job(
            "train_segmenter",
            lambda wildcards: segmenter_settings(EXPERIMENT.segmenter)
            | {"preset": wildcards.preset, "effort": STUDY["effort"]},
            own=STUDY_TRAIN,
        ),
    shell:
        RUN_JOB


rule segmentation_study:
    """Target: compare Jieba, free decoding, post-editing and Translation Correcting."""
    input:
        train=as_input(STUDY_TRAIN),
        test=as_input(STUDY_TEST),
        one_block="results/study/plain-1",
        three_blocks="results/study/plain-3",
        improved=f"results/study/{EXPERIMENT.segmenter['preset']}",
    output:
        table="results/study/study.json",
        page="results/study/study.html",
    log:
        "results/logs/segmentation_study.log",
    benchmark:
        "results/benchmarks/segmentation_study.tsv"
    resources:
        gpu=gpus(EXPERIMENT.segmenter),
    params:
        **job("segmentation_study", {"device": EXPERIMENT.segmenter["device"]}, own=STUDY_TEST),
    shell:
        RUN_JOB
