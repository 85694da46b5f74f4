"""No command destroys a file unasked."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from cribscore import Game

WRITERS = [
    "score --csv in.csv --output",
    "discard --csv dealt.csv --output",
    "discard 5 5 6 7 J K --pone --chart",
    "check '6 7 9 J (3 Q)' --pone --html",
    "check --file game.txt --html",
    "review game.json --html",
    "opponent dealt.csv --output",
]


@pytest.fixture
def command(command):
    Path("in.csv").write_text("hand,note\n5 5 5 J 5,- good game\n5 5 5 J 4,=A1\n")
    Path("dealt.csv").write_text("hand,dealer,throw\n5 5 6 7 J K,yes,J K\n")
    Path("game.txt").write_text("0-0* 6-7-9-J (3-Q)")
    Path("game.json").write_text(Game().to_json())
    return command


@pytest.mark.parametrize("line", WRITERS)
@pytest.mark.parametrize(
    "precious", [b"PK\x03\x04 a workbook", b"0-0* 6-7-9-J (3-Q)", b"a,b\n1,2\n", b"<!doctype html>"]
)
def test_another_file_is_replaced_only_by_force(command, line, precious):
    Path("out").write_bytes(precious)
    status, _, err = command(f"{line} out", "y\n")
    assert (status, "--force" in err, Path("out").read_bytes()) == (2, True, precious)
    assert command(f"{line} out --force").status == 0
    assert Path("out").read_bytes() != precious


@pytest.mark.parametrize("line", WRITERS)
def test_an_earlier_output_may_hold_the_users_notes(command, line):
    assert command(f"{line} out").status == 0
    Path("out").write_bytes(noted := Path("out").read_bytes() + b"my notes")
    assert "out already exists" in command(f"{line} out").err
    assert Path("out").read_bytes() == noted


@pytest.mark.parametrize("line", WRITERS)
@pytest.mark.parametrize("name", ["out.ods", "out.PNG"])
def test_a_name_that_says_another_format_is_refused(command, line, name):
    assert "end the name in ." in command(f"{line} {name} --force").err
    assert not Path(name).exists()


@pytest.mark.parametrize("output", ["in.csv", "new.csv"])
def test_what_another_program_saves_during_a_run_is_kept(command, monkeypatch, output):
    monkeypatch.setattr(os, "fsync", lambda _: Path(output).write_text("hand\n2 4 6 8 K\n"))
    status, _, err = command(f"score --csv in.csv --output {output}")
    assert (status, "another program saved" in err) == (2, True)
    assert Path(output).read_text() == "hand\n2 4 6 8 K\n"
    assert not list(Path().glob(".cribscore*"))


@pytest.mark.parametrize(("answer", "is_replaced"), [("y", True), ("", False)])
def test_a_terminal_is_asked(command, monkeypatch, answer, is_replaced):
    monkeypatch.setattr("cribscore.cli.files.is_terminal", lambda: True)
    Path("out").write_text("precious")
    assert "Replace it?" in command(f"{WRITERS[0]} out", answer).out
    assert (Path("out").read_text() != "precious") == is_replaced


def test_a_sheet_that_is_written_over_itself_keeps_every_cell(command):
    before = Path("in.csv").read_text().splitlines()
    assert command("score --csv in.csv --output ./in.csv").status == 0
    after = Path("in.csv").read_text().splitlines()
    assert [line.rsplit(",", 7)[0] for line in after] == before


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_partial_file(tmp_path, stop):
    line = [sys.executable, "-m", "cribscore", "score", "--csv", "-", "--output", tmp_path / "out"]
    with subprocess.Popen(line, stdin=subprocess.PIPE) as run:
        while not os.listdir(tmp_path):
            assert run.poll() is None
            time.sleep(0.05)
        run.send_signal(stop)
        assert (run.wait(30), os.listdir(tmp_path)) == (128 + stop, [])
