"""The tables for three players, four players and five-card cribbage, from seeded self-play."""

from collections.abc import Iterator

import numpy as np

from cribscore.data import Array
from cribscore.discard import OpponentModel, Rates
from cribscore.discard.opponent_model import ExpertModel
from cribscore.game.rules import HIGHEST_TARGET, Rules, variant_of
from cribscore.scoring.ranks import COPIES, RANKS, SUITS, rank_sets, set_index, ways
from cribscore.strategy.hidden import histograms, unpaired
from cribscore.strategy.outcomes import NEAR_THE_END
from cribscore.strategy.rollouts import Deals, Plays, Scores, best_slots
from cribscore.strategy.rollouts.engine import at_slots, ranks_of
from cribscore.strategy.rollouts.policy import WEIGHTS, next_throws, options_in
from cribscore.training import opponent
from cribscore.training.files import with_progress
from cribscore.training.laying import improved, played_out

KINDS = (
    Rules(players=3),
    Rules(players=4),
    Rules(players=4, partners=False),
    Rules(variant="five-card"),
)
_AT_ONCE, _ROUNDS = 20_000, 5
_MOST_GAIN = 128
# A keep's share is drawn towards chance as if by this many more sightings.
_SMOOTHING = 3


def generate(rules: Rules, deals: int = 300_000, tries: int = 4_000) -> dict[str, Array]:
    """One game's tables. Each round plays so many `deals`, and each keep gets so many `tries`."""
    rng, throws = np.random.default_rng(0), opponent.generate(rules)

    def model_with(pegging: Array) -> OpponentModel:
        model = ExpertModel(rules)
        model.average_cribs, model.keep_pegging = throws["average_cribs"], pegging
        return model

    model = model_with(np.zeros((rules.players, len(rank_sets(variant_of(rules).kept)))))
    weights = np.zeros(WEIGHTS, np.float32)
    for done in with_progress(range(_ROUNDS), _ROUNDS):
        openings = (Plays(rules, some.hands) for some in thrown(model, deals, rng))
        # Once they have settled, the mean of the rounds has less noise than the last.
        weights += (improved(openings, weights, rng) - weights) / max(done, 1)
        if done in (1, _ROUNDS - 1):
            model = model_with(keep_pegging(model, weights, tries if done > 1 else tries // 8, rng))
    usual, near = (count_deals(model, weights, deals, rng, is_near) for is_near in (False, True))
    return {
        **throws,
        **usual,
        "gains": np.array([usual["gains"], near["gains"]]),
        "merits": weights.astype(np.float16),
        "keep_pegging": model.keep_pegging.astype(np.float32),
    }


def thrown(
    model: OpponentModel, count: int, rng: np.random.Generator, is_near: bool = False
) -> Iterator[Deals]:
    """Deals in which every place has made its quick throw, as if near the end or not."""
    rules = model.rules
    for start in range(0, count, _AT_ONCE):
        scores = np.zeros((rules.sides, min(_AT_ONCE, count - start)))
        deals = Deals.shuffled(
            rules, Scores(scores, NEAR_THE_END if is_near else HIGHEST_TARGET), rng
        )
        while not deals.plays:
            deals.move(next_throws(deals, model))
        deals.pegs.target = HIGHEST_TARGET
        yield deals


def keep_pegging(
    model: OpponentModel, weights: Array, tries: int, rng: np.random.Generator
) -> Array:
    """`[place, keep]`. Each keep meets the same hands, weighted by the cards that they leave it."""
    rules, hands = model.rules, next(thrown(model, tries, rng)).hands
    keeps = rank_sets(hands.shape[1])
    worth = np.zeros((rules.players, len(keeps)))
    for place in range(rules.players):
        others = ranks_of(np.delete(hands, place, axis=0))
        left = COPIES - (others[..., None] == np.arange(RANKS)).sum(axis=(0, 1))
        chances = np.array([ways(keeps.shape[1], unseen) for unseen in left]).T
        for some in np.array_split(np.arange(len(keeps)), len(keeps) * tries // _AT_ONCE + 1):
            tried = np.tile(hands, len(some))
            tried[place] = SUITS * keeps[some].T.repeat(tries, axis=1)
            gains = played_out(Plays(rules, tried), weights)[rules.side_of(place)]
            worth[place, some] = np.average(gains.reshape(-1, tries), 1, chances[some])
    return worth


def count_deals(
    model: OpponentModel, weights: Array, count: int, rng: np.random.Generator, is_near: bool
) -> dict[str, Array]:
    """What is kept, and `gains[side, moment, points]`: how the scores mount up in a deal."""
    rules, size = model.rules, variant_of(model.rules).kept
    by_chance, is_unpaired = ways(size, np.full(RANKS, COPIES)), unpaired(size)
    kept, flushes, running = np.zeros((rules.players, len(by_chance))), 0, []
    for deals in thrown(model, count, rng, is_near):
        for place, hands in enumerate(deals.hands):
            kept[place] += np.bincount(set_index(ranks_of(hands.T)), minlength=len(by_chance))
            flushes += (hands % SUITS == hands[0] % SUITS).all(axis=0).sum()
        moments = [deals.pegs.scores.copy()]
        while deals.plays and deals.made < len(deals.moves):
            deals.move(at_slots(deals.hand, best_slots(options_in(deals.plays), weights)))
            moments.append(deals.pegs.scores.copy())
        for place, points in deals.shows():
            deals.pegs.peg(place, points)
            moments.append(deals.pegs.scores.copy())
        running.append(np.stack(moments, axis=1))
    points = np.minimum(np.concatenate(running, axis=-1), _MOST_GAIN - 1)
    odds = flushes / (kept[:, is_unpaired].sum() - flushes)
    priors = (kept + _SMOOTHING) / (count * by_chance / by_chance.sum() + _SMOOTHING)
    random_share = Rates().random_keeps
    return {
        "priors": ((1 - random_share) * priors + random_share).astype(np.float32),
        "flush_preference": np.array(odds * (SUITS ** (size - 1) - 1)),
        "gains": histograms(points, np.full(points.shape, 1 / count), _MOST_GAIN),
    }
