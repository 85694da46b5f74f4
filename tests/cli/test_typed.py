"""What people type at the command is read as they meant it, or refused."""

import json
import re
import shlex
from pathlib import Path

import pytest

from tests import oracle
from tests.helpers import outside_cases

WHOLE_PLAY = "--cut 6 --played '9 9 J 9 6 8 7 7'"


def data(command, line):
    status, out, err = command(f"{line} --json")
    assert (status, err) == (0, "")
    return json.loads(out)


def words(command, line):
    return " ".join(command(line).out.split())


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("peg 'J Q 4 7 31'", "'31' is ambiguous: it could be a count"),
        ("peg 'K K 20 3 23'", "'20' is ambiguous"),
        ("peg '6 6 12-2'", "'12-2' is ambiguous"),
        ("peg '5 7 12'", "'12' is ambiguous"),
        ("peg 23", "'23' is ambiguous"),
        ("peg 'K J 8 go 1 4'", "the point for the go, or an ace"),
        ("peg 'K J 8 go go 2'", "not so many can have said go"),
        ("advise 679J --pone --thrown 3Q", "see cribscore advise --help"),
        ("peg '7 7 (2)'", "write points as (+2)"),
        ("peg '3 3 (+3) 4'", "brings 2, not 3"),
        ("peg '3 4 5 flush'", "stopped at 'flush'"),
        ("score '7 8 9 and a K'", "'a K' is ambiguous"),
        ("score 'two 8s a 7 and a 9'", "found 4 cards (8-8-7-9)"),
        ("score '1 king 3 fives'", "'1 king' is ambiguous"),
        ("score '1 king 5 5 5'", "one card, or an ace and another"),
        ("score TwoOfClubs,3C,4C,5C --cut 9D", "stopped at 'TwoOfClubs"),
        ("discard '679J♥ 3 Q' --pone", "6 7 9 JH 3 Q, or 6H 7H 9H JH 3 Q"),
        ("discard 2C 4C 5D JC KS --pone", "--players 3, --players 4 or --variant five-card"),
        ("discard KH KD 2H 4H 8H QD --throw 'K Q' --pone", "could be KH QD, or KD QD"),
        ("check 'KH KD 2H 4H 8H QD' --throw 'K Q' --pone", "could be KH QD, or KD QD"),
        (f"check '6-7-9-J (3-Q)' --dealer {WHOLE_PLAY}", "this play fits the pone"),
        (f"check '6-7-9-J (3-Q)' --score '120-0*' {WHOLE_PLAY}", "you went out with card 3 (J)"),
        ("check '6-7-9-J (3-Q) cut J play 9' --score '0-119*'", "they went out with the cut"),
        ("check '0-0* 6-7-9-J (3-Q)' --score '1-0*'", "give the score once"),
        ("score --crib '6-7-9-J (3-Q) cut 6 crib 2-3-Q-K'", "this is a whole deal"),
        ("advise 'crib: 6 7 9 J cut 6' --pone", "written as a crib"),
        ("score --csv my_score.csv", "cannot read my_score.csv"),
    ],
)
def test_a_refusal_names_its_cause(command, line, reason):
    status, out, err = command(line)
    assert (status, out, reason in err) == (2, "", True), err


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("J Q 4 7 (31 2)", [0, 0, 0, 2]),
        ("3 3 (+2)", [0, 2]),
        ("6 7 8 9 go go", [0, 0, 3, 5]),
        ("6 7 8 9 go", [0, 0, 3, 4]),
        ("K J 8 go 1 (29-1)", [0, 0, 0, 1]),
        ("5 7 12 (22)", [0, 0, 0]),
    ],
)
def test_marks_are_never_cards(command, text, points):
    plays = data(command, f"peg '{text}'")["plays"]
    assert [play["points"] + play["go"] for play in plays] == points


@pytest.mark.parametrize(
    ("typed", "hand", "starter"),
    [
        ("'cut KS, 2D 4D 6D 8D'", "2D 4D 6D 8D", "KS"),
        ("'KS cut 2D 4D 6D 8D'", "2D 4D 6D 8D", "KS"),
        ("'starter: 5H, 4D 6C TS JH'", "4D 6C TS JH", "5H"),
        ("'2, 4, 6 and 8 of clubs, cut (9C)'", "2C 4C 6C 8C", "9C"),
    ],
)
def test_a_starter_may_be_named_first(command, typed, hand, starter):
    assert data(command, f"score {typed}")["points"] == oracle.show(hand.split(), starter)


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ("'three 5s and a K' --cut 'a 5'", 28),
        ("'2-4-6-8 flush cut K'", 4),
        ("'2-4-6-8 flush cut K' --crib", 0),
        ("'2-4-6-J-K flush' --crib", 6),
    ],
)
def test_a_count_without_suits(command, typed, points):
    assert data(command, f"score {typed}")["points"] == points


@pytest.mark.parametrize(
    ("line", "same"),
    [
        ("discard '♣ A Q 5 ♥ J 3 ♦ 2' --pone", "discard AC QC 5C JH 3H 2D --pone"),
        ("discard '2468♦ JK♠' --pone", "discard 2D 4D 6D 8D JS KS --pone"),
        ("discard '2, 4, 6, 8 of clubs, J, K of hearts' --pone", "discard 2C4C6C8CJHKH --pone"),
        ("advise '679J (3Q)' --pone", "advise 679J --throw 3-Q --pone"),
        ("chances '101-99* ?'", "chances 101-99 --pone"),
        ("check '6-7-9-J (3-Q) cut 6' --pone", "check 679J --throw 3Q --cut 6 --pone"),
        ("check '9*-3 6789 (23)'", "check 6-7-8-9 --throw 23 --score 9-3 --dealer"),
        ("advise '0-0* 6-7-9-J cut 6 play 9 9'", "advise 679J --cut 6 --played 9 9 --pone"),
        ("discard 5 5 6 7 throw J K --dealer", "discard 5567JK --throw JK --dealer"),
    ],
)
def test_two_ways_to_say_one_thing(command, line, same):
    assert data(command, line) == data(command, same)


def test_the_play_shows_which_of_two_queens_was_thrown(command):
    line = "check 'QH QD 2H 4H 8H KD' --throw 'Q K' --pone --cut 3S --played '4H 9C {}'"
    for laid, thrown in (("QH", "QD"), ("QD", "QH")):
        assert data(command, line.format(laid))["decisions"][0]["chosen"]["cards"] == [thrown, "KD"]
    assert command("check '5H 5C 6C 7S 9H KD' --throw '5 K' --pone").status == 0


def test_a_card_that_ends_the_game_needs_no_point_for_last(command):
    line = "check '9-K-J-3 (6-9)' --cut J --played 'K 4 9 2 3 (28-1) K J J (30-2)' --score"
    won = {"type": "won", "side": 1, "skunk_level": 0, "alone": False}
    assert data(command, f"{line} '117-117*'")["events"][-1] == won
    assert "brings 3, not 2" in command(f"{line} '0-0*'").err


def test_a_verdict_that_a_flush_would_change_says_so(command):
    line = "--score '69-72*'"
    bare = f"check 'Q-5-4-7 (4-7)' {line}"
    assert "but best if the cards kept were a flush" in words(command, bare)
    assert data(command, bare)["caveats"] == [{"decision": 0, "supposing": "flush", "loss": 0}]
    assert "if the cards kept were a flush" in words(command, f"discard Q547 --throw 47 {line}")
    for keep in ("Q-5-4-7 flush (4-7)", "QS 5S 4S 7S (4D 7C)"):
        assert "The throw: best. No mistakes." in words(command, f"check '{keep}' {line}")
    for keep in ("QS 5H 4 7 (4-7)", "A-2-9-K (5-5)"):
        assert data(command, f"check '{keep}' {line}")["caveats"] == []


def test_after_a_go_a_player_with_no_card_left_has_the_point(command):
    def last_go(text):
        return data(command, f"peg {text}")["plays"][-1]["go"]

    assert last_go("9C KC TH go AD --variant five-card") == last_go("9 9 9 go A 2") == 1
    assert last_go("9C KC TH go AD") == last_go("9C KC TH AD --variant five-card") == 0


def test_a_throw_in_the_text_is_settled_by_the_play_as_one_in_a_flag_is(command):
    deal = "0-0* QH QD 3H 4H 6H 9C (Q 9) cut 2S play QH 5C"
    Path("game.txt").write_text(deal)
    alone, in_a_game = data(command, f"check '{deal}'"), data(command, "check --file game.txt")
    assert alone["decisions"][0]["chosen"]["cards"] == ["9C", "QD"]
    assert "QD" in json.dumps(in_a_game)


@pytest.mark.parametrize(
    ("line", "part"),
    [
        ("score '0-0* 6-7-9-J (3-Q) cut 6'", "the throw, the score or who deals"),
        ("discard '5 5 6 7 J K cut 4' --pone", "the cut"),
        ("advise '6 7 9 J cut 6 crib 4' --pone", "the crib"),
        ("chances '94*-86 5 5 6 7 J K'", "your cards"),
        ("peg '6 7 9 J play 9 9'", "your cards"),
    ],
)
def test_a_part_that_has_no_use_is_reported_with_json_too(command, line, part):
    assert f"does not depend on {part}." in words(command, line)
    status, out, err = command(f"{line} --json")
    assert (status, f"does not depend on {part}." in err, bool(json.loads(out))) == (0, True, True)


# What the outside cases say in words, as a plain form to compare with. None is a refusal.
PLAIN_FORMS = {
    "5S / 4H 6H 8H JH": "'4H 6H 8H JH cut 5S'",
    "9S   2H 4H 6H 8H": None,
    "5D  JD 5C 5S 5H": None,
    "4 6 5 +5": "4 6 5",
    "7 8 +2 9 +3": "7 8 9",
    "10 5 15-2 5 20-2": "10 5 5",
    "K Q 9 1 for the go": "K Q 9 go go",
    "2-3-4-6-J-Q at 95-88": "2346JQ --score 95*-88",
    "5 5 6 7 J K my crib, 94-86": "5567JK --score 94*-86",
    "pone at 100-91* dealt 5-6-8-Q-Q-K": "568QQK --score 100-91*",
    "6-7-9-J (3-Q) cut 6 at 0*-0": "679J --throw 3Q --cut 6 --dealer",
    "Pone (97-101*) A-4-6-9-10-K. I kept A-4-10-K": "A4TK --throw 69 --score 97-101*",
    "6 7 9 J, threw 3 Q to the dealer": None,
    "kept 5 5 6 7, gave the dealer J K": None,
    "6 7 9 J (3 Q) dealer cut a 6": None,
    "5 5 6 7 J K not my crib": None,
    "I had a 5 6 7 8": None,
}


def test_outside_cases(command):
    compared = set()
    for case in outside_cases("misreads.jsonl") + outside_cases("guesses.jsonl"):
        line, (name, text, *_) = shlex.join(case["args"]), case["args"]
        if name == "score" and "file" not in case and case["right"].isdecimal():
            assert data(command, line)["points"] == int(case["right"]), line
        elif PLAIN_FORMS.get(text):
            assert data(command, line) == data(command, f"{name} {PLAIN_FORMS[text]}"), line
        elif text in PLAIN_FORMS:
            assert command(line).status == 2, line
        compared.add(text)
    assert compared >= PLAIN_FORMS.keys()


@pytest.mark.parametrize("name", ["score", "discard", "advise", "check", "chances"])
@pytest.mark.parametrize("flags", ["", "--variant five-card", "--players 4 --from-dealer 1"])
def test_the_form_that_a_refusal_shows_suits_its_command(command, name, flags):
    flags = "" if name == "score" and "players" in flags else flags
    (form,) = re.findall("as in '(.*)'", command(f"{name} '5 5 whatever' {flags}").err)
    assert command(f"{name} '{form}' {flags}").status == 0
