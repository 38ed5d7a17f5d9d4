"""The ARPA format: a section for each order, with log10 probability, n-gram and log10 back-off weight."""

import itertools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from jazh.columns import append_columns, read_blocks, refuse_rows, split_fields
from jazh.errors import JazhError
from jazh.kernels.compiled import inline, kernel
from jazh.kernels.intmap import ABSENT, get, pack, set_default, with_room
from jazh.lm.ngrams import BEGIN, END, ROOT, UNKNOWN, BackoffModel, Ngrams, first_words, words_of_rows
from jazh.text.sentences import Sentences, as_column, encode, offsets, spelling
from jazh.writing import atomic

BLOCK_ROWS = 250_000


def write_arpa(path: Path, model: BackoffModel) -> None:
    ngrams, words = model.ngrams, spelling(model.vocabulary)
    with atomic(path) as scratch, scratch.open("wb") as stream:
        sizes = "".join(f"ngram {order}={size}\n" for order, size in enumerate(model.sizes, 1))
        stream.write(f"\\data\\\n{sizes}".encode())
        for order, (start, end) in enumerate(itertools.pairwise(offsets(model.sizes).tolist()), 1):
            stream.write(f"\n\\{order}-grams:\n".encode())
            for first in range(start, end, BLOCK_ROWS):
                rows = slice(first, min(first + BLOCK_ROWS, end))
                columns = {
                    "probability": ngrams.probabilities[rows],
                    "ngram": as_column(words, words_of_rows(ngrams, rows.start, rows.stop, order)),
                    **({"backoff": ngrams.backoffs[rows]} if order < len(model.sizes) else {}),
                }
                append_columns(stream, pl.DataFrame(columns), "\t")
        stream.write(b"\n\\end\\\n")


def load_arpa(path: Path) -> BackoffModel:
    words, trie, sizes = first_words(), np.full((16, 2), ABSENT, np.int64), Counter[int]()
    parts: list[Ngrams] = []
    for order, frame in _with_unknown(read_arpa(path), path):
        ngrams = encode(frame["ngram"], words)[0]
        refuse_rows(
            frame, pl.lit(pl.Series(ngrams.lengths != order)), path, "as many words as the section's order"
        )
        trie, nodes, fault = _add_ngrams(trie, sizes.total(), ngrams)
        if fault < len(frame):
            raise JazhError(
                f"{path}, line {frame['number'][fault]}: expected an n-gram listed once, "
                "after its context and its words."
            )
        parts.append(
            Ngrams(*nodes, *(frame[name].to_numpy().clip(-800, 800) for name in ("probability", "backoff")))
        )
        sizes[order] += len(frame)
    del trie
    model = BackoffModel(
        Ngrams(*map(np.concatenate, zip(*parts, strict=True))), list(sizes.values()), list(words)
    )
    model.ngrams.backoffs[-model.sizes[-1] :] = 0
    return model


def _with_unknown(
    blocks: Iterator[tuple[int, pl.DataFrame]], path: Path
) -> Iterator[tuple[int, pl.DataFrame]]:
    """A model that lacks UNKNOWN gets it as KenLM gives it."""
    for is_unigrams, run in itertools.groupby(blocks, lambda block: block[0] == 1):
        if not is_unigrams:
            yield from run
            continue
        frame = pl.concat(frame for _, frame in run)
        if missing := {BEGIN, END} - set(frame["ngram"]):
            raise JazhError(f"{path} has no unigram {min(missing)}, which a sentence model needs.")
        yield 1, frame
        if UNKNOWN not in frame["ngram"]:
            score = pl.lit(-100, pl.Float32)
            yield 1, frame[:1].with_columns(ngram=pl.lit(UNKNOWN), probability=score, backoff=score * 0)


@kernel
def _add_ngrams(trie: np.ndarray, size: int, ngrams: Sentences) -> tuple[np.ndarray, np.ndarray, int]:
    """To a trie of `size` n-grams.

    Returns it, the first three columns of `Ngrams`, and the first that fits nowhere.
    """
    tokens, starts = ngrams
    count = len(starts) - 1
    trie, nodes = with_room(trie, size + count), np.empty((3, count), np.int32)
    for ngram in range(count):
        first, last = starts[ngram], starts[ngram + 1]
        context, word = _node(trie, tokens, first, last - 1), tokens[last - 1]
        if context == ABSENT or set_default(trie, pack(context, word), size + ngram + 1) != size + ngram + 1:
            return trie, nodes, ngram
        shorter = ROOT
        while first + 1 < last and shorter <= ROOT:
            first += 1
            shorter = _node(trie, tokens, first, last)
        if shorter == ABSENT:
            return trie, nodes, ngram
        nodes[0, ngram], nodes[1, ngram], nodes[2, ngram] = context, word, shorter
    return trie, nodes, count


@inline
def _node(trie: np.ndarray, tokens: np.ndarray, first: int, last: int) -> int:
    node = ROOT
    for position in range(first, last):
        node = get(trie, pack(node, tokens[position])) if node != ABSENT else ABSENT
    return node


def read_arpa(path: Path) -> Iterator[tuple[int, pl.DataFrame]]:
    """Blocks of n-grams, each with its order. They also have each n-gram's line `number` and `line`."""
    marks: list[str] = []
    promised, found = list[int](), Counter[int]()
    for lines in read_blocks(path, "an ARPA model"):
        starts = lines["line"].str.starts_with("\\").arg_true().to_list()
        for start, end in itertools.pairwise([-1, *starts, len(lines)]):
            if start >= 0:
                marks.append(lines["line"][start])
            order, frame = len(marks) - 1, lines[start + 1 : end]
            if marks[:1] != ["\\data\\"] or not len(frame):
                continue
            if order == 0:
                sizes = frame["line"].str.extract(r"^ngram +\d+ *= *([0-9]{1,12})$")
                promised += sizes.drop_nulls().cast(pl.Int64).to_list()
                continue
            frame = split_fields(frame, "line", "\t", ["probability", "ngram", "backoff"])
            frame = frame.with_columns(
                pl.col("probability", "backoff").fill_null("0").cast(pl.Float32, strict=False),
                pl.col("ngram").str.replace_all("<UNK>", UNKNOWN, literal=True),  # KenLM takes either
            )
            wrong = ~(pl.col("probability") <= 0) | ~pl.col("backoff").is_finite() | pl.col("ngram").is_null()
            refuse_rows(frame, wrong, path, "a log probability, an n-gram and maybe a back-off, between tabs")
            found[order] += len(frame)
            yield order, frame
    if marks[:1] != ["\\data\\"]:
        raise JazhError(
            f"{path} is not an ARPA model: it has no \\data\\ header. Binary models are not read."
        )
    sections = [*(f"\\{order}-grams:" for order in range(1, len(promised) + 1)), "\\end\\"]
    if marks[1:] != sections or not found[1] or found != Counter(dict(enumerate(promised, 1))):
        raise JazhError(f"{path} is cut off or damaged: its n-grams do not match the counts in its header.")
