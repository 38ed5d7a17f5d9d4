"""A stage imports only from the stages before it, and a name belongs to one class."""

import ast
import re
from collections import Counter

from conftest import ROOT

PACKAGE = ROOT / "src/jazh"
STAGES = """
    errors cache garbage threads fingerprint files writing urls columns arrays indexes records registry spec
    progress launch kernels
    text corpus neural segmenter tokenizers align moses phrases lm features transformer decoder tuning engines
    system documents experiment metrics report jobs cli
""".split()  # noqa: SIM905


def nodes():
    for file in PACKAGE.rglob("*.py"):
        if (stage := file.relative_to(PACKAGE).parts[0].removesuffix(".py")) not in ("__init__", "__main__"):
            yield from ((file, stage, node) for node in ast.walk(ast.parse(file.read_bytes())))


def test_imports_follow_the_order_of_the_stages():
    backward = [
        f"{file.relative_to(PACKAGE)} imports {node.module}"
        for file, stage, node in nodes()
        if isinstance(node, ast.ImportFrom)
        and node.module.startswith("jazh.")
        and STAGES.index(node.module.split(".")[1]) > STAGES.index(stage)
    ]
    assert backward == []


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name for *_, node in nodes() if isinstance(node, ast.ClassDef) and node.name[0] != "_"
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_no_rule_and_no_part_of_the_report_knows_a_declared_system_by_name():
    files = [ROOT / "Snakefile", *ROOT.glob("rules/*"), *(PACKAGE / "report").rglob("*.*[yls]")]
    assert [file.name for file in files if re.search(r"""["'/]best["'/]""", file.read_text())] == []
