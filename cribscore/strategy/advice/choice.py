"""A move, what it is worth, and which differences are too small to trust."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from cribscore.cards import Card, card_text, card_texts
from cribscore.data import Floats
from cribscore.discard import LEAST_POINTS, TIE_DECIMALS
from cribscore.game import scheme_points
from cribscore.strategy.outcomes import (
    LEAST_CHANCE,
    ROUTES,
    Batches,
    Estimate,
    Objective,
    Reply,
    Routes,
    skunks_possible,
)
from cribscore.text import percent

Aim = Literal["win", "match points", "points"]
# Chances that differ by less than this are a tie, which the next measure settles.
TIED_CHANCE = 1e-4


class Grounds(NamedTuple):
    """What the reasons for a choice need, beyond its public figures."""

    aim: Aim = "win"
    routes: Routes | None = None  # If the deal may settle anything.
    batches: Batches = ()
    stake: float = 1  # The match points between a plain win and a plain loss.
    other_sides: int = 1
    weight: float = 0  # How often the expert lays this card, where it mixes its plays.
    wins_at_once: bool = False
    by_skunks: float = 0  # Those given less those suffered, with a double skunk as three.
    place: int = 0  # In the ranking, from 0 for the best.


@dataclass(frozen=True, slots=True)
class Choice:
    """One move, valued from its player's standpoint.

    A chance is exactly 0 or 1 only where no legal play could change it.

    Attributes:
        cards: The cards to discard, or the one to lay.
        keep: The cards kept by a discard. It is empty for a card.
        points: Expected net points. For a discard: the hand, plus or minus the crib, plus the
            keep's pegging less the opponent's. For a card: my pegging from here to the end of the
            play or of the game, less theirs. A partner's pegging counts as mine, and with three
            players "theirs" is the mean of the two.
        win: The chance of winning the game after it.
        skunk: The chance of winning by a skunk or a double skunk.
        skunked: The chance of losing by one.
        match_points: My expected match points less theirs, under the scheme asked for.
        parts: What `points` is the sum of: `"hand"`, `"crib"` and `"pegging"` for a discard, and
            `"now"` and `"later"` for a card. The opponent's crib counts as negative.
        replies: For a card, each `Reply` that it may get. The rest of the chance is that the
            opponent cannot play.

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
    _grounds: Grounds = field(default=Grounds(), compare=False)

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
        figures = ("points", "win", "skunk", "skunked", "match_points")
        return {
            "cards": card_texts(self.cards),
            "keep": card_texts(self.keep),
            **{name: getattr(self, name) for name in figures},
            "parts": dict(self.parts),
            "replies": [reply._asdict() for reply in self.replies],
        }


def ranked(estimates: Iterable[Estimate], objective: Objective) -> tuple[Choice, ...]:
    """Best first, as `_best_of` picks them."""
    plain, *bigger = scheme_points(objective.match_scoring)
    can_skunk, can_be_skunked = skunks_possible(objective.needs, objective.goal)
    share = 1 / (len(objective.needs) - 1)  # Of another side's points, in the mean of them all.
    aim: Aim = "win" if plain == bigger[-1] else "match points"
    choices = []
    for (
        cards,
        parts,
        results,
        routes,
        replies,
        is_certain,
        wins_at_once,
        keep,
        batches,
        weight,
    ) in estimates:
        won, skunk, double, _, skunked, doubled = results.tolist()
        win = _stated(won + skunk + double, is_certain)
        # What a skunk and a double skunk each add, given less suffered.
        margins = skunk - share * skunked, double - share * doubled
        extra = sum(
            (points - plain) * margin for points, margin in zip(bigger, margins, strict=True)
        )
        choice = Choice(
            cards,
            points=_rounded(sum(parts.values())),
            win=win,
            skunk=min(_stated(skunk + double, wins_at_once or not can_skunk), win),
            skunked=min(_stated(skunked + doubled, not can_be_skunked), _rounded(1 - win)),
            match_points=_rounded(plain * (win - share * (1 - win)) + extra),
            parts=parts,
            replies=replies,
            keep=keep,
            _grounds=Grounds(
                aim,
                routes,
                batches,
                stake=plain * (1 + share),
                other_sides=len(objective.needs) - 1,
                weight=weight,
                wins_at_once=wins_at_once,
                by_skunks=_rounded(margins[0] + 3 * margins[1]),
            ),
        )
        choices.append(choice)
    choices.sort(key=lambda choice: choice.cards)
    in_order: list[Choice] = []
    while choices:
        choices.remove(best := _best_of(choices))
        in_order.append(replace(best, _grounds=best._grounds._replace(place=len(in_order))))
    return tuple(in_order)


def _best_of(choices: list[Choice]) -> Choice:
    """Each measure in turn keeps the choices that tie with the best by it."""
    measures: list[tuple[Callable[[Choice], float], float]] = [
        (lambda choice: choice._grounds.wins_at_once, 0),
        (lambda choice: choice.match_points / choice._grounds.stake, TIED_CHANCE),
        (lambda choice: (choice.win == 1) - (choice.win == 0), 0),  # A sure win, or a sure loss.
        (lambda choice: choice.win, TIED_CHANCE),
        (lambda choice: choice._grounds.by_skunks, TIED_CHANCE),
        (lambda choice: choice._grounds.weight, 0),
        (lambda choice: choice.points, 0),
    ]
    for measure, tie in measures:
        least = max(map(measure, choices)) - tie
        choices = [choice for choice in choices if measure(choice) >= least]
        if len(choices) == 1:
            break
    return choices[0]


def by_total(throws: Iterable[Choice]) -> tuple[Choice, ...]:
    """The same throws for a player who gave no score, in the order of `analyze_discards`."""
    blind = (
        replace(throw, _grounds=Grounds("points", other_sides=throw._grounds.other_sides))
        for throw in throws
    )
    return tuple(sorted(blind, key=lambda c: (-c.points, -c.parts["hand"], c.cards)))


def lead_over(choice: Choice, other: Choice) -> float:
    """In the chance of winning or, where skunks count, in the chance that is worth as much."""
    if aim_of(choice) == "match points":
        return (choice.match_points - other.match_points) / choice._grounds.stake
    return choice.win - other.win


def aim_of(choice: Choice) -> Aim:
    return choice._grounds.aim


def grounds_of(choice: Choice) -> Grounds:
    return choice._grounds


def will_count(choice: Choice, part: str) -> bool:
    """Whether one of its `parts` is more likely than not to be counted while it still matters."""
    routes = choice._grounds.routes
    return routes is None or part not in ROUTES or routes.chance_of_counting(part) > 1 / 2


def name_of(choice: Choice) -> str:
    """Its cards as the player wrote them."""
    return card_text(choice.cards)


def is_as_good(choice: Choice, best: Choice) -> bool:
    """Whether the ranking could tell them apart only by their cards."""
    if aim_of(best) == "points":
        return choice.points == best.points
    return all(
        getattr(choice, name) == getattr(best, name)
        for name in ("match_points", "win", "skunk", "skunked", "points")
    )


def _stated(chance: float, is_certain: bool) -> float:
    return _rounded(chance if is_certain else min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE))


def _rounded(value: float) -> float:
    return round(value, TIE_DECIMALS) + 0.0


# Smaller differences than these are within the error of the estimates.
LEAST_WIN, LEAST_SKUNK = 0.002, 0.01
# So is a sampled difference within this many of its standard errors.
_ERRORS = 2.5


def is_toss_up(choice: Choice, other: Choice) -> bool:
    if aim_of(choice) == "points":
        return abs(choice.points - other.points) < LEAST_POINTS
    if (choice.win in (0, 1) or other.win in (0, 1)) and choice.win != other.win:
        return False
    gaps = (
        abs(getattr(choice, name) - getattr(other, name)) for name in ("win", "skunk", "skunked")
    )
    least = np.maximum((LEAST_WIN, LEAST_SKUNK, LEAST_SKUNK), sampling_margins(choice, other))
    if (list(gaps) >= least).any() or abs(lead_over(choice, other)) >= least[0]:
        return False
    # Where the game is all but decided, every chance is alike, and points tell moves apart.
    is_decided = min(choice.win, 1 - choice.win) < 5 * LEAST_WIN
    return not is_decided or abs(sum(gains_over(choice, other).values())) < 5 * LEAST_POINTS


def sampling_margins(choice: Choice, other: Choice) -> Floats:
    """How far the luck of the draws may part their chances to win, to skunk and to be skunked."""
    ours, theirs = grounds_of(choice).batches, grounds_of(other).batches
    if not (ours and theirs):
        return np.zeros(3)
    return np.asarray(_ERRORS * np.subtract(ours, theirs).std(axis=1, ddof=1) / len(ours[0]) ** 0.5)


def gains_over(choice: Choice, other: Choice) -> dict[str, float]:
    """In points, for each part that will be counted."""
    return {
        part: points - other.parts[part]
        for part, points in choice.parts.items()
        if will_count(choice, part) and will_count(other, part)
    }
