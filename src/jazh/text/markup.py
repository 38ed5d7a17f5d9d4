"""The grammar of markup: the parts of a message that are not language, and must come out as typed.

Each match is one token, in the corpus and in the translator. Bounded repeats keep the scan linear.
"""

import regex

# printf with POSIX's and glibc's extensions, which also covers strftime's %Y and Qt's %n.
_CONVERSION = r"""
    [-+\#0']{0,4} (?:\d{1,3}|\*(?:\d{1,2}\$)?)? (?:\.(?:\d{1,2}|\*(?:\d{1,2}\$)?))?
    (?: <PRI\w{2,10}> | (?:hh|ll|[hljztLq])[diouxXnscfFeEgGaA] | [A-Za-z@] )
"""
_PLACEHOLDER = rf"""
      %L?[0-9]{{1,2}}(?![0-9$.]|[a-zA-Z](?![a-zA-Z])|ll?[dux]|z[du]) | %Ln          # Qt's %1  %L1
    | %(?:\d{{1,2}}\$|\([\w.-]{{1,64}}\)|<(?!PRI)\w{{1,64}}>){_CONVERSION}          # %1$s  %(name)s
    | (?<![0-9])%{_CONVERSION} | %[0-9]{{1,2}} | %%                                 # %s  %.*s  %zu
    | \{{\{{[^{{}}]{{0,100}}\}}\}} | \{{[%$][^{{}}]{{0,100}}[%$]\}}                 # {{{{ name }}}}
    | \{{[\w.]{{1,64}}[:!,][[\ -~]--[{{}}]]{{0,64}}\}}                              # {{0:%Y}}
    | [$%]?\{{[\w.:!,\[\]<>^+-]{{0,64}}\}}                                          # {{count}}
    | \$t?\([!-(*-~]{{1,100}}\) | \$[A-Za-z_][A-Za-z0-9_]* | \$[0-9](?![0-9]|[.,][0-9])
    | (?<![[!-~\p{{Han}}\p{{Katakana}}]--["'(\[]]):[a-z][a-z_]{{1,30}}(?![!-~&&[\w:]])  # :name
"""
_TAG = r"""
      </?(?:[A-Za-z][A-Za-z0-9:_-]{0,40}(?:\s[^<>]{0,500})?|[0-9]{1,2})/?> | <!--[^<>]{0,500}-->
    | &(?:[A-Za-z]{2,8}|\#[0-9]{1,7}|\#x[0-9A-Fa-f]{1,6});
"""
MNEMONIC = r"[(（][&_~][A-Za-z0-9][)）]"
_NAME = r"[\p{Han}\p{Katakana}ー]{1,40}"
# Japanese or Chinese belongs to an address only as a whole step of its path.
_STEP = rf"(?:\p{{L}}{{1,40}}(?=[/\\]|\.[a-z])|{_NAME}(?=[\s\p{{Hiragana}}]|$))"
_ADDRESS = rf"""
      (?:https?|ftp|file)://
      (?:[A-Za-z0-9._~:/?\#@!$&*+,;=%-]|(?<=[/=\#]){_STEP}){{1,2000}}(?<![.~:?@!$&*+,;%-])
    | [A-Za-z0-9][A-Za-z0-9._+-]{{0,63}}@[A-Za-z0-9-]{{1,63}}(?:\.[A-Za-z0-9-]{{1,63}})+
    | (?<![A-Za-z0-9])(?:[A-Za-z]:\\|\\\\(?=[A-Za-z0-9])|(?<![/%}}>])(?:~|\.\.?)?/(?=\.?[A-Za-z_]))
      (?:[A-Za-z0-9_.~/\\-]|(?<=[/\\]){_STEP}|\ (?=[A-Za-z0-9]{{1,30}}\\[A-Z])){{0,300}}(?<![.-])
"""
_ROLE = r"(?::[a-z][a-z:+.-]{0,30}:)"
_HAN_OR_KANA = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
# A reStructuredText link with a title, such as :ref:`設定 <config>`, is two pieces around that title.
# Nor is it code between the backticks of two quotations in the style `this'.
_CODE = rf"""
      (?:\\\ )? (?:
          ``(?:[^`]|`(?!`)){{1,300}}``
        | {_ROLE}? ` (?!(?=[^`]{{0,300}}?{_HAN_OR_KANA})[^`]{{0,300}}?(?:>`|')) [^`]{{1,300}}`_{{0,2}}
        | {_ROLE}`
        | (?<![A-Za-z0-9*]) (?: \*\*[A-Za-z_][[\ -~]--[*]]{{0,60}}(?<!\ )\*\*
                              | \*[A-Za-z_][A-Za-z0-9_.-]{{0,60}}\* )
        | <[^`<>]{{1,500}}>`_{{0,2}} | \[(?:\#[a-z0-9-]{{0,30}}|[0-9]{{1,3}})\]_
      ) (?:\\\ )?
    | \]\([^()\s]{{1,500}}(?:\([^()\s]{{0,100}}\)[^()\s]{{0,100}})?(?:\ "[^"]{{0,100}}")?\)    # ](link)
    | \\[\ nrt]
"""
_PART = r"[A-Za-z0-9]{1,60}(?:[._-][A-Za-z0-9]{1,60}){0,10}"
_TECHNICAL = rf"""
    (?<![A-Za-z0-9]) (?:
          (?:--?|[&_]_?)[A-Za-z](?:[A-Za-z0-9_]|-(?=[A-Za-z0-9])){{0,60}}              # --help  &File
          (?:={_PART})?(?:\(\))?
        | (?<![%}}>)-])[-+][0-9]{{1,20}}(?:[.,:][0-9]{{1,20}}){{0,5}}                             # -5
        | {_PART} (?: (?:(?:[:/=+]|::|->|\\(?![nrt])){_PART}(?:,[0-9]{{3}})?){{1,20}} (?:\(\))?   # 10:30
                    | \(\) )
    )
"""
PATTERN = f"{_CODE}|{_PLACEHOLDER}|{_TAG}|{MNEMONIC}|{_ADDRESS}|{_TECHNICAL}"

_UNNAMED = regex.compile(rf"%{_CONVERSION}|\{{(?:[:!][^{{}}]*)?\}}", regex.V1 | regex.VERBOSE)


def is_unnamed(unit: str) -> bool:
    """Whether it is a placeholder, such as %s or {}, that is known only by its place among the others."""
    return _UNNAMED.fullmatch(unit) is not None
