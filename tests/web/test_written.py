"""Checking a whole game: nothing that was entered is lost, and nothing is saved twice."""

import pytest

from tests.web.test_api import reply
from tests.web.using import (
    assert_in_sight,
    choose,
    control,
    export,
    press,
    questions,
    said,
    settled,
    stored,
    tab,
    tap,
    upload,
    visit,
)

GAME = "0-0* 6-7-9-J (3-Q)\n14*-23 A-2-9-K (5-5)\n100-106* 2-3-4-5 (9-K)\n"
PROSE = "30-40* well it seems I then had 2-3-4-5 (9-K), more or less"
# It breaks a cell's word if the word lies on two lines.
_BROKEN = """cells => cells.flatMap(({ firstChild: text }) =>
  [...(text?.data ?? "").matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return range.getClientRects().length > 1;
  }).map(([word]) => word))"""


def records(page):
    return sorted(game["record"] for game in stored(page)["games"])


def check(page, text):
    page.fill("textarea", text)
    press(page, "Check it")


def afresh(page):
    press(page, "Start afresh")
    page.wait_for_timeout(200)
    settled(page)


def test_starting_afresh_asks_first_and_spares_another_games_draft(page, served):
    asked = questions(page, accept=False)
    visit(page, f"{served}#/check?mode=game")
    check(page, GAME)
    saved = page.url
    afresh(page)
    tap(page, "A29")
    afresh(page)
    assert asked == ["Discard this game? It has not been saved."]
    visit(page, saved)
    afresh(page)
    assert (page.get_by_label("I kept").input_value(), len(asked)) == ("A 2 9", 1)
    page.evaluate("() => { window.confirm = () => true }")
    afresh(page)
    assert (page.get_by_label("I kept").input_value(), records(page)) == ("", [GAME])


def test_a_changed_game_is_the_same_game(page, served):
    visit(page, f"{served}#/check?mode=game")
    check(page, GAME)
    assert "saved on this device" in page.inner_text("main")
    corrected = GAME.replace("3-Q", "3-K").replace("5-5", "5-6")
    check(page, corrected)
    assert (records(page), page.locator(".games li").count()) == ([corrected], 1)


@pytest.mark.parametrize("is_another", [False, True])
def test_a_game_that_is_pasted_over_a_saved_one_replaces_it_only_if_the_player_says(
    page, served, is_another
):
    other = "0*-0 5-5-6-7 (J-K)"
    visit(page, f"{served}#/check?mode=game")
    for text in (GAME, other):
        check(page, text)
    for name in ("Throw", "Check"):
        tab(page, name)
    assert (records(page), page.input_value("textarea")) == ([GAME], other)
    press(page, "Check it")
    assert_in_sight(page, "#dock button")
    press(page, "No, keep both" if is_another else "Yes, replace it")
    assert records(page) == sorted([other, *[GAME] * is_another])


def test_a_final_score_ends_a_game_that_was_entered_by_ranks(page, served):
    visit(page, f"{served}#/check?mode=game")
    check(page, GAME)
    assert "give its final score" in page.inner_text("main")
    press(page, "Give the final score")
    assert_in_sight(page, "input:focus")
    for theirs in ("111", "112"):
        page.get_by_label("My final score").fill("121")
        page.get_by_label("Their final score").fill(theirs)
        press(page, "Check it")
        assert page.inner_text(".report h2") == f"You won, 121 to {theirs}."
    visit(page, f"{served}#/progress")
    page.get_by_role("cell", name="+9").wait_for()


@pytest.mark.parametrize(
    ("mine", "theirs", "cause"),
    [
        ("121", "", "both"),
        ("115", "110", "must be 121"),
        ("121", "50", "backwards"),
        ("x", "1", "Your final"),
    ],
)
def test_a_final_score_that_cannot_be_is_refused(mine, theirs, cause):
    found = reply("check_game", text=GAME, my_final=mine, their_final=theirs)
    assert (cause in found["error"], "line" in found) == (True, False)


def test_a_half_entered_deal_survives_a_visit_to_another_tab(page, served):
    visit(page, f"{served}#/check")
    tap(page, "A29")
    page.get_by_label("My score").fill("7")
    choose(page, "A whole game")
    check(page, GAME)
    press(page, "Change it")
    tap(page, "45")
    for name in ("Count", "Check"):
        tab(page, name)
    assert (page.get_by_label("I kept").input_value(), page.input_value("textarea")) == (
        "4 5",
        GAME,
    )
    tap(page, "669KT4")
    page.wait_for_timeout(100)
    page.reload()
    tap(page, "Q")
    assert page.locator(".boxes input:visible").evaluate_all(
        "all => all.map(box => box.value)"
    ) == [*("4 5 6 6", "9 K", "10", "4 Q", "")]
    choose(page, "One deal")
    boxes = (page.get_by_label(label).input_value() for label in ("I kept", "My score"))
    assert list(boxes) == ["A 2 9", "7"]


def test_a_deal_that_is_added_while_the_engine_loads_is_not_dropped(page, served):
    visit(page, f"{served}#/check?mode=game")
    check(page, GAME)
    held = []
    page.route("**/api", lambda route: held.append(route))
    page.reload()
    for card in "6789AK":
        page.dispatch_event(f".keypad [data-card='{card}']", "click")
    page.get_by_label("My score").fill("110")
    page.get_by_label("Their score").fill("112")
    control(page, "Add deal").dispatch_event("click")
    key = page.locator(".keypad [data-card='5']").bounding_box()
    page.mouse.click(key["x"] + 5, key["y"] + 5)
    assert "Checking" in said(page)
    held[0].continue_()
    page.unroute("**/api")
    page.get_by_text("Saved 4 deals").wait_for()
    assert records(page) == [f"{GAME}110*-112 6 7 8 9 (A K)\n"]


@pytest.mark.parametrize("width", [320, 375])
def test_the_summary_breaks_no_score_or_heading_and_cites_no_line(page, served, width):
    page.set_viewport_size({"width": width, "height": 667})
    visit(page, f"{served}#/check?mode=game")
    whole = "0-0* 6-7-9-J (3-Q) cut 6 play 9 9 J 9 6 8 7 7 crib 2-3-Q-K"
    check(page, f"{whole}\n100*-106 A-2-9-K (5-5)")
    assert page.locator(".report > table :is(td, th)").evaluate_all(_BROKEN) == []
    assert "After deal 1 the cards come to" in page.inner_text(".report")
    assert_in_sight(page)


@pytest.mark.parametrize("is_export", [False, True])
def test_a_stored_game_with_a_line_that_is_refused_opens_as_text_at_that_line(
    page, served, is_export
):
    text = f"0-0* 6-7-9-J (3-Q)\r\n14*-23 A-2-9-K (5-5)\r\n{PROSE}\r\n"
    game = {"id": "w", "date": "2020-01-01T00:00:00Z", "title": "Tuesday", "written": True}
    visit(page, f"{served}#/progress")
    upload(page, export(games=[game | {"record": text}]) if is_export else text.encode())
    if is_export:
        page.get_by_role("link", name="Tuesday").dispatch_event("click")
    page.wait_for_selector("[role=alert]")
    selected = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert (page.locator("textarea").evaluate(selected), records(page)) == (PROSE, [text])
    page.keyboard.insert_text("30-40* 2-3-4-5 (9-K)")
    press(page, "Check it")
    assert (page.locator(".report").count(), len(records(page))) == (1, 1)


def test_an_export_from_before_a_correction_does_not_count_the_game_twice(page, served):
    games = [
        {"id": "w", "date": f"2020-01-0{day}T00:00:00Z", "title": "A game", "written": True}
        | {"record": f"{GAME}result: 121-{theirs}"}
        for day, theirs in ((2, 110), (1, 111))
    ]
    visit(page, f"{served}#/progress")
    for game in games:
        upload(page, export(games=[game]))
    page.get_by_text("Working out").wait_for(state="detached")
    row = page.locator("table").first.locator("td").all_inner_texts()
    assert (len(records(page)), row[1], row[-1]) == (2, "1", "+11")
