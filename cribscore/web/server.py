"""Serves the app to a browser on this machine, and to nothing else."""

import json
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from cribscore.web.api import LARGEST_REQUEST, answer

STATIC = Path(__file__).with_name("static")
# Not from `mimetypes`, which on Windows may say that a script is plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def static_files() -> dict[str, Path]:
    """The app's own files, by their addresses within it."""
    return {
        path.relative_to(STATIC).as_posix(): path
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in _TYPES
    }


class Server(ThreadingHTTPServer):
    # A page asks for all its modules at once.
    request_queue_size = 64
    # On Windows this would let two servers have one port, and neither would notice.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.files = static_files()

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def do_GET(self) -> None:
        name = urlsplit(self.path).path.removeprefix("/") or "index.html"
        if self._is_refused():
            return
        if name == "config.json":
            self._send(json.dumps({"transport": "server"}).encode(), ".json")
        elif name in self.server.files:
            self._send(self.server.files[name].read_bytes(), Path(name).suffix)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if self._is_refused():
            return
        if self.path != "/api":
            self.send_error(HTTPStatus.NOT_FOUND)
        elif not (length.isdecimal() and len(length) < 10 and int(length) <= LARGEST_REQUEST):
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            request = self.rfile.read(int(length)).decode(errors="replace")
            self._send(answer(request).encode(), ".json")

    def _is_refused(self) -> bool:
        """Another site can reach this port through the user's browser, under its own name."""
        port = self.server.server_port
        hosts = [f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")]
        origins = [None, *(f"http://{host}" for host in hosts)]
        if self.headers.get("Host") in hosts and self.headers.get("Origin") in origins:
            return False
        self.send_error(HTTPStatus.FORBIDDEN, "This app answers its own pages only")
        return True

    def _send(self, body: bytes, suffix: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", _TYPES[suffix])
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("X-Frame-Options", "DENY")
        self.end_headers()
        with suppress(ConnectionError):  # The page has been closed.
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """A player has no use for a line about every request."""
