"""Serves the app to a browser on this machine, and to nothing else."""

import json
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from cribscore.game import Rules, place_of, scores_crib, variant_of
from cribscore.scoring import CRIB_SIZE
from cribscore.web.api import LARGEST_REQUEST, answer

STATIC = Path(__file__).with_name("static")
_GAMES = {
    "two": Rules(),
    "three": Rules(players=3),
    "four": Rules(players=4),
    "five": Rules(variant="five-card"),
}
# Not from `mimetypes`, which on Windows may say that a script is plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def app_files() -> dict[str, bytes]:
    """The app's own files, by their addresses within it."""
    paths = (path for path in sorted(STATIC.rglob("*")) if path.suffix in _TYPES)
    files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
    terms = {name: game_terms(rules) for name, rules in _GAMES.items()}
    return files | {"games.json": json.dumps(terms).encode()}


def game_terms(rules: Rules) -> dict[str, object]:
    """What the pages must know of a game before the library has loaded."""
    return {
        **{name: getattr(rules, name) for name in ("players", "variant", "target")},
        "kept": variant_of(rules).kept,
        "thrown": rules.cards_discarded,
        "crib": CRIB_SIZE,
        "own_crib": [scores_crib(rules, place_of(rules, seat, 0)) for seat in range(rules.players)],
    }


class Server(ThreadingHTTPServer):
    # A page asks for all its modules at once.
    request_queue_size = 64
    # On Windows this would let two servers have one port, and neither would notice.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.files = app_files()
        config = {"transport": "server", "files": ["./", "config.json", *self.files]}
        self.files["config.json"] = json.dumps(config).encode()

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
        if name in self.server.files:
            self._send(self.server.files[name], Path(name).suffix)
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
