"""One move, set against the best."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cribscore.cards import Card, card_text
from cribscore.game import View
from cribscore.json_data import json_data
from cribscore.strategy.advice import (
    LEAST_WIN,
    Choice,
    MistakeKind,
    kind_of_loss,
)


@dataclass(frozen=True, slots=True)
class Decision:
    """A move at which there was a real choice, judged only on what its player could see.

    Attributes:
        deal: The index of its deal in `Review.deals`.
        view: What the player knew. `view.seat` is who it was.
        chosen: The move made.
        best: The best move, which is `chosen` itself if nothing was better.
        loss: The chance of winning given up. Where skunks count for more, a mistake may give up
            none: `best.match_points - chosen.match_points` is then what it cost.
        points_lost: The best move's points less the chosen one's. It is negative where the best
            move gives up points to win more often.

    See Also:
        `review`, `check_deal` and `check_game` give decisions, and `explain_choice` says why the
        best move is better.

    Examples:
        >>> game = play_game([bots.ExpertBot(), bots.RandomBot(1)], Rules(target=31), seed=1)
        >>> worst = max(strategy.review(game).decisions, key=lambda decision: decision.loss)
        >>> worst.view.seat
        1
    """

    deal: int
    view: View
    chosen: Choice
    best: Choice
    loss: float
    points_lost: float

    @property
    def kind(self) -> MistakeKind | None:
        """What kind of mistake it was, or None if it was none."""
        return kind_of_loss(self.best, self.chosen) if is_mistake(self) else None

    def to_dict(self) -> dict[str, Any]:
        """The decision as JSON data, with the main fields of its view in place of that.

        Returns:
            A dict that `json.dumps` takes.

        Examples:
            >>> game = play_game([bots.GreedyBot()] * 2, Rules(target=5), seed=1)
            >>> strategy.review(game).decisions[0].to_dict()["phase"]
            'discard'
        """
        seen = ("seat", "phase", "own_crib", "scores", "hand", "starter", "pile")
        return {
            "deal": self.deal,
            **{name: json_data(getattr(self.view, name)) for name in seen},
            "chosen": self.chosen.to_dict(),
            "best": self.best.to_dict(),
            "loss": self.loss,
            "points_lost": self.points_lost,
            "kind": json_data(self.kind),
        }

    def __repr__(self) -> str:
        better = "" if self.best is self.chosen else f", not {card_text(self.best.cards)}"
        return (
            f"<Decision in deal {self.deal}: seat {self.view.seat} chose "
            f"{card_text(self.chosen.cards)}{better}, losing {self.loss:.1%}>"
        )


def is_mistake(decision: Decision) -> bool:
    if decision.best.is_by_points:
        return not decision.best.is_toss_up(decision.chosen)
    return gravity(decision) >= LEAST_WIN


def gravity(decision: Decision) -> float:
    """A decision's loss, plus the chance of winning that any skunks at stake are worth."""
    return decision.best.lead_over(decision.chosen)


def judge(deal: int, view: View, choices: Sequence[Choice], cards: Sequence[Card]) -> Decision:
    """Grades the move of these `cards`, among the ranked `choices` of a view."""
    chosen = next(choice for choice in choices if set(choice.cards) == set(cards))
    best = chosen if chosen._grounds.is_faultless else choices[0]
    return Decision(deal, view, chosen, best, chosen.loss, best.points - chosen.points)
