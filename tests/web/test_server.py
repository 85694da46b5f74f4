import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from cribscore.web.server import Server
from docs.tools import bundle
from tests.browser import running


@pytest.fixture(scope="module")
def port():
    with running(Server(0)) as address:
        yield urlsplit(address).port


def status(port, method, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request(
        method, path, body, {name.replace("_", "-"): v for name, v in headers.items()}
    )
    return connection.getresponse().status


def test_it_serves_its_own_files_to_its_own_pages_only(port):
    assert (
        status(port, "GET", "/")
        == status(port, "GET", "/main.js?x", Host=f"localhost:{port}")
        == 200
    )
    assert status(port, "POST", "/api", "{}", Origin=f"http://127.0.0.1:{port}") == 200
    for path in ("/../api.py", "/%2e%2e/api.py", "//etc/passwd", "/screens", "/api"):
        assert status(port, "GET", path) == 404
    for headers in (
        {"Host": f"example.test:{port}"},
        {"Origin": "http://example.test"},
        {"Origin": "null"},
    ):
        assert status(port, "GET", "/", **headers) == status(port, "POST", "/api", **headers) == 403
    assert status(port, "POST", "/api", Content_Length="99999999") == 413


def test_the_command_prints_its_address_and_names_a_port_in_use(port):
    command = [sys.executable, "-m", "cribscore", "web", "--no-browser", "--port"]
    taken = subprocess.run([*command, str(port)], capture_output=True, text=True)
    assert (taken.returncode, "choose another with --port" in taken.stderr) == (2, True)
    with subprocess.Popen([*command, "0"], stdout=subprocess.PIPE, text=True) as server:
        address = urlsplit(server.stdout.readline().split()[3])
        assert (address.hostname, status(address.port, "GET", "/app.css")) == ("127.0.0.1", 200)
        server.terminate()


def test_a_runtime_that_is_not_the_pinned_one_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(bundle, "RUNTIME", tmp_path)
    for name in bundle.PINNED:
        (tmp_path / name).write_bytes(b"something else")
    with pytest.raises(SystemExit, match="not the pinned file"):
        bundle.fetch_runtime()


def test_on_windows_the_port_is_not_shared():
    """There, reusing an address lets a second server take a port that is in use."""
    script = (
        "import sys, importlib, cribscore.web.server as server; sys.platform = 'win32'\n"
        "sys.exit(importlib.reload(server).Server.allow_reuse_address)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
