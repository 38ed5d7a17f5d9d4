# Each arm's tokens.
#
# Needs results/corpus/SPLIT.LANG, and what a tokeniser has learned. Makes results/corpus/ARM/SPLIT.LANG.

from jazh.experiment.wiring import command_files, tokenizer_code
from jazh.tokenizers import TOKENIZERS


def splits_of(*languages):
    return [(split, language) for language in languages for split in SPLITS + ["lm"] * (language == TARGET)]


def plain_files(*languages):
    return of_spec(lambda spec: [PLAN.plain_text(spec, *each) for each in splits_of(*languages)])


def token_files(*languages):
    return [f"results/corpus/{{label}}/{split}.{language}" for split, language in splits_of(*languages)]


def in_characters(spec):
    return all(TOKENIZERS.load(tokenizer.kind).IN_CHARACTERS for tokenizer in spec.tokenizers.values())


def tokenizing(*languages):
    return job(
        "tokenize",
        of_spec(lambda spec: {"tokenizers": {language: spec.tokenizers[language] for language in languages}}),
        own=of_spec(
            lambda spec: [
                file
                for language in languages
                for file in (PLAN.tokenizer_folder(spec, language), *command_files(spec.tokenizers[language]))
            ]
        ),
        code=of_spec(lambda spec: tokenizer_code(spec.tokenizers[language] for language in languages)),
    )


rule train_tokenizer:
    """Learn a tokeniser, such as SentencePiece, from one side of the training text."""
    input:
        text=lambda wildcards: PLAN.plain_text(PLAN.spec(wildcards.label), "train", wildcards.lang),
    output:
        folder=directory("results/tokenizers/{label}.{lang}"),
    log:
        "results/logs/train_tokenizer.{label}.{lang}.log",
    benchmark:
        "results/benchmarks/train_tokenizer.{label}.{lang}.tsv"
    priority: 2
    params:
        **job(
            "train_tokenizer",
            lambda wildcards: {"tokenizer": tokenizer_of(wildcards)},
            code=lambda wildcards: tokenizer_code([tokenizer_of(wildcards)]),
        ),
    shell:
        RUN_JOB


rule tokenize_characters:
    """Cut both sides into characters; in the katakana arm each Katakana run is one token."""
    input:
        texts=plain_files(SOURCE, TARGET),
    output:
        tokens=token_files(SOURCE, TARGET),
    log:
        "results/logs/tokenize_characters.{label}.log",
    benchmark:
        "results/benchmarks/tokenize_characters.{label}.tsv"
    wildcard_constraints:
        label=PLAN.labels(in_characters),
    localrule: True
    params:
        **tokenizing(SOURCE, TARGET),
    shell:
        RUN_JOB


rule segment_japanese:
    """Cut the Japanese side with the tokeniser of an arm that is not in characters throughout."""
    input:
        texts=plain_files("ja"),
        folder=files(lambda spec: PLAN.tokenizer_folder(spec, "ja")),
    output:
        tokens=token_files("ja"),
    log:
        "results/logs/segment_japanese.{label}.log",
    benchmark:
        "results/benchmarks/segment_japanese.{label}.tsv"
    wildcard_constraints:
        label=PLAN.labels(lambda spec: not in_characters(spec)),
    priority: 2
    resources:
        gpu=of_spec(lambda spec: gpus(spec.tokenizers["ja"].options)),
    params:
        **tokenizing("ja"),
    shell:
        RUN_JOB


rule segment_chinese:
    """Cut the Chinese side with the tokeniser of an arm that is not in characters throughout."""
    input:
        texts=plain_files("zh"),
        folder=files(lambda spec: PLAN.tokenizer_folder(spec, "zh")),
    output:
        tokens=token_files("zh"),
    log:
        "results/logs/segment_chinese.{label}.log",
    benchmark:
        "results/benchmarks/segment_chinese.{label}.tsv"
    wildcard_constraints:
        label=PLAN.labels(lambda spec: not in_characters(spec)),
    priority: 2
    resources:
        gpu=of_spec(lambda spec: gpus(spec.tokenizers["zh"].options)),
    params:
        **tokenizing("zh"),
    shell:
        RUN_JOB


rule tokenize:
    """Target: every arm's tokens."""
    input:
        [PLAN.tokens(spec, *each) for spec in EXPERIMENT.systems for each in splits_of(SOURCE, TARGET)],
