"""Every way of asking what to throw gives the same answer."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest

from benchmarks.opponents import dealt
from cribscore import Opponent, batch, bots, play_game, strategy
from cribscore.cards.parse import parse_cards
from cribscore.discard.analysis import analyze_discards
from cribscore.web.api import answer
from tests.helpers import texts

HANDS = batch.card_text(dealt(np.random.default_rng(1), 1000, 6)).tolist()
HAND = "5H 5D 6C 7S JH KD"


def sheet(command, text, flags=""):
    Path("in.csv").write_text(text)
    outcome = command(f"discard --csv in.csv {flags}")
    assert outcome.status == 0, outcome.err
    return list(csv.DictReader(io.StringIO(outcome.out))), outcome.err


@pytest.mark.slow
def test_the_command_the_app_the_sheet_and_the_arrays_agree(command):
    texts, own = list(map(" ".join, HANDS)), np.arange(len(HANDS)) % 2
    in_bulk = batch.best_discards(texts, own_crib=own)
    rows, _ = sheet(command, "hand,dealer\n" + "\n".join(map("{},{}".format, texts, own)))
    for number, (text, row) in enumerate(zip(texts, rows, strict=True)):
        own_crib = bool(own[number])
        totals = {o.discard: o.total for o in analyze_discards(text, own_crib=own_crib)}
        named = [row["advised_throw"], str(in_bulk["discard"][number])]
        if number % 11 == 0:  # These are slower.
            said = command(f"discard {text} --{'dealer' if own_crib else 'pone'} --json").out
            asked = json.dumps({"ask": "discard", "cards": text, "own_crib": own_crib})
            named += [
                json.loads(said)["advised"],
                json.loads(answer(asked))["answer"]["options"][0]["discard"],
            ]
            for choice in strategy.advise_discard(text, own_crib=own_crib):
                assert choice.points == pytest.approx(totals[choice.cards], abs=0.001)
                assert set(choice.keep + choice.cards) == set(parse_cards(text))
        for throw in named:
            assert totals[parse_cards(throw)] == pytest.approx(max(totals.values()), abs=1e-6)


@pytest.mark.slow
def test_a_check_never_calls_the_best_total_a_mistake():
    differ = 0
    for cards in HANDS[:300]:
        best = analyze_discards(cards, own_crib=False)[0]
        check = strategy.check_deal(cards, own_crib=False, discards=best.discard)
        differ += strategy.advise_discard(cards, own_crib=False)[0].points < best.total - 1e-6
        assert check.decisions[0].loss == 0
    assert differ


def test_the_classic_table_is_still_there(command):
    advised, classic = (command(f"discard {HAND} --dealer {f}").out for f in ("", "--no-pegging"))
    assert "throw JH KD" in advised.splitlines()[0]
    assert "By hand and crib alone, throw 6C 7S" in advised
    assert "throw 6C 7S" in classic.splitlines()[0]
    assert "Pegging" not in classic
    for flag, throw in (("", ["JH", "KD"]), ("--no-pegging", ["6C", "7S"])):
        data = json.loads(command(f"discard {HAND} --dealer --json {flag}").out)
        assert data["advised"] == data["options"][0]["discard"] == throw
    assert "leave out --no-pegging" in command(f"discard {HAND} --score 9*-9 --no-pegging").err


@pytest.mark.parametrize("own_crib", [False, True])
def test_bare_ranks_in_bulk_are_those_of_the_analysis(own_crib):
    ranks = batch.card_ids(HANDS[:100]) // 4 + 1
    best = batch.best_discards(ranks, own_crib=own_crib, suits=False)
    values = batch.discard_values(ranks, own_crib=own_crib, suits=False)["total"]
    for row, cards in enumerate(HANDS[:100]):
        analysis = analyze_discards([card[0] for card in cards], own_crib=own_crib)
        assert sorted(values[row]) == pytest.approx([o.total for o in analysis][::-1], abs=0.001)
        assert sorted([*best["keep"][row], *best["discard"][row]]) == sorted(ranks[row])
        assert best["total"][row] == pytest.approx(analysis[0].total, abs=0.001)
    parts = batch.score_parts(ranks[:, :4], ranks[:, 4], suits=False)
    assert (sum(parts.values()) == batch.score_hands(ranks[:, :4], ranks[:, 4], suits=False)).all()


@pytest.mark.parametrize(
    ("headings", "cells", "flags"),
    [
        ("score", "118-118*", ""),
        ("dealer,my score,their score", "no,118,118", ""),
        ("note", "", "--score 118-118*"),
    ],
)
def test_a_sheet_plays_to_the_score(command, headings, cells, flags):
    cards = "AC 4D 5H 5S TD KC"
    best, *others = strategy.advise_discard(cards, own_crib=False, my_score=118, their_score=118)
    usual = analyze_discards(cards, own_crib=False)[0].discard
    (other,) = (choice for choice in others if choice.cards == usual)
    lines = [f"{cards},{' '.join(texts(choice.cards))},{cells}" for choice in (best, other)]
    rows, said = sheet(command, "\n".join([f"hand,throw,{headings}", *lines]), flags)
    assert parse_cards(rows[0]["advised_throw"]) == best.cards
    assert [float(row["win_lost"]) for row in rows] == [0, round(best.win - other.win, 4)]
    assert float(rows[0]["total_lost"]) == 0
    assert "2 hands; 1 of 2 throws best (50%)" in said
    assert "as pone" in said


@pytest.mark.parametrize("rows_before", [0, 250])
@pytest.mark.parametrize("cell", ["12-Aug", "12", "121-98", "won"])
def test_a_bad_score_is_a_bad_row_wherever_it_stands(command, cell, rows_before):
    lines = [f"{HAND},yes,6C 7S,{score}" for score in [*[""] * rows_before, cell, "118-118", ""]]
    text = "\n".join(["hand,dealer,throw,score", *lines])
    status, _, said = command("discard --csv -", text)
    assert (status, f"line {rows_before + 2}, column 'score'" in said) == (2, True)
    *_, bad, scored, blank = sheet(command, text, "--skip-bad")[0]
    assert (bad["advised_throw"], "'score'" in bad["error"]) == ("", True)
    assert float(scored["win_lost"]) > 0
    assert (blank["win_lost"], blank["advised_throw"], blank["error"]) == ("", "JH KD", "")


def test_a_star_says_whose_crib_it_is_however_late_the_first_comes(command):
    rows, _ = sheet(command, "hand,score\n" + f"{HAND},\n" * 250 + f"{HAND},9*-9", "--skip-bad")
    assert ("needs a star" in rows[0]["error"], rows[-1]["advised_throw"]) == (True, "JH KD")


def test_an_opponent_is_the_same_from_games_and_from_a_sheet(command):
    game = play_game([bots.GreedyBot(), bots.RandomBot(1)], seed=1)
    game.meta["names"] = ["Ann", "Bob"]
    Path("game.json").write_text(game.to_json())
    rows = [(d.dealt[1], d.discards[1], d.dealer == 1) for d in game.deals]
    lines = [f"{' '.join(texts(hand))};{' '.join(texts(throw))};{own}" for hand, throw, own in rows]
    Path("bob.csv").write_text("\n".join(["hand;throw;dealer", *lines]))
    hands, throws, own = zip(*rows, strict=True)
    for given in ("game.json --player bob", "game.json --player 1", "bob.csv"):
        assert "As dealer" in command(f"opponent {given} --output bob.json --force").out
        bob = Opponent.from_json(Path("bob.json").read_bytes())
        assert bob == Opponent.fit(hands, throws, own_crib=own)
    data = json.loads(command(f"discard {HAND} --dealer --opponent bob.json --json").out)
    assert data["options"][0]["crib"] == analyze_discards(HAND, own_crib=True, opponent=bob)[0].crib
    for line, reason in (
        ("opponent game.json", "'Ann' (0) or 'Bob' (1)"),
        ("opponent bob.csv --player 1", "needs a column of names"),
        ("opponent bob.csv --output bob.csv", "another name"),
        (f"discard {HAND} --dealer --opponent game.json", "not an opponent"),
        (f"discard {HAND[3:]} --dealer --players 3 --opponent bob.json", "two players"),
    ):
        assert reason in command(line).err


def test_an_opponents_agreement_with_the_expert_is_counted_from_their_own_throws(command):
    lines = ["player,hand,throw,dealer"]
    for number, cards in enumerate(HANDS[:200]):
        options = analyze_discards(cards, own_crib=bool(number % 2))
        for name, option in (("Ann", options[0]), ("bob ", options[-(number % 8 < 2)])):
            lines.append(f"{name},{' '.join(cards)},{' '.join(texts(option.discard))},{number % 2}")
    Path("club.csv").write_text("\n".join(lines))
    for name, share in (("ann", "100%"), ("Bob", "75%")):
        out = " ".join(command(f"opponent club.csv --player {name}").out.split())
        assert out.count(f"100 deals. They made an expert's throw in {share} of them") == 2
    for flag in ("", "--player Cy"):
        assert "--player: 'Ann' or 'bob'" in command(f"opponent club.csv {flag}").err


@pytest.mark.parametrize(
    ("heading", "word"), [("dealer", "them"), ("pone", "me"), ("my crib", "y")]
)
def test_an_opponents_seat_is_refused_where_it_could_be_from_either_side(command, heading, word):
    Path("bob.csv").write_text(f"hand,throw,{heading}\n{HAND},JH KD,{word}")
    assert "from whose side" in command("opponent bob.csv").err
    Path("me.csv").write_text(f"my hand,throw,{heading}\n{HAND},JH KD,{word}")
    assert command("opponent me.csv").status == 0
