"""What differs on Windows, tested with mocks."""

import errno
import os
import subprocess
import sys
from pathlib import Path, PureWindowsPath
from unittest.mock import Mock

import pytest

from cribscore import CribbageError, bots, cli, play_game
from cribscore.arena import processes
from cribscore.cli import files, players, saving


@pytest.fixture
def windows(monkeypatch):
    for module in (players, saving, processes):
        monkeypatch.setattr(module, "sys", Mock(platform="win32", path=sys.path))


def test_patterns_are_expanded(command):
    for seed in (1, 2):
        game = play_game([bots.RandomBot(), bots.RandomBot()], seed=seed, scores=(115, 115))
        Path(f"night[1]-{seed}.json").write_text(game.to_json())
    assert command("review night[1]-*.json") == command("review night[1]-1.json night[1]-2.json")
    assert "cannot read *.txt" in command("review *.txt").err


def test_a_command_keeps_its_apostrophes_and_backslashes(windows, monkeypatch):
    monkeypatch.setattr(players, "Engine", list)
    words = players.make_player(r"""exec:node C:\Users\O'Brien\bot.js "C:\a b\c" #1""")
    assert words == ["node", r"C:\Users\O'Brien\bot.js", r"C:\a b\c", "#1"]


def test_a_script_is_found_by_its_name(monkeypatch):
    monkeypatch.setattr(processes.shutil, "which", {"npx": r"C:\node\npx.CMD"}.get)
    monkeypatch.setattr(subprocess, "Popen", start := Mock(side_effect=OSError))
    with pytest.raises(CribbageError):
        processes.Program(["npx", "bot"])
    assert start.call_args.args[0] == [r"C:\node\npx.CMD", "bot"]


def test_a_bot_behind_a_wrapper_is_killed_with_it(windows, monkeypatch):
    monkeypatch.setattr(subprocess, "run", run := Mock())
    processes._signal_to_die(Mock(pid=77, poll=lambda: None))
    assert run.call_args.args[0] == ["taskkill", "/F", "/T", "/PID", "77"]


def test_no_wait_for_an_answer_is_long():
    program = processes.Program([sys.executable, "-c", "input(); input()"])
    program._answers = answers = Mock(get=Mock(side_effect=[processes.Empty, b"yes\n"]))
    assert program.exchange(b"?", 3600) == b"yes\n"
    program.kill()
    assert all(call.kwargs["timeout"] < 1 for call in answers.get.call_args_list)


@pytest.mark.parametrize(("refusals", "content"), [(2, b"new"), (99, b"old")])
def test_a_file_that_is_open_elsewhere(tmp_path, monkeypatch, refusals, content):
    path, replace, left = tmp_path / "a.csv", Path.replace, [PermissionError()] * refusals
    path.write_bytes(b"old")

    def held(draft, target):
        if left:
            raise left.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)
    if content == b"new":
        files.write_whole(path, b"new")
    else:
        with pytest.raises(CribbageError, match="close it"):
            files.write_whole(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [content]


def test_the_command_to_resume_is_quoted(windows):
    line = saving.resume_command(PureWindowsPath(r"C:\R&D\game.json"))
    assert line == r'cribscore play --resume "C:\R&D\game.json"'


@pytest.mark.parametrize(("platform", "complains"), [("win32", False), ("linux", True)])
def test_a_closed_pipe_is_an_invalid_argument(monkeypatch, capsys, tmp_path, platform, complains):
    with (tmp_path / "out").open("w") as file, monkeypatch.context() as patch:
        closed = Mock(fileno=file.fileno)
        closed.flush.side_effect = OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        patch.setattr(cli, "sys", Mock(platform=platform, stdout=closed))
        assert cli.main(["score", "5H 5D 5C JS 5S"]) == 1
    assert ("cannot write the output" in capsys.readouterr().err) == complains
