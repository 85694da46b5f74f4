import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from cribscore import Game, Match, Rules, analyze_discards, arena, bots, play_game, strategy, svg
from cribscore.cli import files
from tests import oracle
from tests.helpers import ROOT, TWENTY_NINE

COMMAND = [sys.executable, "-m", "cribscore"]
HAND = "5H 5D 6C 7S JH KD"


def json_of(outcome):
    assert (outcome.status, outcome.err) == (0, "")
    return json.loads(outcome.out)


@pytest.mark.parametrize(
    "name", ["", "score", "peg", "discard", "advise", "duel", "play", "review", "check", "chances"]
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
    keep = [card for card in data["cards"] if card not in data["advised"]]
    assert data["cuts"] == {c: oracle.show(keep, c) for c in oracle.DECK if c not in HAND}
    assert Path("chart.svg").read_text() == svg.discards(analysis)
    assert str(analysis) in command(f"discard {HAND} --pone").out
    by_net = analyze_discards(HAND, own_crib=False, pegging=False)
    assert str(by_net) in command(f"discard {HAND} --pone --no-pegging").out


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
    assert sorted(choice["cards"][0] for choice in choices) == ["6", "JH"]
    assert choices[0]["win"] == best.win


def test_duel_with_a_player_from_the_current_folder(command):
    Path("mine.py").write_text("from cribscore.bots import GreedyBot as Mine")
    data = json_of(command("duel mine:Mine random --games 8 --seed 5 --json"))
    result = arena.duel(bots.GreedyBot(), bots.RandomBot(), games=8, seed=5)
    assert (data["wins"], data["per_deal"][0]["pone_hand"]) == (
        result.wins,
        result.per_deal[0].pone_hand,
    )


def wait_on_group(leader):
    for _ in range(100):  # From Python 3.14, a fork server ends a moment after its parent.
        os.killpg(leader, 0)
        time.sleep(0.05)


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
        wait_on_group(child.pid)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("shuffle", "invalid choice"),
        ("score 5H 5D 5C JS", "--starter"),
        ("score 5H 5D '|' 5C JS 5S", "none is plainly the starter"),
        ("score 5H 5D 5C 'J\x1b\nZ' --starter 5S", "stopped at"),
        ("score 5H 5D 5C J --starter 5S", "or for none"),
        ("score 5H 5D 5C JS --starter 5H", "twice"),
        ("peg 8 8 '(17-2)'", "card 2 .*16, not 17"),
        ("peg 4 --players 7", "--players must"),
        ("peg ,", "no cards"),
        (f"discard {HAND}", "--dealer, --pone"),
        (f"discard {HAND} --dealer --pone", "not allowed"),
        ("discard 5H 5D 6C 7S JH --dealer", "need --players 3"),
        (f"discard {HAND} --pone --score 94", "94-86"),
        (f"discard {HAND} --pone --score 121-3", "your score .--score. is at or past"),
        (f"discard {HAND} --pone --score 1*-3", "star .* you deal"),
        (f"discard {HAND} --score 1*-3*", "only the dealer"),
        (f"discard {HAND} --score 1*-3 --scoring best", "lurch.*skunk.*acc.*plain"),
        ("advise 6-7-9-J --pone --cut 6 --played 9 9 '(18-3)'", "card 2 of --played: .*brings 2"),
        ("score \"'my_score'\" --cut 5", "stopped at .my_score"),
        (f"discard {HAND} --pone --chart no/chart.svg", "cannot write"),
        ("advise 6-7-9-J --dealer --starter 6", "not your turn"),
        ("duel greedy nobody", "no player 'nobody'"),
        ("duel greedy nowhere:Bot", "No module named"),
        ("duel greedy json:JSONDecoder", "no discard method"),
        ("duel greedy random --games 5", "even"),
        ("duel expert random --target 2000", "1 to 1000"),
        ("duel tests.arena.players:Raiser random", "KeyError.*To reproduce"),
        ("chances 80-70-60 --pone --players 3", "where you sit, with --from-dealer: 1 or 2"),
        ("chances 80*-70 --players 3", "2 scores"),
        ("chances 80*-70-60", "one score"),
        ("chances 80-70*-60 --players 3 --from-dealer 1", "makes --from-dealer 2"),
        ("chances 80*-70 --players 4 --from-dealer 1", "where the crib is not yours"),
        ("play --players 7", "players"),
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


@pytest.mark.parametrize(
    "typed",
    [
        "5 5 5 J 5",
        "5-5-5-J --cut 5",
        "5 5 --cut 5 5 J",
        "'5-5-5-J | 5'",
        "'5 | J 5 5 5'",
        "5-5-5-J with a 5 cut",
        "three fives and a jack, starter 5",
        "'5 5 5 J (5)'",
    ],
)
def test_the_starter_as_players_write_it(command, typed):
    data = json_of(command(f"score {typed} --json"))
    assert (sorted(data["hand"]), data["starter"], data["points"]) == (list("555J"), "5", 28)


def test_peg_takes_a_whole_play_and_gives_the_gos_a_key_of_their_own(command):
    line = "peg '9 9 (18-2) J (28-1) 9 6 (15-2) 8 7 (30-5) 7 (7-1)'"
    plays = json_of(command(f"{line} --json"))["plays"]
    assert [play["points"] for play in plays] == [0, 2, 0, 0, 2, 0, 4, 0]
    assert [play["go"] for play in plays] == [0, 0, 1, 0, 0, 0, 1, 1]
    assert "one for last card" in command(line).out


def test_a_star_says_who_deals(command):
    for starred, flag in (("111*-102", "dealer"), ("*111-102", "dealer"), ("111-102*", "pone")):
        plain = command(f"discard {HAND} --score 111-102 --{flag}")
        assert command(f"discard 5H 5D 6C --score '{starred}' 7S JH KD") == plain


def test_suits_on_some_cards_are_kept_and_the_output_says_so(command):
    out = command("discard 2H 4H 8H KH 6 9 --dealer").out
    assert "throw 6-9" in out
    assert "without a suit (6-9) are in no flush" in out
    assert "without a suit" in command("advise 6H 7H 9 J --pone --cut 6C").out


def test_skunks_show_when_they_matter(command):
    line = "discard 2C 3D 7H 8S 9C KD --pone --score"
    assert "Skunked" not in command(f"{line} 0-0").out
    assert "under 0.1%" in command(f"{line} 83-116").out
    assert re.search("Skunked +Match", command(f"{line} 83-116 --scoring acc").out)


@pytest.mark.parametrize("line", ["review game.json --html", f"discard {HAND} --pone --chart"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_no_output_replaces_a_record(command, line, encoding):
    Path("game.json").write_text(Game().to_json())
    for kind, record in (("game", Game().to_json()[:200]), ("match", Match().to_json())):
        Path("old").write_text(record, encoding)
        assert f"is a saved {kind}" in command(f"{line} old").err
        assert Path("old").read_text(encoding) == record


def test_a_read_only_game_is_not_resumed(command):
    Path("game.json").write_text(Game().to_json())
    Path("game.json").chmod(0o444)
    assert "read-only" in command("play --resume game.json").err


def test_drafts_left_by_a_kill_are_cleared_and_the_resume_command_is_quoted(command):
    files._new_draft(Path("my game.json").resolve()).write_text("half")
    out = command("play --save 'my game.json'").out
    assert os.listdir() == ["my game.json"]
    assert "--resume 'my game.json'" in out


@pytest.mark.parametrize("body", ["def reset(self, seed): 1 / 0", "def discard(s, v): exit(0)"])
def test_a_failing_bot_in_play_is_one_line(command, body):
    name = f"bot{len(body)}"
    Path(f"{name}.py").write_text(f"from cribscore import bots\nclass B(bots.GreedyBot):\n {body}")
    Path("game.json").write_text(Game(dealer=0, deals=[TWENTY_NINE]).to_json())
    status, _, err = command(f"play --resume game.json --bot {name}:B", "2 9")
    assert (status, err.count("\n"), "a player raised" in err) == (2, 1, True)


@pytest.mark.parametrize("redirect", [">/dev/full", ">&-"])
@pytest.mark.parametrize("flags", ["", "--json"])
def test_a_full_or_closed_output_is_one_line(redirect, flags):
    line = f"{shlex.join(COMMAND)} peg 4 {flags} {redirect}"
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert done.returncode == 1
    assert re.fullmatch("cribscore: cannot write the output: .*\n", done.stderr)


def test_a_name_that_looks_like_a_card_stays_a_name(command, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    game = play_game([bots.RandomBot(1), bots.RandomBot(2)], Rules(target=9), seed=1)
    game.meta["names"] = ["AH", "KS"]
    Path("game.json").write_text(game.to_json())
    out = command("review game.json --top 0").out
    assert ("AH" in out, "♥" in out) == (True, False)


def test_check_fits_80_columns_and_writes_json_and_a_page(command):
    line = 'check "A-2-9-K (5-5)" --score "0-0*" --cut 6 --played "K 5 (15-2) 9"'
    out = command(line).out
    assert "is better, by" in out
    assert max(map(len, out.splitlines())) <= 80
    assert json_of(command(f"{line} --json --html deal.html"))["pegged"] == [0, 2]
    assert "This throw cost you" in Path("deal.html").read_text("utf-8")


def test_a_throw_is_compared_with_the_best(command):
    data = json_of(command(f"discard {HAND} --dealer --throw 5-5 --json"))["throw"]
    assert data["other"]["cards"] == ["5D", "5H"]
    assert data["best"]["win"] > data["other"]["win"]
    assert "the best cuts are" in " ".join(
        command(f"discard {HAND} --dealer --throw 5-5").out.split()
    )


def test_chances_from_the_score_alone(command):
    data = json_of(command("chances '94*-86' --json"))
    assert data["win"] == strategy.win_probability(94, 86, own_crib=True)
    assert data["skunk"] > data["skunked"] == 0


def test_five_card_on_the_commands(command):
    assert json_of(command("score 2H 4H 9H KS --variant five-card --json"))["points"] == 5
    assert "--variant five-card" in command("score 2H 4H 9H --cut KS").err
    assert (
        len(json_of(command("discard 5 6 7 J K --pone --variant five-card --json"))["options"])
        == 10
    )
    assert json_of(command("duel easy random --games 4 --variant five-card --json"))["games"] == 4
    assert "past 31" in command("peg K K K 2 --variant five-card").err


def test_the_reports_import_without_rich():
    program = "import sys; sys.modules['rich'] = None; import cribscore.report"
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(("typed", "true"), [("0*-0", "0*-3"), ("0-0*", "3-0*")])
def test_five_card_at_no_score_is_the_start_of_a_game(command, typed, true):
    Path("game.txt").write_text("variant: five-card\n0*-0 J Q Q (K K) cut 7 play 8 Q 7 go")
    for line in ("chances {}", "check '5 6 7 (J K)' --score {}", "discard 5 6 7 J K --score {}"):
        first, second = (command(f"{line.format(s)} --variant five-card") for s in (typed, true))
        assert (first.status, first.out) == (0, second.out)
    deal = "JH QC QS (KH KS) cut 7D play 8H QS 7H go theirs 7C 7H 8H crib 2H 6C KH KS"
    found = strategy.check_game(f"variant: five-card\n0*-0 {deal}\n6-16* A 2 2 (9 K)")
    assert found.miscounts == ()
