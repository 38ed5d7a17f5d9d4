# Sampling-based alignment.
#
# Needs an arm's training tokens. Makes results/alignments/ARM/iN.tsv and merged.tsv, and their phrase tables.


def passes(wildcards):
    index, budget = int(wildcards.index), config["anymalign"]
    return budget["baseline_passes"] if index == 1 else max(1, round(budget["passes"] / index))


def index_tables(wildcards):
    last = config["anymalign"]["max_index"][wildcards.arm]
    return expand("results/alignments/{arm}/i{index}.tsv", arm=wildcards.arm, index=range(1, last + 1))


rule anymalign:
    """Align one arm by sampling, with n-grams up to one value of -i as tokens."""
    input:
        **TRAINING_TOKENS,
    output:
        "results/alignments/{arm}/i{index}.tsv",
    log:
        "results/logs/anymalign.{arm}.{index}.log",
    benchmark:
        "results/benchmarks/anymalign.{arm}.{index}.tsv"
    threads: THREADS
    params:
        settings=settings(
            "anymalign",
            index=lambda wildcards: int(wildcards.index),
            passes=passes,
            pass_limit=config["anymalign"]["pass_limit"],
            max_length=config["anymalign"]["max_length"],
            seed=config["seed"],
        ),
    shell:
        JOB
        + (
            "anymalign --source {input.source:q} --target {input.target:q} --table {output:q} "
            "--settings {params.settings:q}"
        )


rule merge_tables:
    """Add up the counts of an arm's Anymalign tables, and estimate the probabilities again."""
    input:
        index_tables,
        lambda wildcards: config["given"]["anymalign"].get(wildcards.arm, []),
    output:
        "results/alignments/{arm}/merged.tsv",
    log:
        "results/logs/merge_tables.{arm}.log",
    benchmark:
        "results/benchmarks/merge_tables.{arm}.tsv"
    params:
        settings=settings("merge"),
    shell:
        JOB + "merge --tables {input:q} --merged {output:q}"


rule convert_table:
    """Write the -i 1 table (the paper's baseline) or the merged one as a Moses phrase table."""
    input:
        branch(
            evaluate("{aligner} == 'anymalign'"),
            then="results/alignments/{arm}/i1.tsv",
            otherwise="results/alignments/{arm}/merged.tsv",
        ),
    output:
        "results/tables/{arm}.{aligner}/phrase-table.gz",
    log:
        "results/logs/convert_table.{arm}.{aligner}.log",
    benchmark:
        "results/benchmarks/convert_table.{arm}.{aligner}.tsv"
    wildcard_constraints:
        aligner="anymalign|anymalign-merged",
    params:
        settings=settings("convert_table"),
    shell:
        JOB + "convert_table --alignments {input:q} --table {output:q}"


rule merge:
    """Target: every arm's merged Anymalign table."""
    input:
        expand("results/alignments/{arm}/merged.tsv", arm=config["arms"]),
