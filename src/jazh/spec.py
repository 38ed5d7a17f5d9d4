"""All that decides a system, as typed records. config/config.yaml explains each setting."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SAMPLING_ALIGNERS = ["anymalign", "anymalign-merged"]
WORD_ALIGNERS = ["eflomal", "hmm", "ibm4", "giza", "given"]
TRANSFORMER = "transformer"  # an engine, which also takes the place of an aligner as a row of the grid
GRID_ROWS = [*SAMPLING_ALIGNERS, *WORD_ALIGNERS, TRANSFORMER]
MAIN_TEST = "test"  # the name of `corpus.test` among the test sets
COPY, MEMORY = BASELINES = "floor: copy", "floor: memory"  # the two baselines' names in the report
MAX_BEAM = 200_000
REPLICATE_STRIDE = 1_000_003  # between the seeds of replicates, so that none is a seed that a user would type


@dataclass(frozen=True)
class TokenizerSpec:
    kind: str
    options: dict[str, Any] = field(default_factory=dict)
    spaced: bool = False  # the text has spaces between its words, which are no part of it


@dataclass(frozen=True)
class AnymalignSpec:
    max_index: int
    max_length: int
    baseline_passes: int
    passes: int
    pass_limit: int


@dataclass(frozen=True)
class WordAlignmentSpec:
    samplers: int
    through_words: list[list[str]]  # for each further alignment, the languages that it sees as words


@dataclass(frozen=True)
class PhrasesSpec:
    max_length: int
    smoothing: str
    pooled: bool


@dataclass(frozen=True)
class LanguageModelSpec:
    order: int


@dataclass(frozen=True)
class DecoderSpec:
    beam: int
    distortion_limit: int
    table_limit: int
    split_compounds: bool
    keep_negation: bool


@dataclass(frozen=True)
class TuningSpec:
    runs: int
    iterations: int
    nbest: int
    restarts: int
    beam: int
    method: str = "mert"
    start: dict[str, list[float]] = field(default_factory=dict)  # by feature name; Moses's for the others
    frozen: dict[str, list[int]] = field(default_factory=dict)  # by feature name, the columns held at 0


@dataclass(frozen=True)
class NeuralSpec:
    preset: str
    effort: float
    device: str
    rescore: bool


@dataclass(frozen=True)
class MosesSpec:
    root: str | None
    decoder: str
    giza: str | None


@dataclass(frozen=True)
class GivenSpec:
    lm: Path | None
    alignments: Path | None
    anymalign: list[Path]


@dataclass(frozen=True)
class SamplingSpec:
    """One run of Anymalign."""

    index: int
    passes: int
    pass_limit: int
    max_length: int
    seed: int


@dataclass(frozen=True)
class ModelSpec:
    """The part of a system that decides its model folder, once its tables are made."""

    source: str
    target: str
    arm: str
    tokenizer: TokenizerSpec  # the source side's
    features: list[str]
    decoder: DecoderSpec
    tuning: TuningSpec
    engine: str
    moses: MosesSpec | None
    seed: int
    network_device: str | None = None  # where its network translates, if it has one
    network_preset: str | None = None


@dataclass(frozen=True)
class SystemSpec:
    """One training of a system. A learning curve varies `train_size`, and replicates vary `replicate`."""

    name: str
    source: str
    target: str
    arm: str
    tokenizers: dict[str, TokenizerSpec]  # by language
    aligner: str
    anymalign: AnymalignSpec
    word_alignment: WordAlignmentSpec
    phrases: PhrasesSpec
    lm: LanguageModelSpec
    features: list[str]
    decoder: DecoderSpec
    tuning: TuningSpec
    engine: str
    neural: NeuralSpec
    moses: MosesSpec
    given: GivenSpec
    first_seed: int
    replicates: int
    in_grid: bool
    description: str = ""
    train_size: int | None = None  # None is the whole corpus
    replicate: int = 1

    @property
    def seed(self) -> int:
        return (self.first_seed + (self.replicate - 1) * REPLICATE_STRIDE) % 2**31

    @property
    def phrase_based(self) -> bool:
        return self.engine != TRANSFORMER

    @property
    def has_network(self) -> bool:
        return self.neural.preset != "none" and (self.neural.rescore or not self.phrase_based)

    @property
    def network_seed(self) -> int:
        """The replicates of a phrase-based system share the network that rescores them."""
        return self.first_seed if self.phrase_based else self.seed

    @property
    def word_aligned(self) -> bool:
        return self.aligner in WORD_ALIGNERS

    @property
    def anymalign_indices(self) -> range:
        """The values of -i whose tables make its phrase table."""
        return range(
            1, {"anymalign": 1, "anymalign-merged": self.anymalign.max_index}.get(self.aligner, 0) + 1
        )

    def sampling(self, index: int) -> SamplingSpec:
        budget = self.anymalign
        passes = budget.baseline_passes if index == 1 else max(1, round(budget.passes / index))
        return SamplingSpec(index, passes, budget.pass_limit, budget.max_length, self.seed)

    @property
    def model(self) -> ModelSpec:
        moses = self.moses if self.engine == "moses" else None
        tokenizer = self.tokenizers[self.source]
        return ModelSpec(
            self.source,
            self.target,
            self.arm,
            tokenizer,
            self.features,
            self.decoder,
            self.tuning,
            self.engine,
            moses,
            self.seed,
            ("cpu" if self.neural.device == "cpu" else "auto") if self.has_network else None,
            self.neural.preset if self.has_network else None,
        )


@dataclass(frozen=True)
class TestSetSpec:
    """A further test set: line-aligned plain text."""

    source: Path
    references: list[Path]


@dataclass(frozen=True)
class Experiment:
    """A whole run: its systems, and what they are tested on and compared with."""

    source: str
    target: str
    seed: int
    arms: list[str]
    aligners: list[str]
    systems: list[SystemSpec]  # the grid, then those that are declared
    by_arm: dict[
        str, SystemSpec
    ]  # for every arm that could be asked for, a system with the config's own settings
    segmenter: dict[str, Any]  # the options of the CWSTransformer in results/segmenter
    compare: list[list[str]]
    tests: dict[str, TestSetSpec]
    train_sizes: list[int]
    external: dict[str, dict[str, Path]]  # by system, then by test set
