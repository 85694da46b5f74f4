"""Opens the built site, and a review page, in headless Chromium."""

import re

import pytest

from cribscore import Game
from cribscore.cli import main
from docs.tools import bundle, site
from tests.browser import overflow, running, static_host
from tests.helpers import ROOT

TALLEST_PAGE = 13_000  # In pixels, on a wide screen.


def test_the_site(page, tmp_path):
    pytest.importorskip("mkdocs")
    expect = pytest.importorskip("playwright.sync_api").expect
    if not bundle.has_runtime():
        pytest.skip("the runtime has not been fetched: run python -m docs.tools.site")
    (tmp_path / "gone.html").touch()
    (tmp_path / "cribscore-build.json").write_text('["gone.html"]')
    site.build(tmp_path)
    assert {"app/index.html", "api/index.html"} < site.earlier_build(tmp_path) - {"gone.html"}
    assert not (tmp_path / "gone.html").exists()
    for work, words in (
        ("pyodide", "Mozilla Public License Version 2.0"),
        ("python", "Python Software Foundation"),
        ("numpy", "NumPy Developers"),
        ("mkdocs-material", "Martin Donath"),
    ):
        texts = (path.read_text("utf-8") for path in (tmp_path / "licences" / work).glob("*LIC*"))
        assert any(words in text for text in texts), work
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
            if path.endswith("index.html") and not path.startswith("licences"):
                page.mouse.wheel(0, 2000)
                expect(page.locator(".md-tabs").get_by_text("API")).to_be_in_viewport(ratio=1)
        page.goto(address + "arrays/")
        copied = page.locator("[data-copy]").evaluate_all("all => all.map(one => one.dataset.copy)")
        assert len(copied) > 3
        for text in copied:
            assert "Traceback" not in text
            compile(text, "copied", "exec")
        page.set_viewport_size({"width": 1280, "height": 800})
        for path in (path for path in paths if path.startswith("api/")):
            page.goto(address + path)
            assert page.evaluate("document.body.scrollHeight") < TALLEST_PAGE, path
            clipped = "all => all.filter(one => one.scrollWidth > one.clientWidth).length"
            assert page.locator(".doc-signature code").evaluate_all(clipped) == 0, path
        page.goto(address + "api/advice/")
        advice = page.locator(".doc-object:has(> [id='cribscore.strategy.advise_discard'])")
        for target in ("cribscore.strategy.advise", "cribscore.MatchScoring", "cribscore.Cards"):
            assert advice.locator(f"a[href$='#{target}']").count(), target
        assert "def advise_discard" in advice.locator("details:not([open])").text_content()
        choice = page.locator(".doc-object:has(> [id='cribscore.strategy.Choice'])")
        assert "class Choice" in choice.locator("details:not([open])").first.text_content()
        page.get_by_text("Type to start searching").wait_for(state="attached")
        for name in ("score_hand", "batch.score_hands", "strategy.check_game"):
            page.get_by_placeholder("Search").fill("")
            page.get_by_placeholder("Search").press_sequentially(name.split(".")[-1], delay=10)
            first = page.locator(".md-search-result__list a[href*='#']").first
            expect(first).to_have_attribute("href", re.compile(f"#cribscore.{name}$"))


@pytest.mark.parametrize("receipt", [None, '["index.html"]', "oops"])
def test_a_folder_with_anything_but_a_build_is_left_alone(tmp_path, receipt):
    (tmp_path / "notes").mkdir()
    for name in ("index.html", "notes/mine.txt"):
        (tmp_path / name).write_text("mine")
    if receipt:
        (tmp_path / "cribscore-build.json").write_text(receipt)
    with pytest.raises(SystemExit, match="which no build put there"):
        site.build(tmp_path)
    assert (tmp_path / "index.html").read_text() == (tmp_path / "notes/mine.txt").read_text()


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
    assert "This throw cost you" in page.inner_text(".report")
