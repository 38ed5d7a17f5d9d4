"""Choosing the device, and the precision on it."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from jazh.errors import JazhError


def choose_device(name: str) -> torch.device:
    if name not in ("auto", "cpu", "cuda"):
        raise JazhError(f"Unknown device {name!r}: choose auto, cpu or cuda.")
    if name == "cuda" and not torch.cuda.is_available():
        raise JazhError(
            f"The device is set to cuda, but PyTorch {torch.__version__} sees no GPU. Use auto or cpu, "
            "or install a CUDA build of PyTorch on a machine with a GPU."
        )
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def mixed_precision(device: torch.device) -> torch.autocast:
    """bfloat16 on a GPU that has it. Weights stay float32."""
    native = device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


@contextmanager
def device_failures_named(device: torch.device) -> Iterator[None]:
    """A full or failing GPU is something that the user can mend, so it gets a message."""
    try:
        yield
    except (torch.OutOfMemoryError, torch.AcceleratorError) as error:
        raise JazhError(
            f"The device {device} failed: {str(error).splitlines()[0]} "
            "Free its memory, or set the device to cpu."
        ) from error
