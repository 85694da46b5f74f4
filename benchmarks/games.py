"""Whole games, discard analysis and duels, against OpenSpiel's C++ engine and the scoring peer."""

import random
from collections.abc import Iterator

import numpy as np

from benchmarks.scoring import SAMPLE, peer_shows
from benchmarks.timing import Figure, beside_open_spiel, duration, fastest
from cribscore import DECK, analyze_discards, arena, batch, play_game
from cribscore.bots import GreedyBot, RandomBot

CRIBS_PER_HAND = 683_100


def game_cost(bot: type, games: int) -> tuple[float, str]:
    """A game between two such bots, in OpenSpiel's random games. No deal is seen twice."""
    seeds = iter(range(10**9))
    play_game([bot(), bot()])
    ours, theirs = beside_open_spiel(
        lambda: [play_game([bot(), bot()], seed=next(seeds)).winner for _ in range(games)]
    )
    return ours / games / theirs, f"{duration(ours / games)} against {duration(theirs)}"


def discards() -> Iterator[Figure]:
    rng = random.Random(0)
    hands = 300
    for opponent in ("expert", "random"):

        def rank_new_hands(opponent: str = opponent) -> None:
            for _ in range(hands):
                analyze_discards(
                    rng.sample(DECK, 6), own_crib=rng.random() < 0.5, opponent=opponent
                )

        theirs, ours = fastest(peer_shows(), rank_new_hands, rounds=3)
        theirs, ours = theirs / SAMPLE * CRIBS_PER_HAND, ours / hands
        detail = f"{duration(ours)} against {duration(theirs)}"
        yield Figure(f"analyze_discards, {opponent}, times the peer", theirs / ours, detail, 10_000)


def array_games() -> Iterator[Figure]:
    games = 20_000
    rng = np.random.default_rng(0)

    def play() -> None:
        table = batch.Games(games)
        rows = np.arange(games)
        while not table.done.all():
            legal = table.legal
            choices = (legal >= 0).sum(axis=1)
            table.step(legal[rows, (rng.random(games) * choices).astype(int)])

    ours, theirs = beside_open_spiel(play)
    detail = f"{duration(ours / games)} against {duration(theirs)}"
    yield Figure("batch.Games, random play, times OpenSpiel", theirs * games / ours, detail, 15)


def duels() -> Iterator[Figure]:
    games = 600
    one, two = fastest(
        lambda: arena.duel(GreedyBot(), RandomBot(), games=games),
        lambda: arena.duel(GreedyBot(), RandomBot(), games=games, workers=2),
        rounds=2,
    )
    detail = f"{games / two:.0f} against {games / one:.0f} games a second"
    yield Figure("duel, two workers, times one", one / two, detail, 1.6)


def run() -> Iterator[Figure]:
    cost, detail = game_cost(RandomBot, 200)
    yield Figure("play_game, random players, share of OpenSpiel's rate", 1 / cost, detail, 0.15)
    yield from discards()
    cost, detail = game_cost(GreedyBot, 40)
    yield Figure("A game of two GreedyBots, in OpenSpiel games", cost, detail, at_most=75)
    yield from array_games()
    yield from duels()
