import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cribscore import analyze_discards, arena, bots, strategy, svg
from tests import oracle
from tests.helpers import ROOT

COMMAND = [sys.executable, "-m", "cribscore"]
HAND = "5H 5D 6C 7S JH KD"


def json_of(outcome):
    assert (outcome.status, outcome.err) == (0, "")
    return json.loads(outcome.out)


@pytest.mark.parametrize(
    "name", ["", "score", "peg", "discard", "advise", "duel", "play", "review"]
)
def test_each_help_has_an_example_that_runs(command, name):
    example = command(f"{name} --help").out.partition("example:\n  cribscore ")[2]
    assert example.startswith(name or "discard")
    if name == "review":
        command("play --save game.json")
    assert command(example.replace("2000", "4"))[::2] == (0, "")


def test_score(command):
    data = json_of(command("score 5H,5D 5c J♠ --starter 5S --json"))
    assert data["points"] == sum(combo["points"] for combo in data["combos"]) == 29
    assert data["combos"][-1] == {"kind": "nobs", "cards": ["JS"], "points": 1}
    assert json_of(command("score 2H 4H 8H KH --starter QS --crib --json"))["points"] == 0


def test_score_of_bare_ranks_counts_no_suits_and_says_so(command):
    data = json_of(command("score J-J-J-J --starter 5 --json"))
    assert (data["points"], data["combos"][-1]["cards"]) == (20, ["J"] * 4)
    assert "no flush or nobs" in command("score JJJJ --starter 5").out


def test_peg(command):
    plays = json_of(command("peg 4 6H 5 --json"))["plays"]
    assert [(p["card"], p["count"], p["points"]) for p in plays] == [
        ("4", 4, 0),
        ("6H", 10, 0),
        ("5", 15, 5),
    ]
    assert plays[2]["combos"][0]["cards"] == ["4", "6H", "5"]


def test_discard(command):
    analysis = analyze_discards(HAND, own_crib=False)
    data = json_of(command(f"discard {HAND} --pone --cuts --chart chart.svg --json"))
    assert [option["net"] for option in data["options"]] == [option.net for option in analysis]
    keep = data["options"][0]["keep"]
    assert data["cuts"] == {c: oracle.show(keep, c) for c in oracle.DECK if c not in HAND}
    assert Path("chart.svg").read_text() == svg.discards(analysis)
    assert str(analysis) in command(f"discard {HAND} --pone").out


@pytest.mark.parametrize("score", ["54-46", "54:46", "'54 to 46'", "54–46"])
def test_discard_to_the_score(command, score):
    best = strategy.advise_discard(HAND, own_crib=True, my_score=54, their_score=46, target=61)[0]
    line = f"discard {HAND} --dealer --score {score} --target 61 --json"
    first = json_of(command(line))["options"][0]
    assert (first["win"], first["points"]) == (best.win, best.points)
    assert first["net"] + first["pegging"] == pytest.approx(best.points)


def test_advise_names_cards_as_they_were_typed(command):
    line = "advise 6-6-9-JH --pone --starter 6 --played 9 9 --discards 3-Q --json"
    choices = json_of(command(line))["choices"]
    best = strategy.advise_play("6-6-9-JH", "9-9", own_crib=False, starter="6", discards="3-Q")[0]
    assert sorted(choice["card"] for choice in choices) == ["6", "JH"]
    assert choices[0]["win"] == best.win


def test_duel_with_a_player_from_the_current_folder(command):
    Path("mine.py").write_text("from cribscore.bots import GreedyBot as Mine")
    data = json_of(command("duel mine:Mine random --games 8 --seed 5 --json"))
    result = arena.duel(bots.GreedyBot(), bots.RandomBot(), games=8, seed=5)
    assert (data["wins"], data["per_deal"][0]["pone_hand"]) == (
        result.wins,
        result.per_deal[0].pone_hand,
    )


def test_ctrl_c_stops_a_duel_and_prints_the_result_so_far():
    pexpect = pytest.importorskip("pexpect")
    arguments = [
        "duel",
        "tests.arena.players:Slow",
        "random",
        "--games",
        "100000",
        "--workers",
        "2",
    ]
    child = pexpect.spawn(COMMAND[0], COMMAND[1:] + arguments, cwd=ROOT, timeout=60)
    child.expect("% won")
    child.sendintr()
    child.expect("stopped after")
    child.expect(r"of \d+ games won")
    child.expect(pexpect.EOF)
    assert b"Traceback" not in child.before
    assert child.wait() == 128 + signal.SIGINT
    with pytest.raises(ProcessLookupError):
        os.killpg(child.pid, 0)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("shuffle", "invalid choice"),
        ("score 5H 5D 5C JS 5S", "--starter"),
        ("score 5H 5D 5C 'J\x1b\nZ' --starter 5S", "not a card"),
        ("score 5H 5D 5C J --starter 5S", "or for none"),
        ("score 5H 5D 5C JS --starter 5H", "twice"),
        ("peg K K K 2", "past 31"),
        ("peg ,", "no cards"),
        (f"discard {HAND}", "--dealer --pone"),
        (f"discard {HAND} --dealer --pone", "not allowed"),
        ("discard 5H 5D 6C 7S JH --dealer", "players"),
        (f"discard {HAND} --pone --score 94", "94-86"),
        (f"discard {HAND} --pone --score 121-3", "past the target"),
        (f"discard {HAND} --pone --score 1-3 --opponent random", "--score is for"),
        (f"discard {HAND} --pone --chart no/chart.svg", "cannot write"),
        ("advise 6-7-9-J --dealer --starter 6", "not your turn"),
        ("duel greedy nobody", "no player 'nobody'"),
        ("duel greedy nowhere:Bot", "No module named"),
        ("duel greedy json:JSONDecoder", "no discard method"),
        ("duel greedy random --games 5", "even"),
        ("duel expert random --target 200", "GreedyBot"),
        ("duel tests.arena.players:Raiser random", "KeyError.*To reproduce"),
        ("play --bot expert --players 3", "two players"),
        ("play --players 5", "players"),
        ("play --save no/game.json", "cannot write"),
        ("play --save .", "not a plain file"),
        ("play --resume game.json --seed 1", "cannot go with"),
        ("review game.json", "cannot read game.json: No such file"),
        ("review .", "cannot read"),
    ],
)
def test_bad_input_is_one_line_and_status_2(command, line, reason):
    status, out, err = command(line)
    assert (status, out) == (2, "")
    assert re.fullmatch(f"cribscore: .*{reason}.*\n", err)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_without_utf8(encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding, "FORCE_COLOR": "1"}
    for arguments, status, words in (
        (["discard", "5♥5♦6♣7♠J♥K♦", "--dealer"], 0, b"6C 7S"),
        (["peg", "5♞"], 2, b"not a card"),
        (["play", "--seed", "0"], 0, b"+---+"),
    ):
        done = subprocess.run(
            COMMAND + arguments, input=b"\xff\n", capture_output=True, env=environment
        )
        assert done.returncode == status
        assert words in done.stdout + done.stderr


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_is_quiet(flags):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "peg", "4", *flags], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""
