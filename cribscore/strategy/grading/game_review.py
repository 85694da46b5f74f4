"""Splits a game's result into the players' errors and luck."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from cribscore.errors import CribbageError, quote
from cribscore.game import (
    Claim,
    Claimed,
    DealRecord,
    Game,
    MatchScoring,
    Move,
    Phase,
    Resign,
    Rules,
    cards_in_move,
    evaluator_for,
    has_choice,
    read_scheme,
    replay,
)
from cribscore.json_data import json_data
from cribscore.scoring import count_hand
from cribscore.strategy.advice import advise
from cribscore.strategy.grading.decisions import Decision, judge
from cribscore.strategy.outcomes import chances_at, position_in_game
from cribscore.text import listed


@dataclass(frozen=True, slots=True)
class DealReview:
    """One deal's part in a review.

    Attributes:
        win: Seat 0's chance before the deal.
        errors: By seat, the chance of winning given up in it.
        luck: By seat, the rest of the change in their chance.

    See Also:
        `Review` has one for each deal.

    Examples:
        >>> first = strategy.review(Game(dealer=0)).deals[0]
        >>> first.win == strategy.win_probability(0, 0, own_crib=True)
        True
    """

    win: float
    errors: tuple[float, ...]
    luck: tuple[float, ...]


class Miscount(NamedTuple):
    """A wrong claim, where the players count for themselves.

    Attributes:
        deal: The index of its deal in `Review.deals`.
        claim: Who claimed what, and the true score.
        loss: The chance of winning given up.

    See Also:
        `Review` lists them.

    Examples:
        >>> game = play_game([bots.CasualBot(0, seed=1)] * 2, Rules(counting="muggins"), seed=1)
        >>> claim = strategy.review(game).miscounts[0].claim
        >>> claim.claimed < claim.score.points
        True
    """

    deal: int
    claim: Claimed
    loss: float


@dataclass(frozen=True, slots=True)
class Review:
    """What was skill and what was luck, all in chances of winning (0.05 is five in a hundred).

    A seat's opening chance, plus its luck, less its errors, plus the opponent's, is its result.
    Partners share their luck, and bear each other's errors. With several sides, the others share
    the gain from each error equally.

    Attributes:
        errors: By seat, the chance of winning given up in the whole game.
        luck: By seat, the rest of the change in its chance. One side's good luck is another's bad.
        win: Seat 0's result, 1 or 0, or its present chance in an unfinished game.
        deals: The errors and the luck in each deal.
        decisions: Every move that had an alternative, in order.
        miscounts: Every wrong claim, in order.

    See Also:
        `review` makes one, and `report.text` and `report.html` show it.

    Examples:
        >>> game = play_game([bots.ExpertBot(), bots.GreedyBot()], Rules(target=31), seed=1)
        >>> found = strategy.review(game)
        >>> total = found.deals[0].win + found.luck[0] - found.errors[0] + found.errors[1]
        >>> abs(total - found.win) < 1e-9
        True
    """

    errors: tuple[float, ...]
    luck: tuple[float, ...]
    win: float
    deals: tuple[DealReview, ...]
    decisions: tuple[Decision, ...]
    miscounts: tuple[Miscount, ...] = ()
    _game: Game | None = field(default=None, compare=False)

    @property
    def game(self) -> Game:
        """A copy of the game, as it stood when it was reviewed.

        Examples:
            >>> strategy.review(Game(Rules(target=61))).game.rules.target
            61
        """
        if self._game is None:
            raise CribbageError("this review has no game: make it with strategy.review")
        return self._game.copy()

    def to_dict(self) -> dict[str, Any]:
        """The review as JSON data.

        Returns:
            A dict that `json.dumps` takes.

        Examples:
            >>> list(strategy.review(Game()).to_dict())
            ['errors', 'luck', 'win', 'deals', 'decisions', 'miscounts']
        """
        account = {
            name: json_data(getattr(self, name)) for name in ("errors", "luck", "win", "deals")
        }
        return account | {
            "decisions": [decision.to_dict() for decision in self.decisions],
            "miscounts": [m._asdict() | {"claim": m.claim.to_dict()} for m in self.miscounts],
        }

    def __repr__(self) -> str:
        errors = listed([f"{errors:.1%}" for errors in self.errors])
        return (
            f"<Review of {len(self.decisions)} decisions: errors {errors}, "
            f"seat 0's luck {self.luck[0]:+z.1%}>"
        )


def review(game: Game, *, match_scoring: MatchScoring | None = None) -> Review:
    """Judge every decision of a game, finished or not.

    A review sees every hand, so do not show one of an unfinished game to its players. A
    miscount adds to a seat's errors, and is listed apart from the decisions. So does resigning, by
    the chance that was left.

    Args:
        game: The game to judge.
        match_scoring: What the players were playing for, in place of the game's own scheme.

    Returns:
        Each seat's errors and luck, and every graded decision.

    Raises:
        CribbageError: If there is no advice for this kind of game.

    See Also:
        `check_game` grades a game that one player wrote down, and `report.text` shows a review.

    Examples:
        >>> game = play_game([bots.ExpertBot(), bots.ExpertBot()], Rules(target=31), seed=1)
        >>> strategy.review(game).errors
        (0.0, 0.0)
    """
    if not isinstance(game, Game):
        raise CribbageError(f"review takes a Game, not {quote(game)}")
    rules = game.rules
    evaluator_for(rules, "review")
    if match_scoring is not None:
        read_scheme(match_scoring)
    decisions, miscounts, errors = [], [], [[0.0] * rules.players for _ in game.deals]
    for number, before, seat, move in replay(game):
        view = before.view(seat)
        if isinstance(move, Resign):  # It gives up whatever chance was left.
            errors[number][seat] += _present_chances(before)[rules.side_of(seat)]
        elif isinstance(move, Claim):
            if miscount := _miscount(number, before, seat, move):
                miscounts.append(miscount)
                errors[number][seat] += miscount.loss
        elif has_choice(view):
            choices = advise(view, match_scoring=match_scoring)
            decisions.append(judge(number, view, choices, cards_in_move(move)))
            errors[number][seat] += decisions[-1].loss

    chances = [*(chances_before(deal, rules) for deal in game.deals), _present_chances(game)]
    deals = []
    for (start, end), by_seat in zip(pairwise(chances), errors, strict=True):
        luck = [
            end[side] - start[side] - sum(skill_of(rules, side, by_seat))
            for side in range(rules.sides)
        ]
        luck[-1] = 0.0 - sum(luck[:-1])
        shared = tuple(luck[rules.side_of(seat)] for seat in range(rules.players))
        deals.append(DealReview(start[0], tuple(by_seat), shared))
    return Review(
        errors=_total([deal.errors for deal in deals]),
        luck=_total([deal.luck for deal in deals]),
        win=chances[-1][0],
        deals=tuple(deals),
        decisions=tuple(decisions),
        miscounts=tuple(miscounts),
        _game=game.copy(),
    )


def skill_of(rules: Rules, side: int, errors: Sequence[float]) -> tuple[float, float]:
    """What its own errors, and the others', did to a side's chance. The `errors` are by seat."""
    sides = rules.sides
    own = sum(errors[side::sides])
    return -own, (sum(errors) - own) / (sides - 1)


def _total(values: list[tuple[float, ...]]) -> tuple[float, ...]:
    return tuple(map(sum, zip(*values, strict=True)))


def chances_before(deal: DealRecord, rules: Rules) -> list[float]:
    """Each side's chance of winning before a deal."""
    scores = deal.opening_scores
    if max(scores) >= rules.target:  # The head start was enough.
        return [float(score >= rules.target) for score in scores]
    standpoints = (
        position_in_game(rules, side, deal.dealer, scores) for side in range(rules.sides)
    )
    return [chances_at(standpoint).win for standpoint in standpoints]


def _present_chances(game: Game) -> list[float]:
    """Each side's chance of winning now. In the middle of a deal, it is as the mover sees it."""
    game = game.copy()
    while game.phase is Phase.COUNT:
        view = game.view(0)
        assert view.starter is not None
        game.claim(count_hand(view.to_count, view.starter, view.counting_crib).points)
    if game.turn is None:
        return [float(game.winner == side) for side in range(game.rules.sides)]
    before = chances_before(game.deals[-1], game.rules)
    if not any(game.deals[-1].discards):
        return before
    mover, chance = game.rules.side_of(game.turn), advise(game.view(game.turn))[0].win
    # The other sides share the rest as they did before the deal.
    scale = (1 - chance) / (sum(before) - before[mover])
    return [chance if side == mover else share * scale for side, share in enumerate(before)]


def _miscount(deal: int, game: Game, seat: int, move: Move) -> Miscount | None:
    """A claim, if it is wrong. Its loss supposes that the rest of the show is counted right."""
    after = game.copy()
    after.apply(move, seat)
    claim = after.events[len(game.events)]
    if not isinstance(claim, Claimed) or claim.claimed == claim.score.points:
        return None
    side = game.rules.side_of(seat)
    loss = _present_chances(game)[side] - _present_chances(after)[side]
    return Miscount(deal, claim, max(loss, 0.0))
