"""The corpus stage from end to end, for the first rule and for `jazh check`."""

from dataclasses import dataclass, field
from typing import Any

from jazh.corpus.cleaning import clean, mark_empty, normalize_pairs
from jazh.corpus.default import read_default
from jazh.corpus.entries import parse_entries
from jazh.corpus.packages import CATALOGUES
from jazh.corpus.reading import Locate, open_entry, read_entry
from jazh.corpus.records import Pair, without_faults
from jazh.corpus.splitting import HeldOut, draw
from jazh.errors import JazhError

MIN_TRAIN_PAIRS = 10


@dataclass
class Corpus:
    """Every pair that was read, dropped or not. A monolingual line is a pair with one side."""

    splits: dict[str, list[Pair]]
    monolingual: list[Pair] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    credits: list[str] = field(default_factory=list)


def read_corpus(settings: dict[str, Any], source: str, locate: Locate) -> Corpus:
    """Read and clean the entries of `settings`, the config's `corpus`. Nothing is drawn yet."""
    corpus = Corpus({})
    for split in ("train", "tune", "test"):
        pairs = [
            pair for entry in parse_entries(settings, split) for pair in read_entry(entry, source, locate)
        ]
        if split == "train" and not settings["train"]:
            pairs, corpus.credits = read_default(), [package.credit for package in CATALOGUES]
        pairs = normalize_pairs(pairs, settings["simplify"])
        if split == "train":
            corpus.splits[split] = clean(pairs, settings["max_length"], settings["max_ratio"])
        elif settings[split]:
            corpus.splits[split] = mark_empty(pairs)
    for entry in parse_entries(settings, "monolingual"):
        for document in open_entry(entry, locate):
            sides = [("", line) if source == "ja" else (line, "") for line in document.lines()]
            lines = [Pair(ja, zh, document.name, number) for number, (ja, zh) in enumerate(sides, 1)]
            corpus.monolingual += [
                pair for pair in normalize_pairs(lines, settings["simplify"]) if pair.ja or pair.zh
            ]
    return corpus


def hold_out(corpus: Corpus, sizes: dict[str, int], seed: int) -> None:
    """Draw each split of `sizes` that was not given, and mark what leaks tune or test."""
    held = HeldOut()
    for split in ("test", "tune"):
        held.add(without_faults(corpus.splits.get(split, [])), split)
    train, usable = corpus.splits["train"], len(without_faults(corpus.splits["train"]))
    wanted = {split: size for split, size in sizes.items() if split not in corpus.splits}
    for split, size in wanted.items():
        corpus.splits[split], train = draw(train, split, size, seed, held)
    corpus.splits["train"] = held.mark_leaks(train)
    corpus.monolingual = held.mark_leaks(corpus.monolingual)
    left = len(without_faults(corpus.splits["train"]))
    if sizes and (left < MIN_TRAIN_PAIRS or any(len(corpus.splits[s]) < n for s, n in wanted.items())):
        raise JazhError(f"The corpus is too small: {usable}")
