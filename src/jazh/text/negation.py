"""Whether a sentence is negative, from its words. There are four kinds of match, which are tried in order.

- `lookalike`: a word that only holds the letters of a negator, such as 少ない or 非常.
- `idiom`: a negator that negates nothing, as in the invitation ませんか. Its translation may have one too.
- `implied`: a word such as 無効 or 失败, which can translate a negation or be translated by one.
- `negator`.
"""

from itertools import pairwise
from typing import NamedTuple

import regex

_NAI = r"(?:な[いかく]|(?:あり|ござい)?ません)"
_WORDS = {
    "ja": {
        "lookalike": r"""
            [危汚幼切]な[いくか] (?:あぶ|きた)な[いくか] 行な 亡くな 必ず かならず 恥ず [いま]ず(?![にと])
            はず わずか ず[っついれるらぶ] [まむみしきかうねた]ず[かくみいね] いぬ 死ぬ たぬ
            ぬ[いくるれらりか] 是非
        """,
        "idiom": rf"""
            な(?:ければ|くては|くっ?ちゃ|きゃ|いと)(?:(?:な[らり]|いけ){_NAI}|ならず|だめ|ダメ|駄目|[ねよな]?(?:[。!！]|$))
            ねばなら.
            ざるを[え得]{_NAI} かも(?:しれ|知れ){_NAI} しか[^、。]{{0,12}}?{_NAI} じゃない[。!！]?$
            [ま間]もなく (?:ません|ない|なかった)(?:でした|です|でしょう|だろう|の|ん)*(?:か(?!ら)|[?？])
            (?:違い|ちがい|申し訳|仕方|しかた|しょう|もったい|とんでも|だらし|情け|限り|[何な]ん?と)[がはも]?{_NAI}
            (?:す[みい]|済み|かまい|構い|たまり)ません (?:つまら|くだら|かまわ|構わ|たまら|すま){_NAI}
            (?:だけ|ばかり|のみ)(?:では?|じゃ)?(?:なく|ならず) (?:かか|[関拘])わ?らず 思わず 絶えず
            相変わらず (?:とりあえ|取り敢え)ず 大丈夫 結構です 久しぶり かどうか かしら いかが ごめん
        """,
        "implied": r"""
            (?:少|すく)な (?<![きえけせてねべめれらわ])なく[なすしさ] [うくすつるむぐぶ]な(?:[。!！よ、,]|$)
            まい[。と] ねえ なし
            へん[。よでね] [無不未非否禁拒欠失誤駄嫌違止忘難除悪] 苦手 下手 だめ ダメ いいえ (?<!い)いや
            やめ [にが]くい づらい かね[るま] エラー オフ まだ(?:です|だ|。|$) 全然 決して 以[内下外]
            遠慮 控え 避け 空[のでに] アン\p{Katakana}
        """,
        "negator": r"""
            ません な(?:い|かっ|かろ|く|けれ|さそう)
            (?<=[\p{Han}らかさたわまがばせえけきれめべりい])[ずぬ]
        """,
    },
    "zh": {
        "lookalike": r"""
            非[常洲] [特区分类级识性告个派送道差辨鉴区]别 别[人的名处墅] 未来 无[线锡] 莫[斯扎] [沉淹埋出]没
            不同(?=[的之]) (?<=[在从])不同
        """,
        "idiom": r"""
            (?P<asked>\p{Han})\p{Han}?[不没](?P=asked) [是能可与]否 不得不 对不起 差不多 了不起 要不
            无论 不(?:好意思|过|错|久|管|论|仅|但|只|止|光|断|少|然|如|得了|禁|是[吗么]) 非得 莫[非名]
            [不没]有?[?？] [不没](?=[^，。]*[吗么][?？]) 只 仅 才 必须 可能 也许 抱歉
        """,
        "implied": r"""
            不(?:同(?!意)|幸(?!福)|安(?![全装])|客气|用谢|满(?!足)|良|舒服)
            无(?:聊|数|比|效|限|疑|误|奈|辜|情|礼|视)
            没(?:关系|错|事|问题|想到) 非法 未[知必婚] 别(?!\p{Han}) 禁[止用] 拒 否 失[败去] [缺难免] 错误
            讨厌 很少 忘 停止 防止 除非
        """,
        "negator": "[不没别无未非勿莫甭]",
    },
}
_PATTERNS = {
    language: regex.compile(
        "|".join(f"(?P<{kind}>{'|'.join(words.split())})" for kind, words in kinds.items())
    )
    for language, kinds in _WORDS.items()
}
# The order of an implied word and its negator, and what may lie between them.
_NEGATED_IMPLIED = {
    "ja": (
        ("implied", "negator"),
        regex.compile(r"\p{Han}?(?:[れめまし]|され|しく)?(?:てい|[でく]は)?(?:あり)?"),
    ),
    "zh": (("negator", "implied"), regex.compile("[会要能有太再]?")),
}


class Polarity(NamedTuple):
    negators: list[tuple[int, int]]  # their spans
    implied: bool
    idiom: bool
    implied_is_negated: bool  # as in 忘れない, whose negation 忘了 does not translate

    def contradicted_by(self, translation: "Polarity") -> bool:
        if self.negators:
            return not (translation.negators or (translation.implied and not self.implied_is_negated))
        return bool(translation.negators) and not (self.implied or self.idiom)


def polarity(text: str, language: str) -> Polarity:
    found = list(_PATTERNS[language].finditer(text))
    implied, idiom = (any(one[kind] for one in found) for kind in ("implied", "idiom"))
    kinds, between = _NEGATED_IMPLIED[language]
    negated = any(
        first[kinds[0]] and second[kinds[1]] and between.fullmatch(text, first.end(), second.start())
        for first, second in pairwise(found)
    )
    return Polarity([one.span() for one in found if one["negator"]], implied, idiom, negated)
