# Sampling-based alignment.
#
# Needs an arm's training tokens. Makes results/alignments/ARM/iN.parquet, which holds only counts and places in
# the corpus, and the phrase tables. Anymalign's plain tables are large, and are written only when asked for.

from dataclasses import replace


def sampled_tables(spec):
    return [PLAN.sampled_table(spec, index) for index in spec.anymalign_indices]


def given_tables(spec):
    return spec.given.anymalign if spec.aligner == "anymalign-merged" else []


def merged(spec):
    return replace(spec, aligner="anymalign-merged")


def plain_given(wildcards):
    return given_tables(merged(PLAN.spec(wildcards.label))) if wildcards.name == "merged" else []


SAMPLED = {**TRAINING_TOKENS, "counts": files(sampled_tables), "given": files(given_tables)}
CONVERTED = {
    "table": "results/tables/{label}/phrase-table.gz",
    "table_index": "results/tables/{label}/phrase-table.index",
    "sizes": "results/tables/{label}/sizes.json",
}


rule anymalign:
    """Align one arm by sampling, with n-grams up to one value of -i as tokens."""
    input:
        **TRAINING_TOKENS,
    output:
        counts="results/alignments/{label}/i{index}.parquet",
    log:
        "results/logs/anymalign.{label}.{index}.log",
    benchmark:
        "results/benchmarks/anymalign.{label}.{index}.tsv"
    threads: THREADS
    params:
        **job(
            "anymalign",
            lambda wildcards: {"sampling": PLAN.spec(wildcards.label).sampling(int(wildcards.index))},
        ),
    shell:
        RUN_JOB


rule convert_table:
    """Write the -i 1 table, the paper's baseline, as a Moses phrase table."""
    input:
        **SAMPLED,
    output:
        **CONVERTED,
    log:
        "results/logs/convert_table.{label}.log",
    benchmark:
        "results/benchmarks/convert_table.{label}.tsv"
    wildcard_constraints:
        label=PLAN.labels(lambda spec: spec.aligner == "anymalign"),
    params:
        **job("convert_table"),
    shell:
        RUN_JOB


rule merge_tables:
    """Add up an arm's Anymalign tables, estimate the probabilities again, and write a phrase table."""
    input:
        **SAMPLED,
    output:
        **CONVERTED,
    log:
        "results/logs/merge_tables.{label}.log",
    benchmark:
        "results/benchmarks/merge_tables.{label}.tsv"
    wildcard_constraints:
        label=PLAN.labels(lambda spec: spec.aligner == "anymalign-merged"),
    params:
        **job("convert_table", own=of_spec(given_tables)),
    shell:
        RUN_JOB


rule plain_table:
    """Write one of an arm's tables, or their merge, in Anymalign's plain format."""
    input:
        **TRAINING_TOKENS,
        counts=lambda wildcards: (
            sampled_tables(merged(PLAN.spec(wildcards.label)))
            if wildcards.name == "merged"
            else [f"results/alignments/{wildcards.label}/{wildcards.name}.parquet"]
        ),
        given=lambda wildcards: as_input(plain_given(wildcards)),
    output:
        table="results/alignments/{label}/{name}.tsv",
    log:
        "results/logs/plain_table.{label}.{name}.log",
    benchmark:
        "results/benchmarks/plain_table.{label}.{name}.tsv"
    wildcard_constraints:
        name=r"i\d+|merged",
    params:
        **job("plain_table", own=plain_given),
    shell:
        RUN_JOB


rule merge:
    """Target: every arm's merged Anymalign table, in the plain format."""
    input:
        expand("results/alignments/{arm}/merged.tsv", arm=EXPERIMENT.arms),
