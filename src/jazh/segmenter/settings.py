"""The shapes and training schedules of the named models."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    """`plain` is the paper's Transformer, with a softmax over the whole vocabulary.

    Otherwise the encoder also reads bigrams and lexicon matches through convolutions, the decoder is
    fed the encoder's state at the current position, and the output is a choice of two.
    """

    width: int
    blocks: int
    heads: int
    plain: bool = False
    convolutions: int = 1
    bigram_width: int = 32


@dataclass(frozen=True)
class Preset:
    shape: Shape
    epochs: float  # the last one may be a part of the text
    batch_units: int
    learning_rate: float
    dropout: float = 0.0


PRESETS = {
    "default": Preset(
        Shape(64, 1, 1, convolutions=2), epochs=2, batch_units=2048, learning_rate=4e-3, dropout=0.3
    ),
    "long": Preset(
        Shape(96, 1, 2, convolutions=3), epochs=6, batch_units=2048, learning_rate=3e-3, dropout=0.5
    ),
    "plain-1": Preset(Shape(128, 1, 4, plain=True), epochs=3, batch_units=1024, learning_rate=3e-3),
    "plain-3": Preset(Shape(128, 3, 4, plain=True), epochs=4, batch_units=1024, learning_rate=3e-3),
}
