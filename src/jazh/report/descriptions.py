"""A system's spec, in words."""

from jazh.spec import SystemSpec, TokenizerSpec

TOKENS = {
    "characters": "characters",
    "katakana": "characters, with each Katakana run whole",
    "juman": "words by MeCab with the Juman dictionary",
    "jieba": "words by Jieba",
    "cwstransformer": "words by CWSTransformer",
    "sentencepiece": "subwords by SentencePiece ({model}, up to {size:,})",
    "command": "words by a command",
    "given": "the corpus's own words",
}
ALIGNERS = {
    "anymalign": "Anymalign's sampling, on single tokens",
    "anymalign-merged": "Anymalign's sampling, merged over n-gram lengths",
    "eflomal": "word alignment by eflomal",
    "hmm": "word alignment by two HMMs that agree",
    "ibm4": "word alignment by IBM model 4",
    "giza": "word alignment by GIZA++ or MGIZA",
    "given": "a given word alignment",
    "transformer": "a Transformer, with no phrase table",
}


def _tokens(tokenizer: TokenizerSpec) -> str:
    return (
        TOKENS[tokenizer.kind].format(**tokenizer.options)
        if tokenizer.kind in TOKENS
        else f"tokens by {tokenizer.kind}"
    )


def describe_arm(spec: SystemSpec) -> str:
    ja, zh = (_tokens(spec.tokenizers[language]) for language in ("ja", "zh"))
    return ja if ja == zh else f"Japanese in {ja}; Chinese in {zh}"


def describe(spec: SystemSpec) -> str:
    engine = f"Phrase pairs from {ALIGNERS[spec.aligner]}." if spec.phrase_based else "A Transformer."
    if spec.phrase_based and spec.has_network:
        engine += " A Transformer rescores its translations and adds its own, if that helps on the tune set."
    made = f"{describe_arm(spec)}. {engine}"
    return f"{spec.description} {made[0].upper()}{made[1:]}".strip()
