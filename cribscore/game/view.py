"""What one seat may know, and the protocol of a player who acts on it."""

from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal, get_type_hints

from cribscore.arguments import whole_number
from cribscore.cards import Card, card_text
from cribscore.event import Event, Log, events_in
from cribscore.game.board import Board
from cribscore.game.course import DISCARD, PLAY, Phase
from cribscore.game.events import Discarded, Resigned
from cribscore.game.moves import CLAIMS, Move, discards_from, plays_of
from cribscore.game.rules import Rules, hand_sizes
from cribscore.json_data import Node, json_data
from cribscore.scoring import Played

if TYPE_CHECKING:
    from cribscore.discard import Opponent
    from cribscore.game.game import Game
    from cribscore.game.state import DealState


_blank = object.__new__
_FIELDS = (
    *("rules", "seat", "dealer", "own_crib", "turn", "waiting", "phase", "scores"),
    *("previous_scores", "starter", "pile", "count", "events", "hand", "keep", "discards"),
    *("legal", "cards_left", "winner", "to_count", "counting_crib", "skunk_level"),
    "resigned",
)


class View:
    """All that one seat may know at one moment, and nothing else. `Game.view` makes them.

    It never changes, and equals any other view that shows the same.

    See Also:
        A `Player` chooses its moves from one, `strategy.advise` ranks them, and `batch.observe`
        encodes it as an array.

    Examples:
        >>> deal = Deal(["5H 5D 5C JS 2C 9D", "AH 3S 7D 8C QH KH"], "5S")
        >>> Game(dealer=0, deals=[deal]).view(1)
        <View of seat 1: discard, scores (0, 0), holding AH 3S 7D 8C QH KH>
    """

    _rules: Rules
    _seat: int
    _dealer: int
    _waiting: tuple[int, ...]
    _phase: Phase
    _board: Board
    _starter: Card | None
    _pile: tuple[Card, ...]
    _earlier: tuple[Log, ...]
    _log: Log
    _hand: tuple[Card, ...]
    _keep: tuple[Card, ...]
    _discards: tuple[Card, ...]
    _legal: tuple[Card, ...]
    _to_count: tuple[Card, ...]
    _counting_crib: bool
    __slots__ = (
        *("_rules", "_seat", "_dealer", "_waiting", "_phase", "_board", "_starter", "_pile"),
        *("_earlier", "_log", "_hand", "_keep", "_discards", "_legal", "_to_count"),
        "_counting_crib",
    )

    def __init__(self) -> None:
        raise TypeError("a View comes from Game.view or View.from_dict")

    @property
    def rules(self) -> Rules:
        """The terms of the game."""
        return self._rules

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._seat

    @property
    def dealer(self) -> int:
        """The seat that dealt."""
        return self._dealer

    @property
    def own_crib(self) -> bool:
        """Whether the crib scores for this seat's side."""
        return self._rules.side_of(self._seat) == self._rules.side_of(self._dealer)

    @property
    def turn(self) -> int | None:
        """The first of `waiting`, or None when the game is over."""
        return self._waiting[0] if self._waiting else None

    @property
    def waiting(self) -> tuple[int, ...]:
        """Every seat that has a move to make."""
        return self._waiting

    @property
    def phase(self) -> Phase:
        """Whether the game is waiting for discards, a card or a claim, or is over."""
        return self._phase

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores by side."""
        return self._board.scores

    @property
    def previous_scores(self) -> tuple[int, ...]:
        """By side, the score before its latest points: where its back peg stands."""
        return self._board.previous

    @property
    def starter(self) -> Card | None:
        """The card that the dealer turned, or None before the cut."""
        return self._starter

    @property
    def pile(self) -> tuple[Card, ...]:
        """The cards of the current count."""
        return self._pile

    @property
    def count(self) -> int:
        """The sum of the pile."""
        return sum([card.value for card in self._pile])

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything that the table has seen in this game."""
        return events_in(chain(*self._earlier, self._log))

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards that this seat holds now."""
        return self._hand

    @property
    def keep(self) -> tuple[Card, ...]:
        """The cards kept in this deal, laid or not. Empty until this seat has discarded."""
        return self._keep

    @property
    def discards(self) -> tuple[Card, ...]:
        """What this seat gave to the crib in this deal."""
        return self._discards

    @property
    def legal(self) -> tuple[Card, ...]:
        """The cards that this seat may lay or discard now. Empty when it owes no move."""
        return self._legal

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every legal move but `Resign`, in a fixed order. Empty when this seat owes none."""
        if self._seat not in self._waiting:
            return ()
        if self._phase is DISCARD:
            return discards_from(self._legal, self._rules.cards_discarded)
        if self._phase is PLAY:
            return plays_of(self._legal)
        return CLAIMS

    @property
    def resigned(self) -> int | None:
        """The seat that resigned, or None."""
        last = () if self.winner is None else events_in(self._log[-2:])
        return next((event.seat for event in last if isinstance(event, Resigned)), None)

    @property
    def cards_left(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        held = list(hand_sizes(self._rules, self._dealer))
        for event in events_of_this_deal(self):
            if isinstance(event, Discarded | Played):
                held[event.seat] -= 1 if isinstance(event, Played) else self._rules.cards_discarded
        return tuple(held)

    @property
    def winner(self) -> int | None:
        """The side that won, or None until the end."""
        return self._board.winner

    @property
    def to_count(self) -> tuple[Card, ...]:
        """The cards laid out for the seat whose turn it is to claim. Otherwise empty."""
        return self._to_count

    @property
    def counting_crib(self) -> bool:
        """Whether `to_count` is the crib."""
        return self._counting_crib

    @property
    def skunk_level(self) -> int | None:
        """None until the end. Then 0 for a plain win, 1 for a skunk and 2 for a double skunk."""
        return self._board.skunk_level

    def sample(
        self,
        seed: int | str | None = None,
        *,
        opponent: "Opponent | Literal['expert', 'random']" = "expert",
    ) -> "Game":
        """A game in this position, with the hidden cards drawn to fit all that this seat has seen.

        It honours the cards seen and every go, and owes nothing to the real hidden cards, or to the
        real deals to come. Its `deals` and its record begin with this deal.

        Args:
            seed: Fixes the draw and the later deals.
            opponent: How the others chose what to keep. With `"random"`, every holding that fits is
                equally likely.

        Returns:
            A new `Game`, in which this seat has this view.

        Raises:
            CribbageError: If the opponent or the seed is not valid.

        See Also:
            `batch.Games.sample` makes many such games at once.

        Examples:
            >>> view = Game(seed=1).view(0)
            >>> view.sample().view(0) == view
            True
        """
        # Here, since a guess at what others keep stands on this package.
        from cribscore.strategy.rollouts import sample_game

        return sample_game(self, seed, opponent)

    def to_dict(self, since: int = 0) -> dict[str, Any]:
        """Every field but `moves` as JSON data, fit to send to this seat's player.

        Args:
            since: How many of the first events to leave out, because the player has them already.

        Returns:
            A dict that `json.dumps` takes.

        Raises:
            CribbageError: If `since` is negative.

        Examples:
            >>> Game(dealer=0).view(1).to_dict()["events"]
            [{'type': 'dealt', 'dealer': 0}]
        """
        return view_data(
            self, events_in([*chain(*self._earlier, self._log)][whole_number("since", since, 0) :])
        )

    @classmethod
    def from_dict(cls, data: object) -> "View":
        """The view that `to_dict` gave this data for. It must have all the present deal's events.

        Keys that a later version has added are passed over. The events of earlier deals are checked
        only for their form and their seats.

        Args:
            data: JSON data, as `json.loads` gives it.

        Returns:
            The view.

        Raises:
            CribbageError: If it is not such data, saying where, or no game could give this view.

        Examples:
            >>> view = Game(seed=1).view(0)
            >>> View.from_dict(view.to_dict()) == view
            True
        """
        # Here, since the data is checked by playing a game, which stands on this file.
        from cribscore.game.view_reading import read_view

        return read_view(Node(data, "view"))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def _values(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in _FIELDS)

    def __repr__(self) -> str:
        return (
            f"<View of seat {self.seat}: {self.phase}, scores {self.scores}, "
            f"holding {card_text(self.hand) or 'nothing'}>"
        )


def view_of(deal: "DealState", seat: int) -> View:
    """One is made for every move, and an `__init__` with so many arguments takes twice as long."""
    view, pegging = _blank(View), deal.pegging
    view._rules = deal.rules
    view._seat = seat
    view._dealer = deal.dealer
    view._waiting = deal.waiting
    view._phase = deal.phase
    view._board = deal.board
    view._starter = deal.starter
    view._pile = pegging.pile
    view._earlier = deal.earlier
    view._log = deal.log
    view._hand = pegging.hands[seat]
    view._keep = deal.keeps[seat]
    view._discards = deal.discards[seat]
    if deal.to_show:
        view._legal = ()
        view._to_count = deal.cards_to_show()
        _, view._counting_crib = deal.to_show[0]
    else:
        view._legal = pegging.playable(seat) if seat in deal.waiting else ()
        view._to_count = ()
        view._counting_crib = False
    return view


def view_as_told(told: dict[str, Any]) -> View:
    """A view that nothing has checked yet. `told` has each of its slots, without the underscore."""
    view = _blank(View)
    for slot in View.__slots__:
        setattr(view, slot, told[slot[1:]])
    return view


@cache
def view_types() -> dict[str, Any]:
    return {name: get_type_hints(getattr(View, name).fget)["return"] for name in _FIELDS}


def view_data(view: View, events: tuple[Event, ...]) -> dict[str, Any]:
    given = {"rules": view.rules.to_dict(), "events": json_data(events)}
    return {
        name: given[name] if name in given else json_data(getattr(view, name)) for name in _FIELDS
    }


def events_of_this_deal(view: View) -> tuple[Event, ...]:
    return events_in(view._log)


def earlier_logs(view: View) -> tuple[Log, ...]:
    return view._earlier


def has_choice(view: View) -> bool:
    return view.phase is Phase.DISCARD or len({card.rank for card in view.legal}) > 1
