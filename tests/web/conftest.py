import pytest

from cribscore.web.server import Server
from docs.tools import bundle
from tests.browser import running


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    if not bundle.has_runtime():
        pytest.skip("the runtime has not been fetched: run python -m docs.tools.site")
    folder = tmp_path_factory.mktemp("site")
    bundle.write_app(folder)
    return folder


@pytest.fixture
def served(request):
    page = request.getfixturevalue("page") if "page" in request.fixturenames else None
    with running(Server(0)) as address:
        yield address
        if page:  # So that no request is cut off as the server stops.
            page.goto(f"{address}games.json")
