"""The public entry points for advice."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, SupportsInt

import numpy as np

from cribscore.cards import Card, CardLike, Cards, read_tokens
from cribscore.discard import Opponent, model_of, read_dealt_hand
from cribscore.errors import CribbageError, IllegalMoveError, quote
from cribscore.game import MatchScoring, Phase, Rules, View, evaluator_for, is_searched
from cribscore.scoring import VariantName
from cribscore.strategy.advice.choice import Choice
from cribscore.strategy.advice.ranking import ranked
from cribscore.strategy.advice.typed_play import at_only_place, from_cards
from cribscore.strategy.hidden import KnownCards, from_view
from cribscore.strategy.outcomes import (
    Estimate,
    Position,
    averaged,
    or_zero,
    position_at,
    position_in_game,
)
from cribscore.strategy.rollouts import sample_discards, sample_plays
from cribscore.strategy.search import (
    ThrowSearch,
    search_plays,
)


def advise(
    view: View,
    *,
    match_scoring: MatchScoring | None = None,
    opponent: Opponent | Literal["expert", "random"] = "expert",
) -> tuple[Choice, ...]:
    """Every move that a seat may make now, best first.

    A card that wins at once comes first. Chances that differ by under one in 10,000 are a tie. A
    tie goes to a sure win, then to the better chance of giving or escaping a skunk, and then to the
    move with more points. Six-card cribbage for two is searched, and the other games are sampled.
    The same view always gets the same advice.

    Args:
        view: What the seat knows, from `Game.view`.
        match_scoring: What to play for, in place of the game's own `rules.match_scoring`. Moves are
            ranked by their expected match points, which under `"plain"` is by the chance to win.
        opponent: How the others throw and keep: `"expert"`, `"random"`, or a fitted `Opponent`.

    Returns:
        A `Choice` for each move, best first.

    Raises:
        CribbageError: If the seat has no move to make now.

    See Also:
        `advise_discard` and `advise_play` take typed cards in place of a view, and
        `explain_choice` gives the reasons.

    Examples:
        >>> game = Game(seed=1)
        >>> best, *others = strategy.advise(game.view(game.turn))
        >>> len(others), best.win > others[-1].win
        (14, True)
    """
    _require_a_move(view)
    return rank_moves(view, opponent, match_scoring)


def expert_moves(
    view: View, opponent: object, match_scoring: MatchScoring | None
) -> dict[tuple[Card, ...], float]:
    """The first choice of `advise`, or those that are mixed, with how often to make each.

    It skips what only the reasons and the worse moves need, which is much of the work.
    """
    _require_a_move(view)
    if not is_searched(view.rules):
        return {rank_moves(view, opponent, match_scoring)[0].cards: 1}
    at = _position_of(view, match_scoring)
    model = model_of(opponent, at.rules)
    if view.phase is Phase.DISCARD:
        search = ThrowSearch(tuple(sorted(view.hand)), at, model)
        first, *others = throws = search.contenders()
        if not others:
            return {first: 1}
        estimates = search.estimates(throws, reasons=False)
    else:
        estimates = search_plays(from_view(view), at, model, reasons=False)
    choices = ranked(estimates, at)
    by_rank = {choice.cards[0].rank: choice for choice in reversed(choices)}
    mix = {choice.cards: choice._grounds.weight for choice in by_rank.values()}
    return mix if any(mix.values()) else {choices[0].cards: 1}


def _require_a_move(view: View) -> None:
    if not isinstance(view, View):
        raise CribbageError(f"advise takes a View, from game.view(seat), not {quote(view)}")
    evaluator_for(view.rules)
    if view.phase is Phase.OVER:
        raise IllegalMoveError("the game is over")
    if view.phase is Phase.COUNT:
        raise IllegalMoveError("a claim is due, and there is no choice in that: see score_hand")
    if view.seat not in view.waiting:
        raise IllegalMoveError(f"it is not seat {view.seat}'s turn")


def _position_of(view: View, match_scoring: MatchScoring | None) -> Position:
    rules = view.rules
    if match_scoring is not None:  # The skunk lines stay those of the game.
        rules = rules.replace(match_scoring=match_scoring, skunk_lines=rules.skunk_lines)
    return position_in_game(rules, view.seat, view.dealer, view.scores)


def rank_moves(
    view: View,
    opponent: object = "expert",
    match_scoring: MatchScoring | None = None,
    salt: str = "",
) -> tuple[Choice, ...]:
    """The work of `advise`. A `salt` gives other draws, in the games that are sampled."""
    at = _position_of(view, match_scoring)
    if view.phase is Phase.DISCARD:
        return rank_throws(tuple(sorted(view.hand)), at, opponent, salt)
    return _rank_cards(from_view(view), at, opponent, salt)


def rank_throws(
    hand: tuple[Card, ...], at: Position, opponent: object = "expert", salt: str = ""
) -> tuple[Choice, ...]:
    """The throws from a sorted hand, best first."""
    at, model = at._replace(places=(at.place,)), model_of(opponent, at.rules)
    if is_searched(at.rules):
        return ranked(ThrowSearch(hand, at, model).estimates(), at)
    return ranked(sample_discards(hand, at, model, salt), at)


def rank_typed_cards(
    at: Position,
    keep: Cards,
    played: Cards,
    starter: CardLike | None,
    discards: Cards,
    opponent: object,
) -> tuple[Choice, ...]:
    place, known = at_only_place(at, partial(from_cards, at.rules, keep, played, starter, discards))
    return _rank_cards(known, at._replace(places=(place,)), opponent)


def _rank_cards(
    known: KnownCards, at: Position, opponent: object, salt: str = ""
) -> tuple[Choice, ...]:
    model = model_of(opponent, at.rules)

    def estimates(known: KnownCards) -> list[Estimate]:
        if is_searched(at.rules):
            return search_plays(known, at, model)
        return sample_plays(known, at, model, salt)

    if known.starter:
        return ranked(estimates(known), at)
    ways = known.with_each_cut()
    by_card = zip(*map(estimates, ways), strict=True)
    return ranked((averaged(cases, list(ways.values())) for cases in by_card), at)


def advise_discard(
    cards: Cards,
    *,
    own_crib: bool | np.bool_,
    my_score: SupportsInt | None = None,
    their_score: SupportsInt | Sequence[SupportsInt] | None = None,
    target: int | None = None,
    players: int = 2,
    variant: VariantName = "six-card",
    from_dealer: int | None = None,
    partners: bool | None = None,
    skunk_lines: Sequence[int] | None = None,
    match_scoring: MatchScoring = "plain",
    opponent: Opponent | Literal["expert", "random"] = "expert",
) -> tuple[Choice, ...]:
    """Every discard from a hand, best first, ranked as `advise` ranks them.

    Unlike `analyze_discards`, this plays to the score, which is 0-0 if you give none.
    A card given as a bare rank is in no flush.

    Args:
        cards: The cards dealt.
        own_crib: Whether the crib is your side's.
        my_score: Your score before the deal. A score that is left out, or None, is 0.
        their_score: The opponent's score before the deal. Against several sides, give a score for
            each, going to your left.
        target: The score that wins. The default is 121, or 61 for five-card.
        players: The number of players: 2, 3 or 4.
        variant: The game: `"six-card"`, or `"five-card"` for two players.
        from_dealer: Your place at the table: 0 is the dealer, and 1 is on their left. With three
            or four players, give it if the other arguments do not show your place.
        partners: Whether four play as two partnerships, as they do by default.
        skunk_lines: The lowest scores that escape a skunk and a double skunk, if not the usual.
        match_scoring: The scheme of match points to play for. `"plain"` is the win alone.
        opponent: How the others throw and keep: `"expert"`, `"random"`, or a fitted `Opponent`.

    Returns:
        A `Choice` for each move, best first.

    Raises:
        CribbageError: If a hand cannot be read or is the wrong size, or another argument is not
            valid.

    See Also:
        `analyze_discards` ranks throws by their points alone, `batch.best_discards` takes many
        hands at once, and `check_deal` grades a throw that was made.

    Examples:
        >>> early = strategy.advise_discard("A-2-5-5-J-K", own_crib=False)
        >>> [card.rank for card in early[0].cards]
        [1, 2]
    """
    rules = Rules(
        players=players,
        target=target,
        match_scoring=match_scoring,
        variant=variant,
        partners=partners,
        skunk_lines=skunk_lines,
    )
    at = position_at(rules, own_crib, from_dealer, *or_zero(my_score, their_score))
    return rank_throws(read_dealt_hand(read_tokens(cards), at.rules), at, opponent)


def advise_play(
    keep: Cards,
    played: Cards,
    *,
    own_crib: bool | np.bool_,
    starter: CardLike | None = None,
    discards: Cards = (),
    my_score: SupportsInt | None = None,
    their_score: SupportsInt | Sequence[SupportsInt] | None = None,
    target: int | None = None,
    players: int = 2,
    variant: VariantName = "six-card",
    from_dealer: int | None = None,
    partners: bool | None = None,
    skunk_lines: Sequence[int] | None = None,
    match_scoring: MatchScoring = "plain",
    opponent: Opponent | Literal["expert", "random"] = "expert",
) -> tuple[Choice, ...]:
    """Each card that you may lay now, best first, ranked as `advise` ranks them.

    Bare ranks work, and a card without its suit makes no flush or nobs in your hand.

    Args:
        keep: The cards that you kept, with any that you have laid.
        played: Every card laid in this deal by any player, in order. Gos are worked out, and any
            counts and points in brackets are checked.
        own_crib: Whether the crib is your side's.
        starter: The card turned. Without it, each figure is the mean over the cuts.
        discards: The cards that you threw to the crib, if you remember them.
        my_score: Your score on the board now. A score that is left out, or None, is 0.
        their_score: The opponent's score on the board now. Against several sides, give a score for
            each, going to your left.
        target: The score that wins. The default is 121, or 61 for five-card.
        players: The number of players: 2, 3 or 4.
        variant: The game: `"six-card"`, or `"five-card"` for two players.
        from_dealer: Your place at the table: 0 is the dealer, and 1 is on their left. With three
            or four players, give it if the other arguments do not show your place.
        partners: Whether four play as two partnerships, as they do by default.
        skunk_lines: The lowest scores that escape a skunk and a double skunk, if not the usual.
        match_scoring: The scheme of match points to play for. `"plain"` is the win alone.
        opponent: How the others throw and keep: `"expert"`, `"random"`, or a fitted `Opponent`.

    Returns:
        A `Choice` for each move, best first.

    Raises:
        CribbageError: If the position is impossible, or it is not your turn, with the reason.

    See Also:
        `advise` takes the view of a `Game`, and `check_deal` grades cards that were laid.

    Examples:
        >>> strategy.advise_play("5H 7D 9C 9S", "9C 9D", own_crib=False, starter="6S")[0].cards
        (Card('9S'),)
    """
    rules = Rules(
        players=players,
        target=target,
        match_scoring=match_scoring,
        variant=variant,
        partners=partners,
        skunk_lines=skunk_lines,
    )
    at = position_at(rules, own_crib, from_dealer, *or_zero(my_score, their_score))
    return rank_typed_cards(at, keep, played, starter, discards, opponent)
