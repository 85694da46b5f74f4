"""The one encoding of what a player knows, shared by `Games`, `observe` and the environment."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribscore.cards import Card, CardLike
from cribscore.data import Array, Ints
from cribscore.errors import CribbageError, IllegalMoveError, quote
from cribscore.game import Phase, Rules, View, evaluator_for, events_of_this_deal
from cribscore.scoring import (
    CARDS,
    HAND_SIZE,
    CountEnded,
    Played,
    SaidGo,
)
from cribscore.strategy.rollouts import EMPTY, Deals, Plays, values_of

# People have trained on this layout, so it has room for no more than these.
_MOST_PLAYERS, _MOST_SIDES = 4, 3
MOST_LAID = _MOST_PLAYERS * HAND_SIZE
_CARD_SETS = 5
_NUMBERS = 9
SIZE = _CARD_SETS * CARDS + 2 * MOST_LAID + _NUMBERS


class Knowledge(NamedTuple):
    """One player's standpoint in each of n games. Lists of ids are padded with -1."""

    hand: Ints  # (n, any)
    discards: Ints  # (n, any)
    starter: Ints  # (n, 1)
    laid: Ints  # (n, any): every card of this deal, in order.
    laid_by: Ints  # (n, any): how many seats to the player's left each came from.
    pile_size: Ints
    pile_count: Ints
    gos: Ints  # How many others have said go in this count.
    discarding: Array
    own_crib: Array
    dealer: Ints  # How many seats to the player's left.
    needs: Ints  # (n, sides): the player's own side first, then going left.


def require_encodable(rules: Rules, what: str) -> None:
    evaluator_for(rules, what)
    if rules.sides > _MOST_SIDES:
        raise CribbageError(f"there is no {what} for four who play each for themselves")
    if rules.counting != "automatic":
        raise CribbageError(f"{what} needs automatic counting, not {rules.counting!r}")


def encode(known: Knowledge) -> NDArray[np.int16]:
    """Lays the knowledge out as `observe` describes."""
    games = len(known.hand)
    encoded = np.zeros((games, SIZE), np.int16)
    own = known.laid_by == 0
    card_sets = (
        known.hand,
        known.discards,
        known.starter,
        np.where(own, known.laid, -1),
        np.where(own, -1, known.laid),
    )
    for place, ids in enumerate(card_sets):
        game, column = np.nonzero(ids >= 0)
        encoded[game, ids[game, column].astype(np.intp) + place * CARDS] = 1
    numbers = (
        *(known.pile_size, known.pile_count, known.gos, known.discarding),
        *(known.own_crib, known.dealer, known.needs),
    )
    start = _CARD_SETS * CARDS
    for block, width in (
        (known.laid // 4 + 1, MOST_LAID),
        ((known.laid_by + 1) * (known.laid >= 0), MOST_LAID),
        (np.column_stack(numbers), _NUMBERS),
    ):
        encoded[:, start : start + block.shape[1]] = block
        start += width
    return encoded


def knowledge_in(deals: Deals, me: Ints) -> Knowledge:
    """What the player at the place `me` knows in each game."""
    rules, plays, thrown = deals.rules, deals.plays, len(deals.throwers)
    games, players, nothing = np.arange(len(me)), rules.players, np.zeros(len(me), np.int8)
    hands, from_first = (plays.hands, (me - plays.turn) % players) if plays else (deals.hands, me)
    hand = hands[from_first, :, games]
    laid, layers = deals.moves[thrown:], deals.movers[thrown:]
    pile_size, gos = _this_count(plays, me, laid, layers) if plays else (nothing, nothing)
    sides = (me[:, None] + np.arange(rules.sides)) % rules.sides
    return Knowledge(
        hand=np.where(hand == EMPTY, -1, hand),
        discards=np.where(deals.movers[:thrown] == me, deals.moves[:thrown], -1).T,
        starter=(deals.starter if plays else nothing - 1)[:, None],
        laid=laid.T,
        laid_by=((layers - me) % players).T,
        pile_size=pile_size,
        pile_count=plays.count if plays else nothing,
        gos=gos,
        discarding=np.full(len(me), plays is None),
        own_crib=me % rules.sides == rules.side_of(players - 1),
        dealer=players - 1 - me,
        needs=rules.target - deals.pegs.scores[sides, games[:, None]],
    )


def _this_count(plays: Plays, me: Ints, laid: Ints, layers: Ints) -> tuple[Array, Array]:
    """How many cards are in it, and how many others have said go: those passed over with cards."""
    players = len(plays.hands)
    places = (plays.turn + np.arange(players, dtype=np.int8)[:, None]) % players
    left, size, after = plays.count.copy(), np.zeros_like(plays.count), plays.turn
    is_passed = np.zeros(places.shape, bool)
    for cards, layer in zip(laid[::-1], layers[::-1], strict=True):
        if (is_in := (cards >= 0) & (left > 0)).any():
            is_passed |= is_in & ((places - layer - 1) % players < (after - layer - 1) % players)
            left, size, after = left - is_in * values_of(cards), size + is_in, layer
    return size, (is_passed & (plays.hands[:, 0] != EMPTY) & (places != me)).sum(axis=0)


def observe(view: View, *, discarding: CardLike | None = None) -> NDArray[np.int16]:
    """A view in the encoding of `Games.observe`, so that a trained policy can be a `Player`.

    It is from that seat's standpoint, and all zeros once the game is over.

    | Index | Holds |
    |---|---|
    | 0 to 51 | 1 for each card held, by id |
    | 52 to 103 | the cards that I have thrown to this crib |
    | 104 to 155 | the starter, once turned |
    | 156 to 207 | the cards that I have laid in this deal |
    | 208 to 259 | the cards that others have laid |
    | 260 to 275 | the rank, 1 to 13, of each card laid in this deal, in order; then zeros |
    | 276 to 291 | who laid each: 1 for me, 2 for the seat to my left, and so on |
    | 292 | how many of those cards are in the current count |
    | 293 | the count |
    | 294 | how many others have said go in this count |
    | 295 | 1 while discarding |
    | 296 | 1 if the crib is my side's |
    | 297 | how many seats to my left the dealer is |
    | 298 to 300 | the points that each side still needs, mine first; 0 if there is no third side |

    Args:
        view: What one seat knows.
        discarding: The first card of a throw, when a policy that discards a card at a time is
            choosing the second.

    Returns:
        An array of 301 numbers.

    Raises:
        CribbageError: If this kind of game has no observation, or that card cannot be thrown.

    See Also:
        `batch.Games.observe` encodes many games at once.

    Examples:
        >>> view = Game(seed=1).view(0)
        >>> observation = batch.observe(view)
        >>> observation.shape, int(observation[:52].sum())
        ((301,), 6)
        >>> int(batch.observe(view, discarding=view.hand[0])[:52].sum())
        5
    """
    if not isinstance(view, View):
        raise CribbageError(f"observe takes a View, from game.view(seat), not {quote(view)}")
    require_encodable(view.rules, "observation")
    hand, discards = view.hand, view.discards
    if discarding is not None:
        first = Card(discarding)
        if view.phase is not Phase.DISCARD or first not in view.legal:
            raise IllegalMoveError(f"seat {view.seat} cannot discard {first} now")
        hand, discards = tuple(card for card in hand if card is not first), (first,)
    if view.phase is Phase.OVER:
        return np.zeros(SIZE, np.int16)

    rules = view.rules
    laid, gos = [], 0
    for event in events_of_this_deal(view):
        if isinstance(event, Played):
            laid.append(event)
        elif isinstance(event, SaidGo):
            gos += event.seat != view.seat
        elif isinstance(event, CountEnded):
            gos = 0
    known = (
        [card.id for card in hand],
        [card.id for card in discards],
        [-1 if view.starter is None else view.starter.id],
        [event.card.id for event in laid],
        [(event.seat - view.seat) % rules.players for event in laid],
        len(view.pile),
        view.count,
        gos,
        view.phase is Phase.DISCARD,
        view.own_crib,
        (view.dealer - view.seat) % rules.players,
        [rules.target - view.scores[rules.side_of(view.seat + i)] for i in range(rules.sides)],
    )
    observation: Array = encode(Knowledge(*(np.array([part], np.int16) for part in known)))[0]
    return observation
