"""Headless Chromium, and servers on this machine, for the tests and benchmarks that use pages."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PHONE = {"width": 375, "height": 700}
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
    def do_GET(self):
        self.server.asked.append(self.path)
        if any(part in self.path for part in self.server.broken):
            self.send_error(503)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


def static_host(folder):
    """It lists what was `asked` for, and fails any address with a part that is in `broken`."""
    server = _StaticHost(("127.0.0.1", 0), partial(_Files, directory=folder))
    server.asked, server.broken = [], []
    return server


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]
