# Each arm's tokens.
#
# Needs results/corpus/SPLIT.LANG, and for Chinese words the segmenter. Makes results/corpus/ARM/SPLIT.LANG.


def corpus_files(folder, *languages):
    return [
        f"{folder}/{split}.{language}"
        for language in languages
        for split in SPLITS + (["lm"] if language == TARGET else [])
    ]


rule tokenize_characters:
    """Cut both sides into characters; in the katakana arm each Katakana run is one token."""
    input:
        corpus_files("results/corpus", SOURCE, TARGET),
    output:
        corpus_files("results/corpus/{arm}", SOURCE, TARGET),
    log:
        "results/logs/tokenize_characters.{arm}.log",
    benchmark:
        "results/benchmarks/tokenize_characters.{arm}.tsv"
    wildcard_constraints:
        arm="unseg|katakana",
    localrule: True
    params:
        settings=settings("tokenize", arm=lambda wildcards: wildcards.arm, spaced=SPACED),
    shell:
        JOB + "tokenize --texts {input:q} --tokens {output:q} --settings {params.settings:q}"


rule segment_japanese:
    """Cut the Japanese side into words, by MeCab with the Juman dictionary."""
    input:
        corpus_files("results/corpus", "ja"),
    output:
        corpus_files("results/corpus/preseg", "ja"),
    log:
        "results/logs/segment_japanese.log",
    benchmark:
        "results/benchmarks/segment_japanese.tsv"
    priority: 2
    localrule: True
    params:
        settings=settings("segment", language="ja", chinese={}),
    shell:
        JOB + "segment --texts {input:q} --tokens {output:q} --settings {params.settings:q}"


rule segment_chinese:
    """Cut the Chinese side into words, by CWSTransformer or its stand-in."""
    input:
        texts=corpus_files("results/corpus", "zh"),
        segmenter=SEGMENTER,
    output:
        corpus_files("results/corpus/preseg", "zh"),
    log:
        "results/logs/segment_chinese.log",
    benchmark:
        "results/benchmarks/segment_chinese.tsv"
    priority: 2
    resources:
        gpu=GPUS if SEGMENTER else 0,
    params:
        settings=settings(
            "segment", language="zh", chinese={key: config["segmenter"][key] for key in ("method", "device")}
        ),
    shell:
        JOB
        + (
            "segment --texts {input.texts:q} --segmenter {input.segmenter:q} --tokens {output:q} "
            "--settings {params.settings:q}"
        )


rule tokenize:
    """Target: every arm's tokens."""
    input:
        expand(corpus_files("results/corpus/{arm}", SOURCE, TARGET), arm=config["arms"]),
