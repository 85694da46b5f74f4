"""The review of a game against bots, on a phone."""

import re

from cribscore import Game, Phase, Resign, Rules, bots, play_game, strategy
from tests.helpers import TWENTY_NINE
from tests.web.using import control, open_game, press, shown, visit


def test_miscounts_and_a_resignation_are_among_my_mistakes(page, served):
    game = Game(Rules(counting="muggins"), dealer=1, deals=[TWENTY_NINE], scores=(60, 0))
    while game.phase is not Phase.COUNT:
        game.step(bots.ExpertBot())
    game.claim(0)
    game.apply(Resign(), 0)
    found = strategy.review(game)
    miscount = found.miscounts[0].loss
    open_game(page, served, game)
    press(page, "Review")
    assert f"lost: {found.errors[0] - miscount:.1%}" in page.inner_text(
        ".panel:has-text('resigned')"
    )
    press(page, "Next")
    page.get_by_text("You claimed 0, and it was worth 29").wait_for()
    assert f"lost: {miscount:.1%}" in page.inner_text(".panel")
    assert len(shown(page, ".panel")) == 5
    press(page, "Whole review")
    assert re.search(rf"Miscounts\s+{miscount:.1%}", page.inner_text(".report"))
    assert "no mistake" not in (page.inner_text("main") + page.inner_text(".report")).lower()
    visit(page, f"{served}#/progress")
    page.get_by_text(f"errors have taken {found.errors[0]:.1%} off").wait_for()
    page.get_by_text("Resigning aside, your costliest mistake is miscounting.").wait_for()


def test_a_review_turns_both_ways_and_has_one_unit_and_folded_deals(page, served):
    game = play_game([bots.RandomBot(1), bots.RandomBot(2)], scores=(70, 85), seed=1)
    open_game(page, served, game)
    press(page, "Review")
    page.wait_for_selector("text=1 of")
    assert control(page, "Previous").is_disabled()
    for name, place in (("Next", "2 of"), ("Previous", "1 of")):
        press(page, name)
        page.wait_for_selector(f"text={place}")
    press(page, "Whole review")
    assert "match points" not in page.inner_text(".worst")
    assert not page.locator(".play:visible").count()
    page.locator(".worst a").first.dispatch_event("click")
    assert page.locator(".play:visible").count() == 1
