import shutil
from pathlib import Path

from jazh.files import open_bytes, read_lines
from jazh.indexes import new_index
from jazh.lm.arpa import load_arpa, write_arpa
from jazh.lm.estimation import estimate
from jazh.lm.perplexity import perplexity
from jazh.lm.table import from_index, index_contents
from jazh.writing import atomic, write_json


def main(
    text: Path,
    given: Path | None,
    tune: Path,
    test: Path,
    arpa: Path,
    lm_index: Path,
    summary: Path,
    order: int,
) -> None:
    """Estimate a language model or copy a given one, index it, and measure its perplexity."""
    if given:
        model, fixed = load_arpa(given), list[int]()
        with open_bytes(given) as original, atomic(arpa) as scratch, scratch.open("wb") as copy:
            shutil.copyfileobj(original, copy)
    else:
        model, fixed = estimate(read_lines(text), order)
        write_arpa(arpa, model)
    contents = index_contents(model)
    with new_index(lm_index) as writer:
        writer.finish(contents, [arpa])
    automaton, words = from_index(contents)
    scores = {
        name: perplexity(automaton, words, read_lines(file))
        for name, file in (("tune", tune), ("test", test))
    }
    write_json(
        summary,
        {"order": len(model.sizes), "ngrams": model.sizes, "fixed_discounts": fixed, "perplexity": scores},
    )
