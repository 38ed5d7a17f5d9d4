# The GIZA++ row: word alignment and phrase extraction.
#
# Needs an arm's training tokens. Makes results/alignments/ARM/ALIGNER.txt and results/tables/ARM.ALIGNER/.


rule align_words:
    """Align one direction word by word, with eflomal, IBM models 1 to 4, or GIZA++."""
    input:
        **TRAINING_TOKENS,
    output:
        "results/alignments/{arm}/{aligner}.{direction}.txt",
    log:
        "results/logs/align_words.{arm}.{aligner}.{direction}.log",
    benchmark:
        "results/benchmarks/align_words.{arm}.{aligner}.{direction}.tsv"
    wildcard_constraints:
        aligner="eflomal|ibm4|giza",
        direction="forward|backward",
    priority: 1
    params:
        settings=settings(
            "align_words",
            method=lambda wildcards: wildcards.aligner,
            direction=lambda wildcards: wildcards.direction,
            samplers=config["word_alignment"]["samplers"],
            seed=config["seed"],
            moses=lambda wildcards: (
                config["moses"] | {"program": GIZA} if wildcards.aligner == "giza" else None
            ),
        ),
    shell:
        JOB
        + (
            "align_words --source {input.source:q} --target {input.target:q} --links {output:q} "
            "--settings {params.settings:q}"
        )


rule symmetrize:
    """Join the two directions by grow-diag-final-and."""
    input:
        forward="results/alignments/{arm}/{aligner}.forward.txt",
        backward="results/alignments/{arm}/{aligner}.backward.txt",
    output:
        "results/alignments/{arm}/{aligner}.txt",
    log:
        "results/logs/symmetrize.{arm}.{aligner}.log",
    benchmark:
        "results/benchmarks/symmetrize.{arm}.{aligner}.tsv"
    localrule: True
    params:
        settings=settings("symmetrize"),
    shell:
        JOB + "symmetrize --forward {input.forward:q} --backward {input.backward:q} --links {output:q}"


rule extract_phrases:
    """Extract and score phrase pairs and their lexicalised reordering."""
    input:
        **TRAINING_TOKENS,
        links=lambda wildcards: alignments_of(wildcards.arm, wildcards.aligner),
    output:
        table="results/tables/{arm}.{aligner}/phrase-table.gz",
        reordering="results/tables/{arm}.{aligner}/reordering-table.gz",
    log:
        "results/logs/extract_phrases.{arm}.{aligner}.log",
    benchmark:
        "results/benchmarks/extract_phrases.{arm}.{aligner}.tsv"
    wildcard_constraints:
        aligner="|".join(WORD_ALIGNERS),
    params:
        settings=settings("extract_phrases", **config["phrases"]),
    shell:
        JOB
        + (
            "extract_phrases --source {input.source:q} --target {input.target:q} --links {input.links:q} "
            "--table {output.table:q} --reordering {output.reordering:q} --settings {params.settings:q}"
        )


def alignments_of(arm, aligner):
    if aligner == "given":
        return [config["given"]["alignments"][arm]]
    if aligner in WORD_ALIGNERS:
        return [f"results/alignments/{arm}/{aligner}.txt"]
    last = 1 if aligner == "anymalign" else config["anymalign"]["max_index"][arm]
    return [f"results/alignments/{arm}/i{index}.tsv" for index in range(1, last + 1)]


rule align:
    """Target: every Anymalign table and word alignment that the systems need."""
    input:
        [alignments_of(arm, aligner) for arm in config["arms"] for aligner in config["aligners"]],
