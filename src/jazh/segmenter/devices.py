"""Choosing the device, and the precision on it."""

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


def mixed_precision(device: torch.device, training: bool = False) -> torch.autocast:
    """bfloat16 on a GPU that has it, and for training on a CPU that has it. Weights stay float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = training and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
