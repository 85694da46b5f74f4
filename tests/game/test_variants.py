"""Five-card cribbage, and counting for oneself."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from cribscore import (
    DECK,
    Claimed,
    CribbageError,
    Deal,
    Game,
    IllegalMoveError,
    Muggins,
    Phase,
    Played,
    Rules,
    Shown,
    ThreeForLast,
    Won,
    analyze_discards,
    batch,
    bots,
    explain_hand,
    play_game,
    play_match,
    score_hand,
    score_pegging,
)
from cribscore.discard.keeps import hand_points
from cribscore.scoring import CARDS
from tests import oracle
from tests.helpers import TWENTY_NINE, outside_cases, texts

FIVE = Rules(variant="five-card")


def test_the_three_card_distribution_is_the_outside_one():
    hands = list(combinations(DECK, 3))
    points = hand_points(hands, np.arange(CARDS))
    is_turnable = np.ones(points.shape, bool)
    np.put_along_axis(
        is_turnable, np.array([[c.id for c in hand] for hand in hands]), False, axis=1
    )
    expected = {
        int(r["points"]): int(r["hands"]) for r in outside_cases("five_card_distribution.csv")
    }
    assert Counter(points[is_turnable].tolist()) == +Counter(expected)


def test_hoyles_deal():
    (case,) = outside_cases("five_card_deals.jsonl")
    game = Game(FIVE, dealer=1, deals=[Deal([case["A"], case["B"]], case["starter"])])
    assert game.scores == tuple(case["before"].values())
    game.discard(case["A_throws"]), game.discard(case["B_throws"])
    for card in case["play"].split():
        game.play(card)
    row = game.deals[0].to_dict()
    assert [row[f"{part}_{seat}"] for part in ("pegging", "hand") for seat in (0, 1)] == [
        *case["pegged"].values(),
        *case["hands"].values(),
    ]
    assert (row["crib_points"], game.scores) == (case["crib"], tuple(case["after"].values()))


def oracle_scores(deal):
    """`(seat, points)` in order, for a five-card deal."""
    starter, keeps, pone = str(deal.starter), [texts(keep) for keep in deal.keeps], 1 - deal.dealer
    yield deal.dealer, 2 * (starter[0] == "J")
    hands, pile, seat = keeps, [], pone
    for event in (event for event in deal.events if isinstance(event, Played)):
        assert event.seat == seat
        hands, pile, seat, points = oracle.lay(hands, pile, seat, str(event.card))
        yield event.seat, points
    assert pile == []  # The one count is over, and no card follows it.
    assert sum(e.card.value for e in deal.events if isinstance(e, Played)) <= 31
    yield pone, oracle.show(keeps[pone], starter)
    yield deal.dealer, oracle.show(keeps[deal.dealer], starter)
    yield deal.dealer, oracle.show(texts(deal.crib), starter, crib=True)


def test_whole_five_card_games_agree_with_the_oracle():
    for seed in range(150):
        game = play_game([bots.RandomBot(seed), bots.GreedyBot()], FIVE, seed=seed)
        scores = [0, 0]
        scores[1 - game.deals[0].dealer] = 3
        for seat, points in (score for deal in game.deals for score in oracle_scores(deal)):
            scores[seat] = min(scores[seat] + points, 61)
            if scores[seat] == 61:
                break
        assert tuple(scores) == game.scores


def test_three_for_last_is_once_a_game_and_not_from_given_scores():
    match = play_match([bots.RandomBot(1)] * 2, FIVE, to=2, seed=1)
    assert {sum(isinstance(e, ThreeForLast) for e in game.events) for game in match.games} == {1}
    assert Game(FIVE, scores=(0, 0)).scores == (0, 0)
    short = Game(Rules(variant="five-card", target=3), dealer=0)
    assert (short.winner, Game.from_json(short.to_json()).events[-1]) == (1, Won(1, skunk_level=2))
    assert short.view(0).sample().view(0) == short.view(0)


def test_five_card_functions():
    assert score_hand("2H 4H 9H", "KS", variant="five-card") == 5
    assert score_hand("2H 4H 8H KH", "QS", variant="five-card", crib=True) == 0
    assert score_pegging(["K-Q-9", "J-7-A"], "K-J-Q-A", variant="five-card") == (3, 2)
    terms = {"own_crib": False, "variant": "five-card", "opponent": "random"}
    for option in analyze_discards("5H 6H 7H JC KD", **terms)[:2]:
        rest = [card for card in oracle.DECK if card not in "5H 6H 7H JC KD"]
        cribs = [
            score_hand([*option.discard, *pair], cut, crib=True)
            for pair in combinations(rest, 2)
            for cut in rest
            if cut not in pair
        ]
        assert option.crib == pytest.approx(np.mean(cribs))
        assert option.hand == pytest.approx(
            np.mean([oracle.show(texts(option.keep), c) for c in rest])
        )


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Rules(variant="five-card", players=3), "for two players"),
        (lambda: Rules(variant="seven-card"), "six-card, five-card"),
        (lambda: Rules(counting="mine"), "automatic, manual, muggins"),
        (lambda: Game(FIVE, dealer=0, deals=[TWENTY_NINE]), "deals 5"),
        (lambda: score_hand("5H 5D 5C", "5S"), 'variant="five-card"'),
        (lambda: score_hand("5H 5D 5C JS", "5S", variant="five-card"), "must be 3 cards"),
        (
            lambda: score_pegging(["K-Q-9", "J-7-2"], "K-J-Q-7", variant="five-card"),
            "count is over",
        ),
        (lambda: Game().claim(2), "automatic"),
        (
            lambda: batch.Games.sample(Game(Rules(counting="manual")).view(0), 1),
            "counting, not 'manual'",
        ),
        (lambda: batch.observe(Game(Rules(counting="manual")).view(0)), "automatic"),
    ],
)
def test_what_does_not_go_together_is_refused(make, reason):
    with pytest.raises(CribbageError, match=reason):
        make()


@pytest.mark.parametrize("counting", ["manual", "muggins"])
@pytest.mark.parametrize("terms", [{}, {"players": 3}, {"players": 4}, {"variant": "five-card"}])
def test_right_claims_score_as_automatic_counting_does(terms, counting):
    for seed in range(10):
        ours, automatic = (
            play_game([bots.RandomBot(seed)] * rules.players, rules, seed=seed)
            for rules in (Rules(**terms, counting=counting), Rules(**terms))
        )
        assert [deal.to_dict() for deal in ours.deals] == [
            deal.to_dict() for deal in automatic.deals
        ]


def at_the_dealers_29(counting, scores=(0, 0)):
    game = Game(Rules(counting=counting), dealer=0, deals=[TWENTY_NINE], scores=scores)
    game.discard("AH 3S"), game.discard("2C 9D")
    while not (game.phase is Phase.COUNT and game.turn == 0):
        game.step(bots.GreedyBot())
    return game


@pytest.mark.parametrize(("counting", "taken"), [("manual", 0), ("muggins", 1)])
def test_claims_too_low_and_too_high(counting, taken):
    game = at_the_dealers_29(counting)
    before, crib = np.array(game.scores), score_hand("AH 3S 2C 9D", "5S", crib=True)
    with pytest.raises(IllegalMoveError, match="seat 0's turn"):
        game.claim(4, seat=1)
    assert game.claim(20)[1:] == (Muggins(1, 9),) * taken
    assert game.view(1).counting_crib
    claimed = game.claim(crib + 2)[0]
    assert (claimed.claimed, claimed.points) == (crib + 2, crib)
    assert (game.scores - before).tolist() == [20 + crib, 11 * taken]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_muggins_goes_to_the_player_on_the_left(players):
    game, claimants = Game(Rules(players=players, counting="muggins"), seed=1), set()
    while len(game.deals) == 1:
        if game.phase is not Phase.COUNT:
            game.step(bots.GreedyBot())
            continue
        view = game.view(game.turn)
        true = score_hand(view.to_count, view.starter, crib=view.counting_crib)
        left = (view.seat + 1) % players
        assert game.claim(true + 3)[1] == Muggins(left, 3)
        assert game.scores[left % len(game.scores)] == view.scores[left % len(game.scores)] + 3
        claimants.add(view.seat)
    assert claimants == set(range(players))


def test_a_claim_that_wins_gives_the_opponent_nothing():
    assert [type(e) for e in at_the_dealers_29("muggins", (100, 0)).claim(25)] == [Claimed, Won]


def test_a_crib_is_shown_sorted_and_not_as_it_was_thrown():
    game = play_game([bots.RandomBot(1)] * 2, seed=1)
    cribs = [event.cards for event in game.events if isinstance(event, Shown) and event.crib]
    assert (
        cribs
        == [tuple(sorted(deal.discards[0] + deal.discards[1])) for deal in game.deals][: len(cribs)]
    )
    assert len(cribs) > 5


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        (
            "7H 7D 8H 8S 9C",
            "fifteen two, fifteen four, fifteen six, fifteen eight "
            "and a double double run is twenty-four",
        ),
        ("JH JD JC QS KH", "a triple run is fifteen and one for his nobs is sixteen"),
        ("TH JD QC QS KH", "a double run is ten"),
        ("JH QD KC 2S 2D", "a pair is two and a run of three is five"),
    ],
)
def test_counting_aloud(cards, words):
    *hand, starter = cards.split()
    assert str(explain_hand(hand, starter)) == words


def test_step_moves_for_a_seat_and_asks_for_a_claim():
    class Modest(bots.RandomBot):
        def claim(self, view):
            return 0

    game = Game(Rules(counting="manual", target=15), dealer=0)
    assert game.step(Modest(), seat=0)[0].seat == 0
    while game.turn is not None:
        game.step(Modest())
    assert {event.points for event in game.events if isinstance(event, Claimed)} == {0}
    assert game.view(1).winner == game.winner is not None
