"""Whether a sentence is negative, from its words.

A *negator* makes it so. Many other expressions may be translated either way: ませんか is an invitation, and 無効
becomes 无效 or 禁用. They are matched first, so the negator inside one does not count.
"""

from typing import NamedTuple

import regex

_PATTERNS = {
    "ja": r"""
        (?P<neither> [少危汚幼切]な[いくか] | [まい]ず(?![にと]) | 必ず | [はわ]ず[かれ]? | 恥ず | ず[っついれるらぶ]
            | [まむみしきかうね]ず[かくみい] | 行な | 亡くな | いぬ | 死ぬ | たぬ | ぬ[いくるれらりか] | まもなく | 間もなく )
      | (?P<either> な(?:ければ|くては|くちゃ|きゃ|いと|いでは)(?:(?:なら|いけ)な[いかく]|(?:なり|いけ)ません|ならず)?
            | ねばなら. | ざるを[え得]..?せ?ん? | かも(?:しれ|知れ)(?:な[いか]|ません) | しか[^、。]{0,12}?(?:な[いかく]|ません)
            | (?:ません|ない|なかった)(?:でした|です|でしょう|だろう|の|ん)*(?:か(?!ら)|[?？]) | じゃない[。!！]?$
            | (?:違い|ちがい|申し訳|仕方|しかた|[しよ]ようが|しょうが|もったい|とんでも|だらし|情け|限り|何と|なんと|問題)
              [がはも]?(?:な[いかく]|(?:あり|ござい)ません)
            | (?:す[みい]|済み|かまい|構い|たまり)ません | (?:つまら|くだら|かまわ|構わ|たまら|すま|足り|きた|あぶ|すく)な[いかく]
            | (?:だけ|ばかり|のみ)(?:では?|じゃ)?(?:なく|ならず) | [かも]かわらず | [関拘]わ?らず | 思わず | 絶えず | 相変わらず
            | とりあえず | 取り敢えず | なく[なすしさ] | [うくすつるむぐぶ]な[。!！よ] | まい[。と] | ねえ | なし | へん[。よでね]
            | [無不未非否禁拒欠失誤駄嫌違止忘難別除] | 苦手 | 下手 | だめ | ダメ | いいえ | いや | やめ | [にが]くい | づらい | かね[るま]
            | エラー | オフ | まだ | 全然 | あまり | めったに | 決して | 結構 | 大丈夫 | 以[内下外] | 遠慮 | 控え | 避け | 限り | ほとんど
            | 空[のでに] | アン\p{Katakana} | 少[なし] | 悪 | 残念 | ごめん | どうか | かどうか | いかが | どう[でだ] )
      | (?P<negator> ません | な(?:い|かっ|かろ|く|けれ|さそう) | (?<=[\p{Han}らかさたわまがばせえけきれめべりい])[ずぬ] )
    """,
    "zh": r"""
        (?P<neither> 非[常洲] | [特区分类级识性告个派送道差辨鉴区]别 | 别[人的名处墅] | 未来 | 无[线锡] | 莫[斯扎] | [沉淹埋出]没 )
      | (?P<either> (?P<asked>\p{Han})\p{Han}?[不没](?P=asked) | [是能可与]否 | 否则 | 不得不 | 对不起 | 差不多 | 了不起 | 要不
            | 不(?:好意思|过|错|久|管|论|仅|但|只|止|光|断|同|幸|少|然|如|安|客气|用谢|得了|禁|满|良|舒服|是吗|是么)
            | 无(?:论|聊|数|比|效|限|疑|误|奈|辜|情|礼|视) | 没(?:关系|错|事|问题|想到) | 除非 | 非[法得] | 莫[非名] | 未[知必婚]
            | [不没](?=[^，。]*[吗么][?？]) | [不没]有?[?？] | 别(?![\p{Han}]) | 禁[止用] | 拒 | 否 | 失[败去] | [缺难免] | 错误 | 请勿打扰
            | 讨厌 | 很少 | 忘 | 停止 | 防止 | 以免 | 只 | 仅 | 才 )
      | (?P<negator> [不没别无未非勿莫甭] )
    """,
}
_COMPILED = {language: regex.compile(pattern, regex.V1 | regex.VERBOSE) for language, pattern in _PATTERNS.items()}


class Polarity(NamedTuple):
    negators: list[tuple[int, int]]  # their spans
    either: bool  # it has an expression that may be translated as negative or as positive

    @property
    def may_be_negative(self) -> bool:
        return bool(self.negators) or self.either

    def contradicts(self, other: "Polarity") -> bool:
        """Whether one is surely negative and the other surely not."""
        return any(one.negators and not another.may_be_negative for one, another in ((self, other), (other, self)))


def polarity(text: str, language: str) -> Polarity:
    found = list(_COMPILED[language].finditer(text))
    return Polarity([one.span() for one in found if one["negator"]], any(one["either"] for one in found))
