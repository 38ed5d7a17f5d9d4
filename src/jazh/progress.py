"""A run's progress by stage, and the time that it has left."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

# Each stage's rules, with the seconds that one job took on the default corpus. Only their proportions matter.
STAGES: dict[str, dict[str, float]] = {
    "Reading the corpus": {
        "corpus": 2,
        "subset": 1,
        "test_set": 1,
        "download_package": 1,
        "download_url": 1,
        "peoples_daily": 1,
    },
    "Training the segmenter": {
        "train_segmenter": 15,
        "train_other_segmenter": 15,
        "train_study_model": 900,
    },
    "Tokenising": {
        "tokenize_characters": 1,
        "segment_japanese": 1,
        "segment_chinese": 3,
        "train_tokenizer": 2,
    },
    "Aligning": {
        "anymalign": 2,
        "plain_table": 2,
        "align_hmm": 2,
        "align_words": 9,
        "symmetrize": 1,
        "align_through_words": 14,
    },
    "Making tables": {
        "convert_table": 1,
        "merge_tables": 2,
        "extract_phrases": 2,
        "pool_phrases": 5,
        "train_feature": 11,
        "language_model": 1,
    },
    "Training networks": {"train_network": 200},
    "Tuning": {"mert": 6, "keep_model": 0.1},
    "Translating": {"translate_test": 2, "translate_further_test": 2},
    "Replicating": {"replicate": 14},
    "Scoring and reporting": {
        "other_systems": 1,
        "scores": 5,
        "report_analysis": 5,
        "report_tables": 1,
        "report_plots": 2,
        "report": 1,
    },
}
_STAGE_OF = {rule: stage for stage, rules in STAGES.items() for rule in rules}
_USUAL_SECONDS = {rule: seconds for rules in STAGES.values() for rule, seconds in rules.items()}
# The time of these does not grow with the corpus.
_FIXED = {*STAGES["Training the segmenter"], "download_package", "download_url", "peoples_daily"}


class Progress:
    def __init__(self, jobs: Mapping[str, int], clock: Callable[[], float] = time.monotonic) -> None:
        """`jobs` has the number to run of each rule. A target that only gathers files is no work."""
        self._total = Counter({rule: count for rule, count in jobs.items() if rule in _STAGE_OF})
        self._clock, self._began = clock, clock()
        self._running: dict[int, tuple[str, float]] = {}
        self._seconds: dict[str, list[float]] = defaultdict(list)

    def opening(self) -> str:
        return f"{self._total.total():,} jobs to run. Their logs are in results/logs."

    def start(self, job: int, rule: str) -> None:
        if rule in self._total:
            self._running[job] = rule, self._clock()

    def finish(self, job: int) -> str | None:
        """A line to show, if that was the last job of its stage."""
        if job not in self._running:
            return None
        rule, started = self._running.pop(job)
        self._seconds[rule].append(self._clock() - started)
        done, total = self._count(_STAGE_OF[rule])
        return self._line(f"{_STAGE_OF[rule]}: done") if done == total else None

    def status(self) -> str:
        active = {_STAGE_OF[rule] for rule, _ in self._running.values()}
        return self._line(
            ", ".join("{} {}/{}".format(stage, *self._count(stage)) for stage in STAGES if stage in active)
            or "Waiting"
        )

    def _count(self, stage: str) -> tuple[int, int]:
        return sum(len(self._seconds[rule]) for rule in STAGES[stage]), sum(
            self._total[rule] for rule in STAGES[stage]
        )

    def _line(self, text: str) -> str:
        minutes, seconds = divmod(round(self._clock() - self._began), 60)
        left = self.seconds_left()
        rest = "" if not left else "under a minute" if left < 45 else f"about {max(1, round(left / 60))} min"
        return f"[{minutes}:{seconds:02}] {text}." + f" Time left: {rest}." * bool(rest)

    def seconds_left(self) -> float | None:
        """The remaining jobs' usual times, scaled by the speed so far, and shared among the cores."""
        now, scaled = (
            self._clock(),
            [rule for rule in self._seconds if self._seconds[rule] and rule not in _FIXED],
        )
        usual = sum(_USUAL_SECONDS[rule] * len(self._seconds[rule]) for rule in scaled)
        spent = sum(map(sum, self._seconds.values())) + sum(
            now - started for _, started in self._running.values()
        )
        if usual < 10 or now <= self._began:  # too few jobs to tell by
            return None
        scale = sum(sum(self._seconds[rule]) for rule in scaled) / usual
        each = {rule: _USUAL_SECONDS[rule] * (1 if rule in _FIXED else scale) for rule in self._total}
        work = sum(each[rule] * (count - len(self._seconds[rule])) for rule, count in self._total.items())
        work -= sum(min(now - started, 0.9 * each[rule]) for rule, started in self._running.values())
        return max(0.0, work) / max(1.0, len(self._running), spent / (now - self._began))
