import csv
import io
import os
import random
import re
import shutil
import subprocess
import sys
import tracemalloc
from pathlib import Path

import openpyxl
import pytest
from rich.status import Status

from cribscore import Game, analyze_discards, strategy
from cribscore.cards.parse import card_texts
from cribscore.cli.sheets import opening
from cribscore.cli.sheets.headings import HEADINGS
from tests import oracle
from tests.helpers import ROOT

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
    out = Path("out.csv").read_text(encoding)
    assert column(out, "points", separator) == ["29", "0", "9"]
    assert column(out, "WHO", separator)[0] == "ZOË"
    assert Path("out.csv").read_bytes()[:30] == Path("in.csv").read_bytes()[:30]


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


@pytest.mark.parametrize(
    ("flag", "parts", "throws"),
    [
        ("", "hand crib net pegging total", ["JH KD", "A 2", "6 9"]),
        ("--no-pegging", "hand crib net", ["6C 7S", "A 2", "6 9"]),
    ],
)
def test_each_row_gets_one_throw_and_one_loss(command, flag, parts, throws):
    text = "cards,Pone?,thrown\n5H 5D 6C 7S JH KD,no,5H KD\nA-2-3-4,yes,5 6\n2H 4H 8H KH 6 9,0,\n"
    out, measure = command(f"discard --csv - {flag}", text).out, parts.split()[-1]
    added = ["advised_keep", "advised_throw", *(f"{part}_points" for part in parts.split())]
    assert out.splitlines()[0].split(",")[3:] == [*added, f"{measure}_lost"]
    assert column(out, "advised_throw") == throws
    hands = (("5H 5D 6C 7S JH KD", True), ("A 2 3 4 5 6", False), ("2H 4H 8H KH 6 9", True))
    analyses = [analyze_discards(cards, own_crib=own, pegging=not flag) for cards, own in hands]
    for part in parts.split():
        best = [getattr(analysis[0], part) for analysis in analyses]
        assert list(map(float, column(out, f"{part}_points"))) == pytest.approx(best, abs=0.001)
    (made,) = (option for option in analyses[0] if card_texts(option.discard) == ["5H", "KD"])
    first, _, third = column(out, f"{measure}_lost")
    lost = getattr(analyses[0][0], measure) - getattr(made, measure)
    assert (float(first), third) == (pytest.approx(lost, abs=0.001), "")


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
        ("x,39208,5,no", "'39208' is a date"),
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
    notes = ["=1+1", "@SUM(A1)", "-2+3", " +cmd", "-3.5", "-$5.00", "-1 234", "-5 kr", "fine"]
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
        ("score --csv -", "PK\x03\x04", "save it as .xlsx or CSV"),
        ("score --csv -", "hand\n" + "5" * 3_000_000, "line 2: it is over the limit of 1 MB"),
        ("score --csv - --starter-column up", "hand\n", "has no column 'up'"),
        ("score --csv - --output game.json", "hand\n", "not .json"),
        ("score --csv - --json", "", "--json cannot go with --csv"),
        ("score 5 5 5 J 5 --output x", "", "goes with --csv"),
        ("score --csv none.csv", "", "cannot read none.csv"),
        ("discard --csv -", "hand\n", "whose crib"),
        (
            "score --csv -",
            "who,points,missed\nA,5,NULL\nB,10,C2\n",
            "no heading that this command knows",
        ),
        (
            "score --csv -",
            "D5,H5,C5,SJ,S5\nC1,C2,C3,C4,C5\nH7,H8,S8,CJ,D2\n",
            "line 1: it holds cards",
        ),
        (
            "score --csv -",
            "hand,cut\n5 5 5 J,5\n\nhand,cut,crib\n2 4 6 8,9,y\n",
            "line 2: it holds cards",
        ),
        ("score --csv -", "hand,cut\n5/6/24,K\n", "'5/6/24' is a date"),
        ("score --csv -", "C1,C2,C3,C4,C5\nH7,H8,S8,CJ,D2\n", "headings may be a hand"),
        ("score --csv -", "hand\n45418\n", "'45418' is a date"),
        ("score --csv -", "hand,Startr\n2 4 6 8,9\n", "not using 'Startr'.*--starter-column"),
        ("score --csv -", 'hand\n"' + ("x" * 999 + '\n","') * 2000, "over the limit of 1 MB"),
        ("discard --csv -", "hand,seat\n5 5 6 7 J K,0\n", "'0' is not dealer or pone"),
        ("discard --csv - --pone", "hand,throw\nKH KD 2H 4H 8H QD,K Q\n", "KD QD, or KH QD"),
        ("discard --csv - --pone", "hand,throw\nA 2 3 4 5 6,5 5\n", "no other 5"),
        ("score --csv - --encoding klingon", "hand\n", "none named 'klingon'"),
        ("score --csv - --separator ab", "hand\n", "one sign"),
        ("score 5 5 5 J 5 --encoding utf-8", "", "goes with --csv"),
        (
            "discard --csv - --pone",
            "hand,throw\nA 2 3 4 5 6,7 8\n",
            "column 'throw': the hand has no 7",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused(command, line, text, reason):
    Path("game.json").write_text(Game().to_json())
    status, _, err = command(line, text)
    assert status == 2
    assert re.search(reason, err, re.DOTALL), err


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Hand\tStart card\n6♣, 7♣, 8♣, 9♣\t8♠\n", "20"),
        ("card1,card2,card3,card4,flip\nAS,2S,3S,4S,0S\n", "13"),
        ("hand,starter,crib (y/n)\n2D 4D 6D 8D,9S,y\n", "4"),
        ("hand;starter;crib\n2D 4D 6D 8D;9S;VERDADERO\n", "4"),
        ("card5,card1,card2,card3,card4\n9S,2D,4D,6D,8D\n", "8"),
        ('"Day\nplayed",hand,starter\n3 May,5H 5D 5C JS,5S\n', "29"),
        ("hand\ncut 9S: 2D 4D 6D 8D\n", "8"),
        ("hand,cut\n2-4-6-8 flush,9\n", "8"),
    ],
)
def test_headings_and_cells_as_people_write_them(command, text, points):
    status, out, _ = command("score --csv -", text)
    assert (status, re.split("[,;\t]", out)[-7]) == (0, points)
    assert out.startswith(text.rsplit("\n", 2)[0])


@pytest.mark.parametrize("variant", ["six-card", "five-card"])
def test_every_row_of_a_long_file_has_the_oracles_points(command, variant):
    rng, lines, expected = random.Random(0), ["hand,cut,crib"], []
    for number in range(8300 if variant == "six-card" else 300):
        crib, deck = number % 3 == 0, oracle.DECK[2::4] + oracle.DECK[16:20:3] + ["JS"]
        cut, *hand = rng.sample(deck, 5 if crib or variant == "six-card" else 4)
        lines.append(f"{rng.choice([' ', ' ', ' ', '-']).join(hand)},{cut},{crib}")
        expected.append(str(oracle.show(hand, cut, crib)))
    out = command(f"score --csv - --variant {variant}", "\n".join(lines)).out
    assert column(out, "points") == expected


@pytest.mark.parametrize("opponent", ["expert", "random"])
@pytest.mark.parametrize("own_crib", [False, True])
@pytest.mark.parametrize("gap", [" ", "-"])
def test_rows_agree_with_the_analysis_whatever_suits_are_given(command, gap, own_crib, opponent):
    rng, lines, expected = random.Random(1), ["hand,throw"], []
    for number in range(45):
        cards = [
            card[: 1 + (at < 3 * (number % 3))]
            for at, card in enumerate(rng.sample(oracle.DECK, 6))
        ]
        analysis = analyze_discards(cards, own_crib=own_crib, opponent=opponent)
        made = rng.choice(analysis)
        lines.append(f"{gap.join(cards)},{gap.join(card_texts(made.discard))}")
        expected += [analysis[0].crib, analysis[0].net, analysis[0].total - made.total]
    seat = "--dealer" if own_crib else "--pone"
    out = command(f"discard --csv - {seat} --opponent {opponent}", "\n".join(lines)).out
    found = zip(
        *(column(out, name) for name in ("crib_points", "net_points", "total_lost")), strict=True
    )
    assert [float(cell) for row in found for cell in row] == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize(
    ("heading", "own", "theirs"),
    [
        ("pone", "them", "me"),
        ("Pone?", "no", "yes"),
        ("dealer", "me", "0"),
        ("role", "dealer", "pone"),
    ],
)
def test_whose_crib_it_is_goes_by_the_heading(command, heading, own, theirs):
    text = f"hand,{heading}\n5 5 6 7 J K,{own}\n5 5 6 7 J K,{theirs}\n"
    _, out, err = command("discard --csv -", text)
    nets = [analyze_discards("5567JK", own_crib=own)[0].net for own in (True, False)]
    assert list(map(float, column(out, "net_points"))) == pytest.approx(nets, abs=0.001)
    assert f"using 'hand' for the hand; '{heading}' for whose crib it is" in err
    assert (
        "--pone overrides the file's own column, in 1 row"
        in command("discard --csv - --pone", text).err
    )


@pytest.mark.parametrize(
    ("name", "encoding", "flags"),
    [
        ("Zoë", "cp1252", []),
        ("Zoë ♥", "utf-16", []),
        ("Zoë ♥", "utf-8-sig", []),
        ("Иван Петров", "cp1251", []),
        ("田中ソ", "shift_jis", ["--encoding", "shift_jis", "--separator", "|"]),
    ],
)
def test_cells_come_out_as_the_same_bytes_on_standard_output(name, encoding, flags):
    rows = ["who|stake|hand", *[f"{name}|-5,00|5H 5D 5C JS 5S"] * 3000]
    added = ["|points|fifteens|pairs|royal_pairs|runs|flushes|nobs", *["|29|16|0|12|0|0|1"] * 3000]
    out = subprocess.check_output(
        [sys.executable, "-m", "cribscore", "score", "--csv", "-", *flags],
        input="\r\n".join(rows).encode(encoding),
    )
    assert out == "".join(f"{a}{b}\r\n" for a, b in zip(rows, added, strict=True)).encode(encoding)


def test_the_input_is_closed_before_it_is_replaced(command, monkeypatch):
    """Windows cannot replace a file that is open."""
    opened, open_it, replace = [], opening._opened, Path.replace
    monkeypatch.setattr(opening, "_opened", lambda name: opened.append(open_it(name)) or opened[0])
    monkeypatch.setattr(Path, "replace", lambda *paths: opened[0].closed and replace(*paths))
    Path("in.csv").write_text(HANDS, "utf-8")
    assert command("score --csv in.csv --output in.csv").status == 0
    assert column(Path("in.csv").read_text("utf-8"), "points") == ["29", "0", "9"]


def test_memory_is_bounded_by_bytes_as_well_as_by_rows(command):
    command("score --csv -", HANDS)  # Builds the tables.
    Path("in.csv").write_text("hand,note\n" + f"5 5 5 J 5,{'x' * 900_000}\n" * 60)
    tracemalloc.start()
    status = command("score --csv in.csv --output out.csv").status
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (status, peak < 40e6) == (0, True)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("hand\n5♥5♦5♣J♠5♠\n", ["29"]),
        (
            "card 1,suit 1,card 2,suit 2,card 3,suit 3,card 4,suit 4,"
            "cut,cut suit\n2,H,4,H,6,H,J,H,K,H\n",
            ["6"],
        ),
        ("hand,suits,cut,suit\n2 4 6 J,HHHH,K,hearts\n", ["6"]),
        ("Hand #,Cards\n1,5 5 5 J 5\n", ["28"]),
        ("Dealt,Kept,Thrown,Cut\n5 5 5 J 2 9,5 5 5 J,2 9,5\n", ["28"]),
        ("hand,crib\n2H 4H 6H 8H KS,✓\n2H 4H 6H 8H KS,\n2H 4H 6H 8H KS,ONWAAR\n", ["0", "4", "4"]),
        ("hand,crib\n2H 4H 6H 8H KS,✓\n2H 4H 6H 8H KS,x\n", ["0", "4"]),
        ("hand\ncrib 2H 4H 6H 8H KS\n", ["0"]),
    ],
)
def test_what_people_save(command, text, points):
    Path("in.csv").write_text(text, "utf-8")
    assert column(command("score --csv in.csv").out, "points") == points


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hand,cut\n2_ 4_ 8_ J_,K_\n", "CSV UTF-8"),
        ("hand\n2? 4? 8? J? K?\n", "CSV UTF-8"),
        ("who,hand,n\nAl,5 5 5 J 5,3\nTotal,,3\n", "line 3, it is a row of totals"),
        ("suit,n,hand\nH,1,5 5 5 J 5\n", "which cards 'suit' is for"),
    ],
)
def test_what_cannot_be_counted(command, text, cause):
    assert cause in command("score --csv -", text).err


@pytest.mark.parametrize(
    "text",
    [
        "Dealt,Kept,Thrown,seat\n{0} J K,{0},J K,D\n{0} J K,{0},J K,P\n",
        "Dealt,Kept,dealer\n{0} J K,{0},x\n{0} J K,{0},\n",
        "Kept,Thrown,pone\n{0},J K,FAUX\n{0},J K,VERO\n",
    ],
)
def test_ways_to_write_a_throw_and_a_seat(command, text):
    plain = "hand,throw,dealer\n5 5 6 7 J K,J K,yes\n5 5 6 7 J K,J K,no\n"
    found, meant = (command("discard --csv -", t).out for t in (text.format("5 5 6 7"), plain))
    for heading in ("total_points", "total_lost"):
        assert column(found, heading) == column(meant, heading)


@pytest.mark.parametrize(
    ("row", "flags", "number"),
    [
        ("a;{}", "", ";12,217;"),
        ("2.5;{}", "", ";12.217;"),
        ("a;{}", "--no-decimal-comma", ";12.217;"),
        ("2,5\t{}", "", "\t12,217\t"),
        ('"2,5",{}', "", ',"12,217",'),
        ('"1,200",{}', "", ",12.217,"),
    ],
)
def test_the_decimal_mark(command, row, flags, number):
    text = f"note{number[0]}hand\n{row.format('5H 5D 6C 7S JH KD')}\n"
    assert number in command(f"discard --csv - --dealer {flags}", text).out


def test_quoted_cells_stay_quoted(command):
    out = command(
        "score --csv -", '"id","hand",n\n"007","5 5 5 J 5",=A1\n"008",5 5 5 J 5,"a\nb"\n'
    ).out
    assert '\n"007","5 5 5 J 5",\'=A1,28,' in out
    assert '\n"008",5 5 5 J 5,"a\nb",28,' in out


def corrected(path, old, new):
    Path(path).write_text(Path(path).read_text("utf-8").replace(old, new), "utf-8")


@pytest.mark.parametrize("own", ["note", "points", "error"])
def test_a_corrected_sheet_is_scored_afresh(command, own):
    Path("in.csv").write_text(f"hand,{own}\n5 5 5 J 5,mine\n5 5 5 J,too\n")
    command("score --csv in.csv --output in.csv --skip-bad")
    lines = Path("in.csv").read_text().splitlines()
    Path("in.csv").write_text("".join(f"{line},later\n" for line in lines))
    corrected("in.csv", "5 5 5 J 5,", "2 4 6 8 Q,")
    corrected("in.csv", "\n5 5 5 J,", "\n4 5 6 7 8,")
    assert "afresh" in command("score --csv in.csv --output in.csv").err
    assert Path("in.csv").read_text().splitlines() == [
        f"{lines[0]},later",
        "2 4 6 8 Q,mine,0,0,0,0,0,0,0,,later",
        "4 5 6 7 8,too,9,4,0,0,5,0,0,,later",
    ]


def test_a_workbook_is_scored_afresh(command):
    command("score --csv - --output one.xlsx", "hand\n2H 4H 6H 8H QS\n")
    command("score --csv one.xlsx --crib --output two.xlsx")
    assert command("score --csv one.xlsx --crib").out.splitlines()[1:] == [
        "2H 4H 6H 8H QS,0,0,0,0,0,0,0"
    ]
    (header, row) = openpyxl.load_workbook("two.xlsx").active.values
    assert (header[1], row[1:]) == ("points", (0,) * 7)


def test_no_figure_of_an_earlier_run_is_left_standing(command):
    first = command("discard --csv - --dealer", "hand,throw\n5H 5D 6C 7S JH KD,5H 5D\n").out
    _, out, err = command("discard --csv - --dealer --no-pegging", first)
    assert (column(out, "advised_throw"), column(out, "total_lost")) == (["6C 7S"], [""])
    assert "cribscore_" not in out
    assert "not using" not in err
    assert "emptying 'pegging_points', 'total_points' and 'total_lost'" in err


@pytest.mark.parametrize("cell", ["34567", "34567.0", '"34567,00"', "3.4567E+04"])
def test_five_digits_are_five_ranks(command, cell):
    points = oracle.show(["3C", "4D", "5H", "6S"], "7C")
    assert column(command("score --csv -", f"hand,n\n{cell},1\n").out, "points") == [str(points)]


@pytest.mark.parametrize("cell", ["5.00", '"5,0"', "5E+00"])
def test_a_rank_is_a_whole_number_however_it_is_written(command, cell):
    assert column(command("score --csv -", f"hand,cut\n5 5 5 J,{cell}\n").out, "points") == ["28"]


def test_a_score_is_a_whole_number_however_it_is_written(command):
    text = "hand;dealer;my score;their score\n5 5 6 7 J K;yes;{}\n"
    found, meant = (
        command("discard --csv -", text.format(scores)).out
        for scores in ("117,0;1,16E+02", "117;116")
    )
    best = strategy.advise_discard("5 5 6 7 J K", own_crib=True, my_score=117, their_score=116)[0]
    for out in (found, meant):
        assert column(out, "advised_throw", ";") == [" ".join(card_texts(best.cards))]
    for scores in ("117,5;116", "117;-5"):
        assert "is not a score" in command("discard --csv -", text.format(scores)).err


@pytest.mark.parametrize("gap", [" ", "-", " and "])
def test_too_few_cards_dealt_are_not_made_up_from_the_throw(command, gap):
    text = f"throw,dealer\n{gap.join('43KT')},K-T,yes\n"
    assert "a hand must be 6 cards, found 4" in command("discard --csv -", f"dealt,{text}").err
    assert command("discard --csv -", f"hand,{text}").status == 0


@pytest.mark.parametrize(
    ("heading", "flag", "is_own"),
    [
        ("their crib", "", False),
        ("Opponent's crib?", "", False),
        ("their crib", "--dealer-column 'their crib'", False),
        ("my box", "", True),
    ],
)
def test_a_yes_may_mean_their_crib(command, heading, flag, is_own):
    out = command(f"discard --csv - {flag}", f"hand,{heading}\n5 5 6 7 J K,yes\n").out
    net = analyze_discards("5 5 6 7 J K", own_crib=is_own)[0].net
    assert float(*column(out, "net_points")) == pytest.approx(net, abs=0.001)


def test_a_hint_says_what_a_yes_would_mean(command):
    err = command("discard --csv -", "hand,Bob's crib\n5 5 6 7 J K,yes\n").err
    assert "if a yes in it means that the crib is yours, give --dealer-column" in err


@pytest.mark.parametrize(
    ("line", "text", "said"),
    [
        ("score", "hand,type\n5 5 5 J 5,crib", "not using 'type', .* give --crib-column"),
        ("score", "hand,,\n5 5 5 J 5,,Crib", "not using column 3, .* head it 'crib'"),
        ("score", "hand,hand or crib\n5 5 5 J 5,crib", "'hand or crib' for whether it is a crib"),
        ("score", "hand,crib\n5 5 5 J 5,2C 3C", "'2C 3C' is not yes or no; .* another heading"),
        ("discard", "hand,side\n5 5 6 7 J K,pone", "not using 'side', .* give --dealer-column"),
        ("discard", "hand,dealer\n5 5 6 7 J K,Ann", "'Ann' is not yes or no; write dealer"),
        ("discard --pone", "hand,score\n5 5 6 7 J K,12", "one number.* another heading"),
        (
            "discard --pone",
            "dealt,kept,throw\n5 5 6 7 J K,5 5 6 7,6 K",
            "6 is both kept and thrown",
        ),
    ],
)
def test_what_is_said_leads_to_the_remedy(command, line, text, said):
    assert re.search(said, command(f"{line} --csv -", text).err)


def test_a_box_is_a_crib(command):
    text = "hand,box\n2S 4S 8S QS KH,yes\n2S 4S 8S QS KH,no\n"
    assert column(command("score --csv -", text).out, "points") == ["0", "4"]


@pytest.mark.parametrize(("word", "between"), [("Y", 0), ("me", 0), ("Y", 9000)])
def test_t_beside_another_yes_is_refused(command, word, between):
    text = "hand,dealer\n" + f"5 5 6 7 J K,{word}\n" * (1 + between) + "5 5 6 7 J K,T\n"
    status, _, err = command("discard --csv - --skip-bad", text)
    assert (status, "not clear what T means" in err) == (2, True)
    assert command("discard --csv -", text.replace(f",{word}\n", ",F\n")).status == 0


def test_the_manual_lists_every_heading():
    manual = (ROOT / "docs" / "spreadsheets.md").read_text("utf-8")
    section = manual.partition("## Every heading")[2]
    listed = "".join(line for line in section.splitlines() if line.startswith("|"))
    assert set(re.findall("`([^`]+)`", listed)) == {
        heading for headings in HEADINGS.values() for heading in headings.split(", ")
    }


def test_a_whole_deal_in_the_hands_cell_is_used_reported_or_refused(command):
    _, out, err = command("discard --csv - --dealer", "hand,throw\n5H 5D 6C 7S (JH KD) cut 4C,\n")
    assert (column(out, "total_lost"), "no account of the cut, in 1 row" in err) == (
        ["0.000"],
        True,
    )
    err = command("discard --csv - --dealer", "hand\n0-110* 5H 5D 6C 7S JH KD\n").err
    assert "must have a column apart" in err
    assert "twice" in command("discard --csv - --pone", "hand,throw\n5 5 6 7 (J K),5 5\n").err
    assert "its starter is 4" in command("score --csv -", "hand,cut\n5 5 5 J cut 4,5\n").err


def test_advice_for_bare_ranks_is_graded_as_best(command):
    _, out, err = command("discard --csv - --pone", "hand,throw\nA-A-3-K-J-J,J K\n")
    assert (column(out, "advised_throw"), column(out, "total_lost")) == (["J K"], ["0.000"])
    assert "1 of 1 throw best" in err


def test_the_first_bad_row_is_named_whoever_finds_it(command):
    text = "hand,throw\nA 2 3 4 5 6,7 8\nA 2 3,A 2\nA 2 3 4 5 6,A 2\n"
    assert "line 2, column 'throw'" in command("discard --csv - --pone", text).err
    _, out, err = command("discard --csv - --pone --skip-bad", text)
    assert column(out, "advised_throw") == ["", "", "A 2"]
    assert "1 hand; 1 of 1 throw best" in err


def test_the_summary_for_each_name(command):
    hand = "5H 5D 6C 7S JH KD"
    rows = [("Ann", "5H 5D", "yes"), ("Bob", "", "no"), ("ann ", "JH KD", "yes")]
    text = "\n".join(["who,throw,dealer,hand", *(",".join((*row, hand)) for row in rows)])
    header, ann, bob = command("discard --csv - --by who", text).err.splitlines()[-3:]
    analysis = analyze_discards(hand, own_crib=True)
    best, made = analysis[0], analysis.find("5H 5D")
    lost = [getattr(best, n) - getattr(made, n) for n in ("total", "hand", "crib", "pegging")]
    assert " ".join(header.split()) == "Name Hands Throws Best Loss Hand Crib Pegging As dealer"
    assert ann.split()[:4] == ["Ann", "2", "2", "50%"]
    means = [points / 2 for points in (*lost, lost[0])]
    assert list(map(float, ann.split()[4:])) == pytest.approx(means, abs=0.006)
    assert bob.split() == ["Bob", "1", "0"]
    assert "--by: the input has no column 'x'" in command("discard --csv - --by x", text).err


def test_the_manuals_summary_is_what_the_command_prints(command):
    shutil.copy(ROOT / "docs" / "club-throws.csv", ".")
    err = command("discard --csv club-throws.csv --by player --skip-bad").err
    manual = (ROOT / "docs" / "spreadsheets.md").read_text("utf-8")
    for line in err.splitlines()[-4:]:
        assert f"| {' | '.join(re.split('  +', line))} |" in manual


def test_the_summary_says_how_many_throws_had_a_score(command):
    text = "who,hand,throw,score\nAl,5 5 6 7 J K,5 5,60-60\nAl,5 5 6 7 J K,5 5,\nDi,5 5,5 5,130-0"
    err = command("discard --csv - --dealer --by who --skip-bad", text).err
    assert "chance of winning over the 1 throw with a score" in err
    assert re.search(r"At a score.*\nAl +2 +0 +2 +1 .*\nDi +0 +1 +0 +0$", err)
    assert "'score': your score is at or past" in command("discard --csv - --dealer", text).err


def test_a_run_with_scores_shows_its_progress(command, monkeypatch):
    shown = []
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setattr(Status, "update", lambda _, words: shown.append(words))
    command("discard --csv - --score 117*-116 --output out.csv", "hand\n" + "5567JK\n" * 120)
    assert shown == ["50 rows done", "100 rows done", "120 rows done"]


def test_an_opponent_is_learnt_from_the_good_rows(command):
    good = ["hand,throw,seat", "5 5 6 7 J K,5 5,pone", "A 2 3 4 5 6,A 2,dealer"]
    bad = ["5 5 6,5 5,pone", "5 5 6 7 J K,,pone", "5 5 6 7 J K,A 2,pone"]
    Path("good.csv").write_text("\n".join(good))
    Path("all.csv").write_text("\n".join(good + bad))
    assert "all.csv, line 4" in command("opponent all.csv").err
    _, out, err = command("opponent all.csv --skip-bad")
    assert out == command("opponent good.csv").out != ""
    assert re.findall(r"line (\d)", err) == ["4", "5", "6"]
    assert "3 bad rows skipped" in err
