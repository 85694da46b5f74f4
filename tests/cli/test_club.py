import csv
import json
import random
import shlex
from collections import Counter
from pathlib import Path

import pytest
from openpyxl import load_workbook

from cribscore import Game, Resign, Rules
from tests.cli.test_workbooks import save


def table(result):
    assert result.status == 0, result.err
    return [(s["name"], s["points"], s["spread"]) for s in json.loads(result.out)["standings"]]


def test_saved_games_and_output(command):
    game = Game(scores=(100, 50))
    game.meta["names"] = ["=Ann", "Bob"]
    Path("a.json").write_text(game.to_json())
    assert "nobody has won" in command("standings a.json").err
    game.apply(Resign(), 1)
    Path("a.json").write_text(game.to_json())
    assert table(command("standings a.json --json --scoring 1/2/5"))[0] == ("=Ann", 2, 50)
    for name in ("t.csv", "t.csv --force", "t.xlsx"):
        assert command(f"standings a.json --output {name}").status == 0
    assert Path("t.csv").read_text("utf-8").splitlines()[1] == "1,'=Ann,1,3,1,1,50,50,0"
    assert list(load_workbook("t.xlsx").active.values)[2] == (2, "Bob", 1, 0, 0, 0, -50, 0, 50)


@pytest.mark.parametrize(
    ("rules", "flags", "points"),
    [
        (Rules(skunk_lines=(31, 0)), "", 2),
        (Rules(skunk_lines=(31, 0)), "--scoring skunk", 1),
        (Rules(skunk_lines=(31, 0)), "--skunk-lines 91", 3),
        (Rules(match_scoring="acc"), "--scoring skunk", 4),
    ],
)
def test_a_saved_game_has_its_own_skunk_lines(command, rules, flags, points):
    game = Game(rules, scores=(120, 50))
    game.meta["names"] = ["Ann", "Bob"]
    game.apply(Resign(), 1)
    Path("a.json").write_text(game.to_json())
    assert table(command(f"standings a.json --json {flags}"))[0] == ("Ann", points, 70)
    assert "--bye is for sheets" in command("standings a.json --bye 2").err


def test_a_stored_resignation_keeps_its_result(command):
    stored = Path(__file__).parents[1] / "game/records/v3-resigned-ahead.json"
    record = json.loads(stored.read_text("utf-8")) | {"meta": {"names": ["Ann", "Bob"]}}
    Path("a.json").write_text(json.dumps(record))
    assert table(command("standings a.json --json"))[0] == ("Ann", 3, 0)


@pytest.mark.parametrize(
    "names", ["Ann, Bob, Cy and Di", "Ann Bob and Cy", "Ann,Bob", "Ann Bye", "Ann Bob 9"]
)
def test_a_list_that_is_not_one_name_to_an_argument(command, names):
    assert command(f"pairings {names}")[:2] == (2, "")


def test_a_name_may_have_a_comma(command):
    assert command("pairings 'Lee, Ann' 'Ray, Bob'").out == "Round 1\nLee, Ann v Ray, Bob\n"


def rows_of(name):
    if name.endswith(".xlsx"):
        return [list(row) for row in load_workbook(name).active.values]
    return list(csv.reader(Path(name).read_text("utf-8-sig").splitlines()))


def write_rows(name, rows):
    if name.endswith(".xlsx"):
        save(name, night=rows)
    else:
        with open(name, "w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)


@pytest.mark.parametrize("name", ["night.csv", "night.xlsx"])
def test_nine_rounds_for_eleven_at_each_point_of_the_evening(command, name):
    players = ["Zoë", "Lee, Ann", *"ABCDEFGHI"]
    draw = f"pairings {shlex.join(players)} --rounds 9 --output {name}"
    assert [command(draw).status, command(draw).status] == [0, 2]
    header, *rows = rows_of(name)
    assert header == ["round", "table", "player 1", "score 1", "player 2", "score 2"]
    assert [str(row[1] or "") for row in rows] == ["1", "2", "3", "4", "5", ""] * 9
    rng, points, spread = random.Random(0), Counter(), Counter()
    cards = [["player", "game", "game points", "spread", "opponent"]]
    for number in range(10):
        for row in (row for row in rows if int(row[0]) == number):
            if row[4] == "bye":
                points[row[2]] += 1
                cards.append([row[2], number, None, None, "bye"])
                continue
            (won, lost), margin = rng.sample([2, 4], 2), rng.randint(1, 45)
            row[won + 1], row[lost + 1], worth = 121, 121 - margin, 2 + (margin > 30)
            points[row[won]] += worth
            spread.update({row[won]: margin, row[lost]: -margin})
            cards.append([row[won], number, worth, margin, row[lost]])
            cards.append([row[lost], number, "X", -margin, row[won]])
        expected = sorted((player, points[player], spread[player]) for player in players)
        for sheet in [[header, *rows], cards][: 1 + bool(number)]:
            write_rows(name, sheet)
            assert sorted(table(command(f"standings {name} --bye 1 --json"))) == expected


@pytest.mark.parametrize(
    "flags", ["--players 5", "--players 6", "--lowball", "--players 4 --no-partners"]
)
def test_a_match_in_the_terminal_goes_on_after_resigning(command, flags):
    skip = "n\n" if "partners" in flags else ""
    result = command(
        f"play {flags} --best-of 3 --seed 1 --save m.json", f"resign\ny\n{skip}\nquit\n"
    )
    assert "You resign." in result.out
    assert len(json.loads(Path("m.json").read_text())["games"]) == 2
