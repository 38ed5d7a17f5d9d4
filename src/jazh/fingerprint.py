"""A hash of the code that a module runs: Snakemake and Numba both miss edits to imported files."""

import ast
import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent


def _source_file(module: str) -> Path | None:
    stem = PACKAGE.parent.joinpath(*module.split("."))
    return next((path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()), None)


@cache
def _read(module: str) -> tuple[str, frozenset[str]]:
    """The module's syntax tree without comments or docstrings, and the jazh modules that it imports."""
    path = _source_file(module)
    if path is None:
        return "", frozenset()
    tree = ast.parse(path.read_bytes())
    imports = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("jazh"):
            imports |= {str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            node.body = node.body[1:]
    return ast.dump(tree), frozenset(imports - {"jazh"})


def fingerprint(module: str) -> str:
    """Changes when the code of `module`, or of any jazh module that it imports, changes."""
    reached, pending = set(), {module}
    while pending:
        reached |= pending
        pending = {name for seen in pending for name in _read(seen)[1]} - reached
    return hashlib.sha256("".join(_read(name)[0] for name in sorted(reached)).encode()).hexdigest()[:16]
