import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from cribscore import Game, Rules, bots, play_game, strategy
from tests.helpers import PLAIN

NAME = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def game():
    game = play_game([bots.RandomBot(1), bots.GreedyBot()], PLAIN.replace(target=31), seed=1)
    game.meta["names"] = [NAME, "[red]\x1b[2J\ud800Zoë"]
    return game


def test_the_json_is_the_librarys_review(command, game):
    Path("game.json").write_text(game.to_json(), encoding="utf-16", newline="\r\n")
    data, review = json.loads(command("review game.json --json").out), strategy.review(game)
    assert (tuple(data["errors"]), tuple(data["luck"])) == (review.errors, review.luck)
    assert [d["loss"] for d in data["decisions"]] == [d.loss for d in review.decisions]


def test_mistakes_print_costliest_first_and_names_stay_text(command, game):
    Path("game.json").write_text(game.to_json())
    out = command("review game.json --top 2").out
    losses = sorted((decision.loss for decision in strategy.review(game).decisions), reverse=True)
    assert out.index(f"{-losses[0]:.1%}  ") < out.index(f"{-losses[1]:.1%}  ")
    assert out.count("is better than") + out.count("for certain") == 2
    assert "[red]?[2J?Zoë" in out


def test_the_page_keeps_names_and_file_names_as_text(command, game):
    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.append(tag)

        def handle_data(self, data):
            words.append(data)

    tags, words = [], []
    Path("<script>.json").write_text(game.to_json())
    assert command("review '<script>.json' --html page.html").status == 0
    Reader().feed(Path("page.html").read_text(encoding="utf-8"))
    assert not {"script", "img"} & set(tags)
    assert "Review of <script>.json" in words
    assert NAME[:24] in words
    assert tags.count("section") == len(game.deals)
    losses = [decision.loss for decision in strategy.review(game).decisions]
    assert sum(loss >= 0.002 for loss in losses) <= tags.count("article") <= sum(map(bool, losses))


@pytest.mark.parametrize("names", [None, "AB", [1, {}], ["only one"], ["", " "]])
def test_a_new_game_with_odd_names(command, names):
    game = Game()
    game.meta["names"] = names
    Path("game.json").write_text(game.to_json())
    assert "Unfinished: Seat 0 0, Seat 1 0" in command("review game.json --html page.html").out


def test_wide_and_combining_letters_keep_the_table_straight(command):
    game = Game(dealer=0)
    game.meta["names"] = ["李小", "Zoe\u0308!"]
    Path("game.json").write_text(game.to_json())
    assert re.search(r"\n李小    \d.*\nZoë!    \d", command("review game.json").out)


def test_the_page_never_replaces_a_game(command, game):
    Path("game.json").write_text(game.to_json())
    assert "one of the files read" in command("review game.json --html game.json").err
    assert Path("game.json").read_text() == game.to_json()


def test_several_games_are_summed_up_by_player(command):
    games = [
        play_game([bots.RandomBot(n), bots.GreedyBot()], Rules(target=31), seed=n) for n in (1, 2)
    ]
    for number, game in enumerate(games):
        game.meta["names"] = ["Ann", "You"][:: -1 if number else 1]
        Path(f"{number}.json").write_text(game.to_json())
    ann, _ = json.loads(command("review 0.json 1.json --json --html both.html").out)["players"]
    first, second = map(strategy.review, games)
    assert ann["luck"] == pytest.approx(first.luck[0] + second.luck[1])
    assert sum(ann["losses"].values()) == pytest.approx(first.errors[0] + second.errors[1])
    assert "Throws as dealer" in command("review 0.json 1.json").out
    page = Path("both.html").read_text("utf-8")
    assert "Your chance, before" in page
    assert not re.search(r"You&#x27;s|favou?r\w+ You|<td>T[CDHS]", page)


def test_a_skunk_is_named(command):
    game = play_game([bots.GreedyBot()] * 2, seed=1, scores=(120, 70), dealer=0)
    Path("game.json").write_text(game.to_json())
    assert "That is a skunk." in command("review game.json").out
