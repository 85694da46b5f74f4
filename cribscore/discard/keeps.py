"""What a keep scores with each card that may be turned."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from cribscore.arguments import own_crib_flag
from cribscore.cards import (
    DECK,
    Card,
    Cards,
    any_bare,
    assign_suits,
    ids_left,
    keep_text,
    known_to_match,
    rank_text,
    read_tokens,
    require_count,
    spaced_text,
)
from cribscore.data import Array, Ints
from cribscore.discard.opponent_model import EXPERT
from cribscore.errors import InvalidCardError
from cribscore.scoring import (
    HAND_SIZE,
    SUITS,
    count_hand,
    flush_points,
    index_of,
    keep_table,
    rows_of,
)


@dataclass(frozen=True)
class KeepAnalysis:
    """The prospects of four cards before the cut.

    Attributes:
        keep: The cards, sorted.
        mean: The keep's mean points, over every starter.
        hand_odds: The chance of each score that they can make, lowest first.
        by_starter: Their points with each card that may be turned. A bare jack has no nobs here,
            though the mean and the odds allow for the one cut in four that gives it.

    See Also:
        `analyze_keep` makes one.

    Examples:
        >>> analyze_keep("5H 5D 5C JS")
        <KeepAnalysis 5C 5D 5H JS: mean 16.54, from 14 to 29>
    """

    keep: tuple[Card, ...]
    mean: float
    hand_odds: dict[int, float] = field(hash=False)
    by_starter: dict[Card, int] = field(hash=False)
    _pack: tuple[Card, ...] = field(repr=False)  # What is left of it.

    def pegging(self, *, own_crib: bool) -> float:
        """What the keep is worth in a two-player play: your mean points, less an expert's.

        Args:
            own_crib: Whether the crib is your side's.

        Returns:
            The difference in points, which may be negative.

        Raises:
            CribbageError: If `own_crib` is neither True nor False.

        Examples:
            >>> keep = analyze_keep("5-5-6-7")
            >>> keep.pegging(own_crib=True) > 0 > keep.pegging(own_crib=False)
            True
        """
        return float(EXPERT.keep_pegging[int(own_crib_flag(own_crib)), index_of(self.keep)])

    def to_dicts(self) -> list[dict[str, str | int]]:
        """A row for each card left in the pack. If a card kept is bare, the starters are too.

        Returns:
            A list of flat dicts.

        Examples:
            >>> analyze_keep("5H 5D 5C JS").to_dicts()[0]
            {'keep': '5C 5D 5H JS', 'starter': 'AC', 'points': 14, 'suited': True}
        """
        keep, suited = spaced_text(self.keep), not any_bare(self.keep)
        by_rank = {card.rank: points for card, points in self.by_starter.items()}
        return [
            {
                "keep": keep,
                "starter": str(card) if suited else rank_text([card]),
                "points": self.by_starter[card] if suited else by_rank[card.rank],
                "suited": suited,
            }
            for card in self._pack
        ]

    def __repr__(self) -> str:
        spread = f"from {min(self.hand_odds)} to {max(self.hand_odds)}"
        return f"<KeepAnalysis {keep_text(self.keep)}: mean {self.mean:.2f}, {spread}>"


def analyze_keep(keep: Cards, *, seen: Cards = ()) -> KeepAnalysis:
    """What four cards score with every starter that is still possible. The values are exact.

    Args:
        keep: The four cards kept. One that is given as a bare rank is in no flush.
        seen: Any other cards that you have seen, which cannot be turned, such as your discards.

    Returns:
        The points with each starter, and their odds.

    Raises:
        InvalidCardError: If the cards cannot be read, or there are too many or too few.

    See Also:
        `analyze_discards` chooses the keep from six cards, and `score_hand` counts it with one
        starter.

    Examples:
        >>> analyze_keep("5H 5D 5C JS", seen="2C 9D").hand_odds[29] == 1 / 46
        True
    """
    tokens = read_tokens(keep)
    require_count(tokens, HAND_SIZE, "a keep")
    held, gone = assign_suits(tokens, read_tokens(seen))
    if len(held + gone) == len(DECK):
        raise InvalidCardError("every card has been seen, so none can be turned")
    return keep_analysis(tuple(sorted(held)), gone)


def keep_analysis(keep: tuple[Card, ...], gone: tuple[Card, ...]) -> KeepAnalysis:
    pack = tuple(DECK[id] for id in ids_left(keep + gone))
    points = hand_points([keep], np.array([card.id for card in pack]))[0]
    by_starter = dict(zip(pack, points.tolist(), strict=True))
    if any_bare(keep + gone):  # Which card of its rank a bare one is, is not known.
        ranks = {card.rank for card in pack}
        possible = (card for card in DECK if card.rank in ranks and card not in keep + gone)
        by_starter = {card: count_hand(keep, card, False).points for card in possible}
    odds = by_score(np.bincount(points) / len(points))
    return KeepAnalysis(keep, float(points.mean()), odds, by_starter, pack)


def by_score(chances: Array) -> dict[int, float]:
    return {points: chance for points, chance in enumerate(chances.tolist()) if chance > 0}


def hand_points(keeps: Sequence[tuple[Card, ...]], starters: Ints) -> Ints:
    """`[keep, starter]`, for sorted keeps."""
    ids = np.array([[card.id for card in keep] for keep in keeps])
    points: Array = keep_table(ids.shape[1])[rows_of(ids)][:, starters]
    suits = ids % SUITS
    for row in np.flatnonzero((suits == suits[:, :1]).all(axis=1)).tolist():
        if not all(known_to_match(card, keeps[row][0]) for card in keeps[row]):
            # The table has counted a flush of stand-in suits.
            points[row] -= flush_points(ids.shape[1])[0, suits[row, 0], starters % SUITS]
    return points
