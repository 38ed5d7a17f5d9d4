"""KenLM's view of a model, which also proves that Moses can load it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import kenlm


def perplexities(arpa: Path, texts: Mapping[str, Sequence[str]]) -> dict[str, float]:
    """Per token, counting the end of each sentence and unknown tokens."""
    config = kenlm.Config()
    config.show_progress = False
    model = kenlm.Model(str(arpa), config)
    return {
        name: 10 ** (-sum(map(model.score, lines)) / sum(len(line.split()) + 1 for line in lines))
        for name, lines in texts.items()
    }
