"""Values each card that may be laid."""

import numpy as np

from cribscore.cards.card import JACK
from cribscore.data import Array
from cribscore.scoring.ranks import index_of, rank_counts, rank_points
from cribscore.scoring.show import HAND_SIZE
from cribscore.scoring.table import score_hand
from cribscore.strategy import beliefs, playout
from cribscore.strategy.choice import Choice, ranked
from cribscore.strategy.playout import Playouts
from cribscore.strategy.position import Position
from cribscore.strategy.winning import PointsToGo, after_gains, dealer_wins, is_endgame

# Before the lead the opponent may hold any of 1,820 keeps. Rarer ones than this are sampled.
_LEAST_SHARE = 1 / 700


def rank_plays(position: Position, needs: PointsToGo | None) -> tuple[Choice, ...]:
    """Best first. Without `needs`, by points alone."""
    lines = beliefs.present_lines(position, needs)
    has_played = any(laid.mine for laid in position.laid)
    if not position.laid and not is_endgame(needs):
        lines = playout.systematic_sample(lines, _LEAST_SHARE)
    wins, points = playout.search(
        lines,
        needs,
        lambda ends: np.zeros(1) if needs is None else _win_chances(position, needs, ends),
        # Planning every later card from a full hand is slow, and pays only near the end.
        plan_ahead=has_played or is_endgame(needs),
    )
    held = playout.all_hands().ranks[lines.hand[0]].tolist()
    slots = ((card, held.index(card.rank - 1)) for card in position.legal)
    return ranked(((card,), points[slot], wins[slot]) for card, slot in slots)


def _win_chances(position: Position, needs: PointsToGo, ends: Playouts) -> Array:
    """My chance at the end of each line: both hands and the crib are counted, in their order."""
    crib = beliefs.crib_odds(position)
    counted = after_gains(dealer_wins(), *needs.by_seat(position.own_crib))
    before_crib = counted @ beliefs.convolution_matrix(crib, counted.shape[1] - len(crib) + 1).T
    # [my gain, their gain]
    chances = np.ascontiguousarray(before_crib.T if position.own_crib else 1 - before_crib)

    starter = position.starter
    by_ranks = rank_points()[:, starter.rank - 1].astype(np.intp)
    if position.my_suits_known:
        my_hand = score_hand(position.keep, starter)
    else:
        my_hand = int(by_ranks[index_of(position.keep)])
    shown = beliefs.their_cards(position)
    suited = shown if position.all_suits_known else []
    flush = beliefs.flush_chances(suited).take(ends.their_keep)
    flush_points = HAND_SIZE + bool(suited and suited[0].suit is starter.suit)
    jacks = rank_counts(HAND_SIZE)[:, JACK - 1]
    nobs = beliefs.nobs_chances(position, jacks, shown).take(ends.their_keep)

    rows, columns = chances.shape
    mine = np.minimum(ends.my_points.astype(np.intp) + my_hand, rows - 1) * columns
    theirs = ends.their_points + by_ranks.take(ends.their_keep)

    def with_nobs(gain: Array) -> Array:
        cells = mine + np.minimum(gain, columns - 2)
        plain = chances.take(cells)
        blended: Array = plain + nobs * (chances.take(cells + 1) - plain)
        return blended

    win = with_nobs(theirs)
    win += flush * (with_nobs(theirs + flush_points) - win)
    return np.where(ends.pegged_out == 0, win, ends.pegged_out > 0)
