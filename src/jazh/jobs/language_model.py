import shutil
from collections import Counter
from pathlib import Path

from jazh.files import open_bytes, read_lines
from jazh.lm.arpa import read_arpa, write_arpa
from jazh.lm.estimation import estimate
from jazh.lm.perplexity import perplexities
from jazh.writing import atomic, write_json


def main(
    text: Path,
    given: Path | None,
    tune: Path,
    test: Path,
    arpa: Path,
    summary: Path,
    order: int,
) -> None:
    """Estimate a language model or copy a given one, and have KenLM load and score it."""
    if given:
        sizes, fixed = Counter[int](), list[int]()
        for length, frame in read_arpa(given):
            sizes[length] += len(frame)
        ngrams = list(sizes.values())
        with open_bytes(given) as original, atomic(arpa) as scratch, scratch.open("wb") as copy:
            shutil.copyfileobj(original, copy)
    else:
        orders, fixed = estimate(read_lines(text), order)
        ngrams = list(map(len, orders))
        write_arpa(arpa, orders)
    scores = perplexities(arpa, {"tune": read_lines(tune), "test": read_lines(test)})
    write_json(
        summary, {"order": len(ngrams), "ngrams": ngrams, "fixed_discounts": fixed, "perplexity": scores}
    )
