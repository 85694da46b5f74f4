"""Sheets of results are read by their stated layouts, or refused."""

import json
import re
from pathlib import Path

import pytest

from cribscore.cli.sheets.layouts import HEADINGS, LAYOUTS, SAME_TWO
from docs.tools import layouts
from tests.cli.test_club import table
from tests.cli.test_workbooks import edit, save

GAMES = "player 1,score 1,player 2,score 2\n"
ROUNDS = f"round,{GAMES}"
CARDS = "player,game,game points,plus,minus,opponent\n"
BOB_SKUNKED_ANN = [("Bob", 3, 33), ("Ann", 0, -33)]
# That game under each heading, with Ann as the first player and as the card's owner.
CELLS = {
    **{"player 1": "Ann", "score 1": "88", "player 2": "Bob", "score 2": "121"},
    **{"winner": "Bob", "winner score": "121", "loser": "Ann", "loser score": "88"},
    **{"player": "Ann", "score": "88", "opponent": "Bob", "opponent score": "121"},
    **{
        "game points": "X",
        "spread": "33",
        "plus": "",
        "minus": "33",
        "result": "Bob",
        "skunk": "yes",
    },
    **{"Ann score": "88", "Bob score": "121"},
}
WAYS = [(layout, way) for layout in LAYOUTS for way in layout.ways_shown]


def cells_for(layout, way):
    is_by_result = "winner" in layout.names
    both = {"score": "121-88" if is_by_result else "88-121"} if way == ("score",) else {}
    both |= {"result": "L"} if "result" in way else {}
    return CELLS | both | ({"game points": "3"} if is_by_result else {})


def sheet(row):
    return f"{','.join(row)}\n{','.join(row.values())}\n"


def test_the_manuals_tables_are_made_from_the_layouts():
    page = layouts.PAGE.read_text("utf-8")
    assert layouts.with_tables(page) == page, "run python -m docs.tools.layouts"


@pytest.mark.parametrize(("layout", "way"), WAYS)
def test_each_layout_in_any_order_with_each_spelling_and_by_flags(command, layout, way):
    row = {own: cells_for(layout, way)[own] for own in (*layout.names, *way)}
    rows = [row, dict(reversed(row.items()))]
    for own in row.keys() & HEADINGS.keys():
        rows += [{other if h == own else h: row[h] for h in row} for other in HEADINGS[own]]
    for each in rows:
        assert table(command("standings - --json", sheet(each))) == BOB_SKUNKED_ANN, each
    if layout is not SAME_TWO and "result" not in way:
        flags = " ".join(f"--{own.replace(' ', '-')}-column c{at}" for at, own in enumerate(row))
        text = sheet({f"c{at}": cell for at, cell in enumerate(row.values())})
        assert table(command(f"standings - --json {flags}", text)) == BOB_SKUNKED_ANN


@pytest.mark.parametrize(("layout", "way"), WAYS)
def test_a_checked_column_must_agree(command, layout, way):
    cells = cells_for(layout, way)
    wrong = {"winner": "Ann", "result": "Ann", "loser": "Bob", "game points": "2"}
    for own in set(layout.checked) - {*way, "skunk"}:
        row = {heading: cells[heading] for heading in (*layout.names, *way, own)}
        assert table(command("standings - --json", sheet(row))) == BOB_SKUNKED_ANN, row
        status, _, err = command("standings -", sheet(row | {own: wrong.get(own, "12")}))
        assert (status, "line 2: " in err) == (2, True), row


@pytest.mark.parametrize(
    "text",
    [
        "Winner,Loser,Losing Score,Winning Score\nBob,Ann,88,121",
        "Winner,Loser,Winner's score,Loser's score\nBob,Ann,121,88",
        "Player A,Player B,A score,B score,Skunk\nAnn,Bob,88,121,yes",
        "B,B score,A,A score\nAnn,88,Bob,121",
        "Your name,Your score,Opponent's name,Opponent's score\nAnn,88,Bob,121",
        "Loser,Score,Winner,Score\nAnn,88,Bob,121",
        "Host,Host score,Visitor,Visitor score\nAnn,88,Bob,121",
        "Blue score,Red name,Blue name,Red score\n121,Ann,Bob,88",
        "Home,Score,Score,Away,Winner\nAnn,88,121,Bob,Away",
        "Away,Home,Result\nAnn,Bob,88 – 121",
        "May night\n\nname;score;name;score\nAnn;88,0;Bob;1.21E+02",
        "name,points,name,points\nAnn,88.00,Bob,125",
        "Player One,Score One,Player Two,Score Two\nAnn,88,Bob,121",
        "Team A,Team B,Team B Score,Team A Score\nAnn,Bob,121,88",
        "player_1,p1_score,points 1,player_2,p2_score,points 2\nAnn,88,0,Bob,121,3",
        "Opponent,Player,My score,Their score,W/L\nBob,Ann,88,121,L",
        "Name,Opponent,Points against,Points for\nAnn,Bob,121,88",
        "Player,Game #,Game Points,Spread (+),Spread (-),Opponent's name\nAnn,1,0,0,33,Bob",
        "Date,First Deal,Ann Score,Bob Score,Ann wins,Bob wins\n1 May,Ann,88,121,0,1",
    ],
)
def test_headings_as_people_write_them(command, text):
    assert table(command("standings - --json", text)) == BOB_SKUNKED_ANN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Player 1,Player 2,Winner,Winning Score,Losing Score", "no layout"),
        ("Away,Home,Score 1,Score 2", "no layout"),
        ("Date,Score,Host,Score,Visitor", "no layout"),
        ("Date,Opponent,Our score,Their score", "no layout"),
        ("First score,Second score", "no layout"),
        ("High score,Low score", "no layout"),
        ("Host,Visitor,Ho score,Vis score", "no layout"),
        ("Player,Games,Wins,Points,Spread", "no layout"),
        ("Team,Player,Score,Opponent,Their score", "'Team' does not fit"),
        ("Winner,Loser,Score,Corrected score", "'Corrected score' does not fit"),
        ("Player 1,Partner 1,Score 1,Player 2,Partner 2,Score 2", "'Ann & Bob'"),
        ("First Name,Last Name,Score,Opponent,Opp Score", "each name in one cell"),
        ("Player 1,Score 1,Player 2,Score 2,Player 3,Score 3", "two sides"),
        ("Winner,Loser,Spread,Handicap", "'Handicap' is not read"),
        ("Ann,121,Bob,100", "no row of headings"),
        ("Home,Home score,Away,Away score\nAnchor,4,Bell,3", "--target"),
    ],
)
def test_anything_else_is_refused_with_the_layouts(command, text, cause):
    status, out, err = command("standings -", f"{text}\n")
    assert (status, out, cause in err.splitlines()[-1]) == (2, "", True), err
    assert all(layout.row in err for layout in LAYOUTS)
    assert all(flag in command("standings --help").out for flag in re.findall(r"--[\w-]+", err))


def test_flags_settle_a_column_that_does_not_fit(command):
    text = "Team,Player,Score,Against,Their Score\nReds,Ann,88,Bob,121\n"
    result = command("standings - --json --player-column player --opponent-column against", text)
    assert table(result) == BOB_SKUNKED_ANN
    assert "using 'Player' with 'Score', and 'Against' with 'Their Score'" in result.err
    assert "not using 'Team'" in result.err
    assert "there is no column 'Foe'" in command("standings - --opponent-column Foe", text).err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{GAMES}Al,120,Bo,90", "line 2: nobody won"),
        (f"{GAMES}Al,121,al,90", "themselves"),
        (f"{GAMES}Al,,Bo,9", "column 'score 1': it is empty"),
        (f"{GAMES}Al,121,Bo,9.5", "'9.5' should be a score"),
        (f"{GAMES}Al,121,Bo,9\nAl,121,,9", "line 3: column 'player 2': it is empty"),
        (f"{GAMES}Al,150,Bo,99", "too far past"),
        (f"{GAMES}Al,121,Bo,100,Cy,121,Di,90", "past the last heading"),
        (f"{GAMES}Al;121;Bo;100", "alone in its row"),
        (f"{GAMES.strip()},,,,\nAl,121,Bo,100,Cy,121,Di,90", "past the last heading"),
        (f"{GAMES}#REF!,121,Al,100", "'#REF!' is not a name"),
        (f"{GAMES}Al,121,-,0", "'-' is not a name"),
        (f"{CARDS}Al,1,2,5,,7", "the opponent is a number"),
        (f"game,{GAMES}1,Al,121,Bo,9\n1,Al,121,Cy,9", "already in this round"),
        (f"{ROUNDS}1,Al,121,Bo,9\n,Al,121,Cy,9", "already in this round"),
        ("winner,loser,margin,skunk\nAl,Bo,12,yes", "'yes' does not fit"),
        ("winner,loser,margin,skunk\nAl,Bo,51,no", "'no' does not fit"),
        ("player 1,player 2,score 1,score 2,result\nAl,Bo,121,99,close", "head it 'notes'"),
        (f"{GAMES}Bye,121,Al,100", "a bye cannot win"),
        (f"{GAMES}Al,121,Bo,9\nTotal,121,,9", "row of totals"),
        (f"{CARDS}Al,1,2,5,,Bo\nTotal,1", "row of totals"),
        (f"Al,121,Bo,9\n{GAMES}", "line 1: it looks like a game"),
        (f"{ROUNDS}1,Al,121,Bo,9\n01,Cy,121,AL,9", "line 3: 'Al' is already in this round"),
        (f"{ROUNDS}1,Al,121,Bo,9\n1,Bo,9,Al,121", "already in this round, on line 2"),
        (f"{ROUNDS}1,Al,,Bo,\n1,Bo,,bye,", "already in this round"),
        (f"{GAMES}Round 1\nAl,121,Bo,9\nAl,121,Cy,9", "already in this round"),
        ("Winner,Score,Loser,Score\nDi,104,Cy,121", "the winner has the lower score"),
        ("winner,loser,spread\nDi,Cy,0", "a margin from 1 to 121"),
        ("winner,loser,score\nDi,Cy,121", "both scores"),
        (f"{CARDS}Al,1,2,33,,Bo", "should be 3, for a win by 33"),
        ("player,opponent,points,spread\nAl,Bo,2,-5", "wrong sign for a win"),
        (f"{CARDS}Al,1,2,5,,Bo\nAl,1,2,5,,Bo", "already in this round"),
        (f"{CARDS}Al,1,2,5,,Bo\nBo,1,0,,5,Cy", "already in this round, on line 2"),
        (f"{CARDS}Al,1,2,5,,Bo\nBo,1,0,,6,Al", r"won by 5 \(.*line 2\).*lost by 6 \(.*line 3\)"),
        (f"{CARDS}Al,1,2,5,,Bo\nBo,1,2,5,,Al", "two cards disagree"),
        (f"{CARDS}Al,1,2,5,,Bo\nBo,2,0,,5,Al", "in another round"),
        ("player,opponent,score\nAl,Bo,121-100\nBo,Al,101-121", "two cards disagree"),
    ],
)
def test_a_bad_row(command, text, cause):
    status, _, err = command("standings -", text)
    assert status == 2
    assert re.search(cause, err), err


@pytest.mark.parametrize(
    "text",
    [
        f"date,{ROUNDS}May,1,Al,121,Bo,116\nJune,1,Al,121,Bo,116",
        f"game,{ROUNDS}1,1,Al,121,Bo,116\n2,1,Al,121,Bo,116",
        f"Round robin\n{GAMES}Al,121,Bo,116\nAl,121,Bo,116",
        f"{GAMES}Week 1\nAl,121,Bo,116\nAl,121,Bo,116",
        f"{GAMES}Round 1\nAl,121,Bo,116\n{GAMES}Round 1\nAl,121,Bo,116",
        f"{CARDS}Al,1,2,5,,Bo\nAl,2,2,5,,Bo\nBo,2,x,,05,Al",
        f"{CARDS}Al,2,2,5,,Bo\nBo,2,0,,5,Al\nBo,3,0,,5,Al",
        "player,opponent,score\n" + "Al,Bo,121-116\nBo,Al,116-121\n" * 2,
    ],
)
def test_two_games_between_the_same_two(command, text):
    assert table(command("standings - --json", text)) == [("Al", 4, 10), ("Bo", 0, -10)]


def test_rows_that_are_no_game_are_counted(command):
    rows = "Round 1\nAl,125,Bo,100\nCy,121,BYE,0\n-- Second round --\nAl,,Cy,\n(Bye 2),,Bo,\n"
    result = command("standings - --json --bye 1", GAMES + rows)
    assert table(result) == [("Al", 2, 21), ("Cy", 1, 0), ("Bo", 0, -21)]
    assert [line["games"] for line in json.loads(result.out)["standings"]] == [1, 0, 1]
    assert "1 game; left out 2 byes, 1 game not yet played and 2 rows of titles" in result.err
    assert "1 score past the target counted as 121" in result.err


def test_a_bye_waits_for_a_round_that_is_numbered_in_its_first_row_alone(command):
    rows = "1,Al,121,Bo,120\n,Cy,,bye,\n2,Al,,Cy,\n,Bo,,bye,\n"
    result = command("standings - --json --bye 1", ROUNDS + rows)
    assert table(result) == [("Al", 2, 1), ("Cy", 1, 0), ("Bo", 0, -1)]


def test_one_player_or_team_however_it_is_written(command):
    rows = "O’Neil,121,Ann B.,120\nO'Neil,121,ann b,120\nA & B,121,C+D,119\nB and A,121,D & C,119\n"
    assert table(command("standings - --json", GAMES + rows)) == [
        *(("A & B", 4, 4), ("O’Neil", 4, 2), ("Ann B.", 0, -2), ("C+D", 0, -4))
    ]


@pytest.mark.parametrize(
    ("first", "second", "is_near"),
    [
        *(
            ("Jon", "John", True),
            ("Lee Ed", "Ed Lee", True),
            ("José", "Jose", True),
            ("Zoe", "Zoë", True),
            ("Brian", "Brain", True),
        ),
        *(("Ann", "Ann Lee", True), ("Lee Ann", "Ann Lee", True), ("Carl", "Karl", True)),
        *(("Ann", "Dan", False), ("Team 12", "Team 13", False), ("Al", "Ed", False)),
    ],
)
def test_names_that_nearly_match_are_pointed_out(command, first, second, is_near):
    rows = f"{GAMES}{first},121,X,9\n{second},121,X,9\n"
    assert ("count as two players" in command("standings -", rows).err) == is_near
    assert "two players" not in command("standings -", f"{rows}{first},121,{second},9").err


def test_several_tabs(command):
    header = ROUNDS.strip().split(",")
    game = [1, "Al", 121, "Bo", 116]
    save("in.xlsx", May=[header, game], June=[header, game], July=[header, game[:4]])
    result = command("standings in.xlsx --sheet may --sheet June --json")
    assert table(result) == [("Al", 4, 10), ("Bo", 0, -10)]
    assert "tab 'July', line 2" in command("standings in.xlsx --sheet May --sheet July").err
    assert "a tab twice" in command("standings in.xlsx --sheet May --sheet may").err


def test_cards_in_files_of_their_own(command):
    Path("ann.csv").write_text(f"{CARDS}Ann,1,0,,33,Bob\n")
    Path("bob.csv").write_text(f"{CARDS}Bob,1,3,33,,Ann\n")
    assert table(command("standings ann.csv bob.csv --json")) == BOB_SKUNKED_ANN


def test_a_bye_on_a_card_of_its_own_goes_by_the_other_cards(command):
    Path("al.csv").write_text(f"{CARDS}Al,1,,,,bye\nAl,2,,,,bye\n")
    Path("bo.csv").write_text(f"{CARDS}Bo,1,2,5,,Cy\nBo,2,,,,Cy\n")
    assert ("Al", 1, 0) in table(command("standings al.csv bo.csv --json --bye 1"))
    Path("copy.csv").write_bytes(Path("bo.csv").read_bytes())
    assert "count twice" in command("standings bo.csv copy.csv").err


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"{GAMES}Al,121,no show,0", "line 2: the loser has no points"),
        (f"{GAMES}?ukasz,121,Al,9", "CSV UTF-8"),
        (f"{CARDS}Al,1,2,5,,B.R.\nBo,1,0,,5,A.L.E.", "no opponent has a card"),
    ],
)
def test_what_is_unlikely_is_pointed_out(command, text, doubt):
    status, _, err = command("standings -", text)
    assert (status, doubt in err) == (0, True)


def test_flags_for_two_people_who_head_their_own_columns(command):
    line = "standings - --json --score-1-column Ann --score-2-column Bob"
    assert table(command(line, "Date,Ann,Bob\n1 May,88,121")) == BOB_SKUNKED_ANN
    assert command(line, "Who,Whom,Ann,Bob\nCy,Di,88,121").status == 2


def test_a_formula_or_a_merged_result_in_a_workbook(command):
    header = GAMES.strip().split(",")
    save("in.xlsx", games=[header, ["Al", "=121", "Bo", "=9"]])
    assert "line 2: column 'score 1': its formula" in command("standings in.xlsx").err
    save("in.xlsx", games=[header, ["Al", 121, "Bo", 9], ["Cy", None, "Di"]])
    edit("in.xlsx", lambda tab: [tab.merge_cells(cells) for cells in ("B2:B3", "D2:D3")])
    assert "line 3: its result is merged" in command("standings in.xlsx").err
