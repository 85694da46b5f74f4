"""Puzzles. Each is made from its kind and a seed, so the pages need keep only those two."""

import re
from itertools import combinations

from cribscore.bots import GreedyBot, QuickBot
from cribscore.cards import Card
from cribscore.game import Game, Phase, View, derive, has_choice
from cribscore.scoring import Kind, Score, count_hand, score_play
from cribscore.strategy.advice import Choice, MistakeKind, advise, by_total

KINDS = ("throw", "count", "peg")
# A puzzle whose seed starts so is set near the end of a game.
LATE = "late "
# How the seed of a puzzle that was picked to tempt a mistake ends. Early ones name no mistake.
_PICKED = re.compile(r"(?: for ([a-z ]+))? [0-9]+$")
MISSED = {
    Kind.FIFTEEN: "missed fifteens",
    Kind.RUN: "missed runs",
    Kind.FLUSH: "missed a flush",
    Kind.NOBS: "missed his nobs",
    **dict.fromkeys((Kind.PAIR, Kind.ROYAL_PAIR, Kind.DOUBLE_ROYAL_PAIR), "missed pairs"),
}


def seed_to_tempt(mistake: str, start: str, number: int) -> str:
    return f"{LATE * (mistake == MistakeKind.IGNORED_SCORE)}{start} for {mistake} {number}"


def sort_of(kind: str, seed: str) -> tuple[object, ...]:
    """Puzzles of one sort are as hard as each other, on average."""
    picked = _PICKED.search(seed)
    own_crib = kind == "throw" and position_of(kind, seed)[0].view(0).own_crib
    return own_crib, seed.startswith(LATE), picked and picked.groups()


def allows(kind: str, seed: str, mistake: str) -> bool:
    """Whether a puzzle has what that mistake needs, such as a run to be missed."""
    if kind == "count":
        combos = count_hand(*hand_to_count(seed)).combos
        return mistake not in MISSED.values() or any(MISSED[c.kind] == mistake for c in combos)
    game, seat = position_of(kind, seed)
    view = game.view(seat)
    match mistake:
        case MistakeKind.FED_THEIR_CRIB:
            return not view.own_crib
        case MistakeKind.STARVED_OWN_CRIB:
            return view.own_crib
        case MistakeKind.MISSED_POINTS:
            return any(score_play(view.pile, card) for card in view.legal)
        case MistakeKind.IGNORED_SCORE:
            return seed.startswith(LATE)
    return True


def choices_in(kind: str, seed: str) -> tuple[View, tuple[Choice, ...]]:
    game, seat = position_of(kind, seed)
    view = game.view(seat)
    is_by_total = kind == "throw" and not seed.startswith(LATE)
    return view, by_total(advise(view)) if is_by_total else advise(view)


def position_of(kind: str, seed: str) -> tuple[Game, int]:
    """A throw at the start of a game, or one of the first real choices in its play, and whose."""
    scores = [106 + luck % 12 for luck in derive(seed, "scores", 0, 2)]
    is_late = kind == "throw" and seed.startswith(LATE)
    game, bot = Game(seed=seed, scores=scores if is_late else None), QuickBot(seed)
    to_skip = derive(seed, "puzzle", 0, 1)[0] % 5
    while kind == "peg":
        view = game.view(game.waiting[0])
        if view.phase is Phase.PLAY and has_choice(view):
            if not to_skip:
                return game, view.seat
            to_skip -= 1
        game.step(bot)
    return game, 0


def hand_to_count(seed: str) -> tuple[tuple[Card, ...], Card, bool]:
    """A good player's keep or, one time in four, a crib. Its cards are in no order."""
    game = Game(seed=seed)
    while game.phase is Phase.DISCARD:
        game.step(GreedyBot())
    deal, crib = game.deals[0], derive(seed, "puzzle", 0, 1)[0] % 4 == 0
    return deal.discards[0] + deal.discards[1] if crib else deal.keeps[0], deal.starter, crib


def kind_of_miscount(score: Score, said: int) -> str | None:
    """What was missed, where the fewest combinations that make up the gap are all of one kind."""
    if said >= score.points:
        return "counted too many" if said > score.points else None
    for size in range(1, len(score.combos) + 1):
        fitting = (
            some
            for some in combinations(score.combos, size)
            if sum(c.points for c in some) == score.points - said
        )
        if kinds := {MISSED[combo.kind] for some in fitting for combo in some}:
            return kinds.pop() if len(kinds) == 1 else "counted too few"
    return "counted too few"
