import pytest
import yaml
from conftest import ROOT

from jazh import JazhError
from jazh.experiment.config import complete_config
from jazh.experiment.conflicts import refuse_conflicts
from jazh.experiment.declarations import expand_declarations
from jazh.experiment.plan import Plan


def declared(text):
    config = yaml.safe_load(text)
    complete_config(config, ROOT / "config/config.yaml", ROOT / "workflow/schemas/config.schema.yaml")
    experiment = expand_declarations(config, yaml.safe_load((ROOT / "config/best.yaml").read_bytes()))
    refuse_conflicts(experiment, config)
    return experiment


def test_a_system_has_the_settings_of_its_model_but_for_its_own():
    experiment = declared("""
        lm: {order: 5}
        systems:
          near: {like: best, decoder: {distortion_limit: 4}}
          nearer: {like: near, lm: {order: 3}}
    """)
    best, near, nearer = experiment.systems[-3:]
    assert [(one.decoder.distortion_limit, one.lm.order) for one in (best, near, nearer)] == [
        (14, 5),
        (4, 5),
        (4, 3),
    ]
    assert nearer.features == best.features and nearer.tuning == best.tuning


def test_work_is_shared_just_where_the_settings_agree():
    experiment = declared(
        "systems: {a: {like: unseg.eflomal, lm: {order: 3}}, b: {like: a, phrases: {max_length: 3}}}"
    )
    plan, specs = Plan(experiment), {spec.name: spec for spec in experiment.systems}
    three = [specs[name] for name in ("unseg.eflomal", "a", "b")]
    assert {plan.links(spec) for spec in three} == {"results/alignments/unseg/eflomal.txt"}
    assert [plan.language_model(spec) for spec in three] == [
        f"results/lm/{name}.arpa" for name in ("unseg", "a", "a")
    ]
    assert [plan.tables(spec)["table"].split("/")[2] for spec in three] == [
        "unseg.eflomal",
        "unseg.eflomal",
        "b",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("systems: {a: {like: bets}}", "'bets', which is no system. Did you mean best"),
        ("systems: {a: {like: b}, b: {like: a}}", "cycle: a → b → a"),
        ("systems: {a: {like: a}}", "cycle: a → a"),
        ("systems: {a: {lm: {order: 3}}}", "`systems.a` needs an `arm`"),
        ("systems: {a: {arm: words}}", "no arm 'words'"),
        ("systems: {a: {like: best, lm: {ordr: 3}}}", "systems.a.lm.ordr"),
        ("systems: {Best: {arm: unseg}}", "'Best', which is taken"),
        ("systems: {unseg.eflomal: {arm: unseg}}", "'unseg.eflomal', which is taken"),
        ("systems: {../a: {arm: unseg}}", "'../a', which is unfit for a path"),
        ("tokenizers: {a b: {kind: jieba}}", "'a b', which is unfit for a path"),
        ("tokenizers: {unseg: {kind: jieba}}", "'unseg', which is taken"),
        ("tokenizers: {a: {kind: bpe}}", "the kind 'bpe'"),
        ("{arms: [a], tokenizers: {a: {command: [no-such-program]}}}", "no-such-program, which is not found"),
        ("tests: {test: {source: a, references: [b]}}", "'test', which is taken"),
        ("compare: [[best, moses]]", "'moses', which is no system"),
        ("external: {best: a.txt}", "'best', which is empty or taken"),
        ("features: [neural]", "`features` names 'neural'"),
    ],
)
def test_a_bad_declaration_is_named(text, message):
    with pytest.raises(JazhError, match=message):
        declared(text)


@pytest.mark.parametrize("name", ["ablation", "neural", "paper"])
def test_the_shipped_overlays_are_valid(name):
    experiment = declared((ROOT / f"config/{name}.yaml").read_text("utf-8"))
    assert len(experiment.systems) == {"ablation": 9, "neural": 13, "paper": 9}[name]
