"""Which file holds each piece of a system's training. Systems that agree on what decides a piece share its
file.

A file is named by a *label*. That is the arm, or ARM.ALIGNER, if the run's own settings made it, and
otherwise the first declared system that needs it. `+5000` follows for a smaller training set, and `+r2` for a
later replicate if the work has a random step. So `results/lm/order4.arpa` is the language model of the system
`order4`, which still takes its alignment from `results/alignments/katakana/`.

Files of the workflow are given as strings, and the user's own as `Path`s.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from jazh.spec import GRID_ROWS, MAIN_TEST, TRANSFORMER, Experiment, SystemSpec
from jazh.tokenizers import TOKENIZERS

File = str | Path
Key = Callable[[SystemSpec], Any]
"""Gives all that decides one piece of work."""


def _text(spec: SystemSpec) -> Any:
    return spec.tokenizers, spec.train_size


def _links(spec: SystemSpec, aligner: str) -> Any:
    random = (spec.word_alignment.samplers, spec.seed) if aligner == "eflomal" else None
    return _text(spec), aligner, random, {"giza": spec.moses, "given": spec.given.alignments}.get(aligner)


def _all_links(spec: SystemSpec) -> Any:
    through = spec.word_alignment.through_words
    return (
        _links(spec, word_aligner(spec)),
        through,
        _links(spec, _aligner_through_words(spec)) if through else None,
    )


def _samples(spec: SystemSpec) -> Any:
    given = spec.given.anymalign if spec.aligner == "anymalign-merged" else None
    return _text(spec), spec.aligner, list(map(spec.sampling, spec.anymalign_indices)), given


def _table(spec: SystemSpec) -> Any:
    if not spec.word_aligned:
        return _samples(spec)
    return spec.phrases, _all_links(spec) if spec.phrases.pooled else _links(spec, spec.aligner)


def _aligner_through_words(spec: SystemSpec) -> str:
    return "hmm" if spec.aligner == "hmm" else "eflomal"


def word_aligner(spec: SystemSpec) -> str:
    """Features learn from word links even in a system whose table has none."""
    return spec.aligner if spec.word_aligned else "eflomal"


class Plan:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self._declared = {spec.name: spec for spec in experiment.systems if not spec.in_grid}
        self._cells = {
            f"{arm}.{aligner}": replace(
                spec,
                name=f"{arm}.{aligner}",
                aligner=aligner,
                engine=aligner if aligner == TRANSFORMER else spec.engine,
            )
            for arm, spec in experiment.by_arm.items()
            for aligner in GRID_ROWS
        }
        self._named = {**experiment.by_arm, **self._cells, **self._declared}

    def spec(self, label: str) -> SystemSpec:
        """A system that needs the work of this label."""
        name, *marks = label.split("+")
        size = next((int(mark) for mark in marks if mark.isdecimal()), None)
        replicate = next((int(mark[1:]) for mark in marks if mark.startswith("r")), 1)
        return replace(self._named[name], train_size=size, replicate=replicate)

    def labels(self, wanted: Callable[[SystemSpec], object] = lambda spec: True) -> str:
        """A regular expression for the labels of such systems."""
        names = "|".join(re.escape(name) for name, spec in self._named.items() if wanted(spec))
        return rf"(?:{names or '(?!)'})(?:\+\d+)?(?:\+r\d+)?"

    def trainings(self) -> Iterator[SystemSpec]:
        """Every system at every training size, the whole corpus first, in every replicate."""
        for size in (None, *self.experiment.train_sizes):
            for spec in self.experiment.systems:
                for replicate in range(1, spec.replicates + 1):
                    yield replace(spec, train_size=size, replicate=replicate)

    def _label(
        self, spec: SystemSpec, key: Key, with_aligner: bool = False, arms: Iterable[str] | None = None
    ) -> str:
        first = replace(spec, replicate=1)
        wanted = key(replace(first, train_size=None))
        cells = {
            arm: f"{arm}.{spec.aligner}"
            for arm in (*(self.experiment.arms if arms is None else arms), spec.arm)
        }
        owners = {
            cell if with_aligner else arm: self._cells[cell] for arm, cell in cells.items()
        } | self._declared
        owner = next((name for name, other in owners.items() if key(other) == wanted), spec.name)
        return _marked(owner, spec if key(spec) != key(first) else first)

    def plain_text(self, spec: SystemSpec, split: str, language: str) -> str:
        smaller = spec.train_size and split in ("train", "lm")
        return f"results/{f'subsets/{spec.train_size}' if smaller else 'corpus'}/{split}.{language}"

    def _text_label(self, spec: SystemSpec, language: str) -> str:
        return self._label(spec, lambda one: (one.tokenizers[language], one.train_size), arms=[])

    def tokens(self, spec: SystemSpec, split: str, language: str) -> str:
        return f"results/corpus/{self._text_label(spec, language)}/{split}.{language}"

    def tokenizer_folder(self, spec: SystemSpec, language: str) -> File | None:
        """What the tokeniser learned, if it learns."""
        tokenizer = spec.tokenizers[language]
        learns_from = TOKENIZERS.load(tokenizer.kind).LEARNS_FROM
        if learns_from != "segmented text":
            return (
                f"results/tokenizers/{self._text_label(spec, language)}.{language}" if learns_from else None
            )
        if tokenizer.options["model"]:
            return Path(tokenizer.options["model"]).expanduser()
        if all(tokenizer.options[key] == self.experiment.segmenter[key] for key in ("preset", "train")):
            return "results/segmenter"
        return f"results/segmenters/{self._text_label(replace(spec, train_size=None), language)}.{language}"

    def language_model(self, spec: SystemSpec, suffix: str = "arpa") -> str | None:
        if not spec.phrase_based:
            return None
        label = self._label(
            spec, lambda one: (one.tokenizers[one.target], one.train_size, one.given.lm or one.lm)
        )
        return f"results/lm/{label}.{suffix}"

    def sampled_table(self, spec: SystemSpec, index: int, suffix: str = "parquet") -> str:
        label = self._label(spec, lambda one: (_text(one), one.sampling(index)))
        return f"results/alignments/{label}/i{index}.{suffix}"

    def links(self, spec: SystemSpec) -> File:
        aligner = word_aligner(spec)
        if aligner == "given" and spec.given.alignments:
            return spec.given.alignments
        return f"results/alignments/{self._label(spec, lambda one: _links(one, aligner))}/{aligner}.txt"

    def all_links(self, spec: SystemSpec) -> list[File]:
        """Its own alignment, and those made through words."""
        aligner = _aligner_through_words(spec)
        label = self._label(spec, lambda one: _links(one, aligner))
        stem = f"results/alignments/{label}/{'hmm-' if aligner == 'hmm' else ''}"
        return [
            self.links(spec),
            *(f"{stem}words-{'-'.join(one)}.txt" for one in spec.word_alignment.through_words),
        ]

    def tables(self, spec: SystemSpec) -> dict[str, str | None]:
        """`sizes` has those of the Anymalign tables that went into it."""
        folder = f"results/tables/{self._label(spec, _table, with_aligner=True)}"
        files = {
            "table_index": f"{folder}/phrase-table.index",
            "table": f"{folder}/phrase-table.gz",
            "reordering": f"{folder}/reordering-table.gz" if spec.word_aligned else None,
            "sizes": None if spec.word_aligned else f"{folder}/sizes.json",
        }
        return files if spec.phrase_based else dict.fromkeys(files)

    def network(self, spec: SystemSpec) -> str | None:
        def key(one: SystemSpec) -> Any:
            return _text(one), one.neural.preset, one.neural.effort, one.network_seed

        return f"results/networks/{self._label(spec, key)}" if spec.has_network else None

    def shares_table(self, spec: SystemSpec) -> bool:
        """Whether a later replicate has the first one's, since no step that makes it is random."""
        return _table(spec) == _table(replace(spec, replicate=1))

    def feature_files(self, spec: SystemSpec) -> list[str]:
        def label(feature: str) -> str:
            def key(one: SystemSpec) -> Any:
                return feature in one.features, _all_links(one), one.decoder.distortion_limit, one.seed

            return self._label(spec, key, with_aligner=True)

        return [f"results/tables/{label(feature)}/{feature}.safetensors" for feature in spec.features]

    def folder(self, spec: SystemSpec) -> str:
        """Of a first replicate, with its model; or of a later one, with only its weights and translations."""
        return f"results/{'systems' if spec.replicate == 1 else 'replicates'}/{_marked(spec.name, spec)}"

    def translation(self, spec: SystemSpec, test: str) -> str:
        """A first replicate's translation of a test set."""
        return f"{self.folder(spec)}/{'test' if test == MAIN_TEST else f'tests/{test}'}.txt"


def _marked(name: str, spec: SystemSpec) -> str:
    return name + f"+{spec.train_size}" * bool(spec.train_size) + f"+r{spec.replicate}" * (spec.replicate > 1)
