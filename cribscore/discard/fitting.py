"""Learns how one seat throws, as a multinomial logit over the throws that each hand allows.

A throw's appeal is one weight times the keep's mean, plus another times the crib's, plus a bias for
its pair of ranks. Its chance is in proportion to the exponential of that.
"""

import numpy as np

from cribscore.data import Array
from cribscore.discard.by_ranks import crib_share, hand_means, throw_of
from cribscore.discard.habits import EXPERT
from cribscore.discard.throwers import THROWN
from cribscore.game import STANDARD_RULES
from cribscore.scoring import rank_sets

PAIRS = len(rank_sets(THROWN))
# Before any deal is seen, a player is thought to weigh a point as sharply as an expert nearly does.
_EXPERT_WEIGHT = 4.0
# How far from that the two weights, and the biases, are expected to lie.
_WEIGHT_SPREAD, _BIAS_SPREAD = 3.0, 0.5
_MOST_STEPS, _SETTLED = 100, 1e-6


def chances_of(weights: Array, place: int, hands: Array | slice = slice(None)) -> Array:
    """`[hand, choice]`, for weights in the order keep, crib, and the biases."""
    appeal = weights[0] * hand_means()[hands] + (_by_pair(place) @ weights[1:])[throw_of()[hands]]
    odds = np.exp(appeal - appeal.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def fit_weights(hands: Array, throws: Array, place: int) -> Array:
    """The likeliest weights, by Newton's method. A deal is a set of ranks and a pair thrown."""
    usual = np.array([_EXPERT_WEIGHT, _EXPERT_WEIGHT, *np.zeros(PAIRS)])
    firmness = np.array([_WEIGHT_SPREAD, _WEIGHT_SPREAD, *np.full(PAIRS, _BIAS_SPREAD)]) ** -2
    (hands, throws), times = np.unique([hands, throws], axis=1, return_counts=True)
    keeps, pairs, deals = hand_means()[hands], throw_of()[hands], np.arange(len(hands))
    made = (pairs == throws[:, None]).argmax(axis=1)
    # From the weights, to the keep's weight and the whole appeal of each pair.
    spread = np.zeros((1 + PAIRS, 2 + PAIRS))
    spread[0, 0], spread[1:, 1:] = 1, _by_pair(place)

    def surprise(weights: Array) -> float:
        chances = chances_of(weights, place, hands)[deals, made].clip(np.finfo(float).tiny)
        return float(firmness @ (weights - usual) ** 2 / 2 - times @ np.log(chances))

    def newton_step(weights: Array) -> Array:
        chances = chances_of(weights, place, hands)
        above = keeps - (chances * keeps).sum(axis=1, keepdims=True)
        by_pair, often = summed_by_pair(chances, pairs), times[:, None] * chances
        slope = [times @ above[deals, made], *np.bincount(throws, times, PAIRS) - times @ by_pair]
        curve = np.zeros((1 + PAIRS, 1 + PAIRS))
        curve[0, 0] = (often * above**2).sum()
        curve[0, 1:] = curve[1:, 0] = np.bincount(pairs.ravel(), (often * above).ravel(), PAIRS)
        curve[1:, 1:] = np.diag(times @ by_pair) - (by_pair.T * times) @ by_pair
        return np.linalg.solve(
            spread.T @ curve @ spread + np.diag(firmness),
            spread.T @ slope - firmness * (weights - usual),
        )

    weights = np.zeros_like(usual)
    for _ in range(_MOST_STEPS):
        step, before = newton_step(weights), surprise(weights)
        while np.abs(step).max() > _SETTLED and surprise(weights + step) > before:
            step /= 2
        weights += step
        if np.abs(step).max() <= _SETTLED:
            break
    return weights


def summed_by_pair(chances: Array, pairs: Array) -> Array:
    """`[hand, pair of ranks]`, from two arrays by `[hand, choice]`."""
    summed = np.zeros((len(chances), PAIRS))
    for choice in range(chances.shape[1]):
        summed[np.arange(len(chances)), pairs[:, choice]] += chances[:, choice]
    return summed


def _by_pair(place: int) -> Array:
    """`[pair of ranks, weight]`: what the crib's weight and each bias add to its appeal."""
    cribs = EXPERT.average_cribs[place] * crib_share(STANDARD_RULES, own_crib=bool(place))
    return np.column_stack([cribs, np.eye(PAIRS)])
