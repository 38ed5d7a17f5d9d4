"""The letters that Japanese and Chinese are written in."""

import regex

KANA = regex.compile(r"[[\p{Hiragana}\p{Katakana}]&&\p{L}]", regex.V1)
HAN_OR_KANA = regex.compile(r"[[\p{Han}\p{Hiragana}\p{Katakana}]&&\p{L}]", regex.V1)
