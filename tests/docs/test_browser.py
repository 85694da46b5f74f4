"""Opens the built site, and a review page, in headless Chromium."""

import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cribscore import Game
from cribscore.cli import main
from tests.helpers import ROOT

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    program = next(found, None) or pytest.skip("there is no Chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser):
    """A phone's screen, which must see no error and no request beyond this machine."""
    page, problems = browser.new_page(viewport={"width": 375, "height": 700}), []

    def allow_only_local(route):
        if route.request.url.startswith(("http://127.0.0.1:", "file:")):
            route.continue_()
        else:
            problems.append(route.request.url)
            route.abort()

    page.route("**/*", allow_only_local)
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    yield page
    page.close()
    assert problems == []


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth") - 375


def test_the_site(page, tmp_path):
    pytest.importorskip("mkdocs")
    build = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        paths = [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.html")]
        assert len(paths) > 20
        for path in paths:
            page.goto(f"{address}/{path}")
            assert overflow(page) <= 0, path
        page.set_viewport_size({"width": 1280, "height": 800})
        page.goto(address)
        page.get_by_text("Type to start searching").wait_for(state="attached")
        page.get_by_placeholder("Search").press_sequentially("score_hand", delay=30)
        page.locator(".md-search-result a[href$='cribscore.score_hand']").first.wait_for()
        server.shutdown()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_review_page_with_awkward_names(page, tmp_path, scheme):
    game = Game.from_json((ROOT / "docs" / "sample-game.json").read_bytes())
    game.meta["names"] = ["W" * 500, "<img src=x>"]
    record, review = tmp_path / f"{'w' * 200}.json", tmp_path / "review.html"
    record.write_text(game.to_json())
    assert main(["review", str(record), "--html", str(review)]) == 0
    page.emulate_media(color_scheme=scheme)
    page.goto(review.as_uri())
    assert overflow(page) <= 0
    assert "<img src=x>" in page.inner_text("table")
    assert page.locator("article svg").count() > 10
