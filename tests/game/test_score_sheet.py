"""Which lines of a written game are deals, settings and notes."""

import pytest

from cribscore import CribbageError
from cribscore.game import read_sheet
from tests.helpers import texts

FIRST = "0-0* 6-7-9-J (3-Q) cut 6"


@pytest.mark.parametrize("heading", ["Deal 2:", "hand 2:", "Round 2.", "Deal no. 2:", "2.", "2:"])
def test_a_numbered_line_is_a_deal(heading):
    sheet = read_sheet(f"{FIRST}\n{heading} 14*-23 A-2-9-K (5-5)")
    assert ([deal.parsed.my_score for deal in sheet.deals], sheet.notes) == ([0, 14], {})


@pytest.mark.parametrize(
    "line",
    [
        "Second: 14*-23 A-2-9-K (5-5)",
        "Ann: 14*-23 A29K (55)",
        "next: A-2-9-K (5-5)",
        "Deal two: at 8-6, AH 2C 9D KS throw 5C 5D",
    ],
)
def test_a_line_with_a_deal_is_never_a_note(line):
    with pytest.raises(CribbageError, match="line 2: the reading stopped"):
        read_sheet(f"{FIRST}\n{line}")


@pytest.mark.parametrize(
    "line",
    [
        "date: 2024-05-06",
        "date: 5-6-7",
        "dealer: A",
        "score: 121-98",
        "last week: won 121-98",
        "best: 5 5 5 J cut 5",
    ],
)
def test_a_note_stays_a_note(line):
    key, value = line.split(": ")
    assert read_sheet(f"{line}\n{FIRST}").notes == {key: value}


@pytest.mark.parametrize("target", ["Target score: 61", "game to: 61", "Game to 61"])
@pytest.mark.parametrize("result", ["Final: 50-61", "final score: 50–61", "final 50-61"])
def test_other_names_for_the_target_and_the_result(target, result):
    sheet = read_sheet(f"{target}\n{FIRST}\n{result}")
    assert (sheet.rules.target, sheet.result, sheet.notes) == (61, (3, (50, 61)), {})
    with pytest.raises(CribbageError, match="'target' is given twice"):
        read_sheet(f"target: 121\n{target}\n{FIRST}")


def test_in_small_letters_each_a_is_an_ace():
    (deal,) = read_sheet("0-0* a 2 3 4 (a 5) cut a play a 9 (10) k 9 go a 2").deals
    found = [*deal.parsed.cards, *deal.parsed.discards, deal.parsed.starter, *deal.parsed.played]
    assert "".join(texts(found)) == "A234A5AA9K9A2"


def test_a_later_score_needs_no_star_and_a_bare_throw_may_fit_two_cards():
    later = read_sheet(f"{FIRST}\n8-6 QH QD 3H 4H 6H 9C (Q 9)").deals[1].parsed
    assert (later.my_score, later.their_score, len(later.cards)) == (8, 6, 6)


@pytest.mark.parametrize("line", ["pegging: 9 9 J", "play: 9 9 J", "starter: K", "theirs: 8"])
def test_a_part_on_a_line_of_its_own_is_refused(line):
    with pytest.raises(CribbageError, match="line 2: .*all go on one line"):
        read_sheet(f"{FIRST}\n{line}")


def test_a_title_is_told_how_to_be_a_note():
    with pytest.raises(CribbageError, match="line 1: .*a note needs '#'"):
        read_sheet(f"Tuesday club, me v Sam\n{FIRST}")
