import csv
import io
import os
from pathlib import Path

import pytest

from cribscore import Game, analyze_discards

HANDS = "Who,Hand,Cut,Crib\nZoë,5H 5D 5C JS,5S,no\nAl,2H 4H 8H KH,QS,Yes\nCy,4-5-6-7,8,\n"


def column(text, name, separator=","):
    rows = [row for row in csv.reader(io.StringIO(text), delimiter=separator) if "".join(row)]
    header = next(row for row in rows if name in row)
    return [row[header.index(name)] for row in rows[rows.index(header) + 1 :]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_file_as_a_spreadsheet_saves_it(command, encoding, separator):
    text = f"Club night, 2026,,\n\n{HANDS.upper()},,,\n".replace(",", separator).replace("-", "–")
    Path("in.csv").write_text(text, encoding, newline="\r\n")
    assert command("score --csv in.csv --output out.csv").status == 0
    for out in (Path("out.csv").read_text(encoding), command("score --csv in.csv").out):
        assert column(out, "points", separator) == ["29", "0", "9"]
        assert column(out, "WHO", separator)[0] == "ZOË"
    assert b"\r" in Path("out.csv").read_bytes()


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("card 1,card 2,card 3,card 4,starter\n5,5.0,5,11,5\n", ""),
        ("Hand,C1,C2,C3,C4,C5\n17,5,5,5,J,5\n", ""),
        ("cards\n5-5-5-J with a 5 cut\n", ""),
        ("a,b,c,d,e\n5,5,5,J,5\n", "--hand-column a,b,c,d --starter-column E"),
        ('sep=;\nhand;cut;points\n"5,5,5,J";5;0\n', ""),
    ],
)
def test_columns_are_found_by_their_headings(command, text, flags):
    status, out, err = command(f"score --csv - {flags}", text)
    assert (status, "bare ranks" in err) == (0, True)
    assert out.replace(";", ",").endswith(",28,16,0,12,0,0,0\n")


def test_discards_with_the_points_lost(command):
    text = "cards,Pone?,thrown\n5H 5D 6C 7S JH KD,no,JH KD\nA-2-3-4,yes,5 6\n2H 4H 8H KH 6 9,0,\n"
    out = command("discard --csv -", text).out
    hands = (("5H 5D 6C 7S JH KD", True), ("A 2 3 4 5 6", False), ("2H 4H 8H KH 6 9", True))
    analyses = [analyze_discards(cards, own_crib=own) for cards, own in hands]
    assert column(out, "best_throw") == ["6C 7S", "A 2", "6 9"]
    nets = [analysis[0].net for analysis in analyses]
    assert list(map(float, column(out, "net_points"))) == pytest.approx(nets, abs=0.001)
    first, _, third = column(out, "points_lost")
    assert (float(first), third) == (pytest.approx(nets[0] - analyses[0][1].net, abs=0.001), "")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("x,5H 5D 5C,5S,no", "column 'Hand': a hand must be 4 cards"),
        ("x,5H 5D 5C JS,5Z,no", "column 'Cut': '5Z' is not a card"),
        ("x,5H 5D 5C JS,0,no", "column 'Cut': 0 is not a rank"),
        ("x,5H 5D 5C JS,,no", "column 'Cut': it is empty"),
        ("x,5H 5D 5C JS,5S,maybe", "column 'Crib': 'maybe' is not yes or no"),
        ("x,5/6/2007,5S,no", "column 'Hand': '5/6/2007' is a date"),
        ("x,05-Jun,5S,no", "column 'Hand': '05-Jun' is a date"),
        ("x,39208,5,no", "into a date"),
        ("x,5H,5D,5C,JS,5S,no", "column 5: it has no heading"),
    ],
)
def test_a_bad_row_is_named_and_leaves_no_output(command, row, reason):
    Path("in.csv").write_text(f"{HANDS}{row}\nx,5H 5D 5C JS,5S,no\n", "utf-8")
    status, _, err = command("score --csv in.csv --output out.csv")
    assert (status, "in.csv, line 5, column" in err, reason in err) == (2, True, True)
    assert os.listdir() == ["in.csv"]
    out = command("score --csv in.csv --skip-bad").out
    assert column(out, "points")[3:] == ["", "29"]
    assert reason in column(out, "error")[3]


def test_a_formula_is_written_as_text_and_a_number_as_it_was(command):
    notes = ["=1+1", "@SUM(A1)", "-2+3", " +cmd", "-3.5", "fine"]
    text = "hand,note\n" + "".join(f"5 5 5 J 5,{note}\n" for note in notes)
    assert column(command("score --csv -", text).out, "note") == [
        *(f"'{n}" for n in notes[:4]),
        *notes[4:],
    ]


@pytest.mark.parametrize(
    ("line", "text", "reason"),
    [
        ("score --csv -", "", "is empty"),
        ("score --csv -", "5H 5D 5C JS,5S\n", "no heading"),
        ("score --csv -", "hand,cards\n", "both 'hand' and 'cards'"),
        ("score --csv -", 'hand\n"5 5 5 J 5\n', "line 2: a quotation mark"),
        ("score --csv -", "PK\x03\x04", "export it as CSV"),
        ("score --csv -", "hand\n" + "5" * 3_000_000, "line 2: it is over the limit of 1 MB"),
        ("score --csv - --starter-column up", "hand\n", "has no column 'up'"),
        ("score --csv - --output game.json", "hand\n", "is a saved game"),
        ("score --csv - --json", "", "--json cannot go with --csv"),
        ("score 5 5 5 J 5 --output x", "", "goes with --csv"),
        ("score --csv none.csv", "", "cannot read none.csv"),
        ("discard --csv -", "hand\n", "whose crib"),
        (
            "discard --csv - --pone",
            "hand,throw\nA 2 3 4 5 6,7 8\n",
            "column 'throw': the hand has no 7",
        ),
    ],
    ids=range(13),
)
def test_a_bad_file_is_refused(command, line, text, reason):
    Path("game.json").write_text(Game().to_json())
    status, _, err = command(line, text)
    assert (status, reason in err) == (2, True), err
