"""What a corpus holds and what was dropped, as `summary.json` has it."""

from collections import Counter
from typing import Any

from jazh.corpus.prepare import Corpus
from jazh.corpus.records import without_faults


def summarize(corpus: Corpus) -> dict[str, Any]:
    pairs = [pair for split in corpus.splits.values() for pair in split]
    return {
        "read": len(pairs),
        "kept": len(without_faults(pairs)),
        "dropped": dict(Counter(pair.fault for pair in pairs if pair.fault).most_common()),
        "splits": {split: len(without_faults(pairs)) for split, pairs in corpus.splits.items()},
        "warnings": corpus.warnings,
        "credits": corpus.credits,
    }
