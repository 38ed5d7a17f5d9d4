"""Signs of a mistake in an entry as it was read."""

from collections.abc import Iterator
from itertools import groupby

from jazh.corpus.languages import share_with
from jazh.corpus.records import Pair
from jazh.corpus.slips import Slip, find_slips
from jazh.errors import JazhError
from jazh.text.scripts import HAN_OR_KANA, KANA

MAX_LISTED = 5


def listed_lines(pairs: list[Pair]) -> str:
    places = "; ".join(f"{pair.file}, line {pair.line} ({pair.fault})" for pair in pairs[:MAX_LISTED])
    return places + ("; and more" if len(pairs) > MAX_LISTED else "")


def mark_slips(pairs: list[Pair]) -> tuple[list[Pair], list[str]]:
    """Drop each stretch that is not parallel, with a warning. A file that mostly is not stops the run."""
    marked, warnings = list(pairs), []
    for file, group in groupby(range(len(pairs)), lambda place: pairs[place].file):
        places = [place for place in group if pairs[place].ja and pairs[place].zh]
        slips = find_slips([pairs[place].ja for place in places], [pairs[place].zh for place in places])
        lost = [place for slip in slips for place in places[slip.first : slip.last + 1]]
        stretches = [
            f"From about line {pairs[places[slip.first]].line} to line {pairs[places[slip.last]].line}, "
            f"{_cause(slip)}."
            for slip in slips[:MAX_LISTED]
        ]
        if 2 * len(lost) > len(places):
            raise JazhError(
                f"{file} is not parallel: in {len(lost):,} of its {len(places):,} pairs the two sides do not "
                f"translate each other. {stretches[0]} Mend the file. If it is right as it is, "
                "give its entry `aligned: true`, or pass --aligned."
            )
        warnings += [
            f"{file}: a stretch that is not parallel was left out. {stretch}" for stretch in stretches
        ]
        for place in lost:
            marked[place] = pairs[place]._replace(fault=pairs[place].fault or "not parallel")
    return marked, warnings


def _cause(slip: Slip) -> str:
    if not slip.shift:
        return "one side may have been sorted, shuffled or taken from another text"
    direction = "late" if slip.shift > 0 else "early"
    return (
        f"the Chinese is {abs(slip.shift)} line(s) too {direction}: look for a missing or split line "
        "at the start"
    )


def entry_warnings(pairs: list[Pair]) -> Iterator[str]:
    if uneven := [pair for pair in pairs if pair.fault == "extra cells"]:
        yield (
            f"{len(uneven):,} row(s) have more cells than the rest and were dropped: {listed_lines(uneven)}. "
            "Quote a cell that holds the delimiter, or give every column a heading."
        )
    for language, script, side in (("Japanese", KANA, 0), ("Chinese", HAN_OR_KANA, 1)):
        if len(pairs) >= 20 and share_with(script, [str(pair[side]) for pair in pairs]) < 0.05:
            yield (
                f"{pairs[0].file}: the {language} side does not look {language}. "
                "Check that it is the right file, and if its text is garbled, set `encoding`."
            )
