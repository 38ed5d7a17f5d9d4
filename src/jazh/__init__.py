"""Japanese–Chinese statistical machine translation without word segmentation."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from jazh.errors import JazhError

if TYPE_CHECKING:
    from jazh.segmenter.model import Segmenter
    from jazh.system.translator import Translator

__all__ = ["JazhError", "Segmenter", "Translator"]

_HOMES = {"Segmenter": "jazh.segmenter.model", "Translator": "jazh.system.translator"}


def __getattr__(name: str) -> Any:
    """Import on first use, because the two classes bring in PyTorch and Numba."""
    if name not in _HOMES:
        raise AttributeError(f"module 'jazh' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
