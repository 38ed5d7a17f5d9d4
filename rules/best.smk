# The `best` system; see docs/best.md.
#
# Needs the katakana arm's tokens, eflomal alignment and language model. Makes results/systems/best/model/.

BEST_TOKENS = {
    "source": f"results/corpus/katakana/train.{SOURCE}",
    "target": f"results/corpus/katakana/train.{TARGET}",
}
BEST_LINKS = [f"results/alignments/katakana/{name}.txt" for name in ("eflomal", "words-ja", "words-ja-zh")]
BEST_DISTORTION = 14
BEST_BEAMS = 2  # times the grid's: longer jumps need a wider search
# Where tuning starts: what it found on everyday sentences, rounded. From Moses's weights it takes twice as long.
BEST_START = {
    "LexicalReordering0": [5, 1, 6, 5, 1, 4],
    "Distortion0": [-1],
    "LM0": [4],
    "WordPenalty0": [-12],
    "PhrasePenalty0": [6],
    "TranslationModel0": [1, 1.5, 4.5, -1, 12, 0, 9, 4, -9],
    "Context0": [2, 1, 3, 1],
}


rule align_through_words:
    """Align the corpus with one or both sides cut into words, and carry the links over to characters."""
    input:
        **BEST_TOKENS,
    output:
        "results/alignments/katakana/words-{languages,ja|ja-zh}.txt",
    log:
        "results/logs/align_through_words.{languages}.log",
    benchmark:
        "results/benchmarks/align_through_words.{languages}.tsv"
    priority: 1
    params:
        settings=settings(
            "align_through_words",
            languages=[SOURCE, TARGET],
            in_words=lambda wildcards: wildcards.languages.split("-"),
            samplers=config["word_alignment"]["samplers"],
            seed=config["seed"],
        ),
    shell:
        JOB
        + (
            "align_through_words --source {input.source:q} --target {input.target:q} --links {output:q} "
            "--settings {params.settings:q}"
        )


rule pool_phrases:
    """Extract one table from three alignments, with count and cognate scores and converted characters."""
    input:
        **BEST_TOKENS,
        links=BEST_LINKS,
    output:
        table="results/tables/best/phrase-table.gz",
        reordering="results/tables/best/reordering-table.gz",
    log:
        "results/logs/pool_phrases.log",
    benchmark:
        "results/benchmarks/pool_phrases.tsv"
    params:
        settings=settings("pool_phrases", max_length=config["phrases"]["max_length"], target=TARGET),
    shell:
        JOB
        + (
            "pool_phrases --source {input.source:q} --target {input.target:q} --links {input.links:q} "
            "--table {output.table:q} --reordering {output.reordering:q} --settings {params.settings:q}"
        )


rule train_context:
    """Train the word order models and the sentence lexicon that guide the search."""
    input:
        **BEST_TOKENS,
        links=BEST_LINKS,
    output:
        "results/tables/best/context.safetensors",
    log:
        "results/logs/train_context.log",
    benchmark:
        "results/benchmarks/train_context.tsv"
    params:
        settings=settings("train_context", distortion_limit=BEST_DISTORTION, seed=config["seed"]),
    shell:
        JOB
        + (
            "train_context --source {input.source:q} --target {input.target:q} --links {input.links:q} "
            "--models {output:q} --settings {params.settings:q}"
        )


use rule mert as tune_best with:
    input:
        table="results/tables/best/phrase-table.gz",
        reordering="results/tables/best/reordering-table.gz",
        context="results/tables/best/context.safetensors",
        arpa="results/lm/katakana.arpa",
        segmenter=[],
        source=f"results/corpus/katakana/tune.{SOURCE}",
        reference=f"results/corpus/tune.{TARGET}",
    output:
        model=directory("results/systems/best/model"),
        summary="results/systems/best/tuning.json",
    log:
        "results/logs/tune_best.log",
    benchmark:
        "results/benchmarks/tune_best.tsv"
    params:
        settings=settings(
            "tune",
            model=model_settings("katakana")
            | {"split_compounds": True, "beam": BEST_BEAMS * config["decoder"]["beam"]},
            distortion_limit=BEST_DISTORTION,
            table_limit=40,
            start=BEST_START,
            tuning={
                **config["tuning"],
                "method": "expected-bleu",
                "runs": 1,
                "iterations": min(6, config["tuning"]["iterations"]),
                "beam": BEST_BEAMS * config["tuning"]["beam"],
            },
            seed=config["seed"],
        ),
