import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

from cribscore import Game, Resign


def table(result):
    assert result.status == 0, result.err
    return [(s["name"], s["points"], s["spread"]) for s in json.loads(result.out)["standings"]]


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Score 1,Player 2,Score 2\nAnn,121,Bob,88\nbob,121,ANN,120\n",
        "May night\n\nname;score;name;score\nAnn;121;Bob;88\nBob;121;Ann;120\n",
        "Player,Opponent,Opponent score,Score,Winner\nAnn,Bob,88,121,Ann\nBob,Ann,120,121,Bob\n",
        "Winner,Loser,Winner's score,Loser's score\nAnn,Bob,121,88\nBob,Ann,121,120\n",
        "Date,First Deal,Ann Score,Bob Score\n1 May,Ann,121,88\n2 May,Bob,120,121\n",
    ],
)
def test_each_shape_of_sheet(command, text):
    assert table(command("standings - --json", text)) == [("Ann", 3, 32), ("Bob", 2, -32)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Al,120,Bo,90", "line 2: nobody won"),
        ("Al,121,al,90", "themselves"),
        ("Al,,Bo,9", "a score"),
    ],
)
def test_a_bad_row(command, row, cause):
    assert cause in command("standings -", f"player,score,opponent,opponent score\n{row}\n").err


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


def test_nine_rounds_for_eleven(command):
    rounds = json.loads(command(f"pairings {' '.join('ABCDEFGHIJK')} --rounds 9 --json").out)[
        "rounds"
    ]
    rows = [f"{a},121,{b},100" for pairs in rounds for a, b in pairs if b]
    result = command("standings - --json", "\n".join(["name,score,name,score", *rows]))
    assert (
        sorted(line["games"] for line in json.loads(result.out)["standings"]) == [8] * 9 + [9] * 2
    )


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
