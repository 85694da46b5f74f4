"""Bytes become the right letters, or the user is told."""

import io
from pathlib import Path

import pytest
from openpyxl import load_workbook

from cribscore import CribbageError
from cribscore.cli.files import load_text
from cribscore.cli.sheets.reading import Chunk, Sheet
from cribscore.cli.sheets.writing import Style, TextWriter

RESULTS = "player 1,score 1,player 2,score 2\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("rows_before", [0, 5000])
def test_an_accent_anywhere_in_a_file(command, encoding, rows_before):
    Path("in.csv").write_text(
        RESULTS + "Ann,121,Bob,100\n" * rows_before + "Bob,100,Zoë,121\n", encoding
    )
    _, out, err = command("standings in.csv")
    assert "Zoë" in out
    assert ("Windows-1252" in err and "--encoding" in err) == (encoding == "cp1252")
    assert "Windows" not in command(f"standings in.csv --encoding {encoding}").err


def test_a_late_accent_reaches_a_workbook(command):
    Path("in.csv").write_text(
        "hand,who\n" + f"5 5 5 J 5,{'x' * 9000}\n" * 20 + "5 5 5 J 5,Zoë\n", "cp1252"
    )
    assert command("score --csv in.csv --output out.xlsx").status == 0
    assert load_workbook("out.xlsx").active["B22"].value == "Zoë"


def test_a_name_that_does_not_decode_is_a_bad_row(command):
    Path("in.csv").write_text(f"{RESULTS}Zoë,121,Bob,100\n", "cp1252")
    err = command("standings in.csv --encoding utf-8").err
    assert "line 2" in err
    assert "column 'player 1': it is not utf-8: give the file's --encoding" in err


def test_a_terminal_is_not_shown_what_did_not_decode():
    terminal, chunk = io.BytesIO(), Chunk([1], [["Zo\udceb"]], ["Zo\udceb"])
    terminal.isatty = lambda: True
    with pytest.raises(CribbageError, match="--encoding"):
        TextWriter(Sheet("in.csv", iter([chunk]), 0), terminal, Style()).write(chunk, [], 1)


@pytest.mark.parametrize(
    "content", [b"# \x81\x8d\n", "# Zoë\n".encode("utf-16") + b"\x00", b"\xef\xbb\xbf# Zo\xeb\n"]
)
def test_a_written_game_that_does_not_decode(command, content):
    Path("game.txt").write_bytes(content)
    status, _, err = command("check --file game.txt")
    assert (status, "--encoding" in err) == (2, True)


def test_a_written_game_in_a_named_encoding(tmp_path):
    (tmp_path / "game.txt").write_text("# Иван", "cp1251")
    assert load_text(tmp_path / "game.txt", "cp1251") == "# Иван"


@pytest.mark.parametrize("line", ["score --csv -", "standings -"])
def test_a_row_of_400000_headings(command, line):
    assert "line 1: it is over the limit of 16,384 cells" in command(line, "a," * 400_000).err
