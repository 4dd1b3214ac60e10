"""Every download here is of a made-up model, from a server of our own on loopback."""

import hashlib
import io
import json
import os
import stat
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from referee import folders, models
from referee.cli import main
from referee.ear import second
from referee.errors import RefereeError
from referee.models import archives, checks, manifest

WHISPER, VOSK, ZIP = "whisper-base", "vosk-small-en-us", "small.zip"
WHISPER_FILES = {"config.json": b"{}", "tokenizer.json": b"[]", "model.safetensors": bytes(range(256)) * 4_000}
VOSK_FILES = {
    f"small/{name}": name.encode() * 9_000
    for name in ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")
}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def laid_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Site(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.answer()

    def do_GET(self):
        self.wfile.write(self.answer()[: self.server.cut_after])

    def answer(self):
        self.server.asked.append((self.path, self.headers["Range"]))
        body = self.server.files.get(self.path.rpartition("/")[2], b"")
        start = int(self.headers["Range"][6:-1]) if self.headers["Range"] and self.server.resumes else 0
        self.send_response(404 if not body else 416 if start >= len(body) else 206 if start else 200)
        self.send_header("Content-Length", str(len(body[start:])))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", models.find(WHISPER).revision)
        self.end_headers()
        return body[start:]

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    server.files = {**WHISPER_FILES, ZIP: zipped(VOSK_FILES)}
    server.asked, server.cut_after, server.resumes = [], None, True
    address = f"http://127.0.0.1:{server.server_port}"

    listed = json.loads((folders.bundled("models") / "manifest.json").read_text())
    for name, files in {WHISPER: WHISPER_FILES, VOSK: [ZIP]}.items():
        listed["models"][name]["sha256"] = {file: hashlib.sha256(server.files[file]).hexdigest() for file in files}
    laid_out(tmp_path, {"manifest.json": json.dumps(listed).encode()})
    monkeypatch.setattr(manifest, "folders", SimpleNamespace(bundled=lambda _: tmp_path, cache=folders.cache))
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("REFEREE_VOSK_MIRROR", address)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    # The client reads HF_ENDPOINT once, as it is imported, into these two.
    monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", address)
    template = address + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setattr("time.sleep", lambda _: None)  # the Hugging Face client's waits between tries
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def test_whisper_comes_by_name_at_its_revision(site, capsys):
    assert contents(models.locate(WHISPER)) == WHISPER_FILES
    folder = "/openai/whisper-base/resolve/e37978b90ca9030d5170a5c07aadb050351a65bb"
    assert {path for path, _ in site.asked} == {f"{folder}/{name}" for name in WHISPER_FILES}
    assert capsys.readouterr().out == ""


def test_vosk_is_unpacked_with_a_progress_bar(capsys):
    assert (models.locate(VOSK) / "am/final.mdl").read_bytes() == VOSK_FILES["small/am/final.mdl"]
    assert "100%" in capsys.readouterr().err
    assert not list(folders.cache().rglob("*.zip*"))


@pytest.mark.parametrize("name", [WHISPER, VOSK])
def test_a_later_run_makes_no_call_and_hashes_no_file(site, monkeypatch, name):
    folder = models.locate(name)
    site.asked.clear()
    monkeypatch.delattr(checks, "sha256")
    assert models.locate(name) == folder
    assert not site.asked


@pytest.mark.parametrize(("name", "file"), [(WHISPER, "model.safetensors"), (VOSK, "am/final.mdl")])
@pytest.mark.parametrize("harm", ["one byte", "cut", "gone"])
def test_damage_is_noticed_and_the_remedy_works(name, file, harm):
    path = models.locate(name) / file
    good, before = path.read_bytes(), path.stat()
    (models.prepared_folder(name) / "graph").touch()
    path.unlink()
    if harm != "gone":
        path.write_bytes(good[:9_000] + (b"?" + good[9_001:] if harm == "one byte" else b""))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(RefereeError, match=f"{path.name} is missing or damaged.*referee models download {name}"):
        models.locate(name)
    assert main(["models", "verify"]) == 1
    assert main(["models", "download", name]) == 0
    assert (models.locate(name) / file).read_bytes() == good
    assert not contents(models.prepared_folder(name))


@pytest.mark.parametrize("name", [WHISPER, VOSK])
def test_no_network_on_the_first_run(site, name):
    site.shutdown()
    site.server_close()
    with pytest.raises(RefereeError, match=f"Cannot download {name}.*refused.*internet.*--model"):
        models.locate(name)
    assert not models.find(name).installed.exists()


@pytest.mark.parametrize("name", [WHISPER, VOSK])
def test_a_cut_off_download_installs_nothing_and_can_be_tried_again(site, name):
    site.cut_after = 1
    with pytest.raises(RefereeError, match=r"[Cc]heck the connection and try again"):
        models.locate(name)
    assert not models.find(name).installed.exists()
    site.cut_after = None
    assert models.locate(name).is_dir()


@pytest.mark.parametrize("resumes", [True, False])
def test_a_vosk_download_goes_on_from_where_it_stopped(site, resumes):
    site.cut_after = 1_000
    with pytest.raises(RefereeError, match="cut off"):
        models.locate(VOSK)
    site.cut_after, site.resumes = None, resumes
    models.download(VOSK)
    assert [wanted for _, wanted in site.asked] == [None, "bytes=1000-", "bytes=2000-", "bytes=3000-"]


def test_a_download_that_was_killed_after_its_last_byte_is_used(site):
    laid_out(models.find(VOSK).home, {f"arriving/{ZIP}.part": site.files[ZIP]})
    assert models.locate(VOSK).is_dir()
    assert len(site.asked) == 1


@pytest.mark.parametrize(("name", "file"), [(WHISPER, "config.json"), (VOSK, ZIP)])
def test_a_wrong_checksum_leaves_nothing(site, name, file):
    site.files[file] = b"<html>Sign in to the hotel's Wi-Fi</html>"
    with pytest.raises(RefereeError, match=f"{file} has the wrong checksum"):
        models.locate(name)
    assert not contents(models.find(name).home)


def test_a_model_that_has_left_the_site(site):
    del site.files[ZIP]
    with pytest.raises(RefereeError, match="Not Found"):
        models.locate(VOSK)


def test_two_at_once_download_once(site):
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(models.locate, [VOSK] * 4))) == 1
    assert len(site.asked) == 1


def test_a_referee_killed_while_installing_holds_nobody_up():
    home = laid_out(models.find(VOSK).home, {"unpacking/other/am/final.mdl": b"half"})
    die = "import filelock, os, sys; lock = filelock.FileLock(sys.argv[1]); lock.acquire(); os._exit(0)"
    subprocess.run([sys.executable, "-c", die, f"{home}.lock"], check=True)
    assert models.locate(VOSK).is_dir()
    assert not (home / "unpacking").exists()


@pytest.mark.parametrize(("name", "files"), [(WHISPER, WHISPER_FILES), (VOSK, VOSK_FILES)], ids=["whisper", "vosk"])
def test_a_users_folder_or_zip_is_used_and_never_written_to(site, tmp_path, name, files):
    mine = laid_out(tmp_path / "Zoë's", {**files, "copy.zip": zipped(files)})
    before = contents(mine)
    root = models.locate(name, mine)
    assert root == (mine if name == WHISPER else mine / "small") == models.locate(name, root)
    assert not checks.lacking(models.find(name), models.locate(name, mine / "copy.zip"))
    models.remove(name)
    assert contents(mine) == before
    assert not site.asked


@pytest.mark.parametrize(
    ("name", "files", "message"),
    [
        (WHISPER, VOSK_FILES, "not a Whisper model.*--engine"),
        (VOSK, WHISPER_FILES, "not a Vosk model.*am/final.mdl"),
        (VOSK, {name: b"x" for name in VOSK_FILES if "Gr" not in name}, "it has no graph/Gr.fst. "),
        (WHISPER, {**WHISPER_FILES, "model.safetensors": b"tiny"}, "model.safetensors in .* is damaged, or is not"),
    ],
)
@pytest.mark.parametrize("given", ["folder", "a.zip"])
def test_something_that_is_not_the_model(tmp_path, name, files, message, given):
    laid_out(tmp_path / "folder", files)
    (tmp_path / "a.zip").write_bytes(zipped(files))
    with pytest.raises(RefereeError, match=message) as error:
        models.locate(name, tmp_path / given)
    assert given in str(error.value)
    assert not list(models.find(name).home.glob("[uz]*"))


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = stat.S_IFLNK << 16
    return entry


@pytest.mark.parametrize("entry", ["../out", "small/../../out", "/out", "..\\out", "C:\\out", link("small/out")])
def test_an_archive_with_paths_outside_itself(tmp_path, entry):
    (tmp_path / "a.zip").write_bytes(zipped({**VOSK_FILES, entry: b".."}))
    with pytest.raises(RefereeError, match="points outside the archive"):
        models.locate(VOSK, tmp_path / "a.zip")
    assert not [*tmp_path.rglob("*out"), *tmp_path.rglob("final.mdl")]


@pytest.mark.parametrize("harm", [lambda z: b"", lambda z: z[:-500], lambda z: z[:999] + b"?" + z[1000:]])
def test_a_damaged_zip(site, tmp_path, harm):
    (tmp_path / "a.zip").write_bytes(harm(site.files[ZIP]))
    with pytest.raises(RefereeError, match=r"a.zip is not a zip, or it is cut off or damaged"):
        models.locate(VOSK, tmp_path / "a.zip")
    assert not list(tmp_path.rglob("final.mdl"))


def test_a_zip_that_is_too_large(site, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_BYTES", 1_000)
    with pytest.raises(RefereeError, match="unpacks to more than"):
        models.locate(VOSK, laid_out(tmp_path, site.files) / ZIP)


def test_a_copy_that_is_not_there(tmp_path):
    with pytest.raises(RefereeError, match=r"There is no .*nowhere"):
        models.locate(VOSK, tmp_path / "nowhere")


def test_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(RefereeError, match=r"Cannot use .*REFEREE_CACHE"):
        models.locate(VOSK)


def test_the_second_opinion_is_never_fetched_unasked(site, capsys):
    assert second.if_downloaded() is None
    assert (site.asked, capsys.readouterr().err) == ([], "")


def test_a_second_opinion_that_cannot_be_fetched_is_not_said_to_be_needed(site):
    with pytest.raises(RefereeError, match=r"wrong checksum.*use another network\.$"):
        models.download("whisper-small")
    site.files.clear()
    with pytest.raises(RefereeError, match=r"Cannot download.*try again\. The referee works without it\.$"):
        models.download("whisper-small")


def test_the_scraps_of_a_closed_referees_download_are_gone_before_the_next_starts(monkeypatch):
    arriving = laid_out(models.find(WHISPER).home / "arriving", {".cache/half.incomplete": b"half"})
    found, answer = [], Site.answer
    monkeypatch.setattr(Site, "answer", lambda site: found.extend(arriving.rglob("half.*")) or answer(site))
    assert contents(models.download(WHISPER)) == WHISPER_FILES
    assert found == []


def test_a_damaged_second_opinion_is_done_without(site, capsys):
    laid_out(models.find("whisper-small").installed, WHISPER_FILES)
    assert second.if_downloaded() is None
    assert "run: referee models download whisper-small" in capsys.readouterr().err
    assert site.asked == []


def test_the_command_lists_downloads_verifies_and_removes(capsys):
    def run(*words, status=0):
        assert main(["models", *words]) == status
        return "".join(capsys.readouterr())

    assert run().count("not downloaded") == 4
    run("download")
    (models.prepared_folder(WHISPER) / "graph").touch()
    assert run("list").count("not downloaded") == 3
    assert run("verify") == "whisper-base is sound.\n"
    assert "referee models download vosk-small-en-us" in run("verify", VOSK, status=1)
    assert "The models are: whisper-base" in run("remove", WHISPER, "..", status=1)
    assert run("remove", WHISPER, VOSK) == "Removed whisper-base.\nvosk-small-en-us was not there.\n"
    assert not models.find(WHISPER).home.exists()
