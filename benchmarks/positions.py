"""Whether the stated chances are true in single positions near the end. All runs are seeded."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import chain, count, islice, product
from typing import NamedTuple

import numpy as np

from benchmarks.timing import Figure, in_parallel
from cribscore import DECK, Deal, Game, Rules, bots, parse_cards, strategy
from cribscore.cards.parse import card_text
from cribscore.game import play_out
from cribscore.game.rules import STANDARD_TARGET
from cribscore.strategy import Choice
from cribscore.strategy.outcomes import position_at
from cribscore.strategy.tables.finishes import SOLVED

_MOST_NEEDED, _HANDS, _GAMES = 26, 20, 1_000


class Spot(NamedTuple):
    """A throw to make."""

    cards: str
    own_crib: bool
    my_score: int
    their_score: int
    match_scoring: str = "plain"

    def advice(self) -> Choice:
        return strategy.advise_discard(**self._asdict())[0]

    def __str__(self) -> str:
        seat = "dealer" if self.own_crib else "pone"
        return f"{self.cards}, {seat} at {self.my_score}-{self.their_score}"


def random_hand(number: int) -> str:
    return card_text(sorted(random.Random(number).sample(DECK, 6)))


def jumps_of(number: int, most: int = _MOST_NEEDED) -> list[tuple[float, Spot]]:
    """For one hand: by how much each step towards home moves its chance the wrong way.

    With each is the end of the step that is not a solved finish, if either is not.
    """
    scores, jumps = range(STANDARD_TARGET - most, STANDARD_TARGET), []
    for own_crib in (False, True):
        spots = {at: Spot(random_hand(number), own_crib, *at) for at in product(scores, scores)}
        wins = {at: spot.advice().win for at, spot in spots.items()}
        for mine, theirs in spots:
            for nearer, sign in (((mine + 1, theirs), -1), ((mine, theirs + 1), 1)):
                if nearer in spots:
                    ends = spots[mine, theirs], spots[nearer]
                    jump = sign * (wins[nearer] - wins[mine, theirs])
                    jumps.append((jump, min(ends, key=_is_solved)))
    return jumps


def _is_solved(spot: Spot) -> bool:
    at = position_at(Rules(), spot.own_crib, None, spot.my_score, spot.their_score)
    return at.needs in SOLVED


def played_from(spot: Spot, throw: Choice, number: int) -> tuple[bool, bool]:
    """Whether the hand won, and whether it was skunked, between two experts."""
    mine = parse_cards(spot.cards)
    *theirs, starter = random.Random(f"{spot} {number}").sample(sorted(set(DECK) - set(mine)), 7)
    game = Game(
        seed=f"{spot} {number}",
        dealer=0 if spot.own_crib else 1,
        scores=(spot.my_score, spot.their_score),
        deals=[Deal([mine, theirs], starter)],
    )
    game.discard(throw.cards, seat=0)
    play_out(game, [bots.ExpertBot(f"{spot} {number}", match_scoring=spot.match_scoring)] * 2)
    return game.winner == 0, game.winner == 1 and game.skunk_level > 0


def against_games(spot: Spot, games: int = _GAMES) -> Iterator[Figure]:
    stated = spot.advice()
    seen = np.mean(in_parallel(partial(played_from, spot, stated), range(games)), axis=0)
    for name, said, share in zip(
        ("wins", "is skunked"), (stated.win, stated.skunked), seen, strict=True
    ):
        if max(said, share) > 0.01:
            detail = f"{said:.1%} against {share:.1%}"
            yield Figure(f"{spot}, {name}: stated less seen", 100 * (said - share), detail, -4, 4)


def edges() -> Iterator[Figure]:
    jumps = sorted(chain(*in_parallel(jumps_of, range(_HANDS))), reverse=True)
    yield Figure(
        "The largest jump the wrong way, %", 100 * jumps[0][0], str(jumps[0][1]), at_most=6
    )
    for spot in list(dict.fromkeys(spot for _, spot in jumps))[:10]:
        yield from against_games(spot)


def ordinary_hands(hands: int = 40) -> Iterator[Figure]:
    """At random scores from which both need 12 or less."""
    for number in range(hands):
        rng = random.Random(f"ordinary {number}")
        scores = rng.randrange(109, 121), rng.randrange(109, 121)
        yield from against_games(Spot(random_hand(number), rng.random() < 0.5, *scores))


def near_the_line() -> Iterator[Spot]:
    """Random hands and scores from which a skunk is in doubt, with both playing for ACC points."""
    yield Spot("2C 3D 7H 8S 9C KD", False, 83, 116, "acc")
    for number in count():
        rng = random.Random(f"line {number}")
        scores = rng.randrange(70, 91), rng.randrange(103, 121)
        spot = Spot(random_hand(number), rng.random() < 0.5, *scores, "acc")
        if 0.2 < spot.advice().skunked < 0.8:
            yield spot


def skunk_line() -> Iterator[Figure]:
    for spot in islice(near_the_line(), 10):
        yield from against_games(spot)
