from pathlib import Path

from jazh.files import read_json, read_lines
from jazh.spec import ModelSpec
from jazh.system.loading import load_engine
from jazh.system.translator import Translator
from jazh.writing import write_json, write_lines


def main(
    model: Path,
    tuning: Path,
    source: Path,
    text: Path,
    spec: ModelSpec,
    threads: int,
    details: Path | None = None,
    runs: Path | None = None,
) -> None:
    """Translate a test set as `jazh translate --no-memory` would.

    `runs` gets the same by each tuning run's own weights.
    """
    (engine, decoder), lines = load_engine(model, threads, spec), read_lines(source)
    translator = Translator(model, engine, tokenizer_command=spec.tokenizer.options.get("command"))
    translations = [first for first, *_ in translator.alternatives(lines, 1)]
    write_lines(text, (translation.text for translation in translations))
    if details:
        write_lines(details, (translation.as_json() for translation in translations))
    if runs:
        outputs, tuned = [], read_json(tuning)["runs"]
        for run in tuned if len(tuned) > 1 else []:
            assert decoder
            decoder.set_weights(decoder.ini.vector(run["weights"]))
            outputs.append(translator.translate(lines))
        write_json(runs, outputs)
