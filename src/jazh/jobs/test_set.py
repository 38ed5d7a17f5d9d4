from pathlib import Path

from jazh.corpus.records import Pair
from jazh.corpus.splitting import HeldOut
from jazh.corpus.test_sets import read_test_set
from jazh.files import read_lines
from jazh.spec import TestSetSpec
from jazh.writing import write_json, write_lines


def main(train: list[Path], source: Path, summary: Path, test: TestSetSpec, language: str) -> None:
    """Check a further test set, and count its lines that are in `train`: Japanese, then Chinese."""
    sources, *references = read_test_set(test, language)
    trained = HeldOut()
    trained.add((Pair(ja, zh, "", 0) for ja, zh in zip(*map(read_lines, train), strict=True)), "train")

    def is_trained(line: str, reference: str) -> bool:
        ja, zh = (line, reference) if language == "ja" else (reference, line)
        return bool(trained.split_of(Pair(ja, zh, "", 0)))

    rows = zip(sources, *references, strict=True)
    overlap = sum(any(is_trained(line, reference) for reference in choices) for line, *choices in rows)
    write_lines(source, sources)
    write_json(summary, {"sentences": len(sources), "overlap": overlap, "references": references})
    print(f"{test.source}: {overlap:,} of its {len(sources):,} sentences are in the training text.")
