import copy

import numpy as np
import pytest

from cribscore import DECK, Deal, Game, IllegalMoveError, Phase, Rules, batch, bots
from tests.helpers import KIND_NAMES, KINDS


def random_moves(games, rng):
    legal = games.legal
    return legal[np.arange(len(games)), (rng.random(len(games)) * (legal >= 0).sum(1)).astype(int)]


def play_on_arrays(n, rules):
    """Every step's state and moves, and each game's first dealer and deals."""
    terms = {"target": rules.target, "players": rules.players, "variant": rules.variant}
    games, rng = batch.Games(n, seed=rules.target, **terms), np.random.default_rng(0)
    dealers, steps, deals = (games.turn - 1) % rules.players, [], [[] for _ in range(n)]
    while not games.done.all():
        for indexes, dealer, new in games._cohorts:
            for row in np.flatnonzero(new.pegs.live) if new.made == 0 else ():
                hands = np.roll(new.hands[..., row], dealer[row] + 1, axis=0)
                cards = [[DECK[id] for id in hand] for hand in hands]
                others = [DECK[id] for id in (new.starter[row], *new._extra[:, row])]
                deals[indexes[row]].append(Deal(cards, *others))
        moves = random_moves(games, rng)
        seen = [games.observe(seat)[:20] for seat in range(rules.players)]
        steps.append(
            (games.turn.tolist(), games.scores.tolist(), games.legal.tolist(), moves, seen)
        )
        games.step(moves)
    return games, dealers, deals, steps


@pytest.mark.parametrize("kind", KINDS, ids=KIND_NAMES)
@pytest.mark.parametrize(("n", "target"), [(100, 121), (300, 31), (300, 4)])
def test_arrays_and_game_agree_move_for_move(n, target, kind):
    rules = Rules(target=target, **kind)
    games, dealers, deals, steps = play_on_arrays(n, rules)
    for index in range(n):
        game, first = Game(rules, dealer=dealers[index], deals=deals[index]), None
        for turn, scores, legal, moves, seen in steps:
            assert tuple(scores[index]) == game.scores
            for seat in range(rules.players) if index < 20 else ():
                discarding = first if seat == game.turn else None
                expected = batch.observe(game.view(seat), discarding=discarding)
                assert (seen[seat][index] == expected).all()
            ids = [] if game.turn is None else game.view(game.turn).legal
            ids = sorted(card.id for card in ids if card is not first)
            assert legal[index] == ids + [-1] * (rules.cards_dealt - len(ids))
            assert turn[index] == (-1 if game.turn is None else game.turn)
            if game.turn is None:
                break
            card = DECK[moves[index]]
            if game.phase is Phase.PLAY:
                game.play(card)
            elif first is None and rules.cards_discarded > 1:
                first = card
            else:
                game.discard([first, card] if first else [card])
                first = None
        assert (games.winner[index], tuple(games.scores[index])) == (game.winner, game.scores)


@pytest.mark.parametrize("kind", KINDS, ids=KIND_NAMES)
def test_a_sample_fits_its_view_and_suggests_what_quickbot_plays(kind):
    game, bot = Game(Rules(target=45, **kind), seed=2), bots.QuickBot(0)
    while game.turn is not None:
        for seat in range(game.rules.players):
            games = batch.Games.sample(game.view(seat), 30, seed=1)
            assert (games.observe(seat) == batch.observe(game.view(seat))).all()
            assert (games.turn == game.turn).all()
        view = game.view(game.turn)
        (suggested,) = batch.Games.sample(view, 1).suggest()
        if view.phase is Phase.DISCARD:
            assert DECK[suggested] in bot.discard(view)
        elif kind:  # The solved strategy mixes its cards.
            assert DECK[suggested].rank == bot.play(view).rank
        game.step(bot)


def test_hidden_cards_do_not_change_an_observation():
    seen = []
    for theirs, thrown in (("AH 3S 7D 8C QH KH", "AH 3S"), ("4H 6S 7D 9C TH KH", "4H 6S")):
        game = Game(dealer=0, deals=[Deal(["5H 5D 5C JS 2C 9D", theirs], "5S")])
        game.discard(thrown), game.discard("2C 9D"), game.play("KH"), game.play("5H")
        seen.append([batch.observe(game.view(seat)).tolist() for seat in (0, 1)])
    assert seen[0][0] == seen[1][0]
    assert seen[0][1] != seen[1][1]


def test_deals_are_seeded_and_uniform():
    first, again = (batch.Games(52_000, seed=1) for _ in range(2))
    assert (first.legal == again.legal).all()
    assert (first.legal != batch.Games(52_000, seed=2).legal).any()
    assert np.abs(np.bincount(first.legal.ravel()) - 6000).max() < 300
    assert np.abs(np.bincount(first._cohorts[0].deals.starter) - 1000).max() < 130


@pytest.mark.parametrize("bad", [-1, 52, 256, "not held", 1.5, None])
def test_an_illegal_move_names_the_game_and_changes_none(bad):
    games = batch.Games(5, seed=1)
    before, moves = games.observe(), games.legal[:, 0].tolist()
    not_held = min(set(range(52)) - set(games.legal[3].tolist()))
    moves[3] = {"not held": not_held, 256: moves[3] + 256}.get(bad, bad)
    with pytest.raises(IllegalMoveError, match="game 3"):
        games.step(moves)
    assert (games.observe() == before).all()


def test_a_card_past_31_is_refused():
    games, rng = batch.Games(200, seed=1), np.random.default_rng(0)
    for _ in range(7):
        games.step(random_moves(games, rng))
    highest = 51 - games.observe()[:, 51::-1].argmax(axis=1)
    with pytest.raises(IllegalMoveError, match="game .*past 31"):
        games.step(highest)


def test_a_masked_move_is_missing_and_a_copy_is_independent():
    games = batch.Games(3, seed=1)
    twin = copy.copy(games)
    with pytest.raises(IllegalMoveError, match="game 1: its move is missing"):
        games.step(np.ma.array(games.legal[:, 0], mask=[0, 1, 0]))
    games.step(games.legal[:, 0])
    assert (twin.observe() == batch.Games(3, seed=1).observe()).all()
