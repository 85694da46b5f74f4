"""Reasons near the end, against the order of counting and against games played out."""

import random
import re
from math import comb

import numpy as np
import pytest

from cribscore import (
    DECK,
    Game,
    Phase,
    Shown,
    analyze_keep,
    bots,
    parse_cards,
    play_game,
    report,
    strategy,
)
from cribscore.report.reasons import for_throws, helpful_cuts, reasons_for, voice_for
from tests.helpers import TWENTY_NINE

LATE = range(104, 121)


def late_advice(number):
    rng = random.Random(number)
    hand, own_crib = rng.sample(DECK, 6), rng.random() < 0.5
    scores = {"my_score": rng.choice(LATE), "their_score": rng.choice([*LATE, 50, 85])}
    return hand, own_crib, scores, strategy.advise_discard(hand, own_crib=own_crib, **scores)


@pytest.mark.slow
def test_no_reason_credits_points_that_cannot_be_counted():
    never_counted = credited = 0
    for number in range(300):
        hand, own_crib, scores, (best, *others) = late_advice(number)
        pone, dealer = (121 - scores[name] for name in scores)
        if own_crib:
            pone, dealer = dealer, pone
        for other in others:
            words = for_throws(hand, best, other)
            credited += "In points" in words
            keep = [card for card in hand if card not in best.cards]
            least = min(analyze_keep(keep, seen=best.cards).hand_odds)
            # The dealer always pegs a point, and the pone's hand comes before the crib.
            if dealer == 1 or (least >= (dealer - 1 if own_crib else pone)):
                never_counted += 1
                assert not re.search(r"in (your|what it gives their) crib", words)
            if dealer == 1:
                assert not re.search("the hand|crib|best cuts", words)
    assert min(never_counted, credited) > 50


def test_the_reason_follows_the_score():
    def reason(**position):
        best, _, third, *_ = strategy.advise_discard("5H 5D 6C 7S JH KD", **position)
        return strategy.explain_choice(best, third)

    assert "In points" in reason(own_crib=False)
    late = reason(own_crib=False, my_score=108, their_score=112)
    assert "You need 13 and they need 9. You count first." in late
    assert "you get there with the hand" in late
    assert "They count first" in reason(own_crib=True, my_score=108, their_score=112)
    assert "pegging should settle it" in reason(own_crib=True, my_score=120, their_score=120)
    match = reason(own_crib=False, my_score=80, their_score=108, match_scoring="acc")
    assert ": it loses by a skunk" in match
    assert "You need 11 to escape the skunk, and they need 13 to win." in match


def cell_of(moment):
    return int(not moment.is_mine), ("pegging", "hand", "crib").index(moment.route)


def by_side_and_route(routes):
    chances = np.zeros((2, 3))
    for moment, chance in routes.this_deal.items():
        chances[cell_of(moment)] += chance
    return chances


def how_it_was_settled(game, lines):
    """The first seat to reach its line in the first deal, and by which route."""
    deal = game.deals[0]
    scores = list(deal.opening_scores)
    for event in deal.events:
        if hasattr(event, "score"):
            scores[event.seat] += event.score.points
            if scores[event.seat] >= lines[event.seat]:
                return event.seat, 1 + event.crib if isinstance(event, Shown) else 0
    return None


@pytest.mark.parametrize(
    ("dealer", "scores", "lines"),
    [(0, (107, 110), (121, 121)), (1, (112, 115), (121, 121)), (1, (82, 109), (91, 121))],
)
@pytest.mark.slow
def test_the_routes_are_how_deals_end(dealer, scores, lines):
    """For the throw, and then for the first card, on average over hands."""
    deals, bot = 60, bots.ExpertBot(match_scoring="skunk")
    stated, seen = {}, np.zeros((2, 3))
    for number in range(deals):
        game = Game(seed=number, dealer=dealer, scores=scores)
        while game.turn is not None and len(game.deals) == 1:
            if game.turn == 0 and (number, game.phase) not in stated:
                best = strategy.advise(game.view(0), match_scoring="skunk")[0]
                stated[number, game.phase] = by_side_and_route(best._grounds.routes)
            game.step(bot)
        if settled := how_it_was_settled(game, lines):
            seen[settled] += 1 / deals
    at_throw, at_card = (
        np.mean([routes for key, routes in stated.items() if key[1] is phase], axis=0)
        for phase in (Phase.DISCARD, Phase.PLAY)
    )
    # A throw's routes come from a play for points, so only each side's total is stated for it.
    for said, happened in ((at_throw.sum(axis=1), seen.sum(axis=1)), (at_card, seen)):
        # Three standard errors of so many deals.
        assert (np.abs(said - happened) <= 3 * np.sqrt(said * (1 - said) / deals) + 1e-9).all()


@pytest.mark.parametrize(
    ("names", "whose"),
    [(["You", "Bot"], "your"), (["Bot", "You"], "their"), (["Ann", "Bob"], "the dealer's")],
)
def test_a_review_speaks_to_its_reader(names, whose):
    view = Game(dealer=0, deals=[TWENTY_NINE]).view(0)
    best, *_, worst = strategy.advise(view)
    assert f"in {whose} crib" in reasons_for(view, best, worst, voice_for(view, names))


def test_nothing_that_costs_nothing_is_called_a_mistake():
    game = play_game([bots.RandomBot(1), bots.GreedyBot()], seed=1)
    found = strategy.review(game)
    assert any(0 < decision.loss < 0.0005 for decision in found.decisions)
    # A move may cost nothing but skunks, and is then said to.
    assert not re.search(r"cost [\w ]+ 0\.0%(?! \((?!0\.0)[\d.]+% counting)", report.html(found))


def test_the_best_cuts_never_stop_in_the_middle_of_a_tie():
    hand = parse_cards("AC 4D 4H KS 8C 9D")
    assert helpful_cuts(hand, hand[4:]).endswith("T, J or Q for 10")


def shapley_shares(better, worse):
    """What each moment of the count, and then the later deals, adds to the chance of winning."""
    order = list(map(cell_of, better.this_deal))

    def hazards(routes):
        left, found, this_deal = 1, [], by_side_and_route(routes)
        for side, route in order:
            found.append(min(this_deal[side, route] / max(left, 1e-9), 1))
            left -= this_deal[side, route]
        later = (routes.chance - this_deal[0].sum()) / max(left, 1e-9)
        return [*found, np.clip(later, 0, 1)]

    # Every mixture of the two moves' hazards, on an axis for each moment.
    *moments, win = np.meshgrid(*zip(hazards(worse), hazards(better), strict=True), indexing="ij")
    for (side, _), out in zip(order[::-1], moments[::-1], strict=True):
        win = out * (side == 0) + (1 - out) * win
    others = np.indices((2,) * len(order)).sum(axis=0)
    weights = 1 / (win.ndim * np.vectorize(comb)(len(order), others))
    shares = [(np.diff(win, axis=at).squeeze(at) * weights).sum() for at in range(win.ndim)]
    return dict(zip([*order, "later"], shares, strict=True))


_CAUSE = re.compile(
    r"how often (you|they) get there .*?(pegging|hand|crib): \D*([\d.]+)%.*?([\d.]+)%"
)


def test_the_cause_that_is_named_is_the_largest_and_points_the_right_way():
    named = set()
    positions = [late_advice(number)[3] for number in range(100)]
    for hand in ("3-6-7-9-J-Q", "8H 9D JD TH QS 2S"):
        terms = {"own_crib": False, "my_score": 108, "their_score": 112}
        positions.append(strategy.advise_discard(hand, **terms))
    for best, *others in positions:
        for other in others:
            if cause := _CAUSE.search(strategy.explain_choice(best, other)):
                who, route, after_best, after_other = cause.groups()
                step = int(who == "they"), ("pegging", "hand", "crib").index(route)
                shares = shapley_shares(best._grounds.routes, other._grounds.routes)
                assert shares[step] + 1e-12 >= max(shares.values()) > 0
                gain = float(after_best) - float(after_other)
                assert gain >= 0 if who == "you" else gain <= 0
                named.add(step)
    assert len(named) >= 5


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        (
            {"players": 3, "their_score": (112, 100), "from_dealer": 2},
            "you get there with the hand",
        ),
        (
            {"players": 4, "partners": False, "their_score": (112, 112, 100), "from_dealer": 2},
            "you get there with the hand",
        ),
        ({"players": 4, "their_score": 104, "from_dealer": 1}, "you get there with the first hand"),
    ],
)
def test_a_rival_who_counts_after_me_is_not_named_for_what_my_hand_does(terms, cause):
    choices = strategy.advise_discard("5H 5D 6C 7S JH", own_crib=False, my_score=108, **terms)
    breaks_the_fives = next(choice for choice in choices if str(choice.cards[0]) == "5H")
    assert cause in strategy.explain_choice(choices[0], breaks_the_fives)
