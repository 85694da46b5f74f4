"""Opens the built site, and a review page, in headless Chromium."""

import subprocess
import sys

import pytest

from cribscore import Game
from cribscore.cli import main
from tests.browser import overflow, running, static_host
from tests.helpers import ROOT


def test_the_site(page, tmp_path):
    pytest.importorskip("mkdocs")
    build = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with running(static_host(tmp_path)) as address:
        paths = [
            path.relative_to(tmp_path).as_posix()
            for path in tmp_path.rglob("*.html")
            if path.parent.name != "app"
        ]
        assert len(paths) > 20
        for path in paths:
            page.goto(address + path)
            assert overflow(page) <= 0, path
        page.goto(address + "arrays/")
        copied = page.locator("[data-copy]").evaluate_all("all => all.map(one => one.dataset.copy)")
        assert len(copied) > 3
        for text in copied:
            assert "Traceback" not in text
            compile(text, "copied", "exec")
        page.set_viewport_size({"width": 1280, "height": 800})
        page.goto(address)
        page.get_by_text("Type to start searching").wait_for(state="attached")
        page.get_by_placeholder("Search").press_sequentially("score_hand", delay=30)
        page.locator(".md-search-result a[href$='cribscore.score_hand']").first.wait_for()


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
    assert page.locator("section svg").count() > 50


def test_a_check_page(page, tmp_path):
    deal = ["A-2-9-K (5-5)", "--pone", "--cut", "6", "--played", "K 5 9"]
    assert main(["check", *deal, "--html", str(tmp_path / "deal.html")]) == 0
    page.goto((tmp_path / "deal.html").as_uri())
    assert overflow(page) <= 0
    assert "This throw cost you" in page.inner_text("article")
