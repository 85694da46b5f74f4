"""Reviews and checks as text and pages, from Python and from the command alike."""

import json
import re
from html import unescape

import pytest

from cribscore import CribbageError, Game, Phase, Rules, bots, play_game, report, strategy
from cribscore.cli import main
from cribscore.strategy.grading.decisions import gravity
from tests.helpers import TWENTY_NINE

NAMES = ["<b>Ann</b>", "KH & TS", "Cy", "Di"]


@pytest.fixture(scope="module")
def game():
    game = play_game(
        [bots.RandomBot(1), bots.RandomBot(2)], Rules(target=41, match_scoring="plain"), seed=4
    )
    game.meta["names"] = NAMES[:2]
    return game


def test_the_command_prints_the_text(game, tmp_path, capsys):
    (tmp_path / "game.json").write_text(game.to_json())
    (tmp_path / "game.txt").write_text(game.to_text(1), "utf-16")
    deal = strategy.check_deal("A-2-9-K-5-5", own_crib=False, discards="5-5")
    for result, arguments in (
        (strategy.review(game), ["review", str(tmp_path / "game.json")]),
        (strategy.check_game(game.to_text(1)), ["check", "--file", str(tmp_path / "game.txt")]),
        (deal, ["check", "A-2-9-K (5-5)", "--pone"]),
    ):
        assert main(arguments) == 0
        assert capsys.readouterr().out == report.text(result) + "\n"


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_page_links_its_worst_mistakes_and_grades_every_choice(players):
    game = play_game([bots.RandomBot(1)] * players, Rules(players=players, target=25), seed=4)
    review = strategy.review(game)
    page = report.html(review, names=NAMES[:players])
    worst = max(review.decisions, key=gravity)
    links = re.findall(r'href="#([\w-]+)"', page)
    assert links[0] == f"deal-{worst.deal + 1}"
    assert all(page.count(f'id="{target}"') == 1 for target in links)
    deals = page[page.index("<section") :]
    grades = re.findall(r"(?:<td>|; |The throw: )(best|a toss-up with|[^<;:]* is better,)", deals)
    assert len(grades) == len(review.decisions)
    assert "<b>" not in page
    assert all(name in unescape(page) for name in NAMES[:players])


def test_a_review_keeps_the_game_as_it_stood(game):
    twin = game.copy()
    review = strategy.review(twin)
    twin.undo()
    assert " won, 41 to " in report.text(review)


def test_several_written_games_are_summed_up(game, tmp_path, capsys):
    files = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for path in files:
        path.write_text("note: <i>late</i>\n" + game.to_text(0))
    page = tmp_path / "page.html"
    assert main(["check", "--file", *map(str, files), "--json", "--html", str(page)]) == 0
    (player,) = json.loads(capsys.readouterr().out)["players"]
    assert sum(player["losses"].values()) == pytest.approx(2 * strategy.review(game).errors[0])
    assert (player["games"], player["wins"]) == (2, 2 * (game.winner == 0))
    html = page.read_text("utf-8")
    assert html.count("the chance of winning, deal by deal") >= 2
    assert all(html.count(f'id="{to}"') == 1 for to in re.findall(r'href="#([\w-]+)"', html))
    assert not re.search("<[bi]>", html)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--file g.txt --score 0-0", "--score cannot go with --file"),
        ("--file g.txt --from-dealer 0", "--from-dealer cannot go with --file"),
        ("5H --file g.txt", "not both"),
        ("--file g.txt --html g.txt", "one of the files read"),
        ("--file g.json", "use cribscore review"),
        ("--file bad.txt", "bad.txt: line 2: "),
        ("--file none.txt", "cannot read none.txt"),
        ("", "give a deal"),
    ],
)
def test_what_the_command_refuses(game, tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    for name, text in (("g.txt", game.to_text(0)), ("g.json", game.to_json()), ("bad.txt", "\nZ")):
        (tmp_path / name).write_text(text)
    assert main(["check", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("names", ["AB", ["Ann"], [1, 2]])
def test_wrong_names_are_refused(names):
    with pytest.raises(CribbageError, match="names must be a list of 2"):
        report.text(strategy.check_game("0-0* 6-7-9-J (3-Q)"), names=names)


def test_a_miscount_is_among_the_worst_mistakes_if_it_costs_the_most():
    game = Game(Rules(counting="muggins"), dealer=1, deals=[TWENTY_NINE])
    while game.phase is not Phase.COUNT:
        game.step(bots.GreedyBot())
    game.claim(0)
    found = strategy.review(game)
    assert "Claimed 0 for 5C 5D 5H JS" in report.text(found).split("mistakes (")[1].splitlines()[2]
    assert "Claimed 0" in report.html(found).split('class="worst"')[1].split("</li>")[0]
