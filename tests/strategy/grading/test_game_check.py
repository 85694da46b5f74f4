"""A game as text: written by one seat, and checked as the review of the real game checks it."""

import re
from pathlib import Path

import pytest

from cribscore import CribbageError, Game, Rules, bots, play_game, report, strategy

FIRST = "0-0* 6-7-9-J (3-Q) cut 6 play 9 9 J 9 6 8 7 7 crib 2-3-Q-K"
SUITED = "0-0* 6H 7D 9C JS (3S QD) cut 6C play 9C 9D JS 9H 6H 8S 7D 7C crib 2C 3S QD KH"
SHEETS = Path(__file__).parent / "sheets"


def without_scores(text):
    first, *others = re.split(r"(?m)^\d+\*?-\d+\*? ", text)
    opening = re.search(r"(?m)^\d+\*?-\d+\*? ", text)[0]
    return re.sub("result: .*", "", first + opening + "".join(others))


def without_suits(text):
    return re.sub(r"\b([2-9ATJQK])[CDHS]\b", r"\1", text)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["six-card", "five-card"])
@pytest.mark.parametrize(("bot", "seed"), [("RandomBot", 0), ("RandomBot", 1), ("QuickBot", 2)])
def test_a_written_game_is_graded_as_the_real_one(variant, bot, seed):
    players = [getattr(bots, bot)(seed + seat) for seat in (0, 1)]
    game = play_game(players, Rules(variant=variant, target=45, match_scoring="plain"), seed=seed)
    reviewed = strategy.review(game)
    for seat in (0, 1):
        text, scores = game.to_text(seat), (game.scores[seat], game.scores[1 - seat])
        found = strategy.check_game(without_scores(text))
        assert [(d.deal, d.loss) for deal in found.deals for d in deal.decisions] == [
            (d.deal, pytest.approx(d.loss, abs=1e-12))
            for d in reviewed.decisions
            if d.view.seat == seat
        ]
        assert (found.scores, found.loss) == (scores, pytest.approx(reviewed.errors[seat]))
        bare = strategy.check_game(without_suits(text))
        assert (bare.scores, bare.miscounts) == (scores, ())


@pytest.mark.parametrize("variant", ["six-card", "five-card"])
def test_every_way_of_going_out_is_counted(variant):
    endings = set()
    for seed in range(40):
        rules = Rules(variant=variant, target=4 + seed % 9)
        game = play_game([bots.RandomBot(seed)] * 2, rules, seed=seed)
        endings.add(type(game.events[-2]).__name__)
        text = without_scores(game.to_text(0))
        assert strategy.check_game(text).scores == game.scores, text
    assert endings >= {"Played", "CountEnded", "Shown"}


def test_the_text_holds_no_hidden_card():
    game = Game(seed=3)
    for _ in range(24):
        game.step(bots.RandomBot(0))
        deal, last = game.deals[-1], game.to_text(0).splitlines()[-1]
        if deal.discards[0]:
            seen = {*deal.dealt[0], *(getattr(event, "card", None) for event in deal.events)}
            assert set(re.findall(r"\b[2-9ATJQK][CDHS]\b", last)) <= set(map(str, seen))
    with pytest.raises(CribbageError, match="two players"):
        Game(Rules(players=3)).to_text(0)


def test_the_stored_form_still_opens():
    club = strategy.check_game((SHEETS / "v1-club-night.txt").read_text("utf-8"))
    # By hand: they peg 3, hold 16 and crib 4. I peg 8 and hold 6.
    assert (club.names, club.scores, club.miscounts) == (("Ann", "Bob"), (30, 38), ())
    assert club.notes == {"date": "2 May"}
    assert club.to_dict()["deals"][0]["counted"] == [14, 23]
    five = strategy.check_game((SHEETS / "v1-five-card.txt").read_text("utf-8"))
    assert (max(five.scores), five.miscounts, five.to_dict()["approximate"]) == (31, (), False)


@pytest.mark.parametrize(
    ("first", "result", "is_wrong"),
    [
        (SUITED, "14-23", False),
        (SUITED, "15-23", True),
        (SUITED, "14-22", True),
        (FIRST, "15-23", False),  # His nobs.
        (FIRST, "18-23", False),  # A flush, which rules out the starter, since it is a six too.
        (FIRST, "16-23", True),
        (FIRST, "14-28", False),  # A flush in the crib.
        (FIRST, "14-27", True),  # Their pair is no flush, and a crib's must be of five.
        (FIRST.replace("2-3-Q-K", "4"), "14-28", True),
        (FIRST.partition("crib")[0], "40-40", False),
    ],
)
def test_a_miscount_is_what_no_suits_could_explain(first, result, is_wrong):
    for after in (f"result: {result}", f"{result} A-2-3-4 (7-8)"):
        found = strategy.check_game(f"{first}\n{after}")
        assert found.miscounts == (0,) * is_wrong
        assert "{}-{}".format(*found.scores) == result


def test_a_score_counted_without_suits_is_approximate():
    deals = strategy.check_game(f"{FIRST}\nA-2-3-4 (7-8)\n30-38* 5-5-J-Q (2-9)").to_dict()["deals"]
    assert [deal["approximate"] for deal in deals] == [False, True, False]


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r").replace(" ", "\t"),
        lambda text: text.replace("-", "\u2013"),
        lambda text: text.replace("-", " \u2014 ").upper(),
        lambda text: text.lower().replace("\n", "  # so it was\n"),
    ],
)
def test_as_people_save_it(retype):
    text = f"target: 121\n{FIRST}\n14*-23 A-2-3-4 (7-8)\nresult: 30-40\n"
    assert strategy.check_game(retype(text)).to_dict() == strategy.check_game(text).to_dict()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("names: Ann, Bob", "there is no deal"),
        ("\n6-7-9-J (3-Q)", "line 2: the first deal needs its score"),
        (f"taget: 61\n{FIRST}", "line 1: 'taget' is not a key: did you mean 'target'"),
        (f"target: lots\n{FIRST}", "line 1: target must be a whole number"),
        (f"target: 61\nTarget: 61\n{FIRST}", "line 2: 'target' is given twice"),
        (f"variant: seven\n{FIRST}", "line 1: variant must be one of"),
        (f"names: Ann\n{FIRST}", "line 1: give two names"),
        (f"{FIRST}\n14-23* A-2-3-4 (7-8)", "line 2: the star is on the wrong side"),
        (f"{FIRST}\npone, A-2-3-4 (7-8)", "line 2: the deal alternates, so this crib is yours"),
        ("9-9* 6-7-9-J (3-Q)\n8*-20 A-2-3-4 (7-8)", "line 2: the score goes backwards"),
        ("9-9* 6-7-9-J (3-Q)\nresult: 121-3", "line 2: the score goes backwards"),
        ("0-0* 6-7-9-J (3-Q)\nA-2-3-4 (7-8)", "line 2: this deal needs its score"),
        (f"target: 20\n{FIRST}\nA-2-3-4 (7-8)", "line 3: the game was over"),
        (FIRST.replace("9 9 J", "8 9 J"), "line 1: card 1 of the play"),
        (FIRST.replace("2-3-Q-K", "2-4-Q-K"), "line 1: the crib lacks the 3 that you threw"),
        (FIRST.replace("2-3-Q-K", "3-Q-9-9"), "line 1: there is a fifth nine"),
        (FIRST.replace("2-3-Q-K", "19"), "line 1: the crib cannot score 19"),
        (FIRST + " crib 4", "line 1: 'crib' is given twice"),
        (FIRST + " theirs 7 8 9 K", "line 1: their hand lacks the 9"),
        ("0-0* 6-7-9-J (3-Q) crib 4", "line 1: a hand or crib needs the cut"),
        ("0-0*-0 6-7-9-J (3-Q)", "line 1: .*two players"),
        ("0-0* 6-7-9-J (3-Q)\n" * 501, "line 501: .*at most 500 deals"),
        ("#" * 1_000_001, "over the limit of 1 MB"),
        (b"0-0*", "must be a str"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_what_is_refused(text, cause):
    with pytest.raises(CribbageError, match=cause):
        strategy.check_game(text)


def test_a_deal_has_one_grade_alone_and_in_a_game():
    alone = strategy.check_deal("3-7-8-Q (4-5)", own_crib=True)
    (in_a_game,) = strategy.check_game("0*-0 3-7-8-Q (4-5)").deals
    assert in_a_game.to_dict() == alone.to_dict()
    assert alone.decisions[0].loss > 0.05
    assert [caveat["supposing"] for caveat in alone.to_dict()["caveats"]] == ["flush"]


@pytest.mark.parametrize(
    ("after", "keep", "is_in_doubt"),
    [
        ("", "3-7-8-Q", True),
        ("3*-20 A-2-3-4 (7-8)", "3-7-8-Q", False),
        ("7*-20 A-2-3-4 (7-8)", "3-7-8-Q flush", False),
        ("result: 8-20", "3-7-8-Q flush", False),  # With the starter.
        ("result: 5-20", "3-7-8-Q", True),  # A miscount shows nothing.
    ],
)
def test_there_is_a_flush_only_if_the_next_score_shows_it(after, keep, is_in_doubt):
    """By hand: I peg 1 for the go at 30, and hold 2. The crib is not written."""
    rest = "(4-5) cut A play Q K 7 3 K 8 K 9"
    found = strategy.check_game(f"0-0* 3-7-8-Q {rest}\n{after}").deals[0]
    alone = strategy.check_deal(f"{keep} {rest}", own_crib=False)
    assert found.pegged[0] == 1
    assert [d.loss for d in found.decisions] == [d.loss for d in alone.decisions]
    assert bool(found.to_dict()["caveats"]) == is_in_doubt


@pytest.mark.parametrize("text", ["2-3-4-J (9-Q)", "5-9* 2-3-4-J (9-Q) cut 6 play 2 2 J"])
def test_check_deal_reads_a_deal_as_the_command_does(text):
    terms = {"starter": "6", "played": "2 2 J", "my_score": 5, "their_score": 9}
    apart = strategy.check_deal(
        "2-3-4-J-9-Q", discards="9-Q", own_crib=False, **(terms if "cut" in text else {})
    )
    assert strategy.check_deal(text, own_crib=False).to_dict() == apart.to_dict()


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"own_crib": True}, "whose crib"),
        ({"my_score": 6}, "the score in the text"),
        ({"starter": "7"}, "twice"),
        ({"discards": "2-3"}, "twice"),
    ],
)
def test_an_argument_that_disagrees_with_the_text_is_refused(terms, cause):
    with pytest.raises(CribbageError, match=cause):
        strategy.check_deal("5-9* 2-3-4-J (9-Q) cut 6", **{"own_crib": False} | terms)


@pytest.mark.parametrize(("mine", "hand"), [(14, 6), (15, 7)])
def test_the_next_score_shows_his_nobs_too(mine, hand):
    (deal,) = strategy.check_game(f"{FIRST}\nresult: {mine}-23").deals
    assert deal.hands[0] == hand
    assert ("His nobs is counted" in " ".join(report.text(deal).split())) == (hand == 7)


def test_a_note_that_is_taken_for_a_deal_is_told_how_to_stay_a_note():
    with pytest.raises(CribbageError, match="line 2: .*put '#' before it"):
        strategy.check_game("0-0* 6-7-9-J (3-Q)\nnote: won 121-98 with 5 5 J K")
