"""Each screen gives the library's answer, to the question that is on it."""

import pytest

from cribscore import Game, Rules, bots, explain_hand, play_game, score_hand, strategy
from cribscore.web.server import Server
from tests.browser import running
from tests.helpers import texts
from tests.web.using import (
    HAND,
    assert_accessible,
    assert_in_sight,
    choose,
    control,
    press,
    said,
    settled,
    shown,
    stored,
    tap,
    visit,
)

THROWN = ".good figure:last-child"


def test_throw_follows_every_change_of_its_question(page, served):
    visit(page, served)
    tap(page, HAND.split("-"))
    best = strategy.advise_discard(HAND, own_crib=True)[0]
    assert shown(page, THROWN) == texts(best.cards)
    assert all(f"{p} +{best.parts[p]:.2f}" in page.inner_text(".throw summary") for p in best.parts)
    assert_accessible(page)

    page.get_by_label("My score").fill("108")
    assert page.locator(".throw").count() == 0
    settled(page)
    assert "Give every score" in said(page)
    page.get_by_label("Their score").fill("78")
    page.get_by_label("Play for").select_option("acc")
    settled(page)
    terms = {"own_crib": True, "my_score": 108, "their_score": 78, "match_scoring": "acc"}
    best, row = strategy.advise_discard(HAND, **terms)[0], page.inner_text(".throw summary")
    assert f"match {best.match_points:+.3f}" in row
    assert f"skunk {best.skunk:.1%}" in row
    assert "Give every score" not in said(page)

    page.get_by_role("combobox", name="Game").select_option("three")
    page.get_by_label("Right's score").fill("90")
    choose(page, "Left deals")
    terms |= {"own_crib": False, "players": 3, "from_dealer": 2, "their_score": (78, 90)}
    best = strategy.advise_discard(HAND[:-3], **terms)[0]
    for _ in range(2):
        assert f"win {best.win:.1%}" in page.inner_text(".throw summary")
        page.reload()
        settled(page)


def test_a_late_answer_is_dropped(page, served):
    visit(page, served)
    held = []
    page.route("**/api", lambda route: route.continue_() if held else held.append(route))
    for card in HAND.split("-"):
        page.dispatch_event(f".pack [data-card='{card}']", "click")
    while not held:
        page.wait_for_timeout(20)
    page.get_by_label("Their crib").check()
    page.wait_for_selector(".throw")
    held[0].continue_()
    settled(page)
    assert f"{strategy.advise_discard(HAND, own_crib=False)[0].points:.2f}" in page.inner_text(
        ".throw"
    )


def test_count_keeps_the_starter_in_its_place(page, served):
    visit(page, f"{served}#/count")
    page.get_by_label("Or type them").fill("two of clubs | 7♥ 8♥ 8♠ J♣")
    press(page, "Read")
    assert "7 points" in said(page)
    for number, combo in enumerate(explain_hand("7H 8H 8S JC", "2C").combos):
        page.locator(".combos button").nth(number).dispatch_event("click")
        lit = page.locator(".lit").evaluate_all("all => all.map(one => one.dataset.card)")
        assert lit == texts(combo.cards)
    assert_accessible(page)
    tap(page, ["7H"], ".slots")
    assert "points" not in said(page)
    tap(page, ["5D"])
    assert f"{score_hand('5D 8H 8S JC', '2C')} points" in said(page)
    choose(page, "Five-card hand")
    assert shown(page, ".slots figure:has-text('Starter')") == ["2C"]


@pytest.mark.parametrize("seat", ["My crib", "Their crib"])
@pytest.mark.parametrize("mode", ["deal", "game"])
def test_the_example_in_the_check_works(page, served, seat, mode):
    visit(page, f"{served}#/check?mode={mode}")
    choose(page, seat)
    for box in page.locator(".boxes input:visible").all():
        box.fill(box.get_attribute("placeholder"))
    press(page, "Check it")
    assert "pegged 8" in page.text_content(".report")


def test_a_verdict_goes_when_its_deal_changes(page, served):
    visit(page, f"{served}#/check")
    choose(page, "Their crib")
    tap(page, "A29K556K59")
    changes = (lambda: choose(page, "My crib"), lambda: page.get_by_label("The cut").fill("7"))
    for change in changes:
        choose(page, "Their crib")
        press(page, "Check it")
        check = strategy.check_deal("A29K55", own_crib=False, discards="55")
        assert f"This throw cost you {check.decisions[0].loss:.1%}" in page.inner_text(".report")
        change()
        assert page.locator(".report").count() == 0
    press(page, "Start afresh")
    tap(page, "457Q47")
    press(page, "Flush")
    press(page, "Check it")
    assert "No mistakes" in page.inner_text(".report")
    assert_accessible(page)


def test_a_whole_game_is_tapped_in_and_kept(page, served):
    visit(page, f"{served}#/check?mode=game")
    choose(page, "Their crib")
    tap(page, "679J3Q699J9687723QK")
    press(page, "Add deal")
    assert "About 14 to 23" in said(page)  # Ranks alone may hide a flush or nobs.
    tap(page, "A29K55")
    press(page, "Check it")
    (saved,) = stored(page)["games"]
    check = strategy.check_game(saved["record"])
    assert [deal.decisions[0].view.own_crib for deal in check.deals] == [False, True]
    assert f"gave up {check.loss:.1%}" in page.inner_text(".report")
    assert_accessible(page)

    press(page, "Start afresh")
    text = play_game([bots.RandomBot(1)] * 2, Rules(target=21), seed=1).to_text(1)
    page.get_by_label("The game so far").fill(text)
    press(page, "Check it")
    page.locator(".worst a").first.click()
    assert "mode=game" in page.url
    visit(page, f"{served}#/play")
    assert page.get_by_text("Played with real cards").count() == 2
    page.get_by_role("link", name=" won, 21 to").dispatch_event("click")
    assert f"{strategy.check_game(text).loss:.1%}" in page.inner_text(".report")


def test_the_daily_hand_counts_once_and_a_miss_comes_round(page, served):
    visit(page, f"{served}#/practise")
    hand = shown(page, ".hand")
    choices = strategy.advise_discard(hand, own_crib="your crib" in said(page))
    tap(page, texts(choices[-1].cards), ".hand")
    press(page, "Throw")
    page.reload()
    page.wait_for_selector("text=Not quite")
    assert shown(page, "main") == hand
    assert_accessible(page)
    (first,) = stored(page)["attempts"]
    assert (first["right"], texts(sorted(Game(seed=first["seed"]).view(0).hand))) == (False, hand)
    for _ in range(3):
        press(page, "Next")
        assert shown(page, ".hand") != hand
        tap(page, shown(page, ".hand")[:2], ".hand")
        press(page, "Throw")
    press(page, "Next")
    assert shown(page, ".hand") == hand
    visit(page, f"{served}#/progress")
    assert page.locator(".chart circle").count() == 4
    assert_accessible(page)


def test_only_a_possible_count_is_recorded_and_a_second_try_sends_what_is_there(page, served):
    page.expected += ["ERR_FAILED"]
    visit(page, f"{served}#/practise?mode=count")
    *cards, starter = shown(page, "main")
    right = score_hand(cards, starter, crib="crib" in page.inner_text("main h2"))
    for wrong in ("", "999"):
        page.get_by_label("Points").fill(wrong)
        press(page, "Answer")
        assert "from 0 to 29" in said(page)
    page.route("**/api", lambda route: route.abort(), times=1)
    page.get_by_label("Points").fill("27")
    press(page, "Answer")
    # Typing would clear the message, so the box is changed behind its back.
    page.get_by_label("Points").evaluate(f"box => box.value = {right}")
    control(page, "Try again").dblclick()
    settled(page)
    assert [attempt["right"] for attempt in stored(page)["attempts"]] == [True]


def test_the_keyboard_alone_picks_a_hand(page, served):
    visit(page, served)
    page.focus(".pack [tabindex='0']")
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowDown"):
        page.keyboard.press("Enter")
        page.keyboard.press(key)
    page.keyboard.press("Enter")
    settled(page)
    assert "cards=AC-2C-3C-3D-2D-2S" in page.url
    assert page.evaluate("document.activeElement.textContent").startswith("Throw")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("throw?cards=5H-5H-6C-7S-JH-KD", "appears twice"),
        (f"throw?cards={HAND}&me=130&them=0", "Your score is at or past"),
        (f"throw?cards={HAND}&me=<img src=x>", "<img src=x>"),
        ("throw?cards=%E0%A4%A", "link is damaged"),
        ("throw?crib=constructor", "link is damaged"),
        ("nowhere", "no such screen"),
        ("check?kept=6 7 9 J&thrown=3 Q&cut=6&crib=theirs&played=K", "Card 1 of the play"),
        ("check?mode=game&id=1", "not on this device"),
        ("play?game=1", "not on this device"),
    ],
)
def test_a_bad_link_gets_a_plain_message_in_sight(page, served, link, words):
    visit(page, f"{served}#/{link}")
    assert words in said(page)
    assert_in_sight(page, "[role=alert]")
    assert page.locator("main img, #dock img").count() == 0


def test_a_stopped_server_says_so_and_offers_to_try_again(page):
    page.expected += ["ERR_CONNECTION_REFUSED"]
    first = Server(0)
    with running(first) as address:
        visit(page, f"{address}#/count?cards=5H-5D-5C-JS-5S")
    choose(page, "Crib")
    assert "The server has stopped" in said(page)
    with running(Server(first.server_port)):
        press(page, "Try again")
        assert "29 points" in said(page)


def test_typed_parts_are_used_or_reported_or_refused(page, served):
    def read(screen, text):
        visit(page, f"{served}#/{screen}")
        page.get_by_label("Or type them").fill(text)
        press(page, "Read")
        return said(page)

    assert "0 points" in read("count", "crib: 2H 4H 6H 8H cut KS")
    assert page.get_by_label("Crib", exact=True).is_checked()
    assert "no use for the throw and the cut" in read("throw", "5H 5D 6C 7S (JH KD) cut 4C")
    assert shown(page, ".slots") == HAND.split("-")
    assert "no use for the score" in read("count", "90-80 5H 5D 5C JS cut 5S")
    assert "only the cards" in read("throw", "pone, 5H 5D 6C 7S JH KD")
    assert shown(page, ".slots") == []
