import base64
import csv
import json
import re
import zipfile
from statistics import stdev

import pytest
from report.finished_run import AWKWARD_NAME, write_run

from jazh.files import read_lines
from jazh.metrics.evaluation import score


def read_table(path):
    """Rows by their first cell."""
    return {next(iter(row.values())): row for row in csv.DictReader(read_lines(path), delimiter="\t")}


def exported(results, name):
    return read_table(next(results.glob(f"report/tables/*/{name}.tsv")))


def test_scores_have_a_row_for_each_system_and_no_other(full_run):
    table = read_table(full_run / "scores.tsv")
    aligners, arms = ["anymalign", "anymalign-merged", "eflomal"], ["preseg", "unseg", "katakana"]
    assert list(table) == [f"{arm}.{aligner}" for aligner in aligners for arm in arms] + ["best"]
    expected = score(read_lines(full_run / "systems/best/test.txt"), read_lines(full_run / "corpus/test.zh"))
    assert table["best"] == {"system": "best", **{key: f"{value:.4f}" for key, value in expected.items()}}


def test_the_answer_follows_the_scores(findings):
    assert [finding["headline"] for finding in findings[:3]] == [
        "Unsegmented text is better with all 3 aligners.",
        "No clear difference.",
        "The merge beats the baseline in all 3 arms.",
    ]
    assert findings[1]["evidence"][0]["figures"] == "+0.00 (95% interval +0.00 to +0.00), p = 1.000"
    assert findings[3]["headline"].startswith("“best” leads")
    assert findings[3]["evidence"][1]["claim"] == f"best beats {AWKWARD_NAME}"


def test_the_papers_tables_hold_this_run_beside_the_paper(full_run):
    scores, row = read_table(full_run / "scores.tsv"), exported(full_run, "table6-eflomal")["BLEU-c4"]
    assert float(row["Unseg"]) == pytest.approx(float(scores["unseg.eflomal"]["bleu_c4"]), abs=0.0051)
    assert float(row["Unseg low"]) < float(row["Unseg"]) < float(row["Unseg high"])
    assert row[f"'{AWKWARD_NAME}"] == exported(full_run, "table4-anymalign")["BLEU-c4"]["Unseg"]
    assert row["Unseg+ (paper)"] == "20.43"
    entries = exported(full_run, "table3")
    assert [entries["i = 7"][arm] for arm in ["Pre-seg", "Unseg"]] == ["", "75"]
    assert [entries[name]["Unseg"] for name in ["i-merged", "baseline"]] == ["500", "15"]
    words = [len(line.split()) for line in read_lines(full_run / "corpus/preseg/train.zh")]
    assert exported(full_run, "table1")["Words: mean"]["Chinese"] == f"{sum(words) / len(words):.2f}"


def test_tuning_noise_is_apart_from_the_test_sets(full_run):
    references = read_lines(full_run / "corpus/test.zh")
    runs = json.loads((full_run / "systems/unseg.eflomal/test.runs.json").read_bytes())
    row = exported(full_run, "spread")["unseg.eflomal"]
    assert row["Tuning: SD"] == f"{stdev(score(lines, references)['bleu_c4'] for lines in runs):.2f}"
    width = float(row["Test BLEU-c4 high"]) - float(row["Test BLEU-c4 low"])
    assert float(row["Test set: SD"]) == pytest.approx(width / 3.92, rel=0.05)


def test_the_page_has_warnings_but_no_private_paths_or_secrets(full_run):
    page = (full_run / "report.html").read_text("utf-8")
    assert "The unseg language model took fixed discounts at orders 1, 3" in page
    assert "…/a.tsv has Traditional Chinese." in page and "https://example.org/a.tmx" in page
    downloads = "".join(base64.b64decode(data).decode() for data in re.findall(r';base64,([^"]*)"', page))
    assert "Rule\tJobs" in downloads and "tune\t2\t5.0\t4.0\t300\n" in downloads
    assert not re.search("hunter2|a private folder|/srv/", page + downloads)


def test_a_second_run_does_nothing_and_snakemakes_report_has_the_results(full_run, snakemake):
    folder = full_run.parent
    assert "Nothing to be done" in snakemake(folder, "report", snakefile=folder / "Snakefile")
    snakemake(folder, "report", "--report", "bundle.zip", snakefile=folder / "Snakefile")
    with zipfile.ZipFile(folder / "bundle.zip") as bundle:
        names = {name.rpartition("/")[2] for name in bundle.namelist()}
        page = bundle.read("bundle/report.html").decode()
    assert {"answer.tsv", "table5-anymalign-merged.tex", "figure1.svg", "tuning-best.svg"} <= names
    assert "5. Diagnosis" in page and "Each system's final feature weights." in page


def test_one_system_from_chinese(tmp_path, snakemake):
    results = write_run(tmp_path, source="zh", target="ja", arms=["unseg"], aligners=["giza"])
    snakemake(tmp_path, "report", snakefile=tmp_path / "Snakefile")
    page = (results / "report.html").read_text("utf-8")
    assert page.count("Not tested") == 3 and "unseg.giza beats floor" in page and "tuned once" in page
    assert "Chinese to Japanese" in page and "Leftover hanzi" in page and "Table 3" not in page
    assert list(exported(results, "scores")) == ["unseg.giza", "floor: copy", "floor: memory"]
    assert exported(results, "table1")["Words: mean"]["Chinese"] == ""


def test_an_external_file_of_another_length_is_named(tmp_path, snakemake):
    (tmp_path / "short.txt").write_text("好\n", "utf-8")
    write_run(tmp_path, arms=["unseg"], aligners=["eflomal"], external={"other": "short.txt"})
    printed = snakemake(tmp_path, "report_outsiders", snakefile=tmp_path / "Snakefile", status=1)
    assert "short.txt has 1 lines, but the reference results/corpus/test.zh has 100" in printed
