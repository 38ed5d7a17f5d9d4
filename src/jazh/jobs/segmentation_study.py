from importlib.resources import files
from pathlib import Path

import torch
from jinja2 import Template

from jazh.files import read_json, read_lines
from jazh.segmenter.gold import parse_gold
from jazh.segmenter.model import Segmenter
from jazh.segmenter.study import compare, free_and_edited, repaired
from jazh.spec import TokenizerSpec
from jazh.tokenizers.jieba import Jieba
from jazh.writing import write_json, write_text


def main(
    train: list[Path],
    test: list[Path],
    one_block: Path,
    three_blocks: Path,
    improved: Path,
    table: Path,
    page: Path,
    device: str,
) -> None:
    """Score the paper's segmenters and ours on each test file, and write the study's page."""
    torch.set_num_threads(1)
    known = {
        word for path in train for words in parse_gold(read_lines(path, None), str(path)) for word in words
    }
    folders = {"CWSTransformer-1": one_block, "CWSTransformer-3": three_blocks, "jazh": improved}
    models = {name: Segmenter.load(folder, device) for name, folder in folders.items()}
    tests = []
    for path in test:
        gold = parse_gold(read_lines(path, None), str(path))
        lines = ["".join(words) for words in gold]
        free, edited = free_and_edited(models["CWSTransformer-1"], lines)
        outputs = {
            "Jieba": Jieba(TokenizerSpec("jieba")).words(lines),
            "Transformer-1": free,
            "Transformer-1, post-edited": edited,
        }
        outputs |= {name: model.segment(lines) for name, model in models.items()}
        examples = repaired(gold, free, edited, outputs["CWSTransformer-1"])
        tests.append(
            {
                "name": path.name,
                "sentences": len(gold),
                "rows": compare(gold, outputs, known),
                "examples": examples,
            }
        )
    study = {
        "tests": tests,
        "curves": {name: read_json(folder / "curve.json") for name, folder in folders.items()},
    }
    write_json(table, study)
    template = Template(
        files("jazh.segmenter").joinpath("study.html").read_text(encoding="utf-8"), autoescape=True
    )
    write_text(page, template.render(study))
