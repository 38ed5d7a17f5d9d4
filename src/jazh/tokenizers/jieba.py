"""Chinese words, by Jieba."""

from collections.abc import Sequence

from jazh.tokenizers.base import Tokenizer, by_window


class Jieba(Tokenizer):
    def words(self, lines: Sequence[str]) -> list[list[str]]:
        import jieba

        jieba.setLogLevel("WARNING")
        return by_window(lambda text: [word for word in jieba.cut(text) if word.strip()], lines)
