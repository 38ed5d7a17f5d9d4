import json
import os
import shutil
import signal
import subprocess
import sys
import tracemalloc

import pytest

from jazh import JazhError, Translator
from jazh.documents.references import read_glossary
from jazh.spec import TokenizerSpec
from jazh.system.folder import Settings, write_settings


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ﾌｧｲﾙを開く。ファイルを開く。", "打开文件。打开文件。"),
        ("ファイルサイズ", "文件大小"),
        ("%sに%d", "%s给%d"),
        ("<b>太</b>", "<b>粗</b>"),
        ("New Yorkは12は3", "New York 12 3"),
        ("https://example.org/aはb", "https://example.org/a b"),
        ("", ""),
    ],
)
def test_translate(model, line, expected):
    assert Translator.load(model).translate([line]) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "猫\tA|猫\n\nファイル\t文档\tnote\n",
        '"A|猫"\t"猫"\n"文档"\t"ファイル"\n',
        '猫,"A|猫"\r\nﾌｧｲﾙ,文档',
        "\ufeff猫;A|猫\n;\nファイル; 文档",
    ],
)
def test_a_glossary_forces_whole_terms(model, jazh, tmp_path, text):
    (tmp_path / "terms").write_text(text)
    assert (
        jazh(
            "translate", model, "--glossary", tmp_path / "terms", stdin="猫とファイル\nファイルーム\n"
        ).stdout
        == "A|猫和文档\nファイルーム\n"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [("猫\t猫\n犬\n", "line 2: expected a term"), ("猫\t甲\n猫\t乙", "already given as 甲")],
)
def test_a_faulty_glossary_is_named(tmp_path, text, message):
    (tmp_path / "terms").write_text(text)
    with pytest.raises(JazhError, match=message):
        read_glossary(tmp_path / "terms", "ja")


def test_nbest_and_alignment(model, jazh):
    rows = [
        json.loads(line)
        for line in jazh(
            "translate", model, "--nbest", 3, "--format", "jsonl", stdin="猫。𠮷とファイル\n\n"
        ).stdout.splitlines()
    ]
    assert [row["line"] for row in rows] == [0, 0, 0, 1]
    assert rows[0]["score"] >= rows[1]["score"] >= rows[2]["score"]
    assert len({row["text"] for row in rows}) == 4
    spans = {
        rows[0]["source"][slice(*one["source"])]: rows[0]["text"][slice(*one["target"])]
        for one in rows[0]["phrases"]
    }
    assert spans == {"猫": "猫", "。": "。", "𠮷": "𠮷", "と": "和", "ファイル": "文件"}
    assert jazh("translate", model, "--nbest", 2, stdin="ファイル").stdout.startswith("0 ||| ")


def test_alternatives_are_as_in_json_lines(model, jazh):
    first = Translator.load(model).alternatives(["猫と猫。 ファイル"], 2)[0][0]
    printed = json.loads(jazh("translate", model, "--format", "jsonl", stdin="猫と猫。 ファイル").stdout)
    assert first["text"] == first.text == printed["text"]
    assert [list(phrase["target"]) for phrase in first["phrases"]] == [
        phrase["target"] for phrase in printed["phrases"]
    ]


def test_many_alternatives_of_a_long_line_take_about_the_memory_of_their_text(model):
    translator, line = Translator.load(model), "猫とファイルを開く。" * 300
    translator.alternatives(["猫"], 2)
    tracemalloc.start()
    found = translator.alternatives([line], 1000)[0]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(found) == 1000 and peak < 25 * sum(sys.getsizeof(each.text) for each in found)
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)


def test_a_model_runs_only_the_command_that_it_is_given(model, jazh, tmp_path):
    folder, ran = shutil.copytree(model, tmp_path / "model"), tmp_path / "ran"
    write_settings(
        folder, Settings("ja", "zh", TokenizerSpec("command", {"command": ["touch", str(ran)]}), 100)
    )
    assert "--tokenizer-command" in jazh("translate", folder, stdin="猫\n", status=1).stderr
    assert (
        jazh("translate", folder, "--tokenizer-command", "sed 's/と/ と /'", stdin="猫とファイル\n").stdout
        == "猫和文件\n"
    )
    assert not ran.exists()


def test_ctrl_c_inside_a_kernel_is_a_keyboard_interrupt(model):
    """The alarm's handler raises as Ctrl-C's does. The caller's Numba settings are its own, too."""
    code = f"""if True:
        import numba, signal, jazh
        translator, cache = jazh.Translator.load({str(model)!r}), numba.config.CACHE_DIR
        translator.translate(["猫"])
        assert numba.config.CACHE_DIR == cache == ""
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        for _ in range(8):
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.05)
                while True:
                    translator.engine.decoder.decode([["猫", "と", "ファイル"] * 100], 20000)
            except KeyboardInterrupt:
                pass
    """
    assert (
        subprocess.run([sys.executable, "-c", code], env=os.environ | {"NUMBA_CACHE_DIR": ""}).returncode == 0
    )


def test_ctrl_c_ends_the_command_with_130(model, tmp_path):
    (tmp_path / "long").write_text(("猫とファイルサイズ" * 40 + "\n") * 20_000)
    command = [sys.executable, "-m", "jazh", "translate", model, tmp_path / "long"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as run:
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        run.stdout.read()
    assert run.returncode == 130
