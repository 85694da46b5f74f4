"""Headless Chromium, and servers on this machine, for the tests and benchmarks that use pages."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PHONE = {"width": 320, "height": 568}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def chromium():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    return next(found, None)


@contextmanager
def launched():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium(), args=_QUIET)


@contextmanager
def running(server):
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class _StaticHost(ThreadingHTTPServer):
    request_queue_size = 64


class _Files(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """As an old host would, it knows neither modules nor WebAssembly."""
        is_unknown = self.server.is_old and path.endswith((".mjs", ".wasm"))
        return "application/octet-stream" if is_unknown else super().guess_type(path)

    def do_GET(self):
        self.server.asked.append(self.path)
        if any(part in self.path for part in self.server.broken):
            self.send_error(503)
        elif any(part in self.path for part in self.server.spoilt):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<p>Sign in to use this network.")
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


def static_host(folder, is_old=True):
    """It lists what was `asked` for, and fails any address with a part that is in `broken`.

    One with a part that is in `spoilt` gets a wrong page, with a status of 200.
    """
    server = _StaticHost(("127.0.0.1", 0), partial(_Files, directory=folder))
    server.asked, server.broken, server.spoilt, server.is_old = [], [], [], is_old
    return server


def overflow(page):
    """How far the page, or the part of it that scrolls, is wider than the screen."""
    widths = "all => Math.max(...all.map(one => one.scrollWidth))"
    return page.locator("html, main, #dock").evaluate_all(widths) - page.viewport_size["width"]
