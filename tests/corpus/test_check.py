import inspect
import os
from pathlib import Path

import pytest
import regex
from corpus.forms import FORMS, aligned, flipped, tsv
from toy import toy_pairs

from jazh.cli.check import command

PAIRS = toy_pairs(30)


def test_print_gives_the_accepted_pairs_and_nothing_else(jazh, save):
    done = jazh("check", *save(aligned([*PAIRS, PAIRS[0]])), "--print")
    assert done.stdout == tsv(PAIRS)
    assert "line 31: duplicate" in done.stderr
    workbook = save(FORMS["xlsx, untidy sheets"](PAIRS))
    assert jazh("check", workbook, "--print", "--source", "zh").stdout == tsv(flipped(PAIRS))


def test_the_summary(jazh, save):
    pairs = [("コーヒーを飲む", "喝咖啡"), ("本です", "这是书"), ("なし", ""), ("はい。", "是")]
    test = save({"test.tsv": "はい\t对\n"})
    shown = jazh("check", save({"c.tsv": tsv(pairs)}), "--test", test, "--dropped", "dropped.tsv").stdout
    rows = dict(regex.findall(r"(?m)^ *(\S.*?)  +(.*)$", shown))
    assert (rows["Pairs read"], rows["Kept"], rows["empty side"]) == ("5", "3", "1")
    assert rows["Overlap of train with test"] == "1"
    assert rows["Japanese characters a line"] == "mean 4.0, median 3, longest 7"
    assert rows["Katakana"].startswith("33.3%")
    assert "c.tsv\t4\ttrain\talso in test\tはい。\t是" in Path("dropped.tsv").read_text(encoding="utf-8")


def test_the_defaults_are_the_workflows(defaults):
    parameters = inspect.signature(command).parameters
    for name in ("encoding", "max_length", "max_ratio", "simplify"):
        assert parameters[name].default == defaults[name]


def test_mistakes_get_a_message(jazh, save):
    assert "wrong order" in jazh("check", *save(aligned(flipped(PAIRS))), status=1).stderr
    assert "missing.tsv: No such file" in jazh("check", "missing.tsv", status=1).stderr
    assert "--columns" in jazh("check", "c.ja", "--columns", "1", status=2).stderr


@pytest.mark.parametrize("name", ["c.tsv", "./c.tsv", "link.tsv", "hard.tsv", "."])
def test_the_list_of_dropped_pairs_replaces_no_input(jazh, save, name):
    save({"c.tsv": tsv(PAIRS)})
    Path("link.tsv").symlink_to("c.tsv")
    Path("hard.tsv").hardlink_to("c.tsv")
    assert regex.search(
        "also an input|is a folder", jazh("check", "c.tsv", "--dropped", name, status=1).stderr
    )
    assert Path("c.tsv").read_text() == tsv(PAIRS)


def test_a_pipe_is_written_to_and_stays_a_pipe(jazh, save):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    jazh("check", save({"c.tsv": tsv(PAIRS * 2)}), "--dropped", "pipe")
    assert os.read(reader, 2**16).count(b"duplicate") == len(PAIRS)
    assert Path("pipe").is_fifo()
