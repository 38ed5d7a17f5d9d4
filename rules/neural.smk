# Translation networks.
#
# Needs an arm's tokens. Makes results/networks/ARM/.


def network_settings(wildcards):
    """A label with a replicate's mark is a network of its own, which only the engine transformer asks for."""
    spec = PLAN.spec(wildcards.label)
    return {
        "language": TARGET,
        "preset": spec.neural.preset,
        "effort": spec.neural.effort,
        "device": spec.neural.device,
        "seed": spec.seed,
    }


rule train_network:
    """Train a Transformer to translate, on the GPU where there is one."""
    input:
        **TRAINING_TOKENS,
        tune_source=files(lambda spec: PLAN.tokens(spec, "tune", SOURCE)),
        tune_target=files(lambda spec: PLAN.tokens(spec, "tune", TARGET)),
    output:
        folder=directory("results/networks/{label}"),
    log:
        "results/logs/train_network.{label}.log",
    benchmark:
        "results/benchmarks/train_network.{label}.tsv"
    priority: 4
    resources:
        gpu=of_spec(lambda spec: int(spec.neural.device != "cpu")),
    params:
        **job("train_network", network_settings),
    shell:
        RUN_JOB
