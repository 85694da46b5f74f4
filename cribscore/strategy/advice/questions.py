"""The public entry points for advice."""

from typing import Literal

from cribscore.arguments import own_crib_flag
from cribscore.cards import CardLike, Cards, read_tokens
from cribscore.discard import Habits, Opponent, habits_of, read_dealt_hand
from cribscore.errors import CribbageError, IllegalMoveError, quote
from cribscore.game import STANDARD_RULES, STANDARD_TARGET, MatchScoring, Phase, View
from cribscore.strategy.advice.choice import Choice
from cribscore.strategy.advice.laying import rank_plays
from cribscore.strategy.advice.objective import Objective, objective_for
from cribscore.strategy.advice.throwing import rank_discards
from cribscore.strategy.advice.typed_position import from_cards
from cribscore.strategy.outcomes import ADVICE, read_points_to_go
from cribscore.strategy.search import from_view


def advise(
    view: View,
    *,
    match_scoring: MatchScoring = "plain",
    opponent: Opponent | Literal["expert", "random"] = "expert",
) -> tuple[Choice, ...]:
    """Every move that a seat may make now, best first.

    A card that wins at once comes first. Among equal chances the better result does, and then the
    more points.

    Args:
        view: What the seat knows, from `Game.view`.
        match_scoring: `"plain"` ranks by the chance of winning. Another of the schemes of `Rules`
            ranks by expected match points, which makes skunks count.
        opponent: How they throw and keep, as for `analyze_discards`.

    Raises:
        CribbageError: Unless the seat owes a move in a two-player game to 121 or less.

    Examples:
        >>> game = Game(seed=1)
        >>> best, *others = strategy.advise(game.view(game.turn))
        >>> len(others), best.win >= others[0].win
        (14, True)
    """
    if not isinstance(view, View):
        raise CribbageError(f"advise takes a View, from game.view(seat), not {quote(view)}")
    ADVICE.require(view.rules, "advice")
    if view.phase is Phase.OVER:
        raise IllegalMoveError("the game is over")
    if view.phase is Phase.COUNT:
        raise IllegalMoveError("a claim is due, and there is no choice in that: see score_hand")
    if view.seat not in view.waiting:
        raise IllegalMoveError(f"it is not seat {view.seat}'s turn")
    scores, target = view.scores, view.rules.target
    to_go = read_points_to_go(scores[view.seat], scores[1 - view.seat], target)
    return rank_moves(view, objective_for(to_go, match_scoring), habits_of(opponent, view.rules))


def rank_moves(view: View, objective: Objective, habits: Habits) -> tuple[Choice, ...]:
    if view.phase is Phase.DISCARD:
        return rank_discards(tuple(sorted(view.hand)), view.own_crib, objective, habits)
    return rank_plays(from_view(view), objective, habits)


def advise_discard(
    cards: Cards,
    *,
    own_crib: bool,
    my_score: int = 0,
    their_score: int = 0,
    target: int = STANDARD_TARGET,
    match_scoring: MatchScoring = "plain",
    opponent: Opponent | Literal["expert", "random"] = "expert",
) -> tuple[Choice, ...]:
    """The 15 discards from six cards, best first, ranked as `advise` ranks them.

    Unlike `analyze_discards`, this plays to the score, which is 0-0 if you give none.
    A card given as a bare rank is in no flush.

    Args:
        cards: The six cards dealt.
        own_crib: Whether you dealt.
        my_score: Before the deal.
        their_score: Before the deal.
        target: At most 121.
        match_scoring: As for `advise`.
        opponent: As for `analyze_discards`.

    Examples:
        >>> early = strategy.advise_discard("A-2-5-5-J-K", own_crib=False)
        >>> [card.rank for card in early[0].cards]
        [1, 2]
    """
    own_crib = own_crib_flag(own_crib)
    objective = objective_for(read_points_to_go(my_score, their_score, target), match_scoring)
    hand = read_dealt_hand(read_tokens(cards), STANDARD_RULES)
    return rank_discards(hand, own_crib, objective, habits_of(opponent))


def advise_play(
    keep: Cards,
    played: Cards,
    *,
    own_crib: bool,
    starter: CardLike,
    discards: Cards = (),
    my_score: int = 0,
    their_score: int = 0,
    target: int = STANDARD_TARGET,
    match_scoring: MatchScoring = "plain",
    opponent: Opponent | Literal["expert", "random"] = "expert",
) -> tuple[Choice, ...]:
    """Each card that you may lay now, best first, ranked as `advise` ranks them.

    Bare ranks work, and a card without its suit makes no flush or nobs in your hand.

    Args:
        keep: The four cards that you kept, with any that you have laid.
        played: Every card laid in this deal by either player, in order. Gos are worked out,
            and any counts and points in brackets are checked.
        own_crib: Whether you dealt.
        starter: The card turned.
        discards: The two that you threw, if you remember them.
        my_score: On the board now.
        their_score: On the board now.
        target: At most 121.
        match_scoring: As for `advise`.
        opponent: As for `analyze_discards`.

    Raises:
        CribbageError: If the position is impossible, or it is not your turn, with the reason.

    Examples:
        >>> strategy.advise_play("5H 7D 9C 9S", "9C 9D", own_crib=False, starter="6S")[0].cards
        (Card('9S'),)
    """
    own_crib = own_crib_flag(own_crib)
    objective = objective_for(read_points_to_go(my_score, their_score, target), match_scoring)
    return rank_plays(
        from_cards(keep, played, own_crib, starter, discards), objective, habits_of(opponent)
    )
