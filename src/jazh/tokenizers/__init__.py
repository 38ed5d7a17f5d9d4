"""Cutting text into the tokens of an arm. Each kind of tokeniser is a module here and a line below."""

from jazh.registry import Registry

TOKENIZERS = Registry(
    "jazh.tokenizers",
    {
        "characters": "jazh.tokenizers.characters:Characters",
        "katakana": "jazh.tokenizers.characters:KatakanaRuns",
        "juman": "jazh.tokenizers.juman:Juman",
        "jieba": "jazh.tokenizers.jieba:Jieba",
        "cwstransformer": "jazh.tokenizers.cwstransformer:CWSTransformer",
        "sentencepiece": "jazh.tokenizers.sentencepiece:SentencePiece",
        "command": "jazh.tokenizers.command:Command",
        "given": "jazh.tokenizers.given:Given",
    },
)
