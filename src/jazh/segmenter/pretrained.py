"""The lower layers of a pretrained BERT, as the first part of the encoder. It needs `jazh[pretrained]`."""

from dataclasses import asdict, fields
from types import ModuleType

import torch
from torch import Tensor, nn
from torch.nn import functional

from jazh.errors import JazhError
from jazh.segmenter.settings import BertShape, FineTuning
from jazh.segmenter.symbols import PAD, SPECIAL, START, symbol

# BERT's token for a symbol that it lacks, or mostly saw in another form. A class gets a typical member.
STAND_INS = {
    SPECIAL[PAD]: "[SEP]",
    SPECIAL[START]: "[CLS]",
    **{f"<{len(number)} digits>": number for number in ("3", "20", "300", "1998", "10000")},
    "<number>": "15",
    "<latin>": "abc",
    **dict(zip("“”‘’—―", "\"\"''--", strict=True)),
    **dict(zip(",!?;:()", "，！？；：（）", strict=True)),
}


def _transformers() -> ModuleType:
    try:
        import transformers
    except ImportError as error:
        raise JazhError(
            f"A segmenter with a pretrained encoder needs an optional package ({error}). "
            "Install it with: pip install 'jazh[pretrained]'"
        ) from error
    return transformers


class BertEncoder(nn.Module):
    """Reads the segmenter's own symbols, and gives states of the segmenter's width."""

    def __init__(self, shape: BertShape, symbols: int, width: int) -> None:
        super().__init__()
        transformers = _transformers()
        config = transformers.BertConfig(
            **asdict(shape),
            vocab_size=symbols,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",  # on a CPU, fused attention's gradient is slow for short clauses
        )
        self.shape = shape
        self.bert = transformers.BertModel(config, add_pooling_layer=False)
        self.project = nn.Linear(shape.hidden_size, width)

    def forward(self, symbols: Tensor, visible: Tensor) -> Tensor:
        """Both are (clauses, positions). START is put in front as [CLS], and the first PAD is [SEP]."""
        output = self.bert(
            functional.pad(symbols, (1, 0), value=START), functional.pad(visible, (1, 0), value=True)
        )
        return self.project(output.last_hidden_state[:, 1:])


class PublishedBert:
    """A model from the Hugging Face Hub or a folder, cut down to the layers that are wanted."""

    def __init__(self, settings: FineTuning) -> None:
        transformers = _transformers()
        transformers.logging.set_verbosity_error()  # it would list each weight of the layers left out
        transformers.logging.disable_progress_bar()
        try:
            self._tokens = transformers.BertTokenizer.from_pretrained(settings.model).get_vocab()
            self._bert = transformers.BertModel.from_pretrained(
                settings.model,
                num_hidden_layers=settings.layers,
                add_pooling_layer=False,
                use_safetensors=True,
            )
        except (OSError, ValueError) as error:
            raise JazhError(
                f"Cannot get the pretrained encoder {settings.model}: {str(error).splitlines()[0]} "
                f"If you are offline, run `hf download {settings.model}` elsewhere and copy its cache here."
            ) from error
        self._frozen_layers = settings.frozen_layers
        self.shape = BertShape(*(getattr(self._bert.config, field.name) for field in fields(BertShape)))

    def symbols(self) -> list[str]:
        """Those that it knows, whether or not the training text has them."""
        return [symbol(token) for token in self._tokens if len(token) == 1]

    def initialize(self, encoder: BertEncoder, symbols: list[str]) -> None:
        """Copy the weights into `encoder`, with an embedding for each of `symbols`, and freeze its base."""
        unknown, weights = self._tokens["[UNK]"], self._bert.state_dict()
        rows = torch.tensor([self._tokens.get(STAND_INS.get(name, name), unknown) for name in symbols])
        weights["embeddings.word_embeddings.weight"] = weights["embeddings.word_embeddings.weight"][rows]
        encoder.bert.load_state_dict(weights)
        encoder.bert.embeddings.requires_grad_(False)
        encoder.bert.encoder.layer[: self._frozen_layers].requires_grad_(False)
