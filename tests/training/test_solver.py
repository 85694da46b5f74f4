from collections import Counter, defaultdict
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np
import pytest

from cribscore.data import load
from cribscore.scoring.ranks import rank_sets
from cribscore.strategy.hands import DEALER, PONE
from cribscore.strategy.policy import Policy, solved_policy
from cribscore.training.preferences import keep_preferences
from cribscore.training.tree import build_tree
from tests import oracle

pytest.importorskip("numba")
from cribscore.training.packing import as_strategy, pack
from cribscore.training.solver import PeggingGame, Solver, best_cards

SMALL_DECK = "456T"


def linear_programme_value():
    """The dealer's exact value, in sequence form, on a tree that the oracle plays out."""
    optimize, sparse = pytest.importorskip("scipy.optimize"), pytest.importorskip("scipy.sparse")
    sequences = [{None: 0}, {None: 0}]
    decisions = [{}, {}]  # By seat: what it knows -> its sequence so far, and those that follow.
    payoffs = defaultdict(float)

    def walk(keeps, hands, pile, seat, seen, so_far, chance, net):
        if seat is None:
            payoffs[so_far[DEALER], so_far[PONE]] += chance * net
            return
        cards = sorted(set(oracle.playable(hands[seat], pile)))
        knows = (keeps[seat], seen, oracle.count(pile))
        after = [sequences[seat].setdefault((knows, card), len(sequences[seat])) for card in cards]
        decisions[seat][knows] = so_far[seat], after
        for card, sequence in zip(cards, after, strict=True):
            *state, points = oracle.lay(hands, pile, seat, card)
            now = (*seen, (seat, card, oracle.count(pile)))
            gain = points if seat == DEALER else -points
            walk(keeps, *state, now, so_far | {seat: sequence}, chance, net + gain)

    index = {"".join(oracle.RANKS[r] for r in row): i for i, row in enumerate(rank_sets(4))}
    all_keeps = list(map("".join, combinations_with_replacement(SMALL_DECK, 4)))
    total = 0
    for keeps in ((pone, dealer) for pone in all_keeps for dealer in all_keeps):
        pone, dealer = map(Counter, keeps)
        chance = prod(comb(4, pone[r]) * comb(4 - pone[r], dealer[r]) for r in SMALL_DECK)
        chance *= prod(keep_preferences()[seat, index[keeps[seat]]] for seat in (PONE, DEALER))
        if chance:
            total += chance
            walk(keeps, keeps, [], PONE, (), {PONE: 0, DEALER: 0}, chance, 0)

    def flows(seat):
        matrix = sparse.lil_array((len(decisions[seat]) + 1, len(sequences[seat])))
        matrix[0, 0] = 1
        for row, (before, after) in enumerate(decisions[seat].values(), 1):
            matrix[row, before], matrix[row, after] = -1, 1
        return matrix

    own, other = flows(DEALER), flows(PONE)
    cells = tuple(zip(*payoffs, strict=True))
    payoff = sparse.coo_array((list(payoffs.values()), cells), (own.shape[1], other.shape[1]))
    unknowns = own.shape[1] + other.shape[0]
    solved = optimize.linprog(
        -np.eye(1, unknowns, own.shape[1])[0],
        A_ub=sparse.hstack([-payoff.T, other.T]),
        b_ub=np.zeros(other.shape[1]),
        A_eq=sparse.hstack([own, sparse.coo_array((own.shape[0], other.shape[0]))]),
        b_eq=np.eye(1, own.shape[0])[0],
        bounds=[(0, None)] * own.shape[1] + [(None, None)] * other.shape[0],
    )
    return -solved.fun / total


def test_a_small_deck_is_solved_to_the_value_of_a_linear_programme():
    tree = build_tree([oracle.RANKS.index(rank) for rank in SMALL_DECK])
    solver = Solver(PeggingGame(tree, keep_preferences()))
    solver.iterate()
    assert solver.game.bounds(solver.strategy).exploitability > 0.3
    for _ in range(120):
        solver.iterate()
    exact = linear_programme_value()
    bounds = solver.game.bounds(solver.strategy)
    assert bounds.against_best_pone - 1e-5 <= exact <= bounds.for_best_dealer + 1e-5
    assert bounds.exploitability < 0.005

    packed = as_strategy(Policy(pack(solver)))
    assert solver.game.play(DEALER, packed, packed) == pytest.approx(exact, abs=0.003)
    for block in (block for block in tree.walk() if block.left[block.mover] > 1):
        # A choice of two cards is rounded to thirds, and the rest to twelfths.
        rounding = 1 / 6 if block.left[block.mover] == 2 else 1 / 12
        changes = np.abs(packed(block) - solver.strategy(block))[solver.matters(block)]
        assert (changes <= rounding + 1e-6).all()


@pytest.mark.parametrize("opening", ["4T", "87"])
def test_the_shipped_strategy_is_an_equilibrium_after_an_opening(opening):
    """The whole tree takes too long here, so measure best responses in parts of it."""
    tree = build_tree(opening=[oracle.RANKS.index(rank) for rank in opening])
    game, shipped = PeggingGame(tree, keep_preferences()), as_strategy(solved_policy())

    def gain(seat, strategy):
        """What `seat` gains over `strategy` by a best response after the opening."""

        def odds(block):
            return (shipped if sum(block.left) > 6 else strategy)(block)

        def decide(block, by_slot):
            if sum(block.left) > 6:
                return (odds(block) * by_slot).sum(axis=2)
            return best_cards(block, by_slot)

        best = game.value(seat, lambda block, reach: odds(block) * reach[..., None], decide)
        return best - game.play(seat, odds, odds)

    def lowest_card(block):
        odds = shipped(block)
        return odds.sum(axis=2, keepdims=True) * np.eye(1, odds.shape[2], dtype=np.float32)

    for seat in (PONE, DEALER):
        assert 0 <= gain(seat, shipped) < gain(seat, lowest_card) / 25


@pytest.mark.parametrize("form", ["solved", "shipped"])
def test_the_recorded_bounds_of_the_whole_solve(form):
    low, value, high = load("pegging")[f"{form}_bounds"]
    assert 0 < value - low <= 0.01
    assert 0 < high - value <= 0.01
