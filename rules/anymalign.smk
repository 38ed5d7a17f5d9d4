# Sampling-based alignment.
#
# Needs an arm's training tokens. Makes results/alignments/ARM/iN.tsv and merged.tsv, and their phrase tables.


def tables_to_merge(spec):
    indices = range(1, spec.anymalign.max_index + 1)
    return [*(PLAN.sampled_table(spec, index) for index in indices), *spec.given.anymalign]


rule anymalign:
    """Align one arm by sampling, with n-grams up to one value of -i as tokens."""
    input:
        **TRAINING_TOKENS,
    output:
        table="results/alignments/{label}/i{index}.tsv",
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


rule merge_tables:
    """Add up the counts of an arm's Anymalign tables, and estimate the probabilities again."""
    input:
        tables=files(tables_to_merge),
    output:
        merged="results/alignments/{label}/merged.tsv",
    log:
        "results/logs/merge_tables.{label}.log",
    benchmark:
        "results/benchmarks/merge_tables.{label}.tsv"
    params:
        **job("merge", own=of_spec(tables_to_merge)),
    shell:
        RUN_JOB


rule convert_table:
    """Write the -i 1 table (the paper's baseline) or the merged one as a Moses phrase table."""
    input:
        alignments=files(PLAN.anymalign_table),
    output:
        table="results/tables/{label}/phrase-table.gz",
    log:
        "results/logs/convert_table.{label}.log",
    benchmark:
        "results/benchmarks/convert_table.{label}.tsv"
    wildcard_constraints:
        label=PLAN.labels(lambda spec: not spec.word_aligned),
    params:
        **job("convert_table"),
    shell:
        RUN_JOB


rule merge:
    """Target: every arm's merged Anymalign table."""
    input:
        expand("results/alignments/{arm}/merged.tsv", arm=EXPERIMENT.arms),
