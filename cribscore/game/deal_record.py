"""The record that a deal leaves, with every hidden card."""

from collections.abc import Sequence
from dataclasses import dataclass

from cribscore.cards import Card, card_text
from cribscore.event import Event
from cribscore.game.events import Claimed, Muggins, Shown, StarterTurned, points_of, scorer_of
from cribscore.game.moves import Move, moves_in


@dataclass(frozen=True, slots=True)
class DealRecord:
    """One deal of `Game.deals`. It holds every hidden card, so keep it from the players.

    Attributes:
        dealer: The seat that dealt.
        opening_scores: Each side's score when the deal began.
        dealt: By seat, the cards dealt.
        keeps: By seat, the cards kept. A seat's is empty until it discards.
        discards: By seat, the cards thrown.
        crib: The cards in the crib so far, sorted.
        starter: The card that was, or will be, turned.
        events: What the table saw in this deal.

    See Also:
        `Deal` scripts the cards of a deal, and `View` holds only what one seat may know.

    Examples:
        >>> game = play_game([bots.RandomBot(1), bots.RandomBot(2)], seed=1, dealer=0)
        >>> game.deals[1].dealer, len(game.deals[0].crib)
        (1, 4)
    """

    dealer: int
    opening_scores: tuple[int, ...]
    dealt: tuple[tuple[Card, ...], ...]
    keeps: tuple[tuple[Card, ...], ...]
    discards: tuple[tuple[Card, ...], ...]
    crib: tuple[Card, ...]
    starter: Card
    events: tuple[Event, ...]

    def to_dict(self) -> dict[str, int | str | None]:
        """One flat row, with cards as text. A key that ends in a number is for that seat or side.

        The points are those pegged: `heels`, `pegging_0`, `hand_0`, `muggins_0` and `crib_points`.
        A hand that was never counted, and cards not yet chosen, are None.

        Returns:
            A dict that `json.dumps` takes.

        Examples:
            >>> row = Game(seed=1, dealer=0).deals[0].to_dict()
            >>> row["dealt_0"], row["pegging_0"], row["hand_0"]
            ('KH KS QS JH QC 6S', 0, None)
        """
        points = points_by_part(self.events)
        row: dict[str, int | str | None] = {"dealer": self.dealer, "starter": str(self.starter)}
        row |= {f"opening_score_{side}": score for side, score in enumerate(self.opening_scores)}
        for seat, cards in enumerate(zip(self.dealt, self.keeps, self.discards, strict=True)):
            for name, held in zip(("dealt", "keep", "discard"), cards, strict=True):
                row[f"{name}_{seat}"] = card_text(held) or None
            for part, default in (("pegging", 0), ("hand", None), ("muggins", 0)):
                row[f"{part}_{seat}"] = points.get((part, seat), default)
        row["heels"] = points.get(("heels", self.dealer), 0)
        row["crib"] = card_text(self.crib) or None
        row["crib_points"] = points.get(("crib", self.dealer))
        return row

    def __repr__(self) -> str:
        hands = ", ".join(map(card_text, self.dealt))
        return f"<DealRecord at {self.opening_scores}: seat {self.dealer} deals {hands}>"


def points_by_part(events: Sequence[Event]) -> dict[tuple[str, int], int]:
    """The points pegged, by part of the deal and seat. A hand or crib is in once it is counted."""
    points: dict[tuple[str, int], int] = {}
    for event in events:
        if isinstance(event, Shown | Claimed):
            points["crib" if event.crib else "hand", event.seat] = points_of(event)
        elif points_of(event):
            part = {StarterTurned: "heels", Muggins: "muggins"}.get(type(event), "pegging")
            key = part, scorer_of(event)
            points[key] = points.get(key, 0) + points_of(event)
    return points


def moves_of(deal: DealRecord) -> list[tuple[int, Move]]:
    return list(moves_in(deal.events, deal.discards))
