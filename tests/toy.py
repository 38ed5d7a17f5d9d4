"""A toy Japanese–Chinese corpus from a template grammar. The words and templates are model-written.

Spaces in the Chinese templates mark words; the corpus has none.
"""

import csv
import random
from pathlib import Path

import yaml


def table(text):
    return [tuple(entry.split("/")) for entry in text.split()]


WORDS = {
    "who": table(
        "私/我 彼/他 彼女/她 先生/老师 学生/学生 母/妈妈 友達/朋友 医者/医生 トム/汤姆 エンジニア/工程师"
    ),
    "when": table("今日/今天 明日/明天 毎日/每天 今晩/今晚 来週/下周 週末/周末"),
    "place": table("学校/学校 図書館/图书馆 駅/车站 公園/公园 ホテル/酒店 レストラン/餐厅 スーパー/超市"),
    "quality": table("高い/贵 安い/便宜 新しい/新 有名/有名 人気/受欢迎"),
    "item": table("ファイル/文件 メール/邮件 メッセージ/消息 画像/图片 フォルダー/文件夹 パスワード/密码"),
    "action": table("削除/删除 保存/保存 送信/发送 コピー/复制 ダウンロード/下载"),
    "name": [(name, name) for name in ["Anna", "Linux", "GitHub", "New York", "Tokyo"]],
    "slot": [(slot, slot) for slot in ["%s", "%1$s", "{count}", "%(total)d"]],
    "number": [(str(number), str(number)) for number in [2, 3, 5, 10, 25, 100]],
}
OBJECTS = {
    ("食べ", "吃"): table("パン/面包 ケーキ/蛋糕 魚/鱼 りんご/苹果 カレー/咖喱"),
    ("飲み", "喝"): table("コーヒー/咖啡 水/水 ビール/啤酒 お茶/茶 ジュース/果汁"),
    ("読み", "读"): table("本/书 新聞/报纸 雑誌/杂志 手紙/信 レポート/报告"),
    ("買い", "买"): table("カメラ/相机 パソコン/电脑 靴/鞋 チケット/票 本/书 パン/面包"),
    ("見", "看"): table("テレビ/电视 映画/电影 ニュース/新闻 写真/照片"),
}
TEMPLATES = [
    ("{who}は{when}{thing}を{verb}ます。", "{who} {when} {verb} {thing} 。", 4),
    ("{who}は{when}{thing}を{verb}ません。", "{who} {when} 不 {verb} {thing} 。", 3),
    ("{who}は{place}で{thing}を{verb}ました。", "{who} 在 {place} {verb} 了 {thing} 。", 4),
    ("{who}は{place}で{thing}を{verb}ますか？", "{who} 在 {place} {verb} {thing} 吗 ？", 2),
    ("{who}は{when}{place}へ行きます。", "{who} {when} 去 {place} 。", 2),
    ("{place}の{thing}はとても{quality}です。", "{place} 的 {thing} 很 {quality} 。", 2),
    ("{name}に{number}件の{item}があります。", "{name} 有 {number} 个 {item} 。", 1),
    ("{slot}件の{item}を{action}しました。", "已 {action} {slot} 个 {item} 。", 1),
    ("{name}の<b>{item}</b>を{action}できません。", "无法 {action} {name} 的 <b> {item} </b> 。", 1),
]
SIZES = {"train": 1200, "tune": 60, "test": 60}
TINY_BUDGETS = {
    "replicates": 1,
    "segmenter": {"train": ["words.txt"]},
    "anymalign": {
        "max_index": {"preseg": 2, "unseg": 3, "katakana": 3, "subword": 2},
        "baseline_passes": 20,
        "passes": 20,
    },
    "word_alignment": {"samplers": 1},
    "lm": {"order": 4},
    "neural": {"preset": "none"},
    "decoder": {"beam": 100},
    "tuning": {"iterations": 2, "nbest": 20, "restarts": 2, "beam": 50},
}
CONFIG = ("--configfile", "config.yaml")
REPORT = {"scores": 1, "report_analysis": 1, "report_tables": 1, "report_plots": 1, "report": 1, "all": 1}
ONE_ARM = {"arms": ["katakana"], "best": False}


def segmented_pairs(count, seed):
    """Distinct sentences as (Japanese, Chinese words). The grammar has about 10,000."""
    generator, pairs = random.Random(seed), {}
    while len(pairs) < count:
        ja, zh, _ = generator.choices(TEMPLATES, [weight for *_, weight in TEMPLATES])[0]
        verb = generator.choice(list(OBJECTS))
        chosen = {kind: generator.choice(words) for kind, words in WORDS.items()}
        chosen |= {"verb": verb, "thing": generator.choice(OBJECTS[verb])}
        japanese, chinese = ({kind: word[side] for kind, word in chosen.items()} for side in (0, 1))
        pairs[ja.format(**japanese)] = [word.format(**chinese) for word in zh.split()]
    return list(pairs.items())


def toy_pairs(count, seed=1):
    """`count` distinct (Japanese, Chinese) pairs, up to a few thousand."""
    return [(ja, "".join(words)) for ja, words in segmented_pairs(count, seed)]


def write_toy(folder, seed=1) -> Path:
    """Write the splits, `words.txt` for the segmenter, and a config with tiny budgets; return its path."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    pairs = segmented_pairs(sum(SIZES.values()), seed)
    random.Random(seed).shuffle(pairs)
    files = {"words.txt": [" ".join(words) for _, words in pairs[: SIZES["train"]]]}
    for split, size in SIZES.items():
        files[f"{split}.ja"] = [ja for ja, _ in pairs[:size]]
        files[f"{split}.zh"] = ["".join(words) for _, words in pairs[:size]]
        del pairs[:size]
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    corpus = {split: [[f"{split}.ja", f"{split}.zh"]] for split in SIZES}
    config = folder / "config.yaml"
    config.write_text(yaml.safe_dump({"seed": seed, "corpus": corpus, **TINY_BUDGETS}), encoding="utf-8")
    return config


def change(folder, **settings):
    config = yaml.safe_load((folder / "config.yaml").read_text())
    for key, value in settings.items():
        config[key] = config.get(key, {}) | value if isinstance(value, dict) else value
    (folder / "config.yaml").write_text(yaml.safe_dump(config))


def bleu(folder):
    """Each system's BLEU-c4 in a finished run."""
    return [
        float(line.split("\t")[1]) for line in (folder / "results/scores.tsv").read_text().splitlines()[1:]
    ]


def rows(path):
    """A TSV file's rows, as mappings."""
    return list(csv.DictReader(Path(path).read_text().splitlines(), delimiter="\t"))
