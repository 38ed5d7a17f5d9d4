import pytest

from jazh.decoder.ini import new_ini, write_ini
from jazh.lm.arpa import write_arpa
from jazh.lm.estimation import estimate
from jazh.spec import TokenizerSpec
from jazh.system.folder import Settings, write_settings
from jazh.writing import write_lines

TABLE = {
    "ファイル": ["文 件", "档 案", "卷 宗"],
    "ファイル を 開 く": ["打 开 文 件"],
    "サイズ": ["大 小"],
    "を 開 く": ["打 开"],
    "猫": ["猫"],
    "と": ["和"],
    "。": ["。"],
}
TABLE |= {"%s に %d": ["%d 给 %s"], "太": ["粗"], "は": [""]}
# Entries such as a small corpus leaves behind: they lose or invent a negation, a bracket or a sign.
TABLE |= {
    "ファイル を 開 か な い": ["打 开 文 件"],
    "を 開 か": ["打 开"],
    "な": [""],
    "い": ["", "不"],
    "犬": ["不 狗", "狗"],
}
TABLE |= {"鳥": ["“ 鸟 `"], "/": ["和"], "猫 と %s": ["猫"], "本": ["本"], "日 本": ["日 本"]}


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    write_lines(
        folder / "table", (f"{one} ||| {other} ||| 0.5" for one, others in TABLE.items() for other in others)
    )
    write_arpa(
        folder / "lm",
        estimate(["打 开 文 件 。", "文 件 大 小", "猫 和 文 件", "档 案 室", "文 件", "不 狗"] * 3, 3).model,
    )
    ini = new_ini(folder, "table", 1, None, "lm")
    ini.distortion_limit = 0
    write_ini(folder / "moses.ini", ini)
    write_settings(folder, Settings("ja", "zh", TokenizerSpec("katakana"), 100, True, keep_negation=True))
    return folder
