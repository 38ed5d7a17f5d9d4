"""The state of training after an epoch, as one safetensors file."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save

from jazh.writing import atomic

Curve = list[dict[str, Any]]


def save_checkpoint(
    path: Path, run: str, network: torch.nn.Module, optimizers: list[torch.optim.Optimizer], curve: Curve
) -> None:
    tensors = {f"network/{name}": tensor for name, tensor in network.state_dict().items()}
    for number, optimizer in enumerate(optimizers):
        for parameter, state in optimizer.state_dict()["state"].items():
            tensors |= {f"{number}/{parameter}/{key}": torch.as_tensor(value) for key, value in state.items()}
    on_host = {name: tensor.cpu() for name, tensor in tensors.items()}
    with atomic(path) as scratch:
        scratch.write_bytes(save(on_host, {"run": run, "curve": json.dumps(curve)}))


def resume(path: Path, run: str, network: torch.nn.Module, optimizers: list[torch.optim.Optimizer]) -> Curve:
    """Load the checkpoint if it is of this very run, and return the curve so far: a point per epoch."""
    if not path.exists():
        return []
    with safe_open(path, "pt") as stored:
        if stored.metadata()["run"] != run:
            return []
        network.load_state_dict({name: stored.get_tensor(f"network/{name}") for name in network.state_dict()})
        for number, optimizer in enumerate(optimizers):
            state: dict[int, dict[str, Any]] = {}
            for name in stored.keys():  # noqa: SIM118
                if name.startswith(f"{number}/"):
                    _, parameter, key = name.split("/")
                    tensor = stored.get_tensor(name)
                    whole = tensor if tensor.is_floating_point() else int(tensor)
                    state.setdefault(int(parameter), {})[key] = whole
            optimizer.load_state_dict({**optimizer.state_dict(), "state": state})
        return json.loads(stored.metadata()["curve"])
