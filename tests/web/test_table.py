"""The table: resigning, coming back to it, and what can be read on it."""

import pytest

from cribscore import Game, Phase, Rules, bots
from tests.helpers import TWENTY_NINE
from tests.web.using import (
    assert_in_sight,
    control,
    deal,
    open_game,
    press,
    questions,
    saved_game,
    shown,
    tab,
    visit,
)

KEYBOARD_OPEN = {"width": 320, "height": 270}


def scores(page):
    return tuple(map(int, page.locator(".lane b").all_text_contents()))


@pytest.mark.parametrize(
    ("start", "result"), [((60, 100), "a loss by a skunk"), ((56, 25), "a loss, with no skunk")]
)
def test_resigning_is_in_sight_and_says_what_it_comes_to(page, served, start, result):
    asked = questions(page, accept=True)
    open_game(page, served, Game(scores=start, seed=1))
    page.locator(".game summary").dispatch_event("click")
    page.wait_for_timeout(100)
    assert_in_sight(page, ".game details .row > *")
    press(page, "Resign")
    control(page, "Review").wait_for()
    assert f"It would count as {result}." in asked[0]
    assert saved_game(page).skunk_level == int("by a skunk" in result)


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_resigning_during_the_show_first_shows_every_point(page, served, motion):
    game = Game(dealer=0, seed=1)
    while len(game.view(0).hand) > 1 or game.turn != 0:
        game.step(bots.GreedyBot())
    open_game(page, served, game)
    page.emulate_media(reduced_motion=motion)
    page.evaluate("""() => { window.confirm = () => {
      window.onTheTable = [...document.querySelectorAll(".lane b")].map(b => +b.textContent);
      return true;
    } }""")
    page.locator(".game summary").dispatch_event("click")
    page.dispatch_event(".hand button", "click")
    if motion == "reduce":
        control(page, "Count on").wait_for()
    control(page, "Resign").dispatch_event("click")
    control(page, "Review").wait_for()
    ended = saved_game(page)
    assert (ended.resigned, len(ended.deals)) == (0, 2)
    assert tuple(page.evaluate("onTheTable")) == ended.scores


def test_the_play_tab_goes_back_to_the_game_and_the_deal_that_were_left(page, served):
    questions(page, accept=True)
    deal(page, served)  # This one is abandoned.
    game = Game(seed=1)
    while len(game.deals) == 1:
        game.step(bots.GreedyBot())
    open_game(page, served, game)
    press(page, "Next deal")
    hand = shown(page, ".hand")
    for name in ("Count", "Play"):
        tab(page, name)
    assert shown(page, ".hand") == hand != []
    page.locator(".game summary").dispatch_event("click")
    press(page, "Resign")
    control(page, "Review").wait_for()
    for name in ("Count", "Play"):
        tab(page, name)
    assert control(page, "Review").is_visible()


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (844, 390)])
def test_the_scores_are_large_with_three_players(page, served, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    open_game(page, served, Game(Rules(players=3), scores=(100, 101, 102), seed=1))
    sizes = "all => all.map(one => parseFloat(getComputedStyle(one).fontSize))"
    assert scores(page) == (100, 101, 102)
    assert min(page.locator(".lane b").evaluate_all(sizes)) >= 16
    assert max(score.bounding_box()["height"] for score in page.locator(".lane b").all()) < 30
    assert_in_sight(page, ".lane b, .game summary")


def test_each_court_card_has_its_own_emblem(page, served):
    visit(page, served)
    faces = [page.get_attribute(f"[data-card='{rank}S'] i", "data-face")[0] for rank in "JQK"]
    assert faces == ["♞", "♛", "♚"]


def test_with_the_keyboard_open_the_cards_to_count_are_in_sight(page, served):
    game = Game(Rules(counting="manual"), dealer=1, deals=[TWENTY_NINE])
    while game.phase is not Phase.COUNT:
        game.step(bots.GreedyBot())
    open_game(page, served, game)
    for cards in ("#actions .card", "main .card"):
        page.get_by_label("Points").focus()
        page.set_viewport_size(KEYBOARD_OPEN)
        assert page.locator(cards).count() == 5
        assert_in_sight(page, f"{cards}, #actions input, #actions button")
        page.set_viewport_size({"width": 320, "height": 568})
        visit(page, f"{served}#/practise?mode=count")
