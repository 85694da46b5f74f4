"""Whole games, discard analysis and duels, against OpenSpiel's C++ engine and the scoring peer."""

import json
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from timeit import timeit

import numpy as np

from benchmarks.scoring import SAMPLE, peer_shows
from benchmarks.timing import Figure, beside_open_spiel, duration, fastest, open_spiel_games
from cribscore import (
    DECK,
    CountEnded,
    Event,
    Game,
    Played,
    Rules,
    SaidGo,
    Scorekeeper,
    Shown,
    StarterTurned,
    View,
    analyze_discards,
    arena,
    batch,
    play_game,
)
from cribscore.bots import GreedyBot, QuickBot, RandomBot
from cribscore.game import opening, replay

CRIBS_PER_HAND = 683_100


def game_cost(bot: type, games_a_round: int) -> tuple[float, str]:
    """A game between two such bots, in OpenSpiel's random games. No deal is seen twice.

    It is the mean of many short rounds, as the best round would just have the easiest deals.
    """
    seeds, baseline_games = iter(range(10**9)), 200

    def play() -> None:
        for _ in range(games_a_round):
            play_game([bot(), bot()], seed=next(seeds))

    play()
    baseline = open_spiel_games(baseline_games)
    times = np.mean([fastest(play, baseline, rounds=1) for _ in range(100)], axis=0)
    ours, theirs = times / (games_a_round, baseline_games)
    return ours / theirs, f"{duration(ours)} against {duration(theirs)}"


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


def play_randomly(games: batch.Games) -> None:
    rng, rows = np.random.default_rng(0), np.arange(len(games))
    while not games.done.all():
        legal = games.legal
        choices = (legal >= 0).sum(axis=1)
        games.step(legal[rows, (rng.random(len(games)) * choices).astype(int)])


def play_quickly(games: batch.Games) -> None:
    while not games.done.all():
        games.step(games.suggest())


def array_games() -> Iterator[Figure]:
    games = 20_000
    for name, play, least in (("random play", play_randomly, 15), ("suggest", play_quickly, 3)):
        ours, theirs = beside_open_spiel(lambda play=play: play(batch.Games(games)))
        detail = f"{duration(ours / games)} against {duration(theirs)}"
        yield Figure(f"batch.Games, {name}, times OpenSpiel", theirs * games / ours, detail, least)
    view = Game(seed=1).view(0)  # Before the first throw, so that the rollouts are the longest.
    ours, theirs = beside_open_spiel(lambda: play_randomly(batch.Games.sample(view, 10_000)))
    yield Figure(
        "10,000 rollouts from a view, in OpenSpiel games",
        ours / theirs,
        duration(ours),
        at_most=500,
    )


def duels() -> Iterator[Figure]:
    games = 600
    one, two = fastest(
        lambda: arena.duel(GreedyBot(), RandomBot(), games=games),
        lambda: arena.duel(GreedyBot(), RandomBot(), games=games, workers=2),
        rounds=2,
    )
    detail = f"{games / two:.0f} against {games / one:.0f} games a second"
    yield Figure("duel, two workers, times one", one / two, detail, 1.6)


_ECHO = """
import json, sys
for line in sys.stdin:
    legal = json.loads(line).get("view", {}).get("legal", [None])
    print(json.dumps({"cards": legal[:2], "card": legal[0]}), flush=True)
"""


def engine_moves() -> Iterator[Figure]:
    """The time is an upper bound, since it includes what little the program itself does."""
    played = play_game([RandomBot(0)] * 2, seed=0)
    views = [before.view(seat) for _, before, seat, _ in replay(played)]
    with arena.Engine([sys.executable, "-c", _ECHO]) as engine:
        (seconds,) = fastest(
            lambda: [(engine.play if v.starter else engine.discard)(v) for v in views]
        )
    yield Figure("A move by an Engine, ms", 1000 * seconds / len(views), at_most=1)


def late_against_early() -> Iterator[Figure]:
    """Each operation three cards into the tenth deal, over the same in the first."""

    def three_cards_into(deal: int) -> Game:
        game, bot = Game(Rules(target=1000), seed=0), RandomBot(0)
        while len(game.deals) < deal or sum(game.view(0).cards_left) > 5:
            game.step(bot)
        return game

    games, times = [three_cards_into(1), three_cards_into(10)], 1000
    for name, work in (
        ("copy", Game.copy),
        ("copy and undo", lambda game: game.copy().undo()),
        ("view", lambda game: game.view(0)),
    ):
        early, late = fastest(*(partial(timeit, partial(work, g), number=times) for g in games))
        detail = duration(late / times)
        yield Figure(f"{name}, tenth deal over first", late / early, detail, at_most=1.25)


def _random_games(seeds: Iterator[int], games: int) -> list[Game]:
    return [play_game([RandomBot(), RandomBot()], seed=next(seeds)) for _ in range(games)]


def _mean_times(rounds: Iterator[tuple[Callable[[], object], ...]]) -> list[float]:
    """Each work's mean time, where every round has games that none before it had."""
    return list(np.mean([fastest(*works, rounds=1) for works in rounds], axis=0))


def moves_as_values() -> Iterator[Figure]:
    """The manual's loop, over `play_game`."""
    seeds, luck, games = count(), random.Random(0), 10

    def loop() -> None:
        for _ in range(games):
            game = Game(seed=next(seeds))
            while game.turn is not None:
                game.apply(luck.choice(game.view(game.turn).moves), game.turn)

    works = loop, partial(_random_games, seeds, games)
    ours, baseline = _mean_times(works for _ in range(60))
    detail = duration(ours / games)
    yield Figure("view.moves and apply, over play_game", ours / baseline, detail, at_most=4)


def views_from_json() -> Iterator[Figure]:
    """The last view of a game: for a client that read the one before, and for one that did not."""
    seeds, games = count(), 5

    def read(views: list[object]) -> None:
        for data in views:
            View.from_dict(data)

    def works() -> tuple[Callable[[], object], ...]:
        last, before = [], []
        for game in _random_games(seeds, games):
            for views in (last, before):
                game.undo()
                views.append(json.loads(json.dumps(game.view(0).to_dict())))
        return partial(read, before), partial(read, last), partial(_random_games, seeds, games)

    first, following, baseline = _mean_times(works() for _ in range(40))
    for name, seconds, most in (
        ("at every move", following, 3),
        ("for the first time", first, None),
    ):
        work = f"View.from_dict late, {name}, in random games"
        yield Figure(work, seconds / baseline, duration(seconds / games), at_most=most)


def keeping_score() -> Iterator[Figure]:
    """A game told to a scorekeeper, over the same moves through `Game.apply`."""
    seeds = count()

    def works() -> tuple[Callable[[], object], ...]:
        (game,) = _random_games(seeds, 1)
        moves = [(move, seat) for _, _, seat, move in replay(game)]
        events, seed = game.events, opening(game).seed

        def apply() -> None:
            again = Game(seed=seed)
            for move, seat in moves:
                again.apply(move, seat)

        steps = _steps_seen(events, game.deals[0].dealer)

        def keep_score() -> None:
            keeper = Scorekeeper(dealer=game.deals[0].dealer)
            for step, given in steps:
                step(keeper, *given)

        return keep_score, apply

    ours, baseline = _mean_times(works() for _ in range(300))
    detail = f"{duration(ours)} against {duration(baseline)}"
    yield Figure("A game by Scorekeeper, over Game.apply", ours / baseline, detail, at_most=1)


def _steps_seen(events: Sequence[Event], dealer: int) -> list[tuple[Callable, tuple]]:
    keeper, steps = Scorekeeper(dealer=dealer), []
    for event in events:
        match event:
            case StarterTurned(_, card):
                step = Scorekeeper.cut, (card,)
            case Played(_, card):
                step = Scorekeeper.lay, (card,)
            case SaidGo() | CountEnded() if keeper.pile:
                step = Scorekeeper.go, ()
            case Shown(_, cards, crib):
                step = Scorekeeper.show, (cards,) if crib else ()
            case _:
                continue
        step[0](keeper, *step[1])
        steps.append(step)
    return steps


def run() -> Iterator[Figure]:
    cost, detail = game_cost(RandomBot, 30)
    yield Figure("play_game, random players, share of OpenSpiel's rate", 1 / cost, detail, 0.5)
    yield from moves_as_values()
    yield from views_from_json()
    yield from keeping_score()
    yield from late_against_early()
    yield from discards()
    cost, detail = game_cost(GreedyBot, 4)
    yield Figure("A game of two GreedyBots, in OpenSpiel games", cost, detail, at_most=75)
    cost, detail = game_cost(QuickBot, 15)
    yield Figure("A game of two QuickBots, in OpenSpiel games", cost, detail, at_most=15)
    yield from array_games()
    yield from duels()
    yield from engine_moves()
