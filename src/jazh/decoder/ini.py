"""`moses.ini`: reading the part of it that we can honour, refusing the rest by name, and writing it."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from jazh.decoder import layout
from jazh.errors import JazhError
from jazh.features import FEATURES
from jazh.files import read_lines
from jazh.writing import write_lines

MAX_JUMP = 62
TABLE, REORDERING, LM, UNKNOWN = "PhraseDictionaryMemory", "LexicalReordering", "KENLM", "UnknownWordPenalty"
# Each kind's first place in a feature vector, and Moses's starting weight. In the order of an n-best list.
KINDS = {
    REORDERING: (layout.REORDERING, 0.3),
    "Distortion": (layout.DISTORTION, 0.3),
    LM: (layout.LANGUAGE_MODEL, 0.5),
    "WordPenalty": (layout.WORD_PENALTY, -1.0),
    "PhrasePenalty": (layout.PHRASE_PENALTY, 0.2),
    TABLE: (layout.TRANSLATION, 0.2),
}
ADDED_WEIGHT = 0.1  # where a feature that Moses lacks starts
_FREE_OPTIONS = {"name", "path", "num-features", "table-limit", "order", "lazyken", "load", "tuneable"}
_FIXED_OPTIONS = {
    **{name: ["0"] for name in ("factor", "input-factor", "output-factor")},
    "type": ["wbe-msd-bidirectional-fe-allff", "phrase-msd-bidirectional-fe-allff", "msd-bidirectional-fe"],
}
_FIXED_SECTIONS = {
    "input-factors": ["0"],
    "output-factors": ["0"],
    "inputtype": ["0"],
    "mapping": ["0 T 0", "T 0"],
}
_SEARCH_SECTIONS = {"threads", "search-algorithm", "cube-pruning-pop-limit", "stack", "s", "verbose", "v"}


@dataclass
class FeatureLine:
    """A line under [feature]."""

    name: str
    size: int = 1
    path: Path | None = None  # as written: relative to the ini file, or absolute


@dataclass
class Ini:
    folder: Path
    features: dict[str, FeatureLine]  # by kind
    weights: np.ndarray = field(default_factory=lambda: np.empty(0))  # 0 for the features that are absent
    copy_weight: float = 1.0
    distortion_limit: int = 6
    table_limit: int = 20

    def file(self, kind: str) -> Path | None:
        path = self.features[kind].path if kind in self.features else None
        return self.folder / path if path else None

    @property
    def added(self) -> list[str]:
        """The kinds that Moses does not have, which are the names of classes in jazh.features."""
        return [kind for kind in self.features if kind not in KINDS]

    def places(self) -> dict[str, slice]:
        """By feature name, where its values lie in a vector."""
        firsts = {kind: first for kind, (first, _) in KINDS.items() if kind in self.features}
        end = layout.TRANSLATION + self.features[TABLE].size
        for kind in self.added:
            firsts[kind], end = end, end + self.features[kind].size
        return {
            self.features[kind].name: slice(first, first + self.features[kind].size)
            for kind, first in firsts.items()
        }

    def named(self, vector: np.ndarray) -> dict[str, list[float]]:
        return {name: vector[place].tolist() for name, place in self.places().items()}

    def vector(self, named: dict[str, list[float]]) -> np.ndarray:
        places = self.places()
        vector = np.zeros(max(place.stop for place in places.values()))
        for name, place in places.items():
            vector[place] = named[name]
        return vector


def new_ini(
    folder: Path,
    table: str,
    scores: int,
    reordering: str | None,
    lm: str,
    added: Mapping[str, str] | None = None,
) -> Ini:
    """A system over these files in `folder`, with Moses's starting weights.

    `added` gives features their files.
    """
    present = {kind: FeatureLine(f"{kind}0") for kind in ("Distortion", "WordPenalty", "PhrasePenalty")}
    present |= {
        TABLE: FeatureLine("TranslationModel0", scores, Path(table)),
        LM: FeatureLine("LM0", 1, Path(lm)),
    }
    if reordering:
        present[REORDERING] = FeatureLine("LexicalReordering0", 6, Path(reordering))
    for name, file in (added or {}).items():
        feature = FEATURES.load(name)
        present[feature.__name__] = FeatureLine(feature.NAME, feature.size(), Path(file))
    ini = Ini(folder, present)
    starts = {kind: KINDS[kind][1] if kind in KINDS else ADDED_WEIGHT for kind in present}
    ini.weights = ini.vector({line.name: [starts[kind]] * line.size for kind, line in present.items()})
    return ini


def write_ini(path: Path, ini: Ini) -> None:
    factors = "input-factor=0 output-factor=0"
    options = {
        TABLE: f"num-features={ini.features[TABLE].size} table-limit={ini.table_limit} {factors}",
        REORDERING: f"num-features=6 type={_FIXED_OPTIONS['type'][0]} {factors}",
        **{kind: f"num-features={ini.features[kind].size}" for kind in ini.added},
        LM: "factor=0",
    }
    lines = [
        "[input-factors]",
        "0",
        "",
        "[mapping]",
        "0 T 0",
        "",
        "[distortion-limit]",
        str(ini.distortion_limit),
    ]
    lines += ["", "[feature]", UNKNOWN]
    for kind, feature in ini.features.items():
        lines.append(
            f"{kind} name={feature.name}" + (f" {options[kind]} path={feature.path}" if feature.path else "")
        )
    lines += ["", "[weight]", f"{UNKNOWN}0= {ini.copy_weight}"]
    lines += [f"{name}= {' '.join(map(repr, values))}" for name, values in ini.named(ini.weights).items()]
    write_lines(path, lines)


def read_ini(path: Path) -> Ini:
    ini, weights = Ini(path.parent, {}, distortion_limit=MAX_JUMP), {}  # as in Moses, no limit unless given
    section, seen = "", Counter[str]()
    copy_name = None
    for number, raw in enumerate(read_lines(path, None), 1):
        line = " ".join(raw.partition("#")[0].split())
        try:
            if not line:
                continue
            if line.startswith("[") and line.endswith("]"):
                section = line[1:-1]
                if section not in {
                    "feature",
                    "weight",
                    "distortion-limit",
                    *_FIXED_SECTIONS,
                    *_SEARCH_SECTIONS,
                }:
                    raise ValueError(f"the section {line} is not supported")
            elif section == "feature":
                kind, feature = _read_feature(line, ini)
                seen[kind] += 1
                if seen[kind] > 1:
                    raise ValueError(f"a second {kind} feature is not supported")
                if kind == UNKNOWN:
                    copy_name = feature.name
                else:
                    ini.features[kind] = feature
            elif section == "weight":
                name, _, values = line.partition("=")
                weights[name.strip()] = [_weight(value) for value in values.split()]
            elif section == "distortion-limit":
                ini.distortion_limit = MAX_JUMP if int(line) < 0 else int(line)
                if ini.distortion_limit > MAX_JUMP:
                    raise ValueError(f"the distortion limit may be {MAX_JUMP} at most")
            elif not section:
                raise ValueError("this is not a moses.ini, which starts with a [section]")
            elif line not in _FIXED_SECTIONS.get(section, [line]):
                raise ValueError(f"[{section}] must be `{_FIXED_SECTIONS[section][0]}`, not `{line}`")
        except ValueError as error:
            raise JazhError(f"{path}, line {number}: {error}.") from error
    for kind in (TABLE, LM):
        if kind not in ini.features:
            raise JazhError(f"{path} has no {kind} feature, and the decoder needs one.")
    for feature in ini.features.values():
        if len(weights.get(feature.name, [])) != feature.size:
            raise JazhError(f"{path} must have {feature.size} weight(s) for {feature.name} under [weight].")
    if len(ini.places()) < len(ini.features):
        raise JazhError(f"{path} gives two features the same name.")
    ini.weights = ini.vector(weights)
    ini.copy_weight = (weights.get(copy_name) or [1.0])[0] if copy_name else 0.0
    return ini


def _weight(text: str) -> float:
    if not math.isfinite(value := float(text)) or abs(value) > 1e6:
        raise ValueError(f"the weight {text} is not a number between -1e6 and 1e6")
    return value


def _read_feature(line: str, ini: Ini) -> tuple[str, FeatureLine]:
    kind, *pairs = line.split(" ")
    added = None if kind in (*KINDS, UNKNOWN) else FEATURES.name_of(kind)
    if kind not in (*KINDS, UNKNOWN) and not added:
        supported = [*KINDS, UNKNOWN, *(target.rpartition(":")[2] for target in FEATURES.targets.values())]
        raise ValueError(f"the feature {kind} is not supported; these are: {', '.join(supported)}")
    options = {key: value for key, _, value in (pair.partition("=") for pair in pairs)}
    for key, value in options.items():
        if key not in _FREE_OPTIONS and value not in _FIXED_OPTIONS.get(key, []):
            raise ValueError(f"{kind} with {key}={value} is not supported")
    size = FEATURES.load(added).size() if added else 6 if kind == REORDERING else 1
    feature = FeatureLine(options.get("name", f"{kind}0"), size)
    if added or kind in (TABLE, REORDERING, LM):
        if not options.get("path") or "\0" in options["path"]:
            raise ValueError(f"{kind} needs a path")
        feature.path = Path(options["path"])
    if kind == TABLE:
        feature.size, ini.table_limit = (
            int(options.get("num-features", 4)),
            int(options.get("table-limit", 20)),
        )
        if not (1 <= feature.size <= 100 and 0 <= ini.table_limit < 2**31):
            raise ValueError("num-features must be from 1 to 100, and table-limit a count")
    return kind, feature
