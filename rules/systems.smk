# Tuning each system, and translating the test sets.
#
# Needs a system's tables and language model. Makes results/systems/SYSTEM/, and results/replicates/.

from jazh.engines import ENGINES
from jazh.experiment.wiring import model_edits
from jazh.records import to_json

SHARED_PARTS = {
    "arpa": files(PLAN.language_model),
    "lm_index": files(lambda spec: PLAN.language_model(spec, "index")),
    "network": files(PLAN.network),
    "tokenizer": files(lambda spec: PLAN.tokenizer_folder(spec, SOURCE)),
    "reference": f"results/corpus/tune.{TARGET}",
}
TUNE_SOURCE = files(lambda spec: PLAN.tokens(spec, "tune", SOURCE))
TRANSLATING = job(
    "translate_test",
    of_spec(lambda spec: {"spec": spec.model, "_edits": model_edits(Path(PLAN.folder(spec)))}),
    code=of_spec(lambda spec: model_code(spec)),
)


def model_code(spec):
    features = map(FEATURES.module, spec.features)
    engines = [ENGINES.module(spec.engine)] if spec.phrase_based else []
    engines += ["jazh.engines.neural"] * spec.has_network
    return [*engines, *features, *tokenizer_code([spec.tokenizers[SOURCE]])]


def table_files(wanted=lambda spec: True):
    return {
        name: files(lambda spec, name=name: PLAN.tables(spec)[name] if wanted(spec) else None)
        for name in ("table", "reordering", "table_index")
    }


def replicate_links(spec):
    if spec.features or (spec.phrases.pooled and spec.phrase_based):
        return PLAN.all_links(spec)
    return [PLAN.links(spec)] if spec.word_aligned else []


def replicate_settings(spec):
    """The -i 1 table is a job of its own, since two systems of an arm share it."""
    return {
        "spec": spec.model,
        "samplings": list(map(spec.sampling, spec.anymalign_indices[1:])),
        "phrases": spec.phrases if spec.word_aligned else None,
    }


def replicate_code(spec):
    extraction = ["jazh.jobs.pool_phrases" if spec.phrases.pooled else "jazh.jobs.extract_phrases"]
    sampling = ["jazh.align.anymalign.merging", "jazh.phrases.from_anymalign"]
    features = ["jazh.jobs.train_feature"] * bool(spec.features)
    return [*(extraction if spec.word_aligned else sampling), *features, *model_code(spec)]


rule mert:
    """Gather a system into a model folder, and tune its weights on character BLEU."""
    input:
        **SHARED_PARTS,
        **table_files(),
        features=files(PLAN.feature_files),
        source=TUNE_SOURCE,
        training=files(lambda spec: [PLAN.tokens(spec, "train", language) for language in (SOURCE, TARGET)]),
    output:
        tuned=temp(directory("results/systems/{label}/tuned")),
    log:
        "results/logs/mert.{label}.log",
    benchmark:
        "results/benchmarks/mert.{label}.tsv"
    threads: THREADS
    params:
        **job("tune", of_spec(lambda spec: {"spec": spec.model}), code=of_spec(model_code)),
    shell:
        RUN_JOB


rule keep_model:
    """Replace a system's model, only now that the new one is whole."""
    input:
        tuned="results/systems/{label}/tuned",
    output:
        model=directory("results/systems/{label}/model"),
        record="results/systems/{label}/tuning.json",
    log:
        "results/logs/keep_model.{label}.log",
    benchmark:
        "results/benchmarks/keep_model.{label}.tsv"
    priority: 3
    localrule: True
    params:
        **job("keep_model"),
    shell:
        RUN_JOB


rule translate_test:
    """Translate the test set with a system's model folder."""
    input:
        model="results/systems/{label}/model",
        tuning="results/systems/{label}/tuning.json",
        source=f"results/corpus/test.{SOURCE}",
    output:
        text="results/systems/{label}/test.txt",
        details="results/systems/{label}/test.jsonl",
        runs="results/systems/{label}/test.runs.json",
    log:
        "results/logs/translate_test.{label}.log",
    benchmark:
        "results/benchmarks/translate_test.{label}.tsv"
    threads: THREADS
    params:
        **TRANSLATING,
    shell:
        RUN_JOB


rule translate_further_test:
    """Translate one of `tests` with a system's model folder."""
    input:
        model="results/systems/{label}/model",
        tuning="results/systems/{label}/tuning.json",
        source="results/tests/{test}/source.txt",
    output:
        text="results/systems/{label}/tests/{test}.txt",
    log:
        "results/logs/translate_further_test.{label}.{test}.log",
    benchmark:
        "results/benchmarks/translate_further_test.{label}.{test}.tsv"
    wildcard_constraints:
        test=TEST_NAMES,
    threads: THREADS
    params:
        **TRANSLATING,
    shell:
        RUN_JOB


rule replicate:
    """Train and test a system again with another seed, and keep only its weights and translations."""
    input:
        **TRAINING_TOKENS,
        **SHARED_PARTS,
        **table_files(PLAN.shares_table),
        links=files(replicate_links),
        counts=files(lambda spec: sampled_tables(spec)[:1]),
        given_tables=files(given_tables),
        tune_source=TUNE_SOURCE,
        test_source=f"results/corpus/test.{SOURCE}",
    output:
        folder=directory("results/replicates/{label}"),
    log:
        "results/logs/replicate.{label}.log",
    benchmark:
        "results/benchmarks/replicate.{label}.tsv"
    threads: THREADS
    params:
        **job(
            "replicate",
            of_spec(replicate_settings),
            own=of_spec(lambda spec: [*replicate_links(spec), *given_tables(spec)]),
            code=of_spec(replicate_code),
        ),
        # Snakemake does not compare a param that takes `output`, so a new test set trains nothing again.
        tests=lambda wildcards, output: to_json({"tests": EXPERIMENT.tests}),
    shell:
        RUN_JOB + " {params.tests:q}"


rule tune:
    """Target: every system's tuned model folder."""
    input:
        [f"{PLAN.folder(spec)}/model" for spec in EXPERIMENT.systems],
