import os
import secrets

import pytest
from hypothesis import HealthCheck, settings

from tests import browser as browsers

# The workers inherit this. Each has a core to itself, so numpy's threads would only compete.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def state_folder(monkeypatch, tmp_path_factory):
    """So that no test leaves a game among the user's own."""
    folder = tmp_path_factory.getbasetemp() / secrets.token_hex()
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))


@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright.sync_api")
    if not browsers.chromium():
        pytest.skip("there is no Chromium on the PATH")
    with browsers.launched() as launched:
        yield launched


@pytest.fixture
def page(browser):
    """A phone's screen, which must see no error and no request beyond this machine.

    A test that breaks the network on purpose lists the errors that it causes in `page.expected`.
    """
    context, problems = browser.new_context(viewport=browsers.PHONE, reduced_motion="reduce"), []
    page = context.new_page()
    page.expected = []
    local = ("http://127.0.0.1:", "file:", "blob:", "data:")
    context.route(
        lambda url: not url.startswith(local),
        lambda route: problems.append(route.request.url) or route.abort(),
    )
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.set_default_timeout(60_000)
    yield page
    context.close()
    assert [text for text in problems if not any(part in text for part in page.expected)] == []
