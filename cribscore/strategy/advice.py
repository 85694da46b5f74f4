"""The public entry points for advice."""

from cribscore.cards.parse import CardLike, Cards, read_tokens
from cribscore.checks import own_crib_flag
from cribscore.discard.analysis import read_dealt_hand
from cribscore.errors import CribbageError, IllegalMoveError, quote
from cribscore.game.rules import STANDARD_RULES, STANDARD_TARGET
from cribscore.game.view import Phase, View
from cribscore.strategy.choice import Choice
from cribscore.strategy.discards import rank_discards
from cribscore.strategy.plays import rank_plays
from cribscore.strategy.position import from_cards, from_view
from cribscore.strategy.winning import PointsToGo, read_points_to_go, require_supported


def advise(view: View) -> tuple[Choice, ...]:
    """Every move that a seat may make now, best first: by the chance of winning, then by points.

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
    require_supported(view.rules, "advice")
    if view.phase is Phase.OVER:
        raise IllegalMoveError("the game is over")
    if view.seat not in view.waiting:
        raise IllegalMoveError(f"it is not seat {view.seat}'s turn")
    scores, target = view.scores, view.rules.target
    return rank_moves(view, read_points_to_go(scores[view.seat], scores[1 - view.seat], target))


def rank_moves(view: View, needs: PointsToGo | None) -> tuple[Choice, ...]:
    """Best first. Without `needs`, by points alone."""
    if view.phase is Phase.DISCARD:
        return rank_discards(tuple(sorted(view.hand)), view.own_crib, needs)
    return rank_plays(from_view(view), needs)


def advise_discard(
    cards: Cards,
    *,
    own_crib: bool,
    my_score: int = 0,
    their_score: int = 0,
    target: int = STANDARD_TARGET,
) -> tuple[Choice, ...]:
    """The 15 discards from six cards, best first: by the chance of winning, then by points.

    Unlike `analyze_discards`, this counts how well each keep pegs, and plays to the score.
    Bare ranks are read as a hand with no flush in it.

    Examples:
        >>> early = strategy.advise_discard("A-2-5-5-J-K", own_crib=False)
        >>> [card.rank for card in early[0].cards]
        [1, 2]
    """
    own_crib = own_crib_flag(own_crib)
    needs = read_points_to_go(my_score, their_score, target)
    hand, suited = read_dealt_hand(read_tokens(cards), STANDARD_RULES)
    return rank_discards(hand, own_crib, needs, suited=suited)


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
) -> tuple[Choice, ...]:
    """Each card that you may lay now, best first: by the chance of winning, then by points.

    Bare ranks work, and then your hand counts no flush or nobs.

    Args:
        keep: The four cards that you kept, with any that you have laid.
        played: Every card laid in this deal by either player, in order. Gos are worked out.
        own_crib: Whether you dealt.
        starter: The card turned.
        discards: The two that you threw, if you remember them.
        my_score: On the board now.
        their_score: On the board now.
        target: At most 121.

    Raises:
        CribbageError: If the position is impossible, or it is not your turn, with the reason.

    Examples:
        >>> strategy.advise_play("5H 7D 9C 9S", "9C 9D", own_crib=False, starter="6S")[0].cards
        (Card('9S'),)
    """
    own_crib = own_crib_flag(own_crib)
    needs = read_points_to_go(my_score, their_score, target)
    return rank_plays(from_cards(keep, played, own_crib, starter, discards), needs)
