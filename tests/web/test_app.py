"""Uses every screen of the app in Chromium, through both transports."""

import json
import re
from pathlib import Path

import pytest

from cribscore import Game, Rules, bots, explain_hand, play_game, score_hand, strategy
from cribscore.web.server import Server
from docs import bundle
from tests.browser import overflow, running, static_host
from tests.helpers import ROOT, texts

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
HAND = "5H 5D 6C 7S JH KD"
EXPORTED = Path(__file__).with_name("v1-export.json")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    if not bundle.has_runtime():
        pytest.skip("the runtime has not been fetched: run python -m docs.site")
    folder = tmp_path_factory.mktemp("site")
    bundle.write_app(folder, with_runtime=True)
    return folder


@pytest.fixture
def served():
    with running(Server(0)) as address:
        yield address


@pytest.fixture(params=["server", "pyodide"])
def app(request):
    server = (
        Server(0) if request.param == "server" else static_host(request.getfixturevalue("built"))
    )
    with running(server) as address:
        yield address


def settled(page):
    page.wait_for_selector("[aria-busy]", state="detached")


def looks_right(page):
    settled(page)
    assert overflow(page) <= 0
    if AXE.exists():
        page.evaluate(AXE.read_text("utf-8"))
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            found = page.evaluate("axe.run()")["violations"]
            serious = [
                (v["id"], v["nodes"][0]["html"])
                for v in found
                if v["impact"] in ("serious", "critical")
            ]
            assert serious == []


def tap(page, cards, within=".pack"):
    for card in cards:
        page.click(f"{within} [data-card='{card}']")


def shown(page, within):
    return page.locator(f"{within} [data-card]").evaluate_all(
        "all => all.map(one => one.dataset.card)"
    )


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settled(page)


def stored(page):
    return json.loads(page.evaluate("localStorage.cribscore"))


def upload(page, content):
    page.set_input_files("input[type=file]", {"name": "f.json", "mimeType": "", "buffer": content})


def test_throw_ranks_by_what_is_played_for(page, served):
    page.goto(served)
    tap(page, HAND.split())
    page.get_by_text("The score, if").click()
    page.get_by_label("My score").fill("78")
    page.get_by_label("Their score").fill("108")
    page.get_by_label("Play for").select_option("acc")
    scores = {"my_score": 78, "their_score": 108}
    best = strategy.advise_discard(HAND, own_crib=True, match_scoring="acc", **scores)[0]
    page.get_by_text(f"{best.match_points:+.3f}").first.wait_for(state="attached")
    assert shown(page, ".good figure:last-child") == texts(best.cards)


def test_throw_count_and_check(page, app):
    page.goto(app)
    looks_right(page)
    tap(page, HAND.split())
    page.get_by_text("Every throw").wait_for()
    best = strategy.advise_discard(HAND, own_crib=True)[0]
    assert shown(page, ".good figure:last-child") == texts(best.cards)
    page.click(".throw summary")
    assert f"{best.points:.2f}" in page.inner_text(".throw summary")
    looks_right(page)
    assert f"{best.win:.1%}" in page.inner_text("table")

    page.get_by_text("The score, if").click()
    page.get_by_label("My score").fill("118")
    page.get_by_label("Their score").fill("117")
    page.keyboard.press("Enter")
    late = strategy.advise_discard(HAND, own_crib=True, my_score=118, their_score=117)[0]
    page.get_by_text(f"{late.win:.1%}").first.wait_for()
    assert "me=118&them=117" in page.url
    page.go_back()
    page.go_back()
    page.get_by_text(f"{best.win:.1%}").first.wait_for()

    page.get_by_role("link", name="Count").click()
    page.get_by_label("Or type them").fill("two of clubs | 7♥ 8♥ 8♠ J♣")
    page.keyboard.press("Enter")
    page.get_by_text("7 points").wait_for()
    for number, combo in enumerate(explain_hand("7H 8H 8S JC", "2C").combos):
        page.locator(".combos button").nth(number).click()
        lit = page.locator(".lit").evaluate_all("all => all.map(one => one.dataset.card)")
        assert lit == texts(combo.cards)
    looks_right(page)

    page.get_by_role("link", name="Check").click()
    page.get_by_label("Their crib").check()
    tap(page, "A29K556K59")
    press(page, "Check it")
    check = strategy.check_deal("A29K55", own_crib=False, discards="55", starter="6", played="K59")
    assert page.get_by_text(f"This throw cost you {check.decisions[0].loss:.1%}").is_visible()
    looks_right(page)


def test_practice_and_progress(page, app):
    page.goto(f"{app}#/practise")
    page.wait_for_selector(".hand")
    hand = shown(page, ".hand")
    worst = strategy.advise_discard(hand, own_crib="your crib" in page.inner_text("h2"))[-1]
    tap(page, texts(worst.cards), ".hand")
    press(page, "Throw these")
    assert "Not quite" in page.inner_text(".bad")
    looks_right(page)
    (first,) = stored(page)["attempts"]
    assert texts(sorted(Game(seed=first["seed"]).view(0).hand)) == hand
    for _ in range(3):
        press(page, "Next")
        assert shown(page, ".hand") != hand
        tap(page, shown(page, ".hand")[:2], ".hand")
        press(page, "Throw these")
    press(page, "Next")
    assert (shown(page, ".hand"), page.get_by_text("You missed this one").is_visible()) == (
        hand,
        True,
    )

    page.get_by_label("Counting").check()
    page.get_by_text("Count this").wait_for()
    *cards, starter = shown(page, ".cards")
    page.get_by_label("Points").fill(
        str(score_hand(cards, starter, crib="crib" in page.inner_text("h2")))
    )
    press(page, "Answer")
    assert "Right" in page.inner_text(".good")
    looks_right(page)

    page.get_by_label("Pegging").check()
    page.get_by_text("Lay a card").wait_for()
    page.click(".hand button:enabled")
    page.get_by_role("button", name="Next").wait_for()
    looks_right(page)
    page.get_by_role("link", name="Progress").click()
    page.wait_for_selector(".chart")
    assert page.locator(".chart circle").count() == 6
    looks_right(page)


def saved_game(page):
    return Game.from_json(stored(page)["games"][-1]["record"])


def play_on(page, moves=500):
    """Make the greedy move each time, and check the page against the saved record."""
    for _ in range(moves):
        settled(page)
        if page.get_by_role("button", name="Next deal").is_visible():
            press(page, "Next deal")
        view = saved_game(page).view(0)
        assert f"You: {view.scores[0]}" in page.text_content(".board")
        if view.winner is not None:
            return
        if view.to_count:
            page.get_by_label("Points").fill("2")
            press(page, "Claim")
            continue
        assert shown(page, ".hand") == texts(sorted(view.hand))
        if view.starter:
            tap(page, [bots.GreedyBot().play(view)], ".hand")
        else:
            tap(page, bots.GreedyBot().discard(view), ".hand")
            press(page, "Throw these")


def test_a_whole_game_with_a_reload_in_the_middle(page, app):
    page.goto(f"{app}#/play")
    page.get_by_label("Opponent").select_option("expert")
    page.get_by_label("Game").select_option("six-card 61")
    looks_right(page)
    page.get_by_role("button", name="Deal").click()
    page.wait_for_selector(".hand")
    start = saved_game(page).to_json()
    press(page, "Hint")
    best = strategy.advise(saved_game(page).view(0))[0]
    assert page.locator(".hand [aria-pressed=true]").count() == 2
    assert page.get_by_text(f"a chance of {best.win:.1%}").is_visible()
    press(page, "Throw these")
    looks_right(page)
    press(page, "Undo")
    assert saved_game(page).to_json() == start

    play_on(page, 7)
    settled(page)
    midway = saved_game(page).to_json()
    page.reload()
    page.wait_for_selector(".board")
    assert saved_game(page).to_json() == midway
    play_on(page)
    game = saved_game(page)
    press(page, "Review")
    assert page.get_by_role(
        "cell", name=f"{strategy.review(game).luck[0]:+z.1%}"
    ).first.is_visible()
    looks_right(page)
    page.get_by_text("This deal, and the record").click()
    with page.expect_download() as download:
        press(page, "Download")
    assert Path(download.value.path()).read_text("utf-8") == game.to_json()


def test_five_card_with_muggins(page, served):
    page.goto(f"{served}#/play")
    page.get_by_label("Game").select_option("five-card 61")
    page.get_by_label("Counting").select_option("muggins")
    page.get_by_role("button", name="Deal").click()
    page.wait_for_selector(".hand")
    play_on(page)
    assert saved_game(page).rules == Rules(variant="five-card", counting="muggins")
    assert " won, 61 to " in page.inner_text(".good")


def test_the_keyboard_alone_picks_a_hand(page, served):
    page.goto(served)
    page.focus(".pack [tabindex='0']")
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowDown", "Tab"):
        page.keyboard.press("Enter")
        if page.locator(".pack").is_visible():
            page.keyboard.press(key)
    page.get_by_text("Every throw").wait_for()
    assert "cards=AC-2C-3C-3D-2D-2S" in page.url
    assert page.evaluate("document.activeElement.textContent").startswith("Throw")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("throw?cards=5H-5H-6C-7S-JH-KD", "appears twice"),
        ("throw?cards=5H-5D-6C-7S-JH-KD&me=130", "Your score is at or past"),
        ("throw?cards=5H-5D-6C-7S-JH-KD&me=<img src=x>", "<img src=x>"),
        ("throw?cards=%E0%A4%A", "link is damaged"),
        ("throw?crib=constructor", "link is damaged"),
        ("nowhere", "no such screen"),
        ("check?kept=6 7 9 J&thrown=3 Q&cut=6&crib=theirs&played=K", "Card 1 of the play"),
        ("play?game=1", "not on this device"),
    ],
)
def test_a_bad_link_gets_a_plain_message(page, served, link, words):
    page.goto(f"{served}#/{link}")
    assert words in page.inner_text(".bad")
    assert page.locator("main img").count() == 0


def test_records_open_with_names_as_text_and_bad_files_are_refused(page, served):
    game = play_game([bots.GreedyBot()] * 2, Rules(target=15), seed=1)
    game.meta["names"] = ["<img src=x>", "AH"]
    page.goto(f"{served}#/play")
    for content, words in (
        (b"{" * 1_000_001, "over the limit"),
        (game.to_json()[:300].encode(), "not valid JSON"),
        (Game(Rules(players=3)).to_json().encode(), "seats two"),
    ):
        upload(page, content)
        page.get_by_text(words).wait_for()
    upload(page, game.to_json().encode("utf-16"))
    press(page, "Review")
    assert page.get_by_role("columnheader", name="<img src=x>").is_visible()
    assert (page.locator("main img").count(), "AH: " in page.text_content(".board")) == (0, True)


def test_version_1_of_the_stored_data_opens_whole(page, served):
    """The file is a promise. Never edit or regenerate it."""
    page.goto(f"{served}#/progress")
    for _ in range(2):
        upload(page, EXPORTED.read_bytes())
        page.get_by_text("Imported.").wait_for()
    upload(page, b'{"format": "cribscore-app", "version": 1, "attempts": [{}], "games": []}')
    page.get_by_text("was not imported").wait_for()
    with page.expect_download() as download:
        press(page, "Export")
    assert json.loads(Path(download.value.path()).read_bytes()) == json.loads(EXPORTED.read_bytes())
    page.get_by_role("link", name="Play").click()
    page.get_by_role("link", name="unfinished").click()
    page.wait_for_selector(".hand")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (
            """localStorage.cribscore = '{"format": "cribscore-app", "version": 2}'""",
            "newer version",
        ),
        ("localStorage.cribscore = '{oops'", "damaged"),
        ("Storage.prototype.setItem = () => { throw new Error() }", "full or blocked"),
        (
            "Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})",
            "blocks storage",
        ),
    ],
)
def test_storage_that_cannot_be_used_is_left_alone_and_the_game_goes_on(
    page, served, script, words
):
    page.add_init_script(script)
    page.goto(f"{served}#/play")
    page.get_by_role("button", name="Deal").click()
    page.wait_for_selector(".hand")
    assert words in page.inner_text("#notices")
    if kept := re.search("cribscore = '(.*)'", script):
        assert page.evaluate("localStorage.cribscore") == kept[1]


def test_a_stopped_server_says_so_and_offers_to_try_again(page):
    page.expected += ["ERR_CONNECTION_REFUSED"]
    first = Server(0)
    with running(first) as address:
        page.goto(f"{address}#/count?cards=5H-5D-5C-JS-5S")
        page.get_by_text("29 points").wait_for()
    page.get_by_label("Crib").check()
    page.get_by_text("The server has stopped").wait_for()
    with running(Server(first.server_port)):
        press(page, "Try again")
        assert page.get_by_text("29 points").is_visible()


def test_the_site_fetches_only_what_it_needs_tries_again_and_works_offline(page, built):
    page.expected += ["503", "ERR_FAILED", "fetching the script"]
    host = static_host(built)
    host.broken.append("numpy.zip")
    with running(host) as address:
        page.goto(f"{address}#/throw?cards={HAND.replace(' ', '-')}")
        page.get_by_text("A download failed").wait_for()
        host.broken.clear()
        press(page, "Try again")
        assert page.get_by_text("Every throw").is_visible()
        assert not [path for path in host.asked if "pegging" in path or "finishes" in path]
    page.goto("about:blank")
    page.goto(f"{address}#/throw?cards=A-2-3-4-5-6&crib=theirs")
    page.get_by_text("Every throw").wait_for()


def test_a_site_without_the_runtime_says_how_to_get_the_app(page, tmp_path):
    bundle.write_app(tmp_path, with_runtime=False)
    with running(static_host(tmp_path)) as address:
        page.goto(address)
        page.get_by_text("run: cribscore web").wait_for()
