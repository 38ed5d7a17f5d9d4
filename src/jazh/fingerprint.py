"""A hash of the code that a module runs: Snakemake and Numba both miss edits to imported files."""

import ast
import hashlib
import sys
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent


def _source_file(module: str) -> Path | None:
    """Found without importing anything.

    A module that is not jazh's, such as a plug-in, is sought on the path.
    """
    own = module.partition(".")[0] == "jazh"
    stems = [Path(root).joinpath(*module.split(".")) for root in ([PACKAGE.parent] if own else sys.path)]
    files = (path for stem in stems for path in (stem.with_suffix(".py"), stem / "__init__.py"))
    return next((path for path in files if path.is_file()), None)


@cache
def _read(module: str) -> tuple[str, frozenset[str]]:
    """The module's syntax tree without comments or docstrings, and the jazh modules at its top."""
    path = _source_file(module)
    if path is None:
        return "", frozenset()
    tree = ast.parse(path.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            node.body = node.body[1:]
    imports = set()
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("jazh"):
            imports |= {str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)}
    return ast.dump(tree), frozenset(imports - {"jazh"})


def fingerprint(*modules: str) -> str:
    """Changes when the code of `modules`, or of a jazh module that they import at their top, changes.

    A module that is imported only on demand, such as one format's reader, counts only where it is named.
    """
    reached, pending = set[str](), set(modules)
    while pending:
        reached |= pending
        pending = {name for seen in pending for name in _read(seen)[1]} - reached
    return hashlib.sha256("".join(_read(name)[0] for name in sorted(reached)).encode()).hexdigest()[:16]
