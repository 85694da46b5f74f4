"""One way to split a hand."""

from dataclasses import InitVar, dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from cribscore.cards import Card, any_bare, card_text, keep_text, spaced_text
from cribscore.discard.crib import CribOutlook
from cribscore.discard.keeps import by_score, hand_points, keep_analysis

Measure = Literal["net", "total"]
PARTS_BY_MEASURE = {
    "net": ("hand", "crib", "net"),
    "total": ("hand", "crib", "net", "pegging", "total"),
}


@dataclass(frozen=True)
class DiscardOption:
    """One way to split a hand, and what it is worth on average.

    Attributes:
        keep: The cards kept, sorted.
        discard: The cards thrown, sorted.
        hand: The mean points of the keep.
        crib: The mean points of the crib.
        net: `hand + crib` with one's own crib, else `hand - crib`.
        pegging: What the keep is worth in the play: your side's mean points, less the other's.
        total: `net` plus `pegging`, which is the same as `Choice.points`. With three players it is
            your lead over the mean of the other two, so another's crib counts a half.

    Examples:
        >>> analyze_discards("5H 5D 6C 7S JH KD", own_crib=True)[0]
        <DiscardOption keep 5D 5H 6C 7S, throw JH KD: hand 12.22, crib 3.97, total 18.46>
    """

    keep: tuple[Card, ...]
    discard: tuple[Card, ...]
    hand: float
    crib: float
    net: float
    pegging: float
    total: float
    # Not fields, so that a DataFrame of options has just the columns above.
    outlook: InitVar[CribOutlook]
    measure: InitVar[Measure]

    def __post_init__(self, outlook: CribOutlook, measure: Measure) -> None:
        vars(self).update(_outlook=outlook, _measure=measure)

    @cached_property
    def by_starter(self) -> dict[Card, int]:
        """The keep's points with each card that may be turned.

        Examples:
            >>> analyze_discards("5H 5D 5C JS 2C 9D", own_crib=True)[0].by_starter[Card("5S")]
            29
        """
        return keep_analysis(self.keep, self.discard).by_starter

    @cached_property
    def hand_odds(self) -> dict[int, float]:
        """The chance of each score that the keep can make, lowest first.

        Examples:
            >>> analyze_discards("5H 5D 5C JS 2C 9D", own_crib=True)[0].hand_odds[29] == 1 / 46
            True
        """
        points = hand_points([self.keep], vars(self)["_outlook"].starters())[0]
        return by_score(np.bincount(points) / len(points))

    @cached_property
    def crib_odds(self) -> dict[int, float]:
        """The chance of each score that the crib can make, lowest first.

        Examples:
            >>> option = analyze_discards("5H 5D 5C JS 2C 9D", own_crib=True)[0]
            >>> round(sum(option.crib_odds.values()), 9)
            1.0
        """
        return by_score(vars(self)["_outlook"].score_probabilities(self.discard))

    def to_dict(self) -> dict[str, str | float]:
        """One flat row, with cards as text. `"suited"` is False if any is a bare rank.

        Examples:
            >>> row = analyze_discards("5H 5D 5C JS 2C 9D", own_crib=True)[0].to_dict()
            >>> list(row), row["discard"]
            (['keep', 'discard', 'hand', 'crib', 'net', 'pegging', 'total', 'suited'], '2C 9D')
        """
        cards = {"keep": spaced_text(self.keep), "discard": spaced_text(self.discard)}
        return {
            **cards,
            **{name: getattr(self, name) for name in PARTS_BY_MEASURE["total"]},
            "suited": not any_bare(self.keep + self.discard),
        }

    def __repr__(self) -> str:
        measure = vars(self)["_measure"]
        return (
            f"<DiscardOption keep {keep_text(self.keep)}, throw {card_text(self.discard)}: "
            f"hand {self.hand:.2f}, crib {self.crib:.2f}, {measure} {getattr(self, measure):.2f}>"
        )
