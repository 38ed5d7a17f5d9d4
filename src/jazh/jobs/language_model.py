from pathlib import Path
from typing import Any

from jazh.files import read_lines, write_json
from jazh.lm.arpa import write_arpa
from jazh.lm.estimation import estimate
from jazh.lm.perplexity import perplexities


def main(text: Path, tune: Path, test: Path, arpa: Path, summary: Path, settings: dict[str, Any]) -> None:
    """Estimate a language model, and have KenLM load and score it."""
    orders, fixed = estimate(read_lines(text), settings["order"])
    write_arpa(arpa, orders)
    found = {"order": len(orders), "ngrams": list(map(len, orders)), "fixed_discounts": fixed}
    write_json(
        summary,
        found | {"perplexity": perplexities(arpa, {"tune": read_lines(tune), "test": read_lines(test)})},
    )
