"""On a screen of 320 by 568: whole games, what is in sight, and double taps."""

from pathlib import Path

import pytest

from cribscore import Game, Rules, bots, play_game, strategy
from tests.helpers import KIND_NAMES, KINDS
from tests.web.using import (
    HAND,
    assert_accessible,
    assert_in_sight,
    control,
    deal,
    make_a_move,
    open_game,
    press,
    said,
    saved_game,
    settled,
    shown,
    stored,
    tap,
    upload,
    visit,
    whole_review,
)

_LARGE_TEXT = """addEventListener("DOMContentLoaded", () => {
  document.documentElement.style.fontSize = "200%";
})"""


def test_a_hint_hides_no_card_of_four_players(page, served):
    page.set_viewport_size({"width": 375, "height": 553})
    open_game(page, served, Game(Rules(players=4), seed=1, dealer=0))
    for _ in range(3):
        make_a_move(page)
        press(page, "Hint")
        assert_in_sight(page, "#actions button, .hint button, .who, .seat [data-card], .count b")


@pytest.mark.parametrize("rules", [Rules(**kind) for kind in KINDS], ids=KIND_NAMES)
def test_a_whole_game_stays_in_sight(page, served, rules):
    page.add_init_script(_LARGE_TEXT)
    counting = "muggins" if rules.variant == "five-card" else "automatic"
    terms = Rules(players=rules.players, variant=rules.variant, target=35, counting=counting)
    open_game(page, served, Game(terms, seed=rules.players))
    press(page, "Hint")
    assert "%" not in said(page)
    assert f"{strategy.advise(saved_game(page).view(0))[0].win:.1%}" in page.text_content("#dock")
    press(page, "Close")
    assert_in_sight(page)
    while make_a_move(page):
        assert_in_sight(page, "#actions button, .calls li, .lane b, .seat [data-card], .count b")
    game = saved_game(page)
    assert_accessible(page)
    whole_review(page)
    assert f"{strategy.review(game).luck[0]:+z.1%}" in page.inner_text(".report")
    assert_in_sight(page, ".report h2")
    page.locator(".report summary").first.dispatch_event("click")
    assert (
        min(
            page.locator(".play td:last-child:visible").evaluate_all(
                "all => all.map(one => one.clientWidth)"
            )
        )
        > 150
    )
    press(page, "The game")
    page.locator(".game summary").dispatch_event("click")
    with page.expect_download() as download:
        press(page, "Download")
    assert Path(download.value.path()).read_text("utf-8") == game.to_json()
    press(page, "Play again")
    page.wait_for_selector(".hand")
    assert (saved_game(page).rules, len(stored(page)["games"])) == (terms, 2)


def test_the_lobby_remembers_and_says_what_each_game_is(page, served):
    deal(page, served, Game="four", Opponent="quick", Target="61")
    assert saved_game(page).rules == Rules(players=4, target=61)
    assert_accessible(page)
    visit(page, f"{served}#/play")
    page.reload()
    assert "Partners to 61 · against quick" in page.inner_text(".games")
    assert page.get_by_label("Opponent").input_value() == "quick"
    assert_accessible(page)


def test_undo_stays_within_the_deal_on_the_table(page, served):
    open_game(page, served, Game(seed=1))
    while not control(page, "Count on").count():
        make_a_move(page)
    for _ in range(2):
        press(page, "Count on")
    press(page, "Undo")
    assert len(saved_game(page).deals) == 1
    for _ in range(2):
        make_a_move(page)
    fresh = saved_game(page).to_json()
    assert control(page, "Undo").is_disabled()
    make_a_move(page)
    press(page, "Undo")
    assert (saved_game(page).to_json(), control(page, "Undo").is_disabled()) == (fresh, True)


def test_cards_arrive_one_at_a_time(page, served):
    page.emulate_media(reduced_motion="no-preference")
    game = Game(Rules(players=4), seed=1, dealer=0)
    open_game(page, served, game)
    page.evaluate("""() => {
      window.seen = new Set();
      const note = () => seen.add(document.querySelectorAll(".pile [data-card]").length);
      new MutationObserver(note).observe(document.querySelector(".felt"), { childList: true });
    }""")
    make_a_move(page)
    assert page.evaluate("[...seen]") == [0, 1, 2, 3]


@pytest.mark.parametrize("has_large_text", [False, True])
def test_every_screen_has_its_next_action_in_sight(page, served, has_large_text):
    if has_large_text:
        page.add_init_script(_LARGE_TEXT)
    links = (
        *(f"throw?cards={HAND}&me=100&them=70&aim=skunk", "count?cards=5H-5D-5C-JS-5S", "check"),
        *("check?kept=A 2 9 K&thrown=5 5", "check?mode=game", "play", "progress"),
        *(f"practise?mode={mode}" for mode in ("daily", "count", "peg")),
    )
    for link in links:
        visit(page, f"{served}#/{link}")
        assert page.locator("#actions button").count(), link
        assert_in_sight(page, "#actions :is(button, h2):not([hidden]), nav a")
    page.dispatch_event(".hand button:enabled", "click")
    settled(page)
    assert_in_sight(page, "main .panel h2, #actions button")


def test_loading_moves_nothing(page, served):
    visit(page, served)
    before = page.locator(".pack").bounding_box()
    page.evaluate("import('./notices.js').then(notices => notices.loading('Loading', 0.5))")
    assert page.locator("#loading").is_visible()
    assert page.locator(".pack").bounding_box() == before


def double_tap(page, target):
    """The second tap comes once the first has been answered, and lands on what is there then."""
    page.wait_for_timeout(450)
    box = target.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(120)
    settled(page)


@pytest.mark.parametrize(("screen", "cards"), [("throw", HAND), ("count", HAND[:-3])])
def test_a_double_tap_picks_one_card(page, served, screen, cards):
    visit(page, f"{served}#/{screen}")
    first, *others, last = cards.split("-")
    double_tap(page, page.locator(f".pack [data-card='{first}']"))
    tap(page, others)
    double_tap(page, page.locator(f".pack [data-card='{last}']"))
    assert shown(page, ".slots") == cards.split("-")


def test_a_double_tap_deals_one_game_and_lays_one_card(page, served):
    visit(page, f"{served}#/play")
    double_tap(page, control(page, "Deal"))
    page.wait_for_selector(".hand")
    assert (len(stored(page)["games"]), saved_game(page).view(0).discards) == (1, ())
    make_a_move(page)
    double_tap(page, page.locator(".hand button").nth(1))
    assert len(saved_game(page).view(0).hand) == 3


def test_a_double_tap_leaves_a_result_on_show(page, served):
    visit(page, f"{served}#/practise?mode=count")
    page.get_by_label("Points").fill("19")
    double_tap(page, control(page, "Answer"))
    assert ("Not quite" in page.inner_text("main"), len(stored(page)["attempts"])) == (True, 1)
    visit(page, f"{served}#/check?kept=A 2 9 K&thrown=5 5")
    press(page, "Change it")
    double_tap(page, control(page, "Check it"))
    assert page.locator(".report").is_visible()
    visit(page, f"{served}#/check?mode=game")
    tap(page, "A29K55")
    double_tap(page, control(page, "Add deal"))
    assert len(strategy.check_game(stored(page)["games"][0]["record"]).deals) == 1


def test_names_stay_text(page, served):
    game = play_game([bots.GreedyBot()] * 2, Rules(target=15), seed=1)
    game.meta["names"] = ["<img src=x>", "AH"]
    visit(page, f"{served}#/play")
    upload(page, game.to_json().encode("utf-16"))
    page.wait_for_selector(".seat")
    assert (page.locator("main img, #dock img").count(), "AH" in page.inner_text(".pegs")) == (
        0,
        True,
    )
    whole_review(page)
    assert page.get_by_role("columnheader", name="<img src=x>").first.is_visible()
    assert page.locator("main img").count() == 0
