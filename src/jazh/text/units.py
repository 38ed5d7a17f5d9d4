"""The pieces of text that no arm and no segmenter cuts. Bounded repeats keep the scan linear."""

import regex

_PLACEHOLDER = r"""
      %(?:\d{1,2}\$|\([\w.-]{1,64}\))[-+#0]?\d{0,3}(?:\.\d{1,2})?[A-Za-z@]     # %1$s  %(name)s
    | (?<![0-9])%[-+#0]?\d{0,3}(?:\.\d{1,2})?l{0,2}[sdifuxXgcr@]               # %s  %.2f
    | %[0-9]{1,2} | %%
    | \{\{[^{}]{0,100}\}\} | \{[%$][^{}]{0,100}[%$]\}                          # {{ name }}  {% tag %}
    | [$%]?\{[\w.:!,\[\]<>^+-]{0,64}\}                                         # {count}  ${name}
    | \$[A-Za-z_][A-Za-z0-9_]*
"""
_TAG = r"""
      </?(?:[A-Za-z][A-Za-z0-9:_-]{0,40}(?:\ [^<>]{0,500})?|[0-9]{1,2})/?>
    | &(?:[A-Za-z]{2,8}|\#[0-9]{1,7}|\#x[0-9A-Fa-f]{1,6});
"""
_ADDRESS = r"""
      (?:https?|ftp)://[A-Za-z0-9._~:/?\#@!$&*+,;=%-]*[A-Za-z0-9_/=\#]
    | [A-Za-z0-9][A-Za-z0-9._+-]{0,63}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})+
"""
_LETTERS = r"[\p{Latin}\p{Nd}][\p{Latin}\p{Nd}\p{M}]*"
_WORD = rf"{_LETTERS}(?:(?:[._'’-]|(?<=\d)[,．](?=\d)){_LETTERS})*"
_MARKUP = f"{_PLACEHOLDER}|{_TAG}|{_ADDRESS}"
_KATAKANA = r"[\p{Katakana}&&\p{L}][[\p{Katakana}&&\p{L}]ー\p{M}]*"
# Most characters start none of the patterns above, and this look-ahead spares them the attempts.
_WHOLE = rf"(?=[%{{$<&\p{{Latin}}\p{{Nd}}])(?:{_MARKUP}|{_WORD})"

_FLAGS = regex.V1 | regex.VERBOSE
MARKUP = regex.compile(_MARKUP, _FLAGS)
WORD = regex.compile(_WORD, _FLAGS)
KATAKANA = regex.compile(_KATAKANA, _FLAGS)
# Flags are matched apart, since \X counts back over all the flags before each one.
_CHARACTER = r"\s|[\U0001F1E6-\U0001F1FF]{1,2}[\p{M}\u200d]*|\X"
_UNIT = regex.compile(f"{_WHOLE}|{_CHARACTER}", _FLAGS)
_GROUPED_UNIT = regex.compile(f"{_WHOLE}|{_KATAKANA}|{_CHARACTER}", _FLAGS)
_STANDS_ALONE = regex.compile(rf"{_WHOLE}|\s", _FLAGS)


def units(text: str, group_katakana: bool = False) -> list[str]:
    """Placeholders, tags, addresses, Latin words and numbers whole; all else a visible character at a time.

    Joining the result gives `text` back.
    """
    return (_GROUPED_UNIT if group_katakana else _UNIT).findall(text)


def stands_alone(unit: str) -> bool:
    """Whether a unit is a token of its own in every arm, the pre-segmented one too."""
    return _STANDS_ALONE.match(unit) is not None
