"""A move, what it is worth, and which differences are too small to trust."""

from dataclasses import InitVar, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from cribscore.cards import Card, any_bare, card_text, card_texts
from cribscore.discard import LEAST_POINTS
from cribscore.errors import CribbageError, quote
from cribscore.game import Discard, Play
from cribscore.strategy.outcomes import ROUTES, Batches, Reply, Routes
from cribscore.text import percent

Aim = Literal["win", "match points", "points"]
# Smaller differences than these are within the error of the estimates.
LEAST_WIN, LEAST_SKUNK = 0.002, 0.01
# So is a sampled difference within this many of its standard errors.
_ERRORS = 2.5


class Grounds(NamedTuple):
    """What the ranking of a choice and its reasons need, beyond its public figures."""

    aim: Aim = "win"
    routes: Routes | None = None  # If the deal may settle anything.
    batches: Batches = ()
    stake: float = 1  # The match points between a plain win and a plain loss.
    other_sides: int = 1
    weight: float = 0  # How often the expert lays this card, where it mixes its plays.
    wins_at_once: bool = False
    by_skunks: float = 0  # Those given less those suffered, with a double skunk as three.
    place: int = 0  # In the ranking, from 0 for the best.
    is_faultless: bool = True  # Whether it is graded as the best, wherever it is ranked.


@dataclass(frozen=True)
class Choice:
    """One move, valued from its player's standpoint.

    A chance is exactly 0 or 1 only where no legal play could change it.

    Attributes:
        cards: The cards to discard, or the one to lay.
        keep: The cards kept by a discard. It is empty for a card.
        points: Expected net points. For a discard: the hand, plus or minus the crib, plus the
            keep's pegging less the opponent's. For a card: your pegging from here to the end of the
            play or of the game, less theirs. A partner's pegging counts as yours, and with three
            players "theirs" is the mean of the two.
        win: The chance of winning the game after this move.
        skunk: The chance of winning by a skunk or a double skunk.
        skunked: The chance of losing by a skunk or a double skunk.
        match_points: Your expected match points less theirs, under the scheme asked for.
        parts: What `points` is the sum of: `"hand"`, `"crib"` and `"pegging"` for a discard, and
            `"now"` and `"later"` for a card. The opponent's crib counts as negative.
        replies: For a card, each `Reply` that it may get. The rest of the chance is that the
            opponent cannot play.
        loss: The chance of winning that it gives up, as `Decision.loss` would grade it. It is 0 for
            the first choice, and for any other that is too close to the first to tell apart. Unlike
            `DiscardOption.loss`, it is not in points. `batch.best_discards` calls it `"win_loss"`.

    See Also:
        `advise`, `advise_discard` and `advise_play` give choices, and `explain_choice` says why
        one is better than another.

    Examples:
        >>> best = strategy.advise_discard("5H 5D 5C JS 2C 9D", own_crib=True)[0]
        >>> best.cards, list(best.parts)
        ((Card('2C'), Card('9D')), ['hand', 'crib', 'pegging'])
    """

    cards: tuple[Card, ...]
    points: float
    win: float
    skunk: float
    skunked: float
    match_points: float
    parts: dict[str, float] = field(hash=False)
    replies: tuple[Reply, ...]
    keep: tuple[Card, ...] = ()
    loss: float = 0.0
    if TYPE_CHECKING:
        _grounds: Grounds = Grounds()
    else:
        # Not a field, so a data frame has no column for it, yet `dataclasses.replace` keeps it.
        _grounds: InitVar[Grounds] = Grounds()

        def __post_init__(self, grounds: Grounds) -> None:
            vars(self)["_grounds"] = grounds

    @property
    def move(self) -> Discard | Play:
        """The move to give to `Game.apply`.

        Raises:
            CribbageError: If a card was given as a bare rank, since a move needs its suit.

        Examples:
            >>> game = Game(seed=1, dealer=0)
            >>> game.apply(strategy.advise(game.view(1))[0].move, 1)
            (Discarded(seat=1),)
        """
        if any_bare(self.cards):
            raise CribbageError(f"a move needs suits, and {name_of(self)} was given without them")
        return Discard(self.cards) if self.keep else Play(self.cards[0])

    def __repr__(self) -> str:
        points = f"{self.points:+z.2f} points"
        return f"<Choice {card_text(self.cards)}: {points}, wins {percent(self.win)}>"

    def to_dict(self) -> dict[str, Any]:
        """The choice as JSON data. A card that was given as a bare rank stays one.

        Returns:
            A dict that `json.dumps` takes.

        Examples:
            >>> strategy.advise_discard("5H 5D 5C JS 2C 9D", own_crib=True)[0].to_dict()["cards"]
            ['2C', '9D']
        """
        figures = ("points", "win", "skunk", "skunked", "match_points", "loss")
        return {
            "cards": card_texts(self.cards),
            "keep": card_texts(self.keep),
            **{name: getattr(self, name) for name in figures},
            "parts": dict(self.parts),
            "replies": [reply._asdict() for reply in self.replies],
        }

    def is_toss_up(self, other: "Choice") -> bool:
        """Whether the difference between two choices is too small to trust.

        Args:
            other: Another choice from the same piece of advice.

        Returns:
            True if either move will do.

        Raises:
            CribbageError: If one is a throw and the other a card.

        Examples:
            >>> best, *_, worst = strategy.advise_discard("5H 5D 5C JS 2C 9D", own_crib=True)
            >>> best.is_toss_up(worst)
            False
        """
        require_comparable(self, other)
        if self.is_by_points:
            return abs(self.points - other.points) < LEAST_POINTS
        if (self.win in (0, 1) or other.win in (0, 1)) and self.win != other.win:
            return False
        gaps = np.abs(
            [self.win - other.win, self.skunk - other.skunk, self.skunked - other.skunked]
        )
        least = np.maximum((LEAST_WIN, LEAST_SKUNK, LEAST_SKUNK), self.sampling_margins(other))
        if (gaps >= least).any() or abs(self.lead_over(other)) >= least[0]:
            return False
        # Where the game is all but decided, every chance is alike, and points tell moves apart.
        is_decided = min(self.win, 1 - self.win) < 5 * LEAST_WIN
        return not is_decided or abs(sum(self.gains_over(other).values())) < 5 * LEAST_POINTS

    # The rest serves the library's own grades and reports, and is not in the reference.

    @property
    def is_by_points(self) -> bool:
        """Whether the command or the app has ranked it by points. Advice itself never does."""
        return self._grounds.aim == "points"

    def is_as_good_as(self, best: "Choice") -> bool:
        """Whether the ranking could tell the two apart only by their cards."""
        chances = () if best.is_by_points else ("match_points", "win", "skunk", "skunked")
        return all(getattr(self, name) == getattr(best, name) for name in ("points", *chances))

    def lead_over(self, other: "Choice") -> float:
        """Its extra chance of winning or, where skunks count, the chance that is worth as much."""
        if self._grounds.aim == "match points":
            return (self.match_points - other.match_points) / self._grounds.stake
        return self.win - other.win

    def gains_over(self, other: "Choice") -> dict[str, float]:
        """The points that it gains in each of its `parts`, leaving out any that will not count."""
        return {
            part: points - other.parts[part]
            for part, points in self.parts.items()
            if self.will_count(part) and other.will_count(part)
        }

    def will_count(self, part: str) -> bool:
        """Whether one of its `parts` is likelier than not to be counted while it still matters."""
        routes = self._grounds.routes
        return routes is None or part not in ROUTES or routes.chance_of_counting(part) > 1 / 2

    def sampling_margins(self, other: "Choice") -> list[float]:
        """How far the luck of the draws may part their chances to win, skunk and be skunked."""
        ours, theirs = self._grounds.batches, other._grounds.batches
        if not (ours and theirs):
            return [0, 0, 0]
        spread = np.subtract(ours, theirs).std(axis=1, ddof=1)
        return list(_ERRORS * spread / len(ours[0]) ** 0.5)

    def _changed(self, grounds: Grounds | None = None, **fields: Any) -> "Choice":
        """Like `dataclasses.replace`, and several times as quick."""
        choice = object.__new__(Choice)
        vars(choice).update(vars(self), _grounds=grounds or self._grounds, **fields)
        return choice


def name_of(choice: Choice) -> str:
    """A choice's cards, as the player wrote them."""
    return card_text(choice.cards)


def require_comparable(choice: Choice, other: Choice) -> None:
    for given in (choice, other):
        if not isinstance(given, Choice):
            raise CribbageError(f"expected one of the choices from advice, not {quote(given)}")
    if choice.parts.keys() != other.parts.keys():
        raise CribbageError("a discard cannot be compared with a card to lay")
