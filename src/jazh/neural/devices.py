"""Choosing the device, and the precision on it."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from jazh.errors import JazhError

MIN_BFLOAT16_WIDTH = 160  # on a CPU; a narrower network gains little or loses, because of the conversions


def choose_device(name: str) -> torch.device:
    if name not in ("auto", "cpu", "cuda"):
        raise JazhError(f"Unknown device {name!r}: choose auto, cpu or cuda.")
    if name == "cuda" and not torch.cuda.is_available():
        raise JazhError(
            f"The device is set to cuda, but PyTorch {torch.__version__} sees no GPU. Use auto or cpu, "
            "or install a CUDA build of PyTorch on a machine with a GPU."
        )
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def has_bfloat16(device: torch.device) -> bool:
    """Whether it multiplies bfloat16 in hardware. Emulated, as with AVX2 alone, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def mixed_precision(device: torch.device, width: int) -> torch.autocast:
    """bfloat16 where it is faster for a network of this width. Weights stay float32."""
    pays = device.type == "cuda" or width >= MIN_BFLOAT16_WIDTH
    return torch.autocast(device.type, torch.bfloat16, enabled=pays and has_bfloat16(device))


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
