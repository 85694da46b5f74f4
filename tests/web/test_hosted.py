"""Each screen's main job on the hosted build: from a cold start, and offline after one visit."""

import pytest

from cribscore import Rules, bots, play_game, strategy
from tests.browser import running, static_host
from tests.web.using import (
    HAND,
    deal,
    export,
    make_a_move,
    press,
    said,
    saved_game,
    stored,
    tap,
    upload,
    visit,
)

SHEET = "0-0* 6-7-9-J (3-Q) cut 6 play 9 9 J 9 6 8 7 7 crib 2-3-Q-K\n118*-119 A-2-9-K (5-5)"


def throwing(page, address):
    visit(page, f"{address}#/throw?cards={HAND}&me=119&them=119")
    best = strategy.advise_discard(HAND, own_crib=True, my_score=119, their_score=119)[0]
    assert f"win {best.win:.1%}" in page.inner_text(".throw summary")


def counting(page, address):
    visit(page, f"{address}#/count")
    tap(page, ["5H", "5D", "5C", "JS", "5S"])
    assert "29 points" in said(page)


def checking_a_deal(page, address):
    visit(page, f"{address}#/check")
    tap(page, "A29K55")
    press(page, "Check it")
    (throw,) = strategy.check_deal("A29K55", own_crib=True, discards="55").decisions
    assert (f"cost you {throw.loss:.1%}" if throw.kind else "No mistakes") in page.inner_text(
        ".report"
    )


def checking_a_game(page, address):
    visit(page, f"{address}#/check?mode=game")
    page.fill("textarea", SHEET)
    press(page, "Check it")
    assert f"gave up {strategy.check_game(SHEET).loss:.1%}" in page.inner_text(".report")


def practising(page, address):
    visit(page, f"{address}#/practise?mode=peg")
    page.dispatch_event(".hand button:enabled", "click")
    page.wait_for_selector("main .panel h2")
    assert [attempt["kind"] for attempt in stored(page)["attempts"]] == ["peg"]


def playing(page, address):
    deal(page, address, Game="three", Opponent="expert")
    for _ in range(2):
        make_a_move(page)
    assert len(saved_game(page).view(0).hand) == 3


def importing(page, address):
    game = play_game([bots.RandomBot(1), bots.GreedyBot()], Rules(target=15), seed=1)
    about = {"date": "2020-01-01T00:00:00Z", "title": "A game"}
    written = {"id": "w", "record": game.to_text(1), "written": True}
    visit(page, f"{address}#/progress")
    upload(page, export(games=[{"id": "p", "record": game.to_json()} | about, written | about]))
    assert "2 new or later games" in said(page)
    for opponent in ("Expert", "With real cards"):
        page.get_by_role("cell", name=opponent).wait_for()


JOBS = [throwing, counting, checking_a_deal, checking_a_game, practising, playing, importing]


@pytest.mark.parametrize("job", JOBS)
def test_a_job_is_the_first_thing_done_in_a_clean_profile(page, built, job):
    page.expected += ["ERR_CONNECTION"]
    with running(static_host(built)) as address:
        job(page, address)
        page.goto("about:blank")


def test_every_job_works_offline_after_a_visit_with_no_tap(page, built):
    page.expected += ["ERR_FAILED", "ERR_CONNECTION", "fetching the script"]
    host = static_host(built)
    with running(host) as address:
        page.goto(address)
        page.get_by_text("Ready, and it works offline").wait_for()
    large = [path for path in host.asked if path.endswith((".npz", ".zip", ".wasm"))]
    assert len(large) == len(set(large))
    page.goto("about:blank")
    for job in JOBS:
        job(page, address)
