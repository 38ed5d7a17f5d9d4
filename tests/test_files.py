import gzip
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jazh import files, writing
from jazh.errors import JazhError

JAPANESE = "私は毎日コーヒーを飲みます。\n図書館はどこですか？\n明日は雨が降るでしょう。\n"
SIMPLIFIED = "我每天喝咖啡。\n图书馆在哪里？\n明天可能会下雨。\n"
TRADITIONAL = "我每天喝咖啡。\n圖書館在哪裡？\n明天可能會下雨。\n"
ODD = [
    *[
        "",
        "a",
        "%s 件",
        "谢",
        "谢谢",
        "哈哈哈",
        "你好，世界！",
        "あら，元気？",
        "ｶﾞｲﾄﾞ",
        "𠮷",
        "葛\U000e0100",
        "①②③",
    ],
    *[
        "👨\u200d👩\u200d👧",
        "設定｜終了",
        "a ||| b",
        "[注]a<b&amp;c",
        "%1$sをNew Yorkへ{count}件送信",
        "(｀・ω・´)",
    ],
]


@pytest.mark.parametrize("text", ODD)
def test_short_and_odd_utf8(text):
    for whole in (text, f"{text}\n", f"{text}\r\n" * 100):
        for encoding in ("utf-8", "utf-8-sig"):
            assert files.decode(whole.encode(encoding), "name") == whole


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((JAPANESE, name) for name in ("cp932", "euc_jp", "utf-16", "utf-16-le", "utf-16-be")),
        *((SIMPLIFIED, name) for name in ("gb18030", "utf-16")),
        (TRADITIONAL, "big5"),
    ],
)
def test_other_encodings(text, encoding):
    for whole in (text, text * 200):
        assert files.decode(whole.encode(encoding), "name") == whole


def test_bytes_that_are_not_text_are_refused():
    with pytest.raises(JazhError, match="name is not text"):
        files.decode(bytes(range(255)), "name")
    with pytest.raises(JazhError, match="name is not text in utf-8"):
        files.decode(JAPANESE.encode("cp932"), "name", "utf-8")


@given(st.lists(st.text("aあ \u2028\x85\x0c")), st.sampled_from(["\n", "\r\n"]))
def test_lines_end_only_at_line_ends(lines, end):
    assert files.split_lines("".join(line + end for line in lines), "name") == lines


def test_limits(tmp_path, monkeypatch):
    (tmp_path / "big.gz").write_bytes(gzip.compress(b"a" * 2000))
    (tmp_path / "big").write_bytes(b"a" * 2000)
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1000)
    with pytest.raises(JazhError, match="expands to more than 1,000 bytes"):
        files.read_bytes(tmp_path / "big.gz")
    with pytest.raises(JazhError, match="has 2,000 bytes; the limit is 1,000"):
        files.read_bytes(tmp_path / "big")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    writing.write_lines(tmp_path / "out", ["old"])
    with pytest.raises(KeyboardInterrupt), writing.atomic(tmp_path / "out") as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old\n"}


def test_japanese_that_starts_late_decides_the_encoding():
    text = "id,text\n" * 40_000 + JAPANESE
    assert files.decode(text.encode("euc_jp"), "name") == text


@pytest.mark.parametrize("encoding", ["hex", "rot13", "nonesuch"])
def test_a_codec_that_is_no_text_encoding_is_named(jazh, encoding):
    done = jazh("tokenize", "--arm", "unseg", "--encoding", encoding, stdin="61\n", status=1)
    assert "is not a text encoding" in done.stderr


def test_only_a_plain_file_is_replaced_and_a_link_stays_a_link(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(JazhError, match="not a plain file"):
        writing.write_text(tmp_path / "pipe", "text")
    (tmp_path / "file").touch(0o600)
    (tmp_path / "link").symlink_to("file")
    writing.write_text(tmp_path / "link", "text")
    assert ((tmp_path / "file").read_text(), (tmp_path / "file").stat().st_mode & 0o777) == ("text", 0o600)
