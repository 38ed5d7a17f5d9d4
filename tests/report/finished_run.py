"""A made-up `results` folder, as the stages before the report leave it. Its text is model-written."""

import json
import random
import zlib
from pathlib import Path

import yaml

from jazh.experiment.config import laid_over
from jazh.experiment.declarations import expand_declarations
from jazh.experiment.plan import Plan
from jazh.writing import write_json, write_lines, write_text

ROOT = Path(__file__).parents[2]
LEXICON = """
    私は/我 彼は/他 今日/今天 明日/明天 学校で/在学校 図書館で/在图书馆 コーヒーを/咖啡 パンを/面包 本を/书
    買う/买 読む/读 飲む/喝 3回/3次 友達と/和朋友 先生の/老师的 新しい/新的 とても/非常 よく/经常
"""
WORDS = [pair.split("/") for pair in LEXICON.split()]
AWKWARD = ["</script><b>太字</b>", "=1+1", "𠮷葛\U000e0100👩\u200d👩\u200d👧", '"a" &amp; <!--']
PRIVATE = ["社外秘", "机密"]  # only in the training text
AWKWARD_NAME = "=<i>別の</i> $x_1$"
QUALITY = {"preseg": 0.55, "unseg": 0.8, "katakana": 0.8, "best": 0.97, "whole": 0.7}


def sentences(count, generator):
    """Each a list of (Japanese, Chinese) phrases."""
    return [[*generator.choices(WORDS, k=generator.randint(3, 7)), ["。", "。"]] for _ in range(count)]


def translate(phrases, quality, generator):
    """A line of test.jsonl. A phrase that goes wrong is copied, dropped or mistranslated."""
    source, text, used = "", "", []
    for given, wanted in phrases:
        made = (
            wanted if generator.random() < quality or given == wanted else generator.choice([None, "", "误5"])
        )
        scores = None if made is None else [random.Random(given + made + str(n)).random() for n in range(4)]
        made = given if made is None else made
        spans = {"source": [len(source), len(source + given)], "target": [len(text), len(text + made)]}
        used.append({**spans, "tokens": [len(given), len(made)], "scores": scores})
        source, text = source + given, text + made
    return {"source": source, "text": text, "score": -1.0, "phrases": used}


def write_system(folder, spec, test):
    """The katakana arm gives what the unseg arm does. A system named `whole` has no phrases."""
    name, runs = spec.name, spec.tuning.runs
    generator = random.Random(zlib.crc32(folder.name.replace("katakana", "unseg").encode()))
    quality = QUALITY[name.split(".")[0]] - 0.25 * name.endswith(".anymalign")
    derivations = [translate(phrases, quality, generator) for phrases in test]
    if name == "whole":
        derivations = [each | {"phrases": []} for each in derivations]
    write_lines(folder / "test.txt", [each["text"] for each in derivations])
    write_lines(folder / "test.jsonl", [json.dumps(each, ensure_ascii=False) for each in derivations])
    outputs = [
        [translate(p, quality, generator)["text"] for p in test] for _ in range(runs if runs > 1 else 0)
    ]
    write_json(folder / "test.runs.json", outputs)
    weights = {"LM0": [0.5], "TranslationModel0": [0.2, 0.1, 0.2, -0.1]}
    curves = [[50 * quality - 9 / step + generator.random() for step in range(1, 7)] for _ in range(runs)]
    records = [
        {"seed": seed, "weights": weights, "bleu": max(c), "curve": c} for seed, c in enumerate(curves)
    ]
    tuning = {"engine": "builtin", "entries": 1234, "weights": weights, "bleu": 50 * quality, "runs": records}
    write_json(folder / "tuning.json", tuning)


def write_run(folder, train=None, test=None, **changes):
    """Also writes a Snakefile with the report's rules alone. `best=True` adds that system."""
    config = yaml.safe_load((ROOT / "config/config.yaml").read_bytes())
    config = laid_over(config, {"best": False, "replicates": 1} | changes)
    shipped = yaml.safe_load((ROOT / "config/best.yaml").read_bytes())
    plan = Plan(expand_declarations(config, shipped))
    results, generator = folder / "results", random.Random(0)
    awkward = [[[text, text], ["本を", "书"]] for text in AWKWARD]
    splits = {
        "train": train or [*awkward, [PRIVATE, ["本を", "书"]], *sentences(200, generator)],
        "test": test or awkward + sentences(96, generator),
    }
    for split, rows in splits.items():
        for side, language in enumerate(["ja", "zh"]):
            write_lines(
                results / f"corpus/{split}.{language}", ["".join(p[side] for p in row) for row in rows]
            )
            for arm in config["arms"]:
                words = [[p[side].replace(" ", "") for p in row] for row in rows]
                lines = [" ".join(row if arm == "preseg" else "".join(row)) for row in words]
                write_lines(results / f"corpus/{arm}/{split}.{language}", lines)
    sizes = {"train": len(splits["train"]), "tune": 50, "test": len(splits["test"])}
    summary = {"read": sum(sizes.values()) + 7, "kept": sum(sizes.values()), "dropped": {"duplicate": 7}}
    summary |= {
        "splits": sizes,
        "warnings": ["/srv/private/a.tsv has Traditional Chinese."],
        "credits": ["A model"],
        "sources": [["train", "/srv/private/a.tsv", sizes["train"]]],
        "lengths": {"ja": {"mean": 16.2}, "zh": {"mean": 11.4}},
        "sentences": 0.96,
        "markup": 0.01,
    }
    write_json(results / "corpus/summary.json", summary)
    for arm in config["arms"]:
        model = {"order": 3, "ngrams": [40, 90, 200], "perplexity": {"tune": 9.5, "test": 9.75}}
        write_json(results / f"lm/{arm}.json", model | {"fixed_discounts": [1, 3] if arm == "unseg" else []})
        for aligner, indices in {
            "anymalign": 1,
            "anymalign-merged": config["anymalign"]["max_index"][arm],
        }.items():
            sampled = [10 * i + len(arm) for i in range(1, indices + 1)]
            write_json(results / f"tables/{arm}.{aligner}/sizes.json", {"sampled": sampled, "merged": 500})
    oriented = [[p if config["source"] == "ja" else p[::-1] for p in row] for row in splits["test"]]
    for spec in plan.trainings():
        write_system(folder / plan.folder(spec), spec, oriented)
    for name, row in {
        "tune.a": "2.0\t100.0\t1.5",
        "tune.b": "3.0\t300.0\t2.5",
        "quick": "0.1\tNA\tNA",
    }.items():
        write_lines(results / f"benchmarks/{name}.tsv", ["s\tmax_rss\tcpu_time", row])
    write_json(folder / "config.json", config)
    write_text(
        folder / "Snakefile",
        "from pathlib import Path\nfrom jazh.experiment.declarations import expand_declarations\n"
        f"ROOT = Path({str(ROOT)!r})\nCORES = 1\nconfigfile: 'config.json'\nSHIPPED = {shipped!r}\n"
        "import yaml\nEXPERIMENT = expand_declarations(config, SHIPPED)\n"
        "include: ROOT / 'rules/common.smk'\ninclude: ROOT / 'rules/report.smk'\n",
    )
    return results
