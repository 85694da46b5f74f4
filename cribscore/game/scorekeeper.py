"""Keeps score of a game that is played with real cards."""

import copy
import re
from collections.abc import Callable, Iterable
from itertools import chain
from numbers import Number
from operator import methodcaller
from typing import Self, SupportsInt, cast

from cribscore.arguments import whole_score
from cribscore.cards import BareCard, Card, CardLike, Cards, card_of, parse_ranks, read_one
from cribscore.errors import CribbageError, IllegalMoveError
from cribscore.event import Event, events_in
from cribscore.game.board import first_board
from cribscore.game.course import COUNT, DISCARD, PLAY, Phase
from cribscore.game.rules import (
    HIGHEST_TARGET,
    STANDARD_RULES,
    Rules,
    left_of,
    match_points,
    read_seat,
    require_rules,
)
from cribscore.game.start import opening_scores
from cribscore.game.table_deal import TableDeal
from cribscore.scoring import HIGHEST_HAND

_Step = Callable[[TableDeal], None]


class Scorekeeper:
    """Keeps score for people who hold real cards. It is told only what the table sees.

    Tell it the starter, each card and each go, and then each hand. It follows the turns, pegs every
    point, goes on to the next deal and ends the game. A step that is refused changes nothing.

    Args:
        rules: The terms of the game. The default is six-card cribbage for two, to 121.
        dealer: The seat that deals first. Seats are counted from 0, and go to the left.
        scores: The scores to start from, by side. In five-card cribbage, they are taken to include
            the three for last.

    Raises:
        CribbageError: If an argument is not valid under the rules.

    See Also:
        `Game` deals the cards itself, `score_pegging` scores a play that is over, and `svg.board`
        draws the pegs.

    Examples:
        >>> keeper = Scorekeeper(dealer=0)
        >>> _ = keeper.cut("JS"), keeper.lay("7H")
        >>> print(*keeper.lay("8D"))
        Seat 0 plays 8D for 15: fifteen two.
        >>> keeper
        <Scorekeeper to 121: scores (4, 0), seat 1 is to lay a card or say go>
    """

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        dealer: int,
        scores: Iterable[SupportsInt] | None = None,
    ) -> None:
        rules = STANDARD_RULES if rules is None else require_rules(rules)
        dealer = read_seat(rules, dealer, "dealer")
        board, head_start = first_board(rules, dealer, opening_scores(rules, scores))
        self._deal = TableDeal(rules, dealer, board, (head_start,))
        # To undo, the present deal is told again of all its steps but the last.
        self._steps: list[_Step] = []
        self._finished: list[tuple[TableDeal, list[_Step]]] = []

    @property
    def rules(self) -> Rules:
        """The terms of the game."""
        return self._deal.rules

    @property
    def phase(self) -> Phase:
        """What comes next: `cut` in `DISCARD`, `lay` or `go` in `PLAY`, and `show` in `COUNT`."""
        return self._deal.phase

    @property
    def turn(self) -> int | None:
        """The seat that is to turn the starter, play or show. None when the game is over."""
        deal = self._deal
        if deal.phase is DISCARD:
            return deal.dealer
        return deal.waiting[0] if deal.waiting else None

    @property
    def dealer(self) -> int:
        """The seat that dealt the present deal."""
        return self._deal.dealer

    @property
    def starter(self) -> Card | None:
        """The card turned in the present deal, or None before the cut."""
        return self._deal.starter

    @property
    def pile(self) -> tuple[Card, ...]:
        """The cards of the present count."""
        return self._deal.pegging.pile

    @property
    def count(self) -> int:
        """The sum of the pile."""
        return self._deal.pegging.count

    @property
    def counting_crib(self) -> bool:
        """Whether it is the crib that `show` is to count next."""
        return any(crib for _, crib in self._deal.to_show[:1])

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores by side. They stop at the target."""
        return self._deal.board.scores

    @property
    def previous_scores(self) -> tuple[int, ...]:
        """By side, the score before its latest points: where its back peg stands."""
        return self._deal.board.previous

    @property
    def winner(self) -> int | None:
        """The side that won, or None until the end."""
        return self._deal.board.winner

    @property
    def skunk_level(self) -> int | None:
        """None until the end. Then 0 for a plain win, 1 for a skunk and 2 for a double skunk."""
        return self._deal.board.skunk_level

    @property
    def match_points(self) -> int | None:
        """What the win is worth under `rules.match_scoring`, or None until the end."""
        return match_points(self.rules, self.skunk_level)

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything that has happened, in order."""
        return events_in(chain(*self._deal.earlier, self._deal.log))

    def cut(self, card: CardLike) -> tuple[Event, ...]:
        """The dealer turns the starter, and pegs his heels if it is a jack.

        Args:
            card: The starter. A bare rank will do.

        Returns:
            The events that followed. They begin with the discards, which the cut shows are over.

        Raises:
            CribbageError: If it is not one card, or this deal has had its cut.

        Examples:
            >>> print(Scorekeeper(dealer=0).cut("JS")[-1])
            Seat 0 turns JS: two for his heels.
        """
        self._require(DISCARD, "the starter has been turned")
        return self._take(methodcaller("cut", _read_card(card, "the starter")))

    def lay(self, card: CardLike) -> tuple[Event, ...]:
        """The seat whose turn it is lays a card.

        Args:
            card: The card laid. A bare rank will do.

        Returns:
            The events that followed, with the end of the count if nobody else has a card to lay.

        Raises:
            CribbageError: If the card has been seen in this deal, would pass 31, or shows that a go
                was false.

        Examples:
            >>> keeper = Scorekeeper(dealer=0)
            >>> _ = keeper.cut("2"), keeper.lay("K")
            >>> print(*keeper.lay("K"))
            Seat 0 plays K for 20: a pair is two.
        """
        self._require(PLAY, "no card can be laid")
        return self._take(methodcaller("play", _read_card(card, "a play")))

    def go(self) -> tuple[Event, ...]:
        """The seat whose turn it is has no card that fits.

        After the others have said go, the turn comes back to the player of the last card, if they
        hold any more. Their go ends the count, and pegs their point.

        Returns:
            The events that followed, in order.

        Raises:
            CribbageError: If the seat must be holding a card that fits.

        Examples:
            >>> keeper = Scorekeeper(dealer=0)
            >>> _ = keeper.cut("2"), keeper.lay("K"), keeper.lay("9"), keeper.lay("8")
            >>> print(*keeper.go(), *keeper.go())
            Seat 0 says go. Seat 1 scores one for the go.
        """
        self._require(PLAY, "nobody can say go")
        return self._take(TableDeal.go)

    def show(
        self, cards_or_points: Cards | int | None = None, *, claim: int | None = None
    ) -> tuple[Event, ...]:
        """Count the next hand in order, and last the crib.

        Points are a player's claim. If the cards are known, it is checked: no more is pegged than
        they are worth, and under muggins the opponent takes the difference. Ranks alone make no
        flush or nobs, but a claim that their suits could explain is believed.

        Args:
            cards_or_points: The cards without the starter, or the points that the player claims for
                them, as a number or as text. A hand that was all laid needs neither.
            claim: The points that the player claims, when you give the cards too.

        Returns:
            The events that followed. After the crib they include the next deal.

        Raises:
            CribbageError: If the cards are needed and not given, or are not those that were laid.
                Also if one has been seen elsewhere, or shows that a go was false.

        Examples:
            >>> keeper = Scorekeeper(dealer=0)
            >>> _ = keeper.cut("5S")
            >>> for card in "4H AS 5H 2S 6C AD 2D 3D".split():
            ...     _ = keeper.lay(card)
            >>> print(*keeper.show(), *keeper.show(), *keeper.show(4), sep="\\n")
            Seat 1 shows 2D 4H 5H 6C: fifteen two, fifteen four and a double run is twelve.
            Seat 0 shows AD AS 2S 3D: a double run is eight.
            Seat 0 counts 4 for the crib.
            Seat 1 deals.
        """
        self._require(COUNT, "nothing can be shown")
        cards, points = None, cast(object, claim)
        if isinstance(cards_or_points, str) and re.fullmatch(r"\s*[0-9]{1,2}\s*", cards_or_points):
            cards_or_points = int(cards_or_points)  # No hand is written so.
        if isinstance(cards_or_points, Number):
            if claim is not None:
                raise CribbageError("the points are given twice: claim= goes with cards")
            points = cards_or_points
        elif cards_or_points is not None:
            cards = parse_ranks(cast(Cards, cards_or_points))
        claimed = None if points is None else whole_score("a claim", points, 0, HIGHEST_HAND)
        return self._take(methodcaller("count_next", cards, claimed))

    def peg(self, seat: int, points: int) -> tuple[Event, ...]:
        """Peg points that the cards do not give, as for muggins, a penalty or a correction.

        Args:
            seat: The seat whose side is to move. It need not be its turn.
            points: How many holes to move. A negative number goes back, as far as 0.

        Returns:
            The events that followed, with the win if this reaches the target.

        Raises:
            CribbageError: If the game is over, the seat is unknown, or a score would go under 0.

        Examples:
            >>> print(*Scorekeeper(dealer=0, scores=(119, 100)).peg(0, 2))
            Seat 0 pegs 2. Side 0 wins.
        """
        self._require(self.phase, "")
        seat = read_seat(self.rules, seat)
        points = whole_score(
            "points", points, -self.scores[self.rules.side_of(seat)], HIGHEST_TARGET
        )
        return self._take(methodcaller("peg", seat, points))

    def undo(self) -> None:
        """Take back the last `cut`, `lay`, `go`, `show` or `peg`, with all that followed from it.

        Raises:
            IllegalMoveError: If there is no step to take back.

        Examples:
            >>> keeper = Scorekeeper(dealer=0)
            >>> _ = keeper.cut("JS")
            >>> keeper.undo()
            >>> keeper.scores, keeper.starter
            ((0, 0), None)
        """
        if not self._steps:
            if not self._finished:
                raise IllegalMoveError("there is no step to undo")
            self._deal, self._steps = self._finished.pop()
        self._steps.pop()
        last = self._deal
        self._deal = TableDeal(last.rules, last.dealer, last.opening_board, last.earlier)
        for step in self._steps:
            step(self._deal)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        state = self._due() if self.winner is None else f"side {self.winner} won"
        return f"<Scorekeeper to {self.rules.target}: scores {self.scores}, {state}>"

    def _require(self, phase: Phase, refusal: str) -> None:
        if not self._deal.waiting:
            raise IllegalMoveError("the game is over")
        if self._deal.phase is not phase:
            raise IllegalMoveError(f"{refusal}: {self._due()}")

    def _due(self) -> str:
        if self.phase is COUNT:
            return f"{self._deal.due()} is to be shown"
        what = "turn the starter" if self.phase is DISCARD else "lay a card or say go"
        return f"seat {self.turn} is to {what}"

    def _take(self, step: _Step) -> tuple[Event, ...]:
        """Take a step, deal again if it ends the deal, and give the events that followed."""
        deal, known = self._deal, len(self._deal.log)
        step(deal)
        self._steps.append(step)
        if deal.waiting or deal.board.winner is not None:
            return events_in(deal.log[known:])
        self._finished.append((deal, self._steps))
        dealer, earlier = left_of(deal.rules, deal.dealer), (*deal.earlier, deal.log)
        self._deal, self._steps = TableDeal(deal.rules, dealer, deal.board, earlier), []
        return events_in(deal.log[known:] + self._deal.log)


def _read_card(card: CardLike, what: str) -> Card:
    if type(card) is Card:
        return card
    rank, suit, _ = read_one(card, what)
    return card_of(rank, 0, BareCard) if suit is None else card_of(rank, suit)
