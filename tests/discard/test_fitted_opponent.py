"""Opponents fitted to deals."""

import json
import pickle
import re

import numpy as np
import pytest

from benchmarks.opponents import THROWERS, crib_error, dealt, keeps_most_in_hand, throws_of
from cribscore import Opponent, batch, bots, strategy
from cribscore.cards.parse import parse_ranks
from cribscore.discard import EXPERT
from cribscore.discard.analysis import analyze_discards, average_crib
from cribscore.discard.crib import MixedThrower
from cribscore.errors import CribbageError, InvalidRecordError
from cribscore.game.game import Game
from cribscore.game.rules import Rules
from cribscore.scoring.ranks import unseen_counts
from tests.helpers import ROOT

RNG = np.random.default_rng(0)
HAND = "5H 5D 6C 7S JH KD"


@pytest.fixture(scope="module")
def hoarder():
    hands = dealt(RNG, 600, 6)
    thrown = throws_of(keeps_most_in_hand, RNG, hands, False)
    return Opponent.fit(hands, thrown, own_crib=np.arange(600) % 2)


@pytest.mark.slow
@pytest.mark.parametrize("their_crib", [False, True])
@pytest.mark.parametrize("thrower", THROWERS)
def test_300_deals_give_the_cribs_that_simulation_does(thrower, their_crib):
    assert crib_error(thrower, their_crib, 300, simulated=20_000) < 0.1


def test_few_deals_are_close_to_the_expert_and_none_are_the_expert():
    hands = dealt(RNG, 2, 6)
    opponent = Opponent.fit(hands, hands[:, :2], own_crib=False)
    for own_crib, most in ((False, 1e-9), (True, 0.15)):
        ours = analyze_discards(HAND, own_crib=own_crib, opponent=opponent)
        experts = {option.discard: option for option in analyze_discards(HAND, own_crib=own_crib)}
        assert max(abs(option.crib - experts[option.discard].crib) for option in ours) < most


@pytest.mark.parametrize("own_crib", [False, True])
def test_everything_takes_the_same_opponent(hoarder, own_crib):
    terms = {"own_crib": own_crib, "opponent": hoarder}
    hands = dealt(RNG, 40, 6)
    totals = batch.best_discards(hands, pegging=True, **terms)["total"]
    for text, total in zip(batch.card_text(hands).tolist(), totals, strict=True):
        best = analyze_discards(text, pegging=True, **terms)[0]
        assert total == pytest.approx(best.total, abs=0.001)
    best = analyze_discards(HAND, pegging=True, **terms)[0]
    assert abs(best.total - analyze_discards(HAND, own_crib=own_crib, pegging=True)[0].total) > 0.1
    advised = strategy.advise_discard(HAND, **terms)
    assert max(choice.points for choice in advised) == pytest.approx(best.total)
    cards = [
        strategy.advise_play("5-5-6-7", "9" * own_crib, own_crib=own_crib, starter="2", opponent=o)
        for o in (hoarder, "expert", "random")
    ]
    assert len({choices[0].points for choices in cards}) == 3


def test_the_bot_follows_its_opponent_and_can_be_copied(hoarder):
    bot = pickle.loads(pickle.dumps(bots.ExpertBot(opponent=hoarder)))
    views = [Game(seed=seed).view(0) for seed in range(40)]
    throws = [bot.discard(view) for view in views]
    assert throws == [strategy.advise(view, opponent=hoarder)[0].cards for view in views]
    assert throws != [bots.ExpertBot().discard(view) for view in views]


@pytest.mark.parametrize("rules", [{"players": 3}, {"players": 4}, {"variant": "five-card"}])
def test_other_games_are_refused(hoarder, rules):
    with pytest.raises(CribbageError, match="a fitted opponent is for six-card"):
        analyze_discards(HAND[3:], own_crib=True, opponent=hoarder, **rules)
    with pytest.raises(CribbageError, match="six-card"):
        bots.ExpertBot(opponent=hoarder).discard(Game(Rules(**rules)).view(0))


def test_every_form_of_column_gives_the_same_fit():
    pd = pytest.importorskip("pandas")
    hands = dealt(RNG, 20, 6)
    expected, texts = Opponent.fit(hands, hands[:, :2], own_crib=True), batch.card_text(hands)
    ranks = [[card[0] for card in row] for row in texts]
    for given, thrown in (
        (pd.DataFrame(texts), pd.DataFrame(texts[:, :2])),
        (pd.Series(map(" ".join, texts)), [" ".join(row[:2]) for row in texts]),
        (list(map("-".join, ranks)), [row[:2] for row in ranks]),
    ):
        assert Opponent.fit(given, thrown, own_crib=pd.Series([True] * 20)) == expected


@pytest.mark.parametrize(
    ("hands", "discards", "own_crib", "reason"),
    [
        ([HAND, HAND], ["5H 5D", "5C 5D"], True, "row 1: the hand has no 5C"),
        ([HAND, HAND], ["5H 5D"], True, r"\(2,\) do not match discards of shape \(1,\)"),
        ([HAND], ["5H 5D"], [True, False], "own_crib need a row for each deal"),
        ([HAND, None], ["5H 5D"] * 2, True, "row 1: a value is missing"),
        ([HAND], ["5H"], True, "row 0: .*2 cards"),
        ([HAND], ["5H 5D"], ["me"], "True or False"),
        (HAND, "5H 5D", True, "a row for each deal"),
    ],
)
def test_bad_deals_are_refused(hands, discards, own_crib, reason):
    with pytest.raises(CribbageError, match=reason):
        Opponent.fit(hands, discards, own_crib=own_crib)


def test_version_1_opens():
    """Never edit the file. Its player throws two fives to my crib whenever they hold them."""
    saved = (ROOT / "tests/discard/v1-opponent.json").read_bytes()
    opponent = Opponent.from_json(saved)
    assert json.loads(opponent.to_json()) == json.loads(saved)
    usual = average_crib("A-2", own_crib=True)
    assert average_crib("A-2", own_crib=True, opponent=opponent) > usual + 0.2


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda text: text[:200], "cut short|not valid JSON"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer"),
        (lambda text: text + " " * 1_000_000, "1 MB"),
        (lambda text: text.replace('"deals": 300', '"deals": -1'), "not a number of deals"),
        (lambda text: text.replace('"pairs": [', '"pairs": [0,'), "91 numbers"),
        (lambda text: re.sub(r'"keep": [^,]+', '"keep": 1e300', text), "within 1000"),
        (lambda text: Game().to_json(), "a game, not an opponent"),
    ],
)
def test_a_damaged_file_is_refused(hoarder, damage, reason):
    with pytest.raises(InvalidRecordError, match=reason):
        Opponent.from_json(damage(hoarder.to_json()))


@pytest.mark.parametrize("seen", ["", "5-5-5-5-J-K", "A-2-7-7", "2-3-4-9-J-Q"])
def test_inclusion_and_exclusion_agrees_with_a_sum_over_every_hand(seen):
    fixed = EXPERT.throwers[0]
    unseen = unseen_counts(parse_ranks(seen))
    mixed = MixedThrower(np.eye(91)[fixed.throws], 6).probabilities(unseen)
    np.testing.assert_allclose(mixed, fixed.probabilities(unseen), atol=1e-12)
