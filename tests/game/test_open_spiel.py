"""Another engine as referee."""

import pytest

from cribscore import Played, Rules, Shown, bots, play_game

pyspiel = pytest.importorskip("pyspiel")
pytestmark = pytest.mark.slow
PASS = 2756


def their_id(card):
    return 13 * (card.id % 4) + card.rank - 1


def referee(game):
    """OpenSpiel's points by side. Each deal is played alone, so that none is cut short."""
    players = game.rules.players
    engine = pyspiel.load_game("cribbage", {"players": players, "winner_bonus_reward": 0.0})
    for deal in game.deals:
        # Its first dealer is seat 0.
        seats = [(deal.dealer + step) % players for step in range(players)]
        state = engine.new_initial_state()
        extra = [card for card in deal.crib if not any(card in thrown for thrown in deal.discards)]
        for card in [card for seat in seats for card in deal.dealt[seat]] + extra:
            state.apply_action_with_legality_check(their_id(card))
        for _ in seats:
            ids = list(map(their_id, sorted(deal.discards[seats[state.current_player()]])))
            state.apply_action_with_legality_check(52 + 52 * ids[0] + ids[1] if ids[1:] else ids[0])
        state.apply_action_with_legality_check(their_id(deal.starter))
        for move in (event for event in deal.events if isinstance(event, Played)):
            pass_while_stuck(state)
            assert seats[state.current_player()] == move.seat
            state.apply_action_with_legality_check(their_id(move.card))
        pass_while_stuck(state)
        yield deal, [state.returns()[seats.index(side)] for side in range(game.rules.sides)]


def pass_while_stuck(state):
    while state.legal_actions() == [PASS]:
        state.apply_action(PASS)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_thousand_games_agree_deal_by_deal(players):
    rules, bot = Rules(players=players), bots.RandomBot(players)
    compared = 0
    for seed in range(1000):
        game = play_game([bot] * players, rules, seed=seed)
        starts = (deal.opening_scores for deal in game.deals[1:])
        for deal, theirs in referee(game):
            after = game.scores if deal is game.deals[-1] else next(starts)
            ours = [a - b for a, b in zip(after, deal.opening_scores, strict=True)]
            if deal is game.deals[-1]:
                # Its fault: it counts on past the end. Ours is the part up to the winning score.
                assert all(our <= their for our, their in zip(ours, theirs, strict=True))
                continue
            crib = deal.events[-1]
            assert isinstance(crib, Shown)
            suits = {card.suit for card in crib.cards}
            if len(suits) == 1 and deal.starter.suit not in suits:
                ours[rules.side_of(deal.dealer)] += 4  # Its fault: a four-card flush in the crib.
            assert ours == theirs
            compared += 1
    assert compared > 5000
