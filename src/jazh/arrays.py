"""Arrays on disk. Kernels index them without bounds checks, so none is used before its checksum is."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from isal.isal_zlib import crc32
from safetensors import SafetensorError
from safetensors.numpy import load, save

from jazh.errors import JazhError
from jazh.writing import atomic


def array_checksum(arrays: Mapping[str, np.ndarray], about: str = "") -> str:
    """Of the arrays' names, types, shapes and values, and of the text `about` them."""
    value = crc32(about.encode(errors="replace"))
    for name, array in sorted(arrays.items()):
        value = crc32(f"{name} {array.dtype.descr} {array.shape}".encode(), value)
        value = crc32(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data, value)
    return f"{value:08x}"


def save_arrays(path: Path, arrays: Mapping[str, np.ndarray]) -> None:
    """As a safetensors file, with a checksum in its header."""
    with atomic(path) as scratch:
        scratch.write_bytes(save(dict(arrays), {"checksum": array_checksum(arrays)}))


def load_arrays(path: Path) -> dict[str, np.ndarray]:
    """Copies in memory, so that nothing that happens to the file later can reach a running program.

    Files of format 1 have no checksum, and are judged by what they hold.
    """
    data = path.read_bytes()
    try:
        arrays = load(data)
        header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])
    except (SafetensorError, KeyError, ValueError) as error:
        raise damaged(path, str(error)) from error
    expected = (header.get("__metadata__") or {}).get("checksum")
    if expected is not None and expected != array_checksum(arrays):
        raise damaged(path, "its checksum is wrong")
    if expected is None and not all(part.any() for part in np.array_split(np.frombuffer(data, np.uint8), 16)):
        raise damaged(path, "part of it is blank")
    if not all(np.isfinite(array).all() for array in arrays.values()):
        raise damaged(path, "some of its numbers are not finite")
    return arrays


def damaged(path: Path, sign: str) -> JazhError:
    return JazhError(f"{path} is cut off or damaged ({sign}). Copy the model again.")
