"""The shapes and training schedules of the named models."""

from dataclasses import dataclass

MAX_SMALL_EPOCHS = 4


@dataclass(frozen=True)
class Shape:
    """`plain` is the paper's Transformer, with a softmax over the whole vocabulary.

    Otherwise the encoder also reads bigrams and lexicon matches through convolutions, the decoder is
    fed the encoder's state at the current position, and the output is a choice of two. Such a network
    can do without cross-attention.
    """

    width: int
    blocks: int
    heads: int
    plain: bool = False
    convolutions: int = 1
    bigram_width: int = 32
    cross_attention: bool = True
    encoder_attention: bool = True  # without it, the encoder has convolutions and no Transformer blocks
    decoder_window: int | None = None  # the slots that self-attention sees, at two for each source symbol


@dataclass(frozen=True)
class BertShape:
    """Under the names of Hugging Face's `BertConfig`."""

    hidden_size: int
    intermediate_size: int
    num_attention_heads: int
    num_hidden_layers: int
    max_position_embeddings: int
    type_vocab_size: int


@dataclass(frozen=True)
class FineTuning:
    """The encoder starts with a BERT's lowest `layers`. Its embeddings and `frozen_layers` stay fixed."""

    model: str  # a name on the Hugging Face Hub, or a folder
    layers: int
    frozen_layers: int
    learning_rate: float


@dataclass(frozen=True)
class Preset:
    shape: Shape
    epochs: float  # the last one may be a part of the text
    batch_units: int
    learning_rate: float
    dropout: float = 0.0
    min_updates: int = 0  # a small text is read more often to reach these, up to MAX_SMALL_EPOCHS times
    checkpoints_per_epoch: int = 1
    fine_tuning: FineTuning | None = None

    def updates(self, per_epoch: int) -> float:
        return max(self.epochs * per_epoch, min(self.min_updates, MAX_SMALL_EPOCHS * per_epoch))


PRESETS = {
    "default": Preset(
        Shape(
            width=32,
            blocks=1,
            heads=1,
            convolutions=3,
            bigram_width=16,
            cross_attention=False,
            encoder_attention=False,
            decoder_window=6,
        ),
        epochs=1,
        batch_units=2048,
        learning_rate=6e-3,
        dropout=0.1,
        min_updates=500,
        checkpoints_per_epoch=2,
    ),
    "long": Preset(
        Shape(96, 1, 2, convolutions=3), epochs=6, batch_units=2048, learning_rate=3e-3, dropout=0.5
    ),
    "pretrained": Preset(
        Shape(64, 1, 1, convolutions=2, cross_attention=False),
        epochs=1,
        batch_units=2048,
        learning_rate=2e-3,
        dropout=0.3,
        min_updates=500,
        checkpoints_per_epoch=4,
        fine_tuning=FineTuning(
            "google-bert/bert-base-chinese", layers=8, frozen_layers=4, learning_rate=1.5e-4
        ),
    ),
    "plain-1": Preset(Shape(128, 1, 4, plain=True), epochs=3, batch_units=1024, learning_rate=3e-3),
    "plain-3": Preset(Shape(128, 3, 4, plain=True), epochs=4, batch_units=1024, learning_rate=3e-3),
}
