"""Phrase tables, the language model and a whole system, by Moses's scripts and by our jobs."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import JAZH, Row, run, run_workflow
from jazh.files import read_lines
from jazh.records import to_json
from jazh.spec import PhrasesSpec
from jazh.text.escape import restore
from jazh.writing import write_lines

TABLES = ["-f", "ja", "-e", "zh", "-alignment", "grow-diag-final-and", "-reordering", "msd-bidirectional-fe"]
TABLES += ["-score-options", "--GoodTuring", "-max-phrase-length", "7", "-cores", "1"]


def job(name: str, **options: object) -> list[object]:
    return [sys.executable, "-m", "jazh.jobs", "log", 1, name, to_json(options)]


def phrase_tables(results: Path, moses: Path, folder: Path) -> Iterator[Row]:
    tokens, links = results / "corpus/katakana/train", results / "alignments/katakana/hmm.txt"
    (folder / "steps/model").mkdir(parents=True)
    shutil.copyfile(links, folder / "steps/model/aligned.grow-diag-final-and")
    steps = ["-root-dir", "steps", "-corpus", tokens, "-first-step", 4, "-last-step", 7]
    peer = run([moses / "scripts/training/train-model.perl", *steps, *TABLES], folder)
    phrases = PhrasesSpec(7, "good-turing", pooled=False)
    files = {
        "source": f"{tokens}.ja",
        "target": f"{tokens}.zh",
        "links": links,
        "table_index": "table.index",
        "table": "table.gz",
        "reordering": "reordering.gz",
    }
    yield Row(
        "Phrase extraction and scoring",
        peer.cpu,
        run(job("extract_phrases", **files, phrases=phrases), folder).cpu,
    )


def language_model(results: Path, moses: Path, folder: Path) -> Iterator[Row]:
    tokens = results / "corpus/katakana"
    peer = run([moses / "bin/lmplz", "-o", 6, "-S", "1G"], folder, tokens / "lm.zh", "lmplz.arpa")
    texts = {"text": tokens / "lm.zh", "tune": tokens / "tune.zh", "test": tokens / "test.zh"}
    ours = run(
        job(
            "language_model",
            **texts,
            arpa="ours.arpa",
            lm_index="ours.index",
            summary="summary",
            given=None,
            order=6,
        ),
        folder,
    )
    yield Row("Language model, whole process", peer.cpu, ours.cpu, "ours includes the index and perplexities")


def our_system(corpus: Path, folder: Path) -> float:
    """It runs twice, so that the kernels are compiled."""
    target = "results/systems/katakana.hmm/test.txt"
    for _ in range(2):
        shutil.rmtree(folder, ignore_errors=True)
        cost = run_workflow(corpus, folder, target, arms=["katakana"], aligners=["hmm"], best=False)
    return cost.cpu


def word_alignment(results: Path, folder: Path) -> Iterator[Row]:
    """Whole jobs. eflomal's are the two directions and their symmetrisation."""
    sides = {"source": results / "corpus/katakana/train.ja", "target": results / "corpus/katakana/train.zh"}
    settings = {"method": "eflomal", "samplers": 3, "seed": 1}
    jobs = [job("align_words", **sides, **settings, links=name, backward=name == "b") for name in "fb"]
    jobs.append(job("symmetrize", forward="f", backward="b", links="links"))
    ours = run(job("align_hmm", **sides, links="links", language="zh"), folder)
    yield Row("Word alignment, eflomal and hmm", sum(run(one, folder).cpu for one in jobs), ours.cpu)


def whole_system(results: Path, our_seconds: float, moses: Path, giza: Path, folder: Path) -> Iterator[Row]:
    tokens, search = results / "corpus/katakana", "-search-algorithm 1 -threads 1 -cube-pruning-pop-limit"
    steps = [
        "-root-dir",
        "giza",
        "-corpus",
        tokens / "train",
        "-external-bin-dir",
        giza,
        "-lm",
        f"0:6:{folder}/lm.binary:8",
    ]
    tuning: list[object] = [
        tokens / "tune.ja",
        tokens / "tune.zh",
        moses / "bin/moses2",
        folder / "giza/model/moses.ini",
    ]
    tuning += [
        "--mertdir",
        moses / "bin",
        "--maximum-iterations",
        "8",
        "--random-restarts",
        "2",
        "--decoder-flags",
        f"{search} 400",
    ]
    costs = [
        run([moses / "bin/lmplz", "-o", 6, "-S", "1G"], folder, tokens / "lm.zh", "lm.arpa"),
        run([moses / "bin/build_binary", "lm.arpa", "lm.binary"], folder),
        run([moses / "scripts/training/train-model.perl", *steps, *TABLES], folder),
        run([moses / "scripts/training/mert-moses.pl", *tuning], folder),
        run(
            [moses / "bin/moses2", "-f", "mert-work/moses.ini", *search.split(), 1000],
            folder,
            tokens / "test.ja",
            "moses.out",
        ),
    ]
    write_lines(folder / "moses.txt", (restore(line.split()) for line in read_lines(folder / "moses.out")))
    outputs = ["moses.txt", results / "systems/katakana.hmm/test.txt"]
    run([*JAZH, "score", "--ref", results / "corpus/test.zh", *outputs, "--format", "json"], folder)
    peer, ours = (scores["bleu_c4"] for scores in json.loads((folder / "stdout").read_text()))
    yield Row(
        "One system, from corpus to test output",
        sum(cost.cpu for cost in costs),
        our_seconds,
        f"BLEU-c4 {peer:.2f}; ours {ours:.2f}",
    )
