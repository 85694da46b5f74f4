"""Three players, four players and five-card cribbage: strength, honesty and speed. It is seeded."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain

import numpy as np

from benchmarks.opponents import dealt
from benchmarks.timing import (
    PEAK_KILOBYTES,
    Figure,
    beside_open_spiel,
    duration,
    fastest,
    in_parallel,
)
from cribscore import Game, arena, batch, bots, play_game, strategy
from cribscore.arena import usable_cores
from cribscore.cards.card import DECK
from cribscore.data import Array
from cribscore.discard import expert_model, split_places
from cribscore.discard.analysis import analyze_discards
from cribscore.game import replay
from cribscore.game.rules import Rules
from cribscore.game.view import Phase, has_choice
from cribscore.scoring.ranks import set_index
from cribscore.strategy.advice import rank_moves
from cribscore.strategy.grading.decisions import is_mistake, judge
from cribscore.training.other_games import KINDS

NAMES = dict(zip(KINDS, ("Three players", "Four players", "Four alone", "Five-card"), strict=True))
# The games to play against GreedyBot, and the share that the expert should win.
_DUELS = dict(zip(KINDS, ((1800, 37), (1600, 55.5), (1600, 29), (3000, 55.5)), strict=True))
_EVERY_GAME = f"""
from cribscore import Rules, bots, play_game
FIVE = {{"variant": "five-card"}}
for terms in ({{}}, {{"target": 181}}, {{"players": 3}}, {{"players": 4}}, FIVE):
    rules = Rules(**terms)
    play_game([bots.ExpertBot()] * rules.players, rules, seed=0)
print({PEAK_KILOBYTES})
"""


def strength(kinds=KINDS, workers: int | None = None) -> Iterator[Figure]:
    for rules in kinds:
        games, share = _DUELS[rules]
        terms = {"games": games, "rules": rules, "workers": workers or usable_cores()}
        quick = arena.duel(bots.QuickBot(), bots.GreedyBot(), **terms)
        work = f"{NAMES[rules]}: QuickBot's interval begins at, %"
        yield Figure(work, 100 * quick.interval[0], str(quick), round(100 / rules.sides, 1))
        expert = arena.duel(bots.ExpertBot(), bots.GreedyBot(), **terms)
        yield Figure(
            f"{NAMES[rules]}: ExpertBot wins, %", 100 * expert.win_rate, str(expert), share
        )


def self_played(rules: Rules, number: int) -> tuple[Array, list[bool]]:
    """Each stated chance with its result and, in some games, whether each move seems a mistake."""
    stated, mistakes = [], []
    game = Game(rules, seed=f"self-play {number}")
    while game.turn is not None:
        view = game.view(game.turn)
        cards = view.legal[:1]
        if has_choice(view):
            best = rank_moves(view)[0]
            stated.append((best.win, rules.side_of(view.seat)))
            cards = best.cards
            if number % 10 == 0:
                again = rank_moves(view, salt="other draws")
                mistakes.append(is_mistake(judge(0, view, again, cards)))
        game.discard(cards) if view.phase is Phase.DISCARD else game.play(cards[0])
    return np.array([(win, side == game.winner) for win, side in stated]), mistakes


def honesty(kinds=KINDS, games: int = 1000) -> Iterator[Figure]:
    for rules in kinds:
        moves, mistakes = zip(*in_parallel(partial(self_played, rules), range(games)), strict=True)
        stated, won = np.concatenate(moves).T
        tenths = np.minimum(stated * 10, 9).astype(int)
        gaps = 100 * np.bincount(tenths, stated - won) / np.bincount(tenths)
        work = f"{NAMES[rules]}: the worst tenth of the stated chances, %"
        yield Figure(work, np.abs(gaps).max(), " ".join(f"{gap:+.1f}" for gap in gaps), at_most=4)
        graded = list(chain(*mistakes))
        work = "  its own moves called mistakes on other draws, %"
        yield Figure(work, 100 * np.mean(graded), f"of {len(graded):,}", at_most=1)


def crib_error(rules: Rules, from_dealer: int, number: int, deals: int = 200_000) -> float:
    """The worst over one hand's throws, against dealing real cards to the modelled throwers."""
    rng, choices = np.random.default_rng(number), expert_model(rules).choices
    (mine,) = dealt(rng, 1, rules.cards_dealt)
    cards, place = dealt(rng, deals, 16, mine), (from_dealer - 1) % rules.players
    rest = [cards[:, -2:-1]] if rules.players == 3 else []
    for nth, other in enumerate(at for at in range(rules.players) if at != place):
        hands = np.sort(cards[:, 5 * nth : 5 * nth + 5])
        thrown = split_places(rules).thrown[choices[other, set_index(hands // 4)]]
        rest.append(np.take_along_axis(hands, thrown, axis=1))
    terms = {"players": rules.players, "variant": rules.variant, "from_dealer": from_dealer}
    terms["partners"] = rules.partners
    own_crib, errors = from_dealer % rules.sides == 0, []
    for option in analyze_discards([DECK[id] for id in mine], own_crib=own_crib, **terms):
        cribs = np.hstack([np.tile([card.id for card in option.discard], (deals, 1)), *rest])
        errors.append(option.crib - batch.score_hands(cribs, cards[:, -1], crib=True).mean())
    return np.abs(errors).max()


def costs() -> Iterator[Figure]:
    for rules, name in NAMES.items():
        errors = [crib_error(rules, number % rules.players, number) for number in range(24)]
        yield Figure(f"{name}: the worst crib, against simulation", max(errors), at_most=0.1)
        played = [play_game([bots.QuickBot(n)] * rules.players, rules, seed=n) for n in range(3)]
        views = [before.view(seat) for game in played for _, before, seat, _ in replay(game)]
        times = [fastest(partial(strategy.advise, v), rounds=2)[0] for v in views if has_choice(v)]
        on_arrays, baseline = beside_open_spiel(partial(_random_games, rules, 50_000))
        for what, seconds, most in (("median", np.median(times), 40), ("worst", max(times), 200)):
            work = f"  the {what} piece of advice, in OpenSpiel games"
            yield Figure(work, seconds / baseline, duration(seconds), at_most=most)
        each = on_arrays / 50_000
        yield Figure(
            "  random games on arrays, times OpenSpiel", baseline / each, duration(each), 10
        )
    if sys.platform == "linux":
        kilobytes = int(subprocess.check_output([sys.executable, "-c", _EVERY_GAME]))
        yield Figure("A process that advises on every game, MB", kilobytes / 1000, at_most=400)


def _random_games(rules: Rules, count: int) -> None:
    games = batch.Games(count, seed=0, players=rules.players, variant=rules.variant)
    rng = np.random.default_rng(0)
    while not games.done.all():
        legal = games.legal.T
        slots = rng.random(count, np.float32) * (legal >= 0).sum(axis=0, dtype=np.int8)
        games.step(legal[slots.astype(np.intp), np.arange(count)])
