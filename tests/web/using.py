"""Uses the app as a player would. A tap here has no place, so no two are taken for a double tap."""

import json

from cribscore import Game, bots
from tests.browser import overflow
from tests.helpers import ROOT, texts

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
HAND = "5H-5D-6C-7S-JH-KD"
# What is out of sight: off the screen, or under something else.
_HIDDEN = """all => all.filter(one => {
  const box = one.getBoundingClientRect();
  return [box.top + 3, box.bottom - 3].some(y =>
    !one.contains(one.getRootNode().elementFromPoint(box.left + box.width / 2, y)));
}).map(one => one.outerHTML)"""


def settled(page):
    page.wait_for_function(
        "() => document.querySelector('#screen h1') && !document.querySelector('[aria-busy]')"
    )


def visit(page, address):
    page.goto(address)
    page.evaluate("new Promise(resolve => setTimeout(resolve))")
    settled(page)


def control(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    control(page, name).dispatch_event("click")
    settled(page)


def tap(page, cards, within=".pack"):
    for card in cards:
        page.dispatch_event(f"{within} [data-card='{card}']", "click")
    settled(page)


def choose(page, label):
    page.get_by_label(label, exact=True).dispatch_event("click")
    page.evaluate("new Promise(resolve => setTimeout(resolve, 20))")
    settled(page)


def shown(page, within):
    cards = page.locator(f"{within} [data-card]")
    return cards.evaluate_all("all => all.map(one => one.dataset.card)")


def stored(page):
    """What is on the device, and not any tab's copy of it."""
    return page.evaluate("""async () => {
      const done = (request) => new Promise((got) => request.onsuccess = () => got(request.result));
      const database = await done(indexedDB.open("cribscore"));
      const all = (name) => done(database.transaction(name).objectStore(name).getAll());
      const data = { attempts: await all("attempts"), games: await all("games") };
      database.close();
      return data;
    }""")


def upload(page, content):
    page.set_input_files("input[type=file]", {"name": "f.json", "mimeType": "", "buffer": content})
    settled(page)


def export(attempts=(), games=(), version=2):
    data = {
        "format": "cribscore-app",
        "version": version,
        "attempts": [*attempts],
        "games": [*games],
    }
    return json.dumps(data).encode()


def attempt(number, **changes):
    told = {"date": f"2020-01-01T00:{number // 60:02}:{number % 60:02}Z", "kind": "throw"}
    return {"id": str(number), "seed": str(number), "right": False, "lost": 1, **told, **changes}


def said(page):
    return page.inner_text("#dock")


def assert_in_sight(page, selector="#actions button:not([hidden]), nav a"):
    assert page.locator(selector).evaluate_all(_HIDDEN) == []
    assert overflow(page) <= 0


def assert_accessible(page):
    if not AXE.exists():
        return
    page.evaluate(AXE.read_text("utf-8"))
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate("axe.run()")["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []


def deal(page, address, **choices):
    visit(page, f"{address}#/play")
    for label, value in choices.items():
        page.get_by_role("combobox", name=label).select_option(value)
    press(page, "Deal")
    page.wait_for_selector(".hand")
    settled(page)


def saved_game(page):
    return Game.from_json(max(stored(page)["games"], key=lambda game: game["date"])["record"])


def make_a_move(page):
    """The greedy one, with the page checked against the saved record. False once it is over."""
    while control(page, "Count on").count():
        press(page, "Count on")
    view = saved_game(page).view(0)
    assert tuple(map(int, page.locator(".lane b").all_text_contents())) == view.scores
    if view.winner is not None:
        return False
    if control(page, "Next deal").count():
        press(page, "Next deal")
    elif view.to_count:
        page.get_by_label("Points").fill("2")
        press(page, "Claim")
    elif view.starter:
        assert shown(page, ".hand") == texts(sorted(view.hand))
        tap(page, [bots.GreedyBot().play(view)], ".hand")
    else:
        tap(page, bots.GreedyBot().discard(view), ".hand")
        press(page, "Throw")
    return True


def whole_review(page):
    press(page, "Review")
    page.wait_for_selector(".review :is(.report, .table)")
    if control(page, "Whole review").count():
        press(page, "Whole review")
    page.wait_for_selector(".report")


def open_game(page, address, game):
    visit(page, f"{address}#/play")
    upload(page, game.to_json().encode())
    page.wait_for_selector(".seat")
    settled(page)


def tab(page, name):
    page.locator("nav").get_by_role("link", name=name).dispatch_event("click")
    page.wait_for_selector(f"nav [aria-current]:text('{name}')")
    settled(page)


def questions(page, accept):
    """A list that gains each question that the app asks, and answers them all alike."""
    asked = []

    def answer(dialog):
        asked.append(dialog.message)
        (dialog.accept if accept else dialog.dismiss)()

    page.on("dialog", answer)
    return asked
