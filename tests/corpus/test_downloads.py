import base64
import hashlib
import io
import shutil
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml
from corpus.forms import opus, tsv, zipped
from toy import toy_pairs

from jazh.corpus.entries import Location
from jazh.corpus.fetching import fetch_package, fetch_url
from jazh.errors import JazhError
from jazh.jobs import download
from jazh.urls import public

PAIRS = toy_pairs(60)
ZIP = opus(PAIRS)
SUM = hashlib.sha256(ZIP).hexdigest()


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.server.authorization = self.headers["Authorization"]
        if self.path == "/cut.zip":
            self.send_response(200)
            self.send_header("Content-Length", str(len(ZIP)))
            self.end_headers()
            self.wfile.write(ZIP[:100])
        else:
            super().do_GET()


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "site").mkdir()
    (tmp_path / "site/cmn-ja.txt.zip").write_bytes(ZIP)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "site")) as running:
        running.requests, running.root = [], f"http://127.0.0.1:{running.server_port}"
        running.url = f"{running.root}/cmn-ja.txt.zip?download=1"
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


def test_a_url_is_fetched_once_and_again_if_the_cache_is_damaged(server):
    location = Location(server.url, SUM.upper())
    assert fetch_url(location).read_bytes() == fetch_url(location).read_bytes() == ZIP
    assert len(server.requests) == 1
    fetch_url(location).write_bytes(b"damaged")
    assert fetch_url(location).read_bytes() == ZIP


@pytest.mark.parametrize(
    ("name", "sha256", "message"),
    [
        ("cmn-ja.txt.zip", "0" * 64, f"has the SHA-256 {SUM}, not 000"),
        ("missing.zip", None, "missing.zip answers 404"),
        ("cut.zip", None, "cut.zip could not be downloaded"),
    ],
)
def test_a_failed_download_leaves_nothing_in_the_cache(server, name, sha256, message):
    with pytest.raises(JazhError, match=message):
        fetch_url(Location(f"{server.root}/{name}", sha256))
    assert not list(Path("cache").rglob("*.zip"))


def test_offline_the_cache_serves_and_anything_else_says_why_not(server, jazh):
    assert jazh("check", server.url, "--print").stdout == tsv(PAIRS)
    server.shutdown()
    server.server_close()
    assert jazh("check", server.url, "--print").stdout == tsv(PAIRS)
    assert "To work offline" in jazh("check", f"{server.root}/other.zip", status=1).stderr


def test_a_local_file_is_held_to_its_sum(read):
    assert read({"c.zip": ZIP}, entry={"sha256": SUM}).kept == PAIRS
    with pytest.raises(JazhError, match=r"c.zip has the SHA-256"):
        read({"c.zip": ZIP}, entry={"sha256": "0" * 64})


def test_pip_fetches_a_package_only_with_the_pinned_sum(tmp_path, monkeypatch):
    info = {"METADATA": "Metadata-Version: 2.1\nName: toy\nVersion: 1\n", "WHEEL": "Wheel-Version: 1.0\n"}
    wheel = zipped({f"toy-1.dist-info/{name}": text for name, text in info.items()})
    Path("toy-1-py3-none-any.whl").write_bytes(wheel)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(JazhError, match=r"(?s)pip could not download toy 1.*HASHES"):
        fetch_package("toy", "1", "0" * 64)
    assert fetch_package("toy", "1", hashlib.sha256(wheel).hexdigest()).read_bytes() == wheel


def test_a_member_is_copied_out_of_a_cached_source_archive():
    cached, text = Path("cache/downloads/toy-1"), "你好/l\n".encode()
    cached.parent.mkdir(parents=True)
    with tarfile.open(cached, "w:gz") as archive:
        member = tarfile.TarInfo("toy-1/words.txt")
        member.size = len(text)
        archive.addfile(member, io.BytesIO(text))
    package = ["toy", "1", hashlib.sha256(cached.read_bytes()).hexdigest()]
    download.main(Path("words.txt"), package=package, member=member.name)
    assert Path("words.txt").read_bytes() == text


def test_the_workflow_downloads_only_the_url_and_then_needs_no_cache(server, snakemake, tmp_path):
    corpus = {"train": [{"path": server.url, "sha256": SUM}], "tune_size": 5, "test_size": 5}
    Path("my.yaml").write_text(yaml.safe_dump({"corpus": corpus}))
    shown = snakemake(tmp_path, "corpus", "--configfile", "my.yaml")
    assert "Pairs read" in shown
    assert "download_package" not in shown
    assert Path("results/corpus/train.zh").read_bytes().count(b"\n") == 50
    shutil.rmtree("cache")
    assert "Nothing to be done" in snakemake(tmp_path, "corpus", "--configfile", "my.yaml")


def test_a_missing_file_is_named_by_its_key(snakemake, tmp_path):
    Path("my.yaml").write_text("corpus: {test: [missing.tmx]}")
    shown = snakemake(tmp_path, "corpus", "--configfile", "my.yaml", status=1)
    assert "`corpus.test[0]` names missing.tmx, which does not exist" in shown
    assert "Traceback" not in shown


@pytest.mark.parametrize("name", ["cmn-ja.txt.zip", "missing.zip"])
def test_a_urls_secrets_stay_in_the_config(server, snakemake, jazh, tmp_path, name):
    url = f"{server.root.replace('//', '//ann:hunter2@')}/{name}?token=hunter3"
    (tmp_path / "site/cmn-ja.txt.zip").write_bytes(opus([*PAIRS, PAIRS[0]]))
    Path("my.yaml").write_text(yaml.safe_dump({"corpus": {"train": [url], "tune_size": 5, "test_size": 5}}))
    status = int(name == "missing.zip")
    shown = snakemake(tmp_path, "corpus", "--printshellcmds", "--configfile", "my.yaml", status=status)
    assert server.requests == [f"/{name}?token=hunter3"]
    assert server.authorization == "Basic " + base64.b64encode(b"ann:hunter2").decode()
    checked = jazh("check", url, "--dropped", "dropped.tsv", status=status)
    assert f"{server.root}/{name}" in shown and f"{server.root}/{name}" in checked.stdout + checked.stderr
    assert "hunter" not in shown + checked.stdout + checked.stderr
    assert [
        file.name for file in tmp_path.rglob("*") if file.is_file() and b"hunter" in file.read_bytes()
    ] == ["my.yaml"]


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://ann:p@ss/w#rd@example.org/a.tsv?key=1", "https://example.org/a.tsv"),
        ("https://ann:pass?word@example.org/a.tsv", "https://example.org/a.tsv"),
        ("ftp://token@example.org/a.tsv#part", "ftp://example.org/a.tsv"),
        ("http://example.org:8080/@ann/a.tsv?mail=a@b", "http://example.org:8080/@ann/a.tsv"),
        ("http://[::1]:80/a.tsv?key=1", "http://[::1]:80/a.tsv"),
    ],
)
def test_the_public_form_of_a_url(url, shown):
    assert public(url) == shown
