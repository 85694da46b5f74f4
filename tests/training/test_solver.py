from collections import Counter, defaultdict
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np
import pytest

from cribscore.data import load
from cribscore.scoring.ranks import rank_sets
from cribscore.strategy.tables import Needs, keep_shifts
from cribscore.strategy.tables.hands import DEALER, PONE
from cribscore.strategy.tables.policy import Policy, solved_policy
from tests import oracle

pytest.importorskip("numba")
from cribscore.discard import EXPERT
from cribscore.discard.by_ranks import show_means
from cribscore.game.rules import STANDARD_RULES
from cribscore.training import finishes
from cribscore.training.packing import as_strategy, pack, what_matters
from cribscore.training.solver import Solver
from cribscore.training.walk import Payoffs, PeggingGame, best_cards, follow, net_points, play_by

pytestmark = pytest.mark.slow

KEEPS = {"".join(oracle.RANKS[r] for r in row): i for i, row in enumerate(rank_sets(4))}


def linear_programme_value(deck, payoff):
    """The dealer's exact value, in sequence form, on a tree that the oracle plays out.

    `payoff(keeps, points, is_over)` is the dealer's, or None while the game goes on.
    """
    optimize, sparse = pytest.importorskip("scipy.optimize"), pytest.importorskip("scipy.sparse")
    sequences = [{None: 0}, {None: 0}]
    decisions = [{}, {}]  # By seat: what it knows -> its sequence so far, and those that follow.
    payoffs = defaultdict(float)

    def walk(keeps, hands, pile, seat, seen, so_far, chance, pegged):
        if (paid := payoff(keeps, pegged, seat is None)) is not None:
            payoffs[so_far[DEALER], so_far[PONE]] += chance * paid
            return
        cards = sorted(set(oracle.playable(hands[seat], pile)))
        knows = (keeps[seat], seen, oracle.count(pile))
        after = [sequences[seat].setdefault((knows, card), len(sequences[seat])) for card in cards]
        decisions[seat][knows] = so_far[seat], after
        for card, sequence in zip(cards, after, strict=True):
            *state, points = oracle.lay(hands, pile, seat, card)
            now = (*seen, (seat, card, oracle.count(pile)))
            totals = pegged | {seat: pegged[seat] + points}
            walk(keeps, *state, now, so_far | {seat: sequence}, chance, totals)

    all_keeps = list(map("".join, combinations_with_replacement(deck, 4)))
    total = 0
    for keeps in ((pone, dealer) for pone in all_keeps for dealer in all_keeps):
        pone, dealer = map(Counter, keeps)
        chance = prod(comb(4, pone[r]) * comb(4 - pone[r], dealer[r]) for r in deck)
        if chance:
            total += chance
            walk(keeps, keeps, [], PONE, (), {PONE: 0, DEALER: 0}, chance, {PONE: 0, DEALER: 0})

    def flows(seat):
        matrix = sparse.lil_array((len(decisions[seat]) + 1, len(sequences[seat])))
        matrix[0, 0] = 1
        for row, (before, after) in enumerate(decisions[seat].values(), 1):
            matrix[row, before], matrix[row, after] = -1, 1
        return matrix

    own, other = flows(DEALER), flows(PONE)
    cells = tuple(zip(*payoffs, strict=True))
    matrix = sparse.coo_array((list(payoffs.values()), cells), (own.shape[1], other.shape[1]))
    unknowns = own.shape[1] + other.shape[0]
    solved = optimize.linprog(
        -np.eye(1, unknowns, own.shape[1])[0],
        A_ub=sparse.hstack([-matrix.T, other.T]),
        b_ub=np.zeros(other.shape[1]),
        A_eq=sparse.hstack([own, sparse.coo_array((own.shape[0], other.shape[0]))]),
        b_eq=np.eye(1, own.shape[0])[0],
        bounds=[(0, None)] * own.shape[1] + [(None, None)] * other.shape[0],
    )
    return -solved.fun / total


def solver_for(deck, payoffs, random_keeps=1.0):
    game = PeggingGame(payoffs, [oracle.RANKS.index(rank) for rank in deck])
    return Solver(
        game,
        np.zeros_like(show_means(STANDARD_RULES, EXPERT.average_cribs)),
        random_keeps,
        warm_up=5,
        tremble=1e-4,
    )


def bounds_after(solver, iterations):
    for _ in range(iterations):
        solver.iterate()
    return solver.bounds(solver.best_responses(solver.strategy))


def test_a_small_deck_is_solved_to_the_value_of_a_linear_programme():
    solver = solver_for("456T", net_points())
    assert bounds_after(solver, 1).exploitability > 0.3
    bounds = bounds_after(solver, 120)
    exact = linear_programme_value(
        "456T", lambda keeps, points, is_over: points[DEALER] - points[PONE] if is_over else None
    )
    assert bounds.against_best_pone - 1e-5 <= exact <= bounds.for_best_dealer + 1e-5
    assert bounds.exploitability < 0.005

    game, priors = solver.game, np.ones((2, len(KEEPS)))
    packed = as_strategy(Policy(pack(game, solver.strategy, priors)))
    values = game.keep_values(DEALER, priors[PONE], follow(packed), play_by(packed))
    assert game.mean(values, *priors) == pytest.approx(exact, abs=0.003)
    for block, matters in what_matters(game, solver.strategy, priors).items():
        if block.left[block.mover] > 1:
            # A choice of two cards is rounded to thirds, and the rest to twelfths.
            rounding = 1 / 6 if block.left[block.mover] == 2 else 1 / 12
            changes = np.abs(packed(block) - solver.strategy(block))[matters]
            assert (changes <= rounding + 1e-6).all()


@pytest.mark.parametrize("to_go", [(2, 3), (7, 6)])
def test_a_finish_on_a_small_deck_is_solved_to_the_value_of_a_linear_programme(to_go):
    rng = np.random.default_rng(0)
    short, worth = rng.random((to_go[PONE], len(KEEPS))), rng.random((*to_go, len(KEEPS)))

    def payoff(keeps, points, is_over):
        if points[PONE] >= to_go[PONE] or points[DEALER] >= to_go[DEALER]:
            return points[DEALER] >= to_go[DEALER]
        pone, dealer = (KEEPS[keep] for keep in keeps)
        shows = short[points[PONE], pone] * worth[points[PONE], points[DEALER], dealer]
        return shows if is_over else None

    bounds = bounds_after(solver_for("369T", Payoffs(short, worth)), 120)
    exact = linear_programme_value("369T", payoff)
    assert bounds.against_best_pone - 1e-5 <= exact <= bounds.for_best_dealer + 1e-5
    assert bounds.exploitability < 0.001


def test_the_keeps_are_solved_with_the_play():
    solver, losses = solver_for("456T", net_points(), random_keeps=0.01), []
    for iterations in (1, 120):
        bounds_after(solver, iterations)
        losses.append(solver.loss_by_keeps(solver.best_responses(solver.strategy)))
    assert losses[0] > 0.3 > 0.01 > losses[1]


@pytest.mark.parametrize("needs", [(16, 16), (20, 22), (25, 22)])
def test_far_from_home_a_pones_correction_does_not_depend_on_the_hands_points(needs):
    """The advice counts those itself. Only the pegging is corrected, and here it matters little."""
    points = finishes.keep_shows()[0] @ np.arange(30)
    shifts = keep_shifts(Needs(*needs), 0, np.arange(len(points)))
    assert abs(shifts[points > 9].mean() - shifts[points < 5].mean()) < 0.2


def test_a_finish_is_regenerated():
    """Here the pone may fall short by many points, so what the shifts are measured from matters."""
    made, shipped = finishes.solve(Needs(16, 16)), load("finishes/16-16")
    np.testing.assert_allclose(made["bounds"], shipped["bounds"], atol=1e-3)
    # Sums in single precision differ between processors, and move a few values by a step.
    for name in ("shifts", "log_priors"):
        assert np.abs(made[name] - shipped[name].astype(int)).mean(axis=1).max() < 0.5


@pytest.mark.parametrize("opening", ["4T", "87"])
def test_the_shipped_strategy_is_an_equilibrium_after_an_opening(opening):
    """The whole tree takes too long here, so measure best responses in parts of it."""
    game = PeggingGame(net_points(), opening=[oracle.RANKS.index(rank) for rank in opening])
    shipped, priors = as_strategy(solved_policy()), load("pegging")["solved_for"]

    def gain(seat, strategy):
        """What `seat` gains over `strategy` by a best response after the opening."""

        def odds(block):
            return (shipped if sum(block.left) > 6 else strategy)(block)

        def decide(block, by_slot):
            if sum(block.left) > 6:
                return (odds(block) * by_slot).sum(axis=2)
            return best_cards(block, by_slot)

        best, played = (
            game.keep_values(seat, priors[1 - seat], follow(odds), how)
            for how in (decide, play_by(odds))
        )
        return game.mean(best - played, priors[seat], priors[1 - seat])

    def lowest_card(block):
        odds = shipped(block)
        return odds.sum(axis=2, keepdims=True) * np.eye(1, odds.shape[2], dtype=np.float32)

    for seat in (PONE, DEALER):
        assert 0 <= gain(seat, shipped) < gain(seat, lowest_card) / 25
