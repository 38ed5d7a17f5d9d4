"""The corpus stage from end to end, for the first rule and for `jazh check`."""

from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from jazh.corpus.alarms import entry_warnings, listed_lines, mark_slips
from jazh.corpus.cleaning import clean, mark_empty, normalize_pairs
from jazh.corpus.entries import DEFAULT_READER, Entry, parse_entries, uses_default
from jazh.corpus.languages import share_with
from jazh.corpus.packages import CATALOGUES
from jazh.corpus.reading import Locate, is_plain, open_entry, read_entry
from jazh.corpus.records import Pair, count_faults, without_faults
from jazh.corpus.splitting import HeldOut, draw
from jazh.errors import JazhError
from jazh.text.scripts import KANA

MIN_TRAIN_PAIRS = 10


@dataclass
class Corpus:
    """Every pair that was read, dropped or not. A monolingual line is a pair with one side."""

    splits: dict[str, list[Pair]] = field(default_factory=dict)
    monolingual: list[Pair] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    credits: list[str] = field(default_factory=list)
    sources: list[tuple[str, str, int]] = field(default_factory=list)  # (split, files, pairs or lines read)


def read_corpus(settings: dict[str, Any], source: str, locate: Locate) -> Corpus:
    """Read and clean the entries of `settings`, the config's `corpus`. Nothing is drawn yet."""
    corpus, simplify = Corpus(), settings["simplify"]

    def add(split: str, name: str, pairs: list[Pair], aligned: bool) -> list[Pair]:
        corpus.sources.append((split, name, len(pairs)))
        pairs = normalize_pairs(pairs, simplify)
        checked, warnings = (pairs, []) if aligned else mark_slips(pairs)
        corpus.splits.setdefault(split, []).extend(mark_empty(checked))
        corpus.warnings += warnings
        return pairs

    if uses_default(settings):  # first, so that the user's own translations are the later ones
        names = ", ".join(f"{package.name} {package.version}" for package in CATALOGUES)
        add(
            "train",
            f"The message catalogues of {names}",
            import_module(DEFAULT_READER).read_default(),
            aligned=False,
        )
        corpus.credits = [package.credit for package in CATALOGUES]
    for split in ("train", "tune", "test"):
        for entry in parse_entries(settings, split):
            pairs = add(split, entry.name, read_entry(entry, source, locate), entry.aligned)
            corpus.warnings += entry_warnings(pairs)
    corpus.splits["train"] = clean(corpus.splits["train"], settings["max_length"], settings["max_ratio"])
    for entry in parse_entries(settings, "monolingual"):
        lines = normalize_pairs(_read_monolingual(entry, source, locate), simplify)
        corpus.sources.append(("monolingual", entry.name, len(lines)))
        corpus.monolingual += [line for line in lines if line.ja or line.zh]
    return corpus


def _read_monolingual(entry: Entry, source: str, locate: Locate) -> list[Pair]:
    document, *others = open_entry(entry, locate)
    if others or not is_plain(document):
        raise JazhError(f"`{entry.key}` must be one file of plain text, with a sentence on each line.")
    lines = document.lines()
    kana = share_with(KANA, lines)
    if kana > 0.5 if source == "ja" else kana == 0 and len(lines) >= 20:
        raise JazhError(f"{document.name} is in the source language, and `{entry.key}` needs the target's.")
    sides = (("", line) if source == "ja" else (line, "") for line in lines)
    return [Pair(ja, zh, document.name, number) for number, (ja, zh) in enumerate(sides, 1)]


def hold_out(corpus: Corpus, sizes: dict[str, int], seed: int) -> None:
    """Draw a split for each of `sizes`, and mark what would leak tune or test."""
    held = HeldOut()
    for split in ("test", "tune"):
        if split in corpus.splits:
            _check_given(corpus, split, held)
            held.add(without_faults(corpus.splits[split]), split)
    train = corpus.splits["train"]
    for split, size in sizes.items():
        corpus.splits[split], train = draw(train, split, size, seed, held)
    corpus.splits["train"] = held.mark_leaks(train)
    corpus.monolingual = held.mark_quotations(held.mark_leaks(corpus.monolingual))


def _check_given(corpus: Corpus, split: str, held: HeldOut) -> None:
    pairs = corpus.splits[split]
    lost, kept = [pair for pair in pairs if pair.fault], without_faults(pairs)
    if not kept:
        raise JazhError(f"`corpus.{split}` has no pair with both sides: {listed_lines(lost)}.")
    if lost:
        corpus.warnings.append(
            f"{len(lost):,} of the {len(pairs):,} {split} pairs cannot be used and were left out, so the "
            f"lines after them have moved up: {listed_lines(lost)}."
        )
    if shared := sum(bool(held.split_of(pair)) for pair in kept):
        corpus.warnings.append(
            f"{shared:,} of the {len(kept):,} tune pairs share a sentence with test, which inflates scores."
        )


def require_enough(corpus: Corpus, drawn: dict[str, int]) -> None:
    """Refuse a corpus that did not fill the `drawn` splits, or that has too little left to train on."""
    needed = {"train": MIN_TRAIN_PAIRS, **drawn}
    if all(len(without_faults(corpus.splits[split])) >= size for split, size in needed.items()):
        return
    pairs = [pair for split in needed for pair in corpus.splits[split]]
    shares = ", ".join(f"{size} for {split}" for split, size in needed.items())
    dropped = ", ".join(f"{count} {reason}" for reason, count in count_faults(pairs).items())
    smaller = " Or lower `corpus.tune_size` and `corpus.test_size`, or give `tune` and `test` files."
    raise JazhError(
        f"The corpus is too small: `corpus.train` has {len(without_faults(pairs))} usable pairs "
        f"(dropped: {dropped or 'none'}). The minimum is {sum(needed.values())} different pairs ({shares}), "
        f"and drawn ones need Japanese and Chinese text. Add pairs.{smaller if drawn else ''}"
    )
