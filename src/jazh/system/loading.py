"""The engine of a model folder."""

from pathlib import Path
from typing import TYPE_CHECKING

from jazh.decoder.decoder import Decoder
from jazh.engines import ENGINES
from jazh.engines.base import Engine, Weights
from jazh.engines.builtin import Builtin
from jazh.spec import ModelSpec
from jazh.system.folder import INI, NETWORK, read_settings

if TYPE_CHECKING:
    from jazh.engines.neural import Neural


def load_engine(folder: Path, threads: int, spec: ModelSpec | None = None) -> tuple[Engine, Decoder | None]:
    """Also returns its decoder, if it has one.

    With `spec`, it is run by Moses or on a device as that says.
    """
    settings, phrases = read_settings(folder), None
    if settings.phrase_based:
        kind = ENGINES.load(spec.engine) if spec else Builtin
        phrases = kind(Decoder.load(folder / INI), settings.beam, threads, spec.moses if spec else None)
    decoder = phrases.decoder if phrases else None
    if phrases and not settings.network:
        return phrases, decoder
    device = (spec and spec.network_device) or "auto"
    return with_network(folder / NETWORK, device, phrases, threads, settings.network), decoder


def with_network(
    folder: Path, device: str, phrases: Builtin | None, threads: int, weights: Weights | None = None
) -> "Neural":
    """torch is slow to import, so only a system with a network does it."""
    from jazh.engines.neural import Neural
    from jazh.transformer.model import NeuralModel

    return Neural(NeuralModel.load(folder, device), phrases, threads, weights)
