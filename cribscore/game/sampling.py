"""Draws the hidden cards of a view, with every holding that fits equally likely."""

import random
from itertools import islice

from cribscore.game.dealing import Deal
from cribscore.game.game import Game
from cribscore.game.resuming import game_like
from cribscore.game.rules import deals_extra_card, hand_sizes, variant_of
from cribscore.game.seen import seen_in
from cribscore.game.view import View

# A try fails only if the seat to play is given no card that fits, which is at worst 39 times in 40.
_MOST_TRIES = 1000


def any_game_like(view: View, rng: random.Random, seed: str) -> Game | None:
    """With every holding that fits equally likely. None if there is none."""
    rules, seen = view.rules, seen_in(view)
    sizes, kept = hand_sizes(rules, view.dealer), variant_of(rules).kept
    for _ in range(_MOST_TRIES):
        pack, keeps = rng.sample(seen.unseen, len(seen.unseen)), [[*held] for held in seen.held]
        # The seats with the least choice go first, which leaves every draw as likely as another.
        for seat in sorted(range(rules.players), key=seen.floors.__getitem__, reverse=True):
            fitting = (card for card in pack if card.value >= seen.floors[seat])
            keeps[seat] += islice(fitting, max(kept - len(keeps[seat]), 0))
            pack = [card for card in pack if card not in keeps[seat]]
        rest = iter(rng.sample(seen.crib, len(seen.crib)) + rng.sample(pack, len(pack)))
        throws = [
            view.discards if seat == view.seat else tuple(islice(rest, size - kept))
            for seat, size in enumerate(sizes)
        ]
        extra = list(islice(rest, deals_extra_card(rules)))
        hands = [[*keep, *throw] for keep, throw in zip(keeps, throws, strict=True)]
        if game := game_like(view, Deal(hands, view.starter or next(rest), *extra), throws, seed):
            return game
    return None
