import io
import threading
import zipfile
from functools import partial
from hashlib import sha256
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from grader.authoring.data import find_data
from grader.authoring.loading import load_assignment

CONTENT = b"1, 2\n"


@pytest.fixture
def site(tmp_path, make_assignment, monkeypatch):
    """A folder that is served on loopback, and a function that looks for the data set published in it."""
    (folder := tmp_path / "site").mkdir()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("rows.data", CONTENT)
    (folder / "rows.data").write_bytes(CONTENT)
    (folder / "all.zip").write_bytes(packed.getvalue())
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("GRADER_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("GRADER_OFFLINE")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        address = f"http://127.0.0.1:{server.server_port}"
        settings = f"""
            [data."rows.data"]
            path = "set/rows.data"
            download = {{ url = "{address}/rows.data", sha256 = "{sha256(CONTENT).hexdigest()}" }}
            archive = {{ url = "{address}/all.zip", sha256 = "{sha256(packed.getvalue()).hexdigest()}" }}
        """
        assignment = load_assignment(make_assignment(toml=lambda text: text + settings))
        yield folder, lambda: find_data(assignment, ["rows.data"])
        server.shutdown()


def test_it_is_downloaded_once(site):
    folder, find = site
    assert find().found["rows.data"].read_bytes() == CONTENT
    for file in folder.iterdir():
        file.unlink()
    assert find().found["rows.data"].read_bytes() == CONTENT


def test_the_archive_is_tried_when_the_file_has_changed(site):
    folder, find = site
    (folder / "rows.data").write_text("edited")
    assert find().found["rows.data"].read_bytes() == CONTENT


def test_a_supplied_copy_comes_first_if_it_is_the_published_one(site, tmp_path, monkeypatch):
    _, find = site
    monkeypatch.setenv("GRADER_OFFLINE", "1")
    (supplied := tmp_path / "data" / "set" / "rows.data").parent.mkdir(parents=True)
    supplied.write_bytes(CONTENT)
    assert find().found == {"rows.data": supplied}
    supplied.write_text("edited")
    assert "not the published one" in find().remedy


def test_without_it_one_line_says_how_to_supply_it(site, tmp_path):
    folder, find = site
    for file in folder.iterdir():
        file.unlink()
    line = find().remedy
    assert "the download failed" in line
    assert "Put set/rows.data in a folder, set GRADER_DATA" in line
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
