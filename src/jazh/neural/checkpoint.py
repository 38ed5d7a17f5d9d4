"""The state of training between two updates, as one safetensors file."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from jazh.errors import JazhError
from jazh.writing import atomic

Curve = list[dict[str, Any]]


class Checkpoint(NamedTuple):
    """`run` is a hash of all that decides the training. A file of another run is ignored, then replaced."""

    path: Path
    run: str

    def save(self, state: Sequence[Tensor], curve: Curve) -> None:
        tensors = {str(number): tensor.detach().cpu() for number, tensor in enumerate(state)}
        with atomic(self.path) as scratch:
            save_file(tensors, scratch, {"run": self.run, "curve": json.dumps(curve)})

    def resume(self, state: Sequence[Tensor]) -> Curve:
        """Overwrite `state` with what was saved, and return the curve so far. It is empty for a new run."""
        if not self.path.exists():
            return []
        try:
            with safe_open(self.path, "pt") as stored:
                metadata = stored.metadata() or {}
                if metadata.get("run") != self.run:
                    return []
                for number, tensor in enumerate(state):
                    tensor.detach().copy_(stored.get_tensor(str(number)))
                return json.loads(metadata["curve"])
        except SafetensorError as error:
            raise JazhError(
                f"{self.path} is damaged ({error}). Delete it to train from the start."
            ) from error
