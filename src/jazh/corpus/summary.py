"""What a corpus holds and what was dropped: as `summary.json` has it, and as text."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import regex

from jazh.corpus.cleaning import TOO_LONG
from jazh.corpus.languages import share_with
from jazh.corpus.prepare import Corpus
from jazh.corpus.records import Pair, count_faults, without_faults
from jazh.text.hanzi import converter
from jazh.text.scripts import HAN_OR_KANA
from jazh.text.units import KATAKANA, MARKUP

_SENTENCE_END = regex.compile(r"[。．！？.!?][」』）)]*$")
MIXED_SCRIPTS = 0.02
"""The share of lines from which the rarer kind of Chinese earns a warning."""


def summarize(corpus: Corpus) -> dict[str, Any]:
    """Lengths and shares are those of the kept pairs. Shares are fractions."""
    splits = {split: corpus.splits[split] for split in ("train", "tune", "test") if split in corpus.splits}
    pairs = [pair for part in splits.values() for pair in part]
    kept, dropped = without_faults(pairs), count_faults(pairs)
    japanese, chinese = [pair.ja for pair in kept], [pair.zh for pair in kept]
    scripts, warnings = _script_shares(chinese), list(corpus.warnings)
    if len(kept) < len(pairs) / 2:
        reason = next(iter(dropped))
        warnings.append(
            f"Only {len(kept):,} of {len(pairs):,} pairs were kept. The main reason is: {reason}."
        )
    if min(scripts.values()) >= MIXED_SCRIPTS:
        warnings.append(
            f"The Chinese mixes Simplified ({scripts['simplified']:.0%} of lines) and Traditional "
            f"({scripts['traditional']:.0%}). Set `corpus.simplify: true` to convert it."
        )
    text = "\n".join(japanese)
    return {
        "read": len(pairs),
        "kept": len(kept),
        "dropped": dropped,
        "cut": sum(pair.cut for pair in pairs),
        "too_long": round(
            _size(pair for pair in splits["train"] if pair.fault == TOO_LONG)
            / max(1, _size(splits["train"])),
            4,
        ),
        "splits": {split: len(without_faults(part)) for split, part in splits.items()},
        "overlap": {split: dropped.get(f"also in {split}", 0) for split in splits if split != "train"},
        "monolingual": _counts(corpus.monolingual),
        "lengths": {"ja": _lengths(japanese), "zh": _lengths(chinese)},
        "scripts": scripts,
        "katakana": round(sum(map(len, KATAKANA.findall(text))) / max(1, sum(map(len, japanese))), 4),
        "warnings": warnings,
        "credits": corpus.credits,
        "sources": corpus.sources,
        "sentences": round(share_with(_SENTENCE_END, japanese), 4),
        "markup": round(share_with(MARKUP, japanese), 4),
    }


def _size(pairs: Iterable[Pair]) -> int:
    return sum(len(pair.ja) + len(pair.zh) for pair in pairs)


def _counts(lines: list[Pair]) -> dict[str, Any]:
    return {"read": len(lines), "kept": len(without_faults(lines)), "dropped": count_faults(lines)}


def _lengths(lines: list[str]) -> dict[str, float]:
    lengths = sorted(map(len, lines)) or [0]
    mean = round(sum(lengths) / len(lengths), 1)
    return {"mean": mean, "median": lengths[len(lengths) // 2], "max": lengths[-1]}


def _script_shares(lines: list[str]) -> dict[str, float]:
    """The shares of lines that can only be Simplified, and only Traditional. Many lines could be either.

    A character is Traditional if OpenCC simplifies it, and Simplified if it is a new form that Big5 lacks.
    """
    characters = list(filter(HAN_OR_KANA.match, set().union(*lines)))
    to_simplified, to_traditional = converter("t2s"), converter("s2t")
    traditional = {c for c in characters if to_simplified(c) != c and not c.encode("gb2312", "ignore")}
    simplified = {c for c in characters if to_traditional(c) != c and not c.encode("big5", "ignore")}
    counts: Counter[str] = Counter()
    for line in lines:
        counts["simplified"] += not simplified.isdisjoint(line)
        counts["traditional"] += not traditional.isdisjoint(line)
    return {name: round(counts[name] / max(1, len(lines)), 4) for name in ("simplified", "traditional")}


def describe(summary: dict[str, Any]) -> str:
    """The summary for a terminal or a log."""
    rows = [("Pairs read", f"{summary['read']:,}")]
    if summary["cut"]:
        rows.append(("  cut from longer ones", f"{summary['cut']:,}"))
    rows.append(("Kept", f"{summary['kept']:,}"))
    if len(summary["splits"]) > 1:
        rows += [(f"  {split}", f"{count:,}") for split, count in summary["splits"].items()]
    rows.append(("Dropped", f"{summary['read'] - summary['kept']:,}"))
    rows += [(f"  {reason}", f"{count:,}") for reason, count in summary["dropped"].items()]
    if summary["too_long"]:
        rows.append(("Lost for its length", f"{summary['too_long']:.1%} of the training text"))
    rows += [(f"Overlap of train with {split}", f"{count:,}") for split, count in summary["overlap"].items()]
    if summary["monolingual"]["read"]:
        rows.append(("Monolingual lines kept", "{kept:,} of {read:,}".format(**summary["monolingual"])))
        rows += [(f"  {reason}", f"{count:,}") for reason, count in summary["monolingual"]["dropped"].items()]
    for language, name in (("ja", "Japanese"), ("zh", "Chinese")):
        lengths = "mean {mean}, median {median}, longest {max}".format(**summary["lengths"][language])
        rows.append((f"{name} characters a line", lengths))
    rows.append(("Katakana", f"{summary['katakana']:.1%} of Japanese characters"))
    rows += [(name.title(), f"{share:.1%} of Chinese lines") for name, share in summary["scripts"].items()]
    lines = [f"{label:<32}{value}" for label, value in rows]
    return "\n".join(lines + [f"Warning: {warning}" for warning in summary["warnings"]])
