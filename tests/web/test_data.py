"""Nothing is lost, and nothing counts twice."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from cribscore import Game, Match, Rules, bots, play_game
from tests.web.using import (
    assert_in_sight,
    control,
    deal,
    make_a_move,
    press,
    said,
    saved_game,
    settled,
    shown,
    stored,
    tap,
    upload,
    visit,
)

# These files are promises. Never edit or regenerate them.
VERSION_1 = Path(__file__).with_name("v1-export.json").read_text("utf-8")
VERSION_2 = Path(__file__).with_name("v2-export.json").read_text("utf-8")
INFINITE = VERSION_1.replace("1.25", "1e999")


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return Path(download.value.path()).read_text("utf-8")


def store_earlier(page, text):
    page.add_init_script(f"localStorage.cribscore ??= {json.dumps(text)}")


@pytest.mark.parametrize("is_stored", [False, True])
def test_version_1_opens_whole(page, served, is_stored):
    if is_stored:
        store_earlier(page, VERSION_1)
    visit(page, f"{served}#/progress")
    if not is_stored:
        upload(page, VERSION_1.encode())
        assert "Imported 3 new answers and 1 new or later game." in said(page)
    upload(page, VERSION_1.encode())
    assert "Nothing in that file was new" in said(page)
    assert json.loads(downloaded(page, "Export")) == json.loads(VERSION_1) | {"version": 2}
    visit(page, f"{served}#/play?game=g1")
    assert make_a_move(page)
    page.reload()
    settled(page)
    assert saved_game(page).view(0).discards


def test_version_2_opens_whole_and_its_games_keep_their_results(page, served):
    visit(page, f"{served}#/progress")
    upload(page, VERSION_2.encode())
    assert json.loads(downloaded(page, "Export")) == json.loads(VERSION_2)
    page.get_by_text("keeping cards that peg badly").wait_for()
    assert "0–1" in page.inner_text("tr:has-text('Medium')")  # It was resigned, for a skunk.
    for game in json.loads(VERSION_2)["games"]:
        if game.get("written"):
            visit(page, f"{served}#/check?mode=game&id={game['id']}")
            assert page.input_value("textarea") == game["record"]
        else:
            visit(page, f"{served}#/play?game={game['id']}")
            assert page.locator(".seat").count() == 2


def test_a_wrong_file_gets_one_plain_sentence_and_changes_nothing(page, served):
    record = Game(seed=1).to_json()
    for screen, content, words in (
        ("progress", INFINITE, "Nothing was imported: that file is damaged."),
        ("progress", VERSION_1[:200], "that file is damaged."),
        ("progress", VERSION_1.replace("QH TD", "QH QH"), "holds a damaged game."),
        ("progress", VERSION_1.replace('"version": 1,', '"version": 3,', 1), "a newer version"),
        ("progress", f"// From my phone\n{VERSION_2}", "that file is damaged."),
        ("progress", "[1, 2]", "is not an export"),
        ("play", record[:300], "That saved game is damaged"),
        ("play", Match().to_json(), "a whole match"),
        ("play", "milk, eggs", "That file is not a saved game."),
        ("play", record + " " * 1_000_000, "over the limit"),
    ):
        visit(page, f"{served}#/{screen}")
        upload(page, content.encode())
        assert words in said(page)
        assert_in_sight(page, "[role=alert]")
    assert stored(page) == {"attempts": [], "games": []}


def test_damaged_data_is_offered_for_download_before_it_is_mended(page, served):
    damaged = VERSION_1.replace("1.25", "null")
    store_earlier(page, damaged)
    visit(page, f"{served}#/progress")
    assert not control(page, "Keep what can be read").count()
    assert downloaded(page, "Download it") == damaged
    press(page, "Keep what can be read")
    page.wait_for_selector(".chart")
    page.reload()
    settled(page)
    assert [len(entries) for entries in stored(page).values()] == [2, 1]
    assert "damaged" not in said(page)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("""localStorage.cribscore = '{"format": "cribscore-app", "version": 3}'""", "newer"),
        ("indexedDB.open('cribscore', 2)", "newer version"),
        ("IDBObjectStore.prototype.put = () => { throw new Error() }", "full or blocked"),
        ("Object.defineProperty(window, 'indexedDB', {get() { throw 1 }})", "blocks storage"),
    ],
)
def test_the_game_goes_on_when_storage_cannot_be_used(page, served, script, words):
    page.add_init_script(script)
    deal(page, served)
    assert words in said(page)
    visit(page, f"{served}#/progress")
    assert len(json.loads(downloaded(page, "Export"))["games"]) == 1


def test_two_tabs_that_answer_at_once_lose_nothing(page, served):
    tabs = [page, page.context.new_page()]
    watching = page.context.new_page()
    visit(watching, f"{served}#/progress")
    for tab in tabs:
        visit(tab, f"{served}#/practise")
    answer_often = """async (tab) => {
      const { record } = await import("./store.js");
      const entry = { date: new Date().toJSON(), kind: "peg", seed: "1", right: true, lost: 0 };
      const ids = [...Array(25).keys()].map((number) => tab + number);
      window.done = Promise.all(ids.map((id) => record({ ...entry, id, seed: id })));
    }"""
    for number, tab in enumerate(tabs):
        tap(tab, shown(tab, ".hand")[:2], ".hand")
        tab.evaluate(answer_often, f"tab {number} ")
    for tab in tabs:
        control(tab, "Throw").dispatch_event("click")
    for tab in tabs:
        tab.evaluate("done")
        settled(tab)
    assert len(stored(page)["attempts"]) == 2 * 25 + 1  # The daily hand counts once.
    watching.get_by_text("50 of 50 new hands right").wait_for()


def test_a_game_in_two_tabs_is_one_game(page, served):
    lobby, other = page.context.new_page(), page.context.new_page()
    visit(lobby, f"{served}#/play")
    deal(page, served)
    lobby.wait_for_selector(".games")
    visit(other, page.url)
    hand = shown(page, ".hand")
    for tab, cards in ((page, hand[:2]), (other, hand[-2:])):
        tap(tab, cards, ".hand")
    held = []
    other.route("**/api", lambda route: held.append(route), times=1)
    control(other, "Throw").dispatch_event("click")
    press(page, "Throw")
    held[0].continue_()
    other.get_by_text("Lay a card").wait_for()
    assert shown(other, ".hand") == shown(page, ".hand") == hand[2:]
    make_a_move(other)
    page.wait_for_function("() => document.querySelectorAll('.hand button').length == 3")


def test_a_written_game_follows_another_tab(page, served):
    visit(page, f"{served}#/check?mode=game")
    tap(page, "A29K55")
    press(page, "Add deal")
    other = page.context.new_page()
    visit(other, page.url)
    text = page.input_value("textarea") + "20-20* 6-7-9-J (3-Q)\n"
    page.fill("textarea", text)
    press(page, "Check it")
    other.wait_for_selector(".report", state="detached")
    assert (other.input_value("textarea"), len(stored(page)["games"])) == (text, 1)


@pytest.mark.parametrize(("days", "is_reminded"), [(4, False), (6, True)])
def test_a_player_is_reminded_to_export(page, served, days, is_reminded):
    data = json.loads(VERSION_1)
    for entry in data["attempts"] + data["games"]:
        entry["date"] = (datetime.now(UTC) - timedelta(days=days)).isoformat()
    store_earlier(page, json.dumps(data))
    visit(page, f"{served}#/progress")
    assert ("not exported" in said(page)) == is_reminded
    downloaded(page, "Export")
    page.reload()
    settled(page)
    assert "not exported" not in said(page)


def test_saving_goes_on_after_the_browser_drops_the_connection(page, served):
    page.add_init_script("""{
      const begin = IDBDatabase.prototype.transaction;
      IDBDatabase.prototype.transaction = function (...given) {
        window.connection ??= this;
        return begin.apply(this, given);
      };
    }""")
    deal(page, served)
    page.evaluate("connection.close()")
    assert make_a_move(page)
    assert (bool(saved_game(page).view(0).discards), "storage" in said(page)) == (True, False)


def test_what_could_not_be_stored_is_stored_once_it_can_be(page, served):
    deal(page, served)
    page.evaluate("window.put = IDBObjectStore.prototype.put; IDBObjectStore.prototype.put = null")
    make_a_move(page)
    assert ("full or blocked" in said(page), saved_game(page).view(0).discards) == (True, ())
    page.evaluate("() => { IDBObjectStore.prototype.put = put }")
    deal(page, served)
    games = [Game.from_json(game["record"]) for game in stored(page)["games"]]
    assert sorted(len(game.view(0).discards) for game in games) == [0, 2]


def test_an_import_loses_no_move_and_no_first_answer(page, served):
    def export(day, game, right):
        about = {"date": f"2026-05-0{day}T12:00:00Z"}
        attempt = {"id": "daily", "kind": "throw", "seed": "daily", "right": right, "lost": 0}
        saved = {"id": "g", "title": "A game", "record": game.to_json()}
        data = {"attempts": [attempt | about], "games": [saved | about]}
        upload(page, json.dumps({"format": "cribscore-app", "version": 1, **data}).encode())

    finished, other = (play_game([bots.RandomBot(n)] * 2, Rules(target=31), seed=1) for n in (1, 2))
    undone = finished.copy()
    undone.undo()
    visit(page, f"{served}#/progress")
    for day, game, right in ((3, finished, True), (1, undone, False), (5, undone, True)):
        export(day, game, right)
    assert [game["record"] for game in stored(page)["games"]] == [finished.to_json()]
    assert [attempt["right"] for attempt in stored(page)["attempts"]] == [False]
    for _ in range(2):
        export(6, other, True)
    assert len(stored(page)["games"]) == 2
    visit(page, f"{served}#/play?game=g")
    assert (control(page, "Review").count(), control(page, "Undo").count()) == (1, 0)


def test_a_draft_survives_a_reload(page, served):
    first = "0-0* 6-7-9-J (3-Q)"
    visit(page, f"{served}#/check?mode=game")
    for text in (first, f"{first}\n14*-23 A-2-3-4 (7-8)"):
        page.fill("textarea", text)
        page.wait_for_timeout(100)
        page.reload()
        settled(page)
        assert page.input_value("textarea") == text
        press(page, "Check it")
    assert sorted(len(game["record"].splitlines()) for game in stored(page)["games"]) == [2]
    for mode in ("game", "deal"):
        visit(page, f"{served}#/check?mode={mode}")
        page.get_by_label("I kept").fill("6 7")
        page.wait_for_timeout(100)
        page.reload()
        settled(page)
        assert page.get_by_label("I kept").input_value() == "6 7"
