# Word alignment, and what is learned from it: phrase tables and features.
#
# Needs an arm's training tokens. Makes results/alignments/ARM/ALIGNER.txt and results/tables/SYSTEM/.

from jazh.features import FEATURES
from jazh.moses.installation import which_giza


def sampler_settings(spec):
    return {"samplers": spec.word_alignment.samplers, "seed": spec.seed}


def alignment_settings(wildcards):
    spec = PLAN.spec(wildcards.label)
    own = {
        "eflomal": sampler_settings(spec),
        "ibm4": {},
        "giza": {"moses": spec.moses, "_program": which_giza(spec.moses.giza)},
    }
    return {
        "method": wildcards.aligner,
        "backward": wildcards.direction == "backward",
        **own[wildcards.aligner],
    }


def alignments_of(spec):
    if spec.word_aligned:
        return PLAN.all_links(spec)
    return [PLAN.sampled_table(spec, index, "tsv") for index in spec.anymalign_indices]


rule align_words:
    """Align one direction word by word, with eflomal, IBM models 1 to 4, or GIZA++."""
    input:
        **TRAINING_TOKENS,
    output:
        links="results/alignments/{label}/{aligner}.{direction}.txt",
    log:
        "results/logs/align_words.{label}.{aligner}.{direction}.log",
    benchmark:
        "results/benchmarks/align_words.{label}.{aligner}.{direction}.tsv"
    wildcard_constraints:
        aligner="eflomal|ibm4|giza",
        direction="forward|backward",
    priority: 1
    params:
        **job("align_words", alignment_settings),
    shell:
        RUN_JOB


rule symmetrize:
    """Join the two directions by grow-diag-final-and."""
    input:
        forward="results/alignments/{label}/{aligner}.forward.txt",
        backward="results/alignments/{label}/{aligner}.backward.txt",
    output:
        links="results/alignments/{label}/{aligner}.txt",
    log:
        "results/logs/symmetrize.{label}.{aligner}.log",
    benchmark:
        "results/benchmarks/symmetrize.{label}.{aligner}.tsv"
    wildcard_constraints:
        aligner="eflomal|ibm4|giza",
    localrule: True
    params:
        **job("symmetrize"),
    shell:
        RUN_JOB


rule align_hmm:
    """Align both directions at once, with two HMMs that are trained to agree."""
    input:
        **TRAINING_TOKENS,
    output:
        links="results/alignments/{label}/hmm.txt",
    log:
        "results/logs/align_hmm.{label}.log",
    benchmark:
        "results/benchmarks/align_hmm.{label}.tsv"
    priority: 1
    threads: THREADS
    params:
        **job("align_hmm", {"language": TARGET}),
    shell:
        RUN_JOB


rule align_through_words:
    """Align the corpus with one or both sides cut into words, and carry the links over to the arm's tokens."""
    input:
        **TRAINING_TOKENS,
    output:
        links="results/alignments/{label}/{method}words-{languages}.txt",
    log:
        "results/logs/align_through_words.{label}.{method}{languages}.log",
    benchmark:
        "results/benchmarks/align_through_words.{label}.{method}{languages}.tsv"
    wildcard_constraints:
        method="(?:hmm-)?",
        languages="ja|zh|ja-zh",
    priority: 1
    threads: THREADS
    params:
        **job(
            "align_through_words",
            lambda wildcards: {
                "languages": [SOURCE, TARGET],
                "in_words": wildcards.languages.split("-"),
                "eflomal": None if wildcards.method else sampler_settings(PLAN.spec(wildcards.label)),
            },
        ),
    shell:
        RUN_JOB


rule extract_phrases:
    """Extract and score phrase pairs and their lexicalised reordering."""
    input:
        **TRAINING_TOKENS,
        links=files(PLAN.links),
    output:
        table="results/tables/{label}/phrase-table.gz",
        reordering="results/tables/{label}/reordering-table.gz",
        table_index="results/tables/{label}/phrase-table.index",
    log:
        "results/logs/extract_phrases.{label}.log",
    benchmark:
        "results/benchmarks/extract_phrases.{label}.tsv"
    wildcard_constraints:
        label=PLAN.labels(lambda spec: spec.word_aligned and not spec.phrases.pooled),
    threads: THREADS
    params:
        **job("extract_phrases", of_spec(lambda spec: {"phrases": spec.phrases}), own=of_spec(PLAN.all_links)),
    shell:
        RUN_JOB


rule pool_phrases:
    """Extract one table from several alignments, with count and cognate scores and converted characters."""
    input:
        **TRAINING_TOKENS,
        links=files(PLAN.all_links),
    output:
        table="results/tables/{label}/phrase-table.gz",
        reordering="results/tables/{label}/reordering-table.gz",
        table_index="results/tables/{label}/phrase-table.index",
    log:
        "results/logs/pool_phrases.{label}.log",
    benchmark:
        "results/benchmarks/pool_phrases.{label}.tsv"
    wildcard_constraints:
        label=PLAN.labels(lambda spec: spec.word_aligned and spec.phrases.pooled),
    threads: THREADS
    params:
        **job(
            "pool_phrases",
            of_spec(lambda spec: {"max_length": spec.phrases.max_length, "language": TARGET}),
            own=of_spec(PLAN.all_links),
        ),
    shell:
        RUN_JOB


rule train_feature:
    """Train a feature beyond Moses's, such as the models of word order and word choice."""
    input:
        **TRAINING_TOKENS,
        links=files(PLAN.all_links),
    output:
        file="results/tables/{label}/{feature}.safetensors",
    log:
        "results/logs/train_feature.{label}.{feature}.log",
    benchmark:
        "results/benchmarks/train_feature.{label}.{feature}.tsv"
    params:
        **job(
            "train_feature",
            of_spec(lambda spec: {"distortion_limit": spec.decoder.distortion_limit, "seed": spec.seed}),
            own=of_spec(PLAN.all_links),
            code=lambda wildcards: [FEATURES.module(wildcards.feature)],
        ),
    shell:
        RUN_JOB


rule align:
    """Target: every Anymalign table and word alignment that the systems need."""
    input:
        as_input([file for spec in EXPERIMENT.systems for file in alignments_of(spec)]),
