"""Choosing the device, and the precision on it."""

import os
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
    if name == "cpu" or not torch.cuda.is_available():
        return torch.device("cpu")
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # without it, cuBLAS is not reproducible
    torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles attention anew for each shape of batch
    return torch.device("cuda")


def make_gpu_reproducible() -> None:
    """For the rest of the process, kernels add up their terms in one order, so a seed decides the weights."""
    torch.use_deterministic_algorithms(True)
    torch.utils.deterministic.fill_uninitialized_memory = False  # type: ignore[attr-defined]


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
