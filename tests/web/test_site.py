"""The app on a static host: it loads, works offline, and survives a new release."""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import time
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from cribscore import strategy
from docs.tools import bundle
from tests.browser import running, static_host
from tests.helpers import ROOT
from tests.web.using import (
    HAND,
    control,
    press,
    said,
    settled,
    shown,
    tap,
    visit,
)

RELEASE = "c5cc2be"
NETWORK_ERRORS = ["ERR_FAILED", "ERR_CONNECTION", "fetching the script", "404"]


def assert_it_advises(page, address, cards="A-2-3-4-5-6"):
    page.goto(f"{address}#/throw?cards={cards}&crib=theirs")
    best = strategy.advise_discard(cards, own_crib=False)[0]
    page.locator(".throw summary", has_text=f"{best.points:.2f}").first.wait_for()


def wait_for_every_table(page, site):
    tables = json.loads((site / "config.json").read_bytes())["tables"].values()
    has_all = (
        "async all => (await Promise.all(all.map(t => caches.match(t.address)))).every(Boolean)"
    )
    while not page.evaluate(has_all, [*tables]):
        page.wait_for_timeout(100)


def publish(source, folder):
    shutil.rmtree(folder)
    shutil.copytree(source, folder, copy_function=shutil.copy)


def test_it_names_a_failure_and_can_be_installed(page, built):
    page.expected += ["503", *NETWORK_ERRORS]
    host = static_host(built)
    host.broken.append("numpy.zip")
    with running(host) as address:
        visit(page, f"{address}#/throw?cards={HAND}")
        assert "numpy.zip could not be downloaded: the server answered 503" in said(page)
        host.broken.clear()
        press(page, "Try again")
        assert page.get_by_text("Every throw").is_visible()
        assert page.get_by_role("link", name="Manual").is_visible()
        checks = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert {e["errorId"] for e in checks["installabilityErrors"]} <= {"in-incognito"}


def test_numpy_is_a_final_release():
    assert bundle.NUMPY.split("-")[1].replace(".", "").isdecimal()


def test_a_bad_download_is_never_kept(page, built):
    page.expected += NETWORK_ERRORS
    host = static_host(built)
    # Only the service worker asks for the first.
    host.spoilt += ["shell.js", "3-six-card.npz"]
    has = "async address => Boolean(await caches.match(address))"
    table = json.loads((built / "config.json").read_bytes())["tables"]["games/3-six-card.npz"]
    with running(host) as address:
        page.goto(address)
        for spoilt in ("shell.js", table["address"]):
            control(page, "Save it again").wait_for()
            assert not page.evaluate(has, spoilt)
            del host.spoilt[0]
            press(page, "Save it again")
        page.get_by_text("Ready, and it works offline").wait_for()
        assert page.evaluate(has, table["address"])


@pytest.fixture
def released(tmp_path, built):
    """The app as the last release builds it, on the runtime that has been fetched."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout has no history back to {RELEASE}")
    source = tmp_path / "source"
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(source, filter="data")
    shutil.copytree(bundle.RUNTIME, source / "build" / "runtime")
    pins = f"bundle.NUMPY, bundle.PINNED = {bundle.NUMPY, bundle.PINNED}"
    script = f"from docs.tools import bundle; {pins}; bundle.write_app(bundle.Path('../site'))"
    environment = os.environ | {"PYTHONPATH": str(source)}
    subprocess.run([sys.executable, "-c", script], cwd=source, env=environment, check=True)
    return tmp_path / "site"


def test_an_upgrade_from_the_last_release_online_and_then_offline(page, built, released):
    page.expected += NETWORK_ERRORS
    host = static_host(released)
    with running(host) as address:
        page.goto(f"{address}#/practise")
        page.wait_for_selector(".hand")
        tap(page, shown(page, ".hand")[:2], ".hand")
        press(page, "Throw")
        wait_for_every_table(page, released)
        publish(built, released)
        host.asked.clear()
        page.goto("about:blank")
        page.goto(f"{address}#/progress")
        with page.expect_navigation():
            control(page, "Update").dispatch_event("click")
        settled(page)
        assert page.locator(".chart circle").count() == 1
        assert not [path for path in host.asked if path.endswith((".wasm", "numpy.zip"))]
    page.goto("about:blank")
    assert_it_advises(page, address)


def test_a_new_release_is_offered_and_only_its_changes_are_fetched(
    page, built, tmp_path, monkeypatch
):
    page.expected += NETWORK_ERRORS
    site = shutil.copytree(built, tmp_path / "site")
    host = static_host(site)
    with running(host) as address:
        assert_it_advises(page, address)
        wait_for_every_table(page, site)
        engine, config = bundle._engine(), json.loads((site / "config.json").read_bytes())
        engine["pyodide-lock.json"] += b" "
        monkeypatch.setattr(bundle, "_engine", lambda: engine)
        shutil.rmtree(site)
        bundle.write_app(site)
        assert not (site / config["engine"]["pyodide-lock.json"]["address"]).exists()
        host.asked.clear()
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        control(page, "Update").wait_for()
        assert_it_advises(page, address, HAND)
        with page.expect_navigation():
            control(page, "Update").click()
        page.wait_for_selector(".throw")
        fetched = {path.rpartition("/")[2] for path in host.asked}
        assert fetched == {"offline.js", "config.json", "pyodide-lock.json"}
    page.goto("about:blank")
    assert_it_advises(page, address)


def firefox(home):
    program = shutil.which("firefox-esr") or pytest.skip("there is no firefox-esr on the PATH")
    (home / "user.js").write_text('user_pref("network.dns.disabled", true);')
    return [program, "--headless", "--profile", home]


def webkit(home):
    """Safari's engine, in the small browser that comes with WebKitGTK. It needs a display."""
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (program and shutil.which("xvfb-run")):
        pytest.skip("WebKitGTK or xvfb-run is not installed")
    return ["xvfb-run", "--auto-servernum", program]


@pytest.mark.slow
@pytest.mark.parametrize("command", [firefox, webkit])
def test_a_short_run_online_and_offline_in_another_browser(command, built, tmp_path):
    """Playwright cannot drive these, so a page uses the app and reports to the host."""
    site = shutil.copytree(built, tmp_path / "site")
    shutil.copy(Path(__file__).with_name("short-run.html"), site)
    host, home = static_host(site), os.environ | {"HOME": str(tmp_path)}
    with running(host) as address:
        opening = [*command(tmp_path), f"{address}short-run.html"]
        with subprocess.Popen(opening, env=home, start_new_session=True) as browser:
            deadline = time.monotonic() + 180
            while "/done?" not in (asked := "".join(host.asked)) and time.monotonic() < deadline:
                host.broken[:] = ["/"] * ("/cut-off?" in asked)
                time.sleep(0.2)
            os.killpg(browser.pid, signal.SIGTERM)
    (report,) = (path for path in host.asked if "/done?" in path)
    assert dict(parse_qsl(report.partition("?")[2])) == {
        "total": f"{strategy.advise_discard(HAND, own_crib=True)[0].points:.2f}",
        "choice_shows": "true",
        "near_the_end": "true",
        "held": "3",
        "after_reload": "3",
    }
