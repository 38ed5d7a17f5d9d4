"""`python -m benchmarks.peers`: jazh beside the original tools, in CPU seconds."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from jazh.threads import limit_threads


def main(
    corpus: Annotated[
        Path, typer.Argument(resolve_path=True, help="A folder with {train,tune,test}.{ja,zh}.")
    ],
    model: Annotated[
        Path | None, typer.Option(resolve_path=True, help="A folder with moses.ini and input.ja.")
    ] = None,
    moses: Annotated[
        Path | None, typer.Option(resolve_path=True, help="Moses, with bin/ and scripts/.")
    ] = None,
    giza: Annotated[
        Path | None, typer.Option(resolve_path=True, help="GIZA++, mkcls and snt2cooc.out.")
    ] = None,
    anymalign: Annotated[Path | None, typer.Option(resolve_path=True, help="anymalign.py")] = None,
    python2: Path = Path("python2.7"),
    only: Annotated[list[str] | None, typer.Option(help="Run just this comparison; may be repeated.")] = None,
) -> None:
    limit_threads(1)
    from benchmarks import against_anymalign, against_decoder, against_mert, against_training, threads

    with tempfile.TemporaryDirectory() as scratch:
        folder, results = Path(scratch), Path(scratch, "ours/results")
        seconds = against_training.our_system(corpus, results.parent)
        paths: dict[str, Any] = {"model": model, "moses": moses, "giza": giza, "anymalign": anymalign}
        comparisons: dict[str, tuple[Callable[..., Iterator[Any]], list[Any]]] = {
            "anymalign": (against_anymalign.sampling, [results / "corpus/katakana", python2, "anymalign"]),
            "decoder": (against_decoder.decoding, ["model", "moses", folder]),
            "mert": (against_mert.tuning, [results, "moses", folder]),
            "alignment": (against_training.word_alignment, [results, folder]),
            "phrases": (against_training.phrase_tables, [results, "moses", folder]),
            "lm": (against_training.language_model, [results, "moses", folder]),
            "system": (against_training.whole_system, [results, seconds, "moses", "giza", folder]),
            "threads": (threads.two_threads, [results]),
        }
        print("| Work | Peer, s | jazh, s | Ratio | Results |\n|---|---|---|---|---|")
        for name, (compare, arguments) in comparisons.items():
            if only and name not in only:
                continue
            absent = [
                f"--{key}" for key in arguments if key in paths and not (paths[key] and paths[key].exists())
            ]
            rows = (
                [f"{name}: not run; absent: {', '.join(absent)}"]
                if absent
                else compare(*(paths.get(key, key) for key in arguments))
            )
            for row in rows:
                print(row, flush=True)


if __name__ == "__main__":
    typer.run(main)
