from pathlib import Path
from typing import Any

from jazh.corpus.dropped import write_dropped
from jazh.corpus.prepare import hold_out, read_corpus, require_enough
from jazh.corpus.records import without_faults
from jazh.corpus.summary import describe, summarize
from jazh.writing import write_json, write_lines


def main(summary: Path, options: dict[str, Any], source: str, target: str, seed: int) -> None:
    """Write the summary, and beside it the splits, the language model's text and the dropped pairs."""
    folder = summary.parent
    corpus = read_corpus(options, source, lambda location: location.path)
    drawn = {split: options[f"{split}_size"] for split in ("test", "tune") if not options[split]}
    hold_out(corpus, drawn, seed)
    require_enough(corpus, drawn)
    texts = {f"{split}.{lang}": pairs for split, pairs in corpus.splits.items() for lang in ("ja", "zh")}
    texts[f"lm.{target}"] = corpus.splits["train"] + corpus.monolingual
    for name, pairs in texts.items():
        write_lines(folder / name, (getattr(pair, name[-2:]) for pair in without_faults(pairs)))
    facts = summarize(corpus)
    write_json(summary, facts)
    write_dropped(folder / "dropped.tsv", corpus)
    print(describe(facts))
