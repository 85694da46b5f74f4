import errno
import json
import os
import re
import signal
import sys
from pathlib import Path

import pytest

from cribscore import CribbageError, Deal, Game, Match, Phase, Rules, bots, strategy
from cribscore.cards.parse import card_text
from cribscore.cli.saving import SaveFile
from tests.helpers import TWENTY_NINE, texts


def saved(path="game.json"):
    return Game.from_json(Path(path).read_bytes())


@pytest.fixture
def scripted(command):
    """Types at a game in which you hold 5H 5D 5C JS 2C 9D, and deal."""
    Path("game.json").write_text(Game(seed=1, dealer=0, deals=[TWENTY_NINE]).to_json())
    return lambda *lines: command("play --resume game.json --bot greedy", "\n".join(lines))


@pytest.fixture
def terminal(tmp_path):
    pexpect = pytest.importorskip("pexpect")

    def start(line):
        arguments = ["-m", "cribscore", "play", *line.split()]
        environment = os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"}
        child = pexpect.spawn(
            sys.executable, arguments, cwd=tmp_path, env=environment, encoding="utf-8", timeout=60
        )
        child.delaybeforesend = None
        return child

    return start


def exit_status(child):
    child.read()  # Unlike wait(), this gives up on a child that is still asking something.
    return child.wait()


def play_on(child, path, moves=1000):
    """Make the greedy move at each prompt, reading the position from the saved record."""
    for _ in range(moves):
        prompt = child.expect(
            [r"crib> ", r"Your card.*?> ", "next deal> ", r"\[Y/n\] ", "Saved in"]
        )
        lines = re.sub(r"\x1b\[[0-9;?]*\w", "", child.before).splitlines()
        assert max(map(len, lines), default=0) <= 80 or prompt == 4
        if prompt >= 3:
            return
        view, bot = saved(path).view(0), bots.GreedyBot()
        cards = bot.discard(view) if prompt == 0 else [bot.play(view)] if prompt == 1 else []
        child.sendline(card_text(cards))


@pytest.mark.slow
def test_a_game_killed_midway_resumes_to_the_same_end(terminal, tmp_path):
    whole = terminal("--seed 4 --target 61 --save whole.json")
    play_on(whole, tmp_path / "whole.json")
    whole.sendline("")
    whole.expect("Own errors")
    whole.expect("Saved in")
    assert exit_status(whole) == 0

    killed = terminal("--seed 4 --target 61 --save killed.json")
    play_on(killed, tmp_path / "killed.json", moves=9)
    killed.kill(signal.SIGKILL)
    killed.wait()
    assert saved(tmp_path / "killed.json").winner is None
    resumed = terminal("--resume killed.json")
    play_on(resumed, tmp_path / "killed.json")
    resumed.sendline("n")
    assert exit_status(resumed) == 0
    assert saved(tmp_path / "whole.json").winner is not None
    assert (tmp_path / "killed.json").read_text() == (tmp_path / "whole.json").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4])
def test_whole_games_with_more_players(terminal, tmp_path, players):
    child = terminal(f"--seed 1 --players {players} --target 40 --save game.json")
    child.expect("crib> ")
    child.sendline("hint more")
    child.expect(r"winning\s+is")
    play_on(child, tmp_path / "game.json")
    child.sendline("")
    child.expect("Own errors")
    assert exit_status(child) == 0
    assert max(saved(tmp_path / "game.json").scores) == 40


def test_a_terminal_is_asked_before_a_file_is_replaced_and_ctrl_c_is_clean(terminal, tmp_path):
    (tmp_path / "game.json").write_text("precious")
    child = terminal("--save game.json")
    child.expect(r"Replace it\? \[y/N\] ")
    child.sendline("")
    assert exit_status(child) == 2
    assert (tmp_path / "game.json").read_text() == "precious"

    child = terminal("--save game.json")
    child.expect(r"\[y/N\] ")
    child.sendline("y")
    child.expect("crib> ")
    child.sendintr()
    assert "Traceback" not in child.read()
    assert exit_status(child) == 130
    assert saved(tmp_path / "game.json").phase is Phase.DISCARD


def test_a_pipe_never_replaces_a_file(command):
    Path("game.json").write_text("precious")
    assert command("play --save game.json", "y\n").status == 2
    assert "already exists" in command("play", "save game.json\ny\n").err
    assert Path("game.json").read_text() == "precious"


def test_resuming_an_edited_record_saves_to_it_or_to_another_file(command):
    record = Game(seed=1, dealer=0, deals=[TWENTY_NINE]).to_json()
    Path("game.json").write_text(record, encoding="utf-16", newline="\r\n")
    assert command("play --resume game.json --save other.json", "2 9").status == 0
    assert (saved().phase, saved("other.json").phase) == (Phase.DISCARD, Phase.PLAY)
    assert command("play --resume game.json --save ./game.json", "2 9").status == 0
    assert saved().phase is Phase.PLAY


def test_slips_ask_again_and_clear_ranks_pick_cards(scripted):
    out = scripted("", "2", "zz", "2 K", "2 2", "5 9", "5H 5", "2 9", "K", "5").out
    for words in ("Type two cards", "not a card", "You hold no K", "no other 2", "Which 5?"):
        assert words in out
    view = saved().view(0)
    assert (texts(view.discards), len(view.hand)) == (["2C", "9D"], 3)
    assert "You play 5H for" in out


def test_hidden_cards_are_not_printed(scripted):
    out = scripted("hint", "2 9", "hint").out
    hidden = saved().view(1)
    assert not [card for card in texts(hidden.hand + hidden.discards) if card in out]


def test_hint_help_undo_and_quit(scripted):
    best = strategy.advise(saved().view(0))[0]
    status, out, _ = scripted(
        "HINT", "hint more", "help", "undo", "2 9", "5", "undo", "undo", "quit", "2 9"
    )
    assert out.count(f"Throw {card_text(best.cards)}: it ") == 2
    assert " ".join(out.split()).count(f"winning is then {best.win:.1%}") == 1
    assert "take back your last move" in out
    assert "no move to take back" in out
    assert (status, saved().waiting) == (0, (1, 0))


def test_the_end_can_be_undone(command):
    deal = Deal(TWENTY_NINE.hands, "JC")
    Path("game.json").write_text(Game(dealer=0, scores=(120, 0), deals=[deal]).to_json())
    out = command("play --resume game.json", "2 9\nundo\n").out
    assert "You win, with a double skunk." in out
    assert saved().winner is None


def test_a_full_disk_keeps_the_last_record_and_the_game(scripted, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = Path("game.json").read_text()
    monkeypatch.setattr(os, "fsync", full)
    status, out, err = scripted("2 9", "5")
    assert (status, os.listdir(), Path("game.json").read_text()) == (0, ["game.json"], before)
    assert "not saved: cannot write game.json: No space" in err
    assert "You play 5H" in out
    assert "Saved" not in out


def test_a_file_that_another_game_has_taken_is_left_alone(tmp_path):
    path = tmp_path / "game.json"
    file = SaveFile(path)
    file.save(Game(seed=1))
    SaveFile(path).save(Game(Rules(target=61)))
    with pytest.raises(CribbageError, match="something else has changed"):
        file.save(Game(seed=1))
    assert saved(path).rules.target == 61


def test_a_record_cannot_name_code_to_run(command):
    Path("trap.py").write_text("open('sprung', 'w')")
    record = json.loads(Game().to_json()) | {"meta": {"bot": "trap:Bot"}}
    Path("game.json").write_text(json.dumps(record))
    assert "give --bot" in command("play --resume game.json").err
    assert not Path("sprung").exists()


def test_quit_asks_before_it_drops_a_game_that_could_not_be_kept(command, monkeypatch):
    Path("state").touch()
    monkeypatch.setenv("XDG_STATE_HOME", os.path.abspath("state"))
    out = command("play --seed 3", "A 2\nquit\nn\nhelp\nquit\ny\nhint\n").out
    assert (out.count("not saved"), "take back" in out, "chance" in out) == (2, True, False)


def test_why_judges_the_last_move_or_one_that_is_named(scripted):
    out = " ".join(scripted("why 5H 5D", "2 9", "why").out.split())
    assert "Throwing 2C 9D is better than throwing 5D 5H" in out
    assert "2C 9D is best." in out


def test_counting_asks_for_each_count_and_shows_what_was_missed(command):
    game = Game(Rules(counting="muggins"), dealer=0, deals=[TWENTY_NINE])
    while not (game.phase is Phase.COUNT and game.turn == 0):
        game.step(bots.GreedyBot())
    Path("game.json").write_text(game.to_json())
    before, _, after = command("play --resume game.json", "hint\nlots\n30\n28\n").out.rpartition(
        "hand> "
    )
    assert "twenty-nine" not in before
    assert "as a number" in before
    assert "claim 28 for 5C 5D 5H JS with 5S, but it is 29" in after
    assert "Expert takes 1 for muggins" in after


def test_a_match_of_five_card_is_played_saved_and_resumed(command):
    assert "Skunk line 46" in command("play --variant five-card --to 2 --seed 1 --save m.json").out
    match = Match.from_json(Path("m.json").read_bytes())
    while match.games[0].turn is not None:
        match.games[0].step(bots.GreedyBot())
    Path("m.json").write_text(match.to_json())
    assert "three for last" in command("play --resume m.json").out
    while match.winner is None:
        match.next_game().step(bots.GreedyBot())
    Path("m.json").write_text(match.to_json())
    assert "won the match" in command("play --resume m.json").out


def test_a_game_with_no_file_is_resumed_and_a_new_one_keeps_it(command):
    assert "no unfinished game" in command("play --resume").err
    assert "To go on: cribscore play --resume\n" in command("play --seed 3", "A 2").out
    assert "Starter" in command("play --resume").out
    err = command("play --seed 3 --save new.json").err
    assert "Starter" not in command("play --resume").out
    assert "Starter" in command(err.split("cribscore ")[-1]).out


def test_a_bot_that_dies_loses_nothing(command):
    Path("dies.py").write_text("class Bot:\n    discard = play = lambda self, view: 1 / 0")
    assert command("play --seed 3 --bot dies:Bot", "A 2").status == 2
    assert "Starter" in command("play --resume --bot greedy").out


def test_a_game_whose_file_fails_is_kept_in_the_state_folder(command, monkeypatch):
    def change_it(prompt):
        Path("game.json").write_text("precious")
        monkeypatch.setattr("builtins.input", real_input)
        return "A 2"

    real_input = input
    monkeypatch.setattr("builtins.input", change_it)
    assert "not saved" in command("play --seed 3 --save game.json").err
    assert "Starter" in command("play --resume").out
    assert Path("game.json").read_text() == "precious"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_no_signal_loses_an_unsaved_game(terminal, command, stop):
    child = terminal("--seed 3 --bot greedy")
    child.expect("crib> ")
    child.sendline("A 2")
    child.expect("Your card")
    child.kill(stop)
    exit_status(child)
    assert "Starter" in command("play --resume").out


@pytest.mark.parametrize("contest", ["", "--to 3"])
def test_a_change_of_bot_is_saved_with_its_name(command, contest):
    command(f"play --seed 3 --bot greedy --save game.json {contest}")
    command("play --resume game.json --bot quick")
    assert "Greedy" not in Path("game.json").read_text()
    assert "Quick cuts" in command("play --resume game.json").out


def test_a_change_of_bot_leaves_the_names_that_a_user_gave(command):
    game = Game(seed=3)
    game.meta = {"names": ["Ann", "Bob"], "place": "home"}
    Path("game.json").write_text(game.to_json())
    command("play --resume game.json --bot greedy")
    assert saved().meta == {"names": ["Ann", "Bob"], "place": "home", "bot": "greedy"}


@pytest.mark.parametrize("missing", ["stick", "stick/game.json"])
def test_a_game_that_is_missing_for_the_moment_is_not_forgotten(command, missing):
    os.mkdir("stick")
    command("play --seed 3 --save stick/game.json", "A 2")
    os.rename(missing, "away")
    status, _, err = command("play --resume")
    assert (status, os.path.abspath("stick/game.json") in err) == (2, True)
    os.rename("away", missing)
    assert "Starter" in command("play --resume").out


def test_an_older_game_is_not_resumed_in_silence(command):
    command("play --seed 3", "A 2")
    command("play --seed 4 --save game.json")
    os.remove("game.json")
    _, out, err = command("play --resume")
    assert ("Starter" in out, "game.json" in err) == (True, True)
    assert command("play --resume").err == ""


def test_a_new_game_points_to_the_last_one_in_a_file_too(command):
    command("play --seed 3 --save old.json", "A 2")
    assert "is kept" not in command("play --seed 4 --save old.json").err
    assert "Starter" in command(command("play --seed 4").err.split("cribscore ")[-1]).out
