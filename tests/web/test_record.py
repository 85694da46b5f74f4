"""The record of games, the coach, and keeping one's place."""

import json
import re

import pytest

from cribscore import Rules, bots, play_game, strategy
from cribscore.web.server import Server
from tests.browser import running
from tests.web.using import (
    assert_accessible,
    assert_in_sight,
    attempt,
    control,
    deal,
    export,
    make_a_move,
    press,
    questions,
    said,
    saved_game,
    shown,
    stored,
    tap,
    upload,
    visit,
)


def test_the_record_and_a_review_of_a_game_that_is_opened_twice(page, served):
    game = play_game([bots.RandomBot(), bots.GreedyBot()], Rules(target=41), seed=1)
    for _ in range(2):
        visit(page, f"{served}#/progress")
        upload(page, game.to_json().encode())
        page.wait_for_selector(".seat")
    assert len(stored(page)["games"]) == 1
    press(page, "Review")
    page.wait_for_selector(".review h2")
    press(page, "Next")
    page.reload()
    page.wait_for_selector("text=2 of")
    assert_accessible(page)
    page.go_back()
    page.wait_for_selector("text=1 of")
    visit(page, f"{served}#/progress")
    page.wait_for_selector("text=Your games")
    row = page.locator("table").first.locator("td").all_inner_texts()
    assert row == ["Expert", "0", "1", f"0–{min(game.skunk_level, 1)}", f"-{game.spread}"]
    assert f"errors have taken {strategy.review(game).errors[0]:.1%} off" in page.inner_text("main")
    assert_accessible(page)
    with page.expect_download() as download:
        press(page, "Export")
    assert re.fullmatch(
        r"cribscore-progress-\d{4}-\d\d-\d\d\.json", download.value.suggested_filename
    )
    visit(page, f"{served}#/play")
    upload(page, game.to_text(0).encode())
    page.wait_for_selector(".report")


def test_resigning_and_the_same_deals_from_the_other_seat(page, served):
    page.on("dialog", lambda dialog: dialog.accept())
    deal(page, served)
    while not control(page, "Count on").count():
        make_a_move(page)
    make_a_move(page)
    hand = shown(page, ".hand")
    page.reload()
    page.wait_for_selector(".hand")
    assert shown(page, ".hand") == hand
    visit(page, f"{served}#/count")
    page.get_by_role("link", name="Play").dispatch_event("click")
    page.wait_for_selector(".seat")
    page.locator("summary").dispatch_event("click")
    press(page, "Resign")
    control(page, "Review").wait_for()
    first = saved_game(page)
    assert first.resigned == 0
    press(page, "Same deals, other seat")
    page.wait_for_selector(".hand")
    again = saved_game(page).deals[0]
    assert (again.dealt[::-1], 1 - again.dealer) == (first.deals[0].dealt, first.deals[0].dealer)


def test_the_coach_counts_first_answers_and_offers_such_hands(page, served):
    page.on("dialog", lambda dialog: dialog.accept())
    fed = {"answer": "AC 2C", "mistake": "fed their crib"}
    early = [attempt(n, **fed) for n in range(15)]
    late = [attempt(n, right=True, lost=0, answer="AC 2C") for n in range(15, 30)]
    visit(page, f"{served}#/progress")
    upload(page, export([*early, *late, attempt(30, seed="0", right=True, lost=0)]))
    page.get_by_text("Your mistakes are shrinking.").wait_for()
    words = page.inner_text("main")
    assert "Your costliest mistake is feeding their crib." in words
    assert ("15 of 30 new hands right" in words, "14 missed hands" in words) == (True, True)
    page.get_by_role("link", name="Practise such hands").dispatch_event("click")
    page.wait_for_selector(".hand")
    hand = shown(page, ".hand")
    assert "their crib" in said(page)
    tap(page, hand[:2], ".hand")
    press(page, "Throw")
    page.reload()
    page.wait_for_selector("main .panel .hand")
    assert shown(page, ".hand") == hand
    assert " ".join(hand[:2]) in [one.get("answer") for one in stored(page)["attempts"]]
    visit(page, f"{served}#/progress")
    press(page, "Clear practice")
    page.wait_for_selector("text=Nothing yet")


def test_an_odd_import_from_version_1_jams_nothing(page, served):
    odd = [attempt(n, date="2999-01-01T00:00:00Z", seed="x" * 2000 + str(n)) for n in range(5)]
    visit(page, f"{served}#/progress")
    upload(page, export([*odd, attempt(9, kind="dance")], version=1))
    assert len(stored(page)["attempts"]) == 6
    assert max(one["date"] for one in stored(page)["attempts"]) < "2999"
    visit(page, f"{served}#/practise?mode=throw")
    assert len(shown(page, ".hand")) == 6


def test_with_the_server_stopped_the_data_can_still_be_exported(page):
    page.expected += ["ERR_CONNECTION", "ERR_FAILED"]
    with running(Server(0)) as address:
        visit(page, f"{address}#/progress")
        upload(page, export([attempt(1)]))
        page.wait_for_function("() => navigator.serviceWorker.controller")
    page.reload()
    page.wait_for_selector("text=The server has stopped")
    with page.expect_download() as download:
        press(page, "Export")
    assert json.loads(download.value.path().read_text())["attempts"] == [attempt(1)]


def test_a_finished_game_is_summed_up_once_before_progress_is_opened(page, served):
    asked = []
    page.on("request", lambda sent: asked.append('"ask":"summary"' in (sent.post_data or "")))
    game = play_game([bots.RandomBot(), bots.GreedyBot()], Rules(target=21), seed=1)
    visit(page, f"{served}#/play")
    with page.expect_response(lambda got: '"ask":"summary"' in (got.request.post_data or "")):
        upload(page, game.to_json().encode())
    visit(page, f"{served}#/progress")
    page.wait_for_selector("text=Your games")
    assert sum(asked) == 1


def as_saved(number, game):
    date = f"2020-01-{number + 1:02}T00:00:00Z"
    return {"id": f"g{number}", "date": date, "title": "A game", "record": game.to_json()}


def test_a_chart_marks_what_is_off_its_scale_and_averages_the_true_figures(page, served):
    lost = [1] * 38 + [7.6, 1]
    visit(page, f"{served}#/progress")
    upload(page, export([attempt(n, lost=points) for n, points in enumerate(lost)]))
    assert "Over your last 10 hands, you lost 1.66 points a hand" in page.inner_text("main")
    assert page.locator(".chart path").all_text_contents() == ["7.6"]
    zero, _, top = (float(line.get_attribute("y1")) for line in page.locator(".chart line").all())
    end = float(page.get_attribute(".chart polyline", "points").rpartition(",")[2])
    assert 2 * (zero - end) / (zero - top) == pytest.approx(1.66)


def test_mistakes_in_pegging_are_practised_by_pegging_and_none_costs_nothing(page, served):
    pegging = attempt(0, kind="peg", answer="AC", mistake="gave up pegging")
    visit(page, f"{served}#/progress")
    upload(page, export([pegging, attempt(1, answer="AC", mistake="ignored the score", lost=0)]))
    page.get_by_text("You ignored the score once.").wait_for()
    assert not re.search(r"0\.00? ", page.text_content("main"))
    page.locator("p", has_text="later in the play").get_by_role("link").dispatch_event("click")
    page.wait_for_selector(".hand")
    assert "Lay a card" in said(page)


def test_the_record_keeps_kinds_of_game_apart_and_leaves_out_replays(page, served):
    kinds = [{}, {}, {"variant": "five-card"}, {"players": 3}, {"players": 4}]
    rules = [Rules(target=6, **kind) for kind in kinds]
    games = [play_game([bots.GreedyBot()] * each.players, each, seed=1) for each in rules]
    visit(page, f"{served}#/progress")
    upload(page, export(games=[as_saved(*entry) for entry in enumerate(games)]))
    page.get_by_text("Working out").wait_for(state="detached")
    assert "leaves out 1 game" in page.inner_text("main")
    assert_in_sight(page)
    for kind in ("two players", "five-card", "three players", "partners"):
        cells = page.locator("section", has_text=f"Your games: {kind}").locator("td")
        assert sorted(cells.all_inner_texts()[1:3]) == ["0", "1"]
    asked = questions(page, accept=False)
    visit(page, f"{served}#/play")
    control(page, "Delete").first.dispatch_event("click")
    assert "your record" in asked[0]
