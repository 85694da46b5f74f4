"""One game, move by move."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from cribscore.cards.card import Card
from cribscore.cards.parse import (
    CardLike,
    Cards,
    card_text,
    find_card,
    parse_cards,
    read_one,
)
from cribscore.checks import whole_number
from cribscore.errors import CribbageError, IllegalMoveError, quote
from cribscore.event import Event
from cribscore.game import records
from cribscore.game.dealing import Deal, cut_for_deal, seed_text, shuffled_deal
from cribscore.game.rules import STANDARD_RULES, Rules, match_points, require_rules
from cribscore.game.state import Board, DealState, Move
from cribscore.game.view import Phase, Player, View

_MOST_SCRIPTED_DEALS = 1000


class Game:
    """A game of cribbage. It takes discards and cards, and does all the rest by itself.

    Args:
        rules: The number of players, the target and the match scoring.
        seed: An int or a str that fixes every shuffle for good. With none, the shuffles are secret.
        dealer: The seat that deals first. With none, the players cut for it.
        scores: The scores to start from, by side.
        deals: Up to 1,000 `Deal`s to play before any shuffled one. They need a `dealer`.

    Attributes:
        meta: Your own JSON data, such as the players' names. It is saved with the record.

    Examples:
        >>> game = Game(dealer=0, deals=[Deal(["5H 5D 5C JS 2C 9D", "AH 3S 7D 8C QH KH"], "5S")])
        >>> print(*game.discard("AH 3S"), *game.discard("2C 9D"))
        Seat 1 discards. Seat 0 discards. Seat 0 turns 5S.
        >>> game
        <Game to 121: scores (0, 0), seat 1 to play>
    """

    def __init__(
        self,
        rules: Rules = STANDARD_RULES,
        *,
        seed: int | str | None = None,
        dealer: int | None = None,
        scores: Iterable[int] | None = None,
        deals: Iterable[Deal] = (),
    ) -> None:
        self.meta: dict[str, Any] = {}
        self._rules = require_rules(rules)
        self._seed = seed_text(seed)
        self._scripted = _read_deals(rules, deals)
        self._cuts: tuple[Event, ...] = ()
        if dealer is None:
            if self._scripted:
                raise CribbageError("scripted deals need a dealer: pass dealer=0, for one")
            dealer, cuts = cut_for_deal(rules, self._seed)
            self._cuts = tuple(cuts)
        start = _read_scores(rules, scores)
        # Finished deals are never changed, so copies of the game share them.
        self._finished: tuple[DealState, ...] = ()
        self._earlier_events = self._cuts
        self._closed = False
        self._now = self._deal(self._seat("dealer", dealer), Board(start, start))

    @property
    def rules(self) -> Rules:
        """The terms of the game."""
        return self._rules

    @property
    def dealer(self) -> int:
        """The seat that dealt the current deal."""
        return self._now.dealer

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything that has happened, in order."""
        return self._earlier_events + self._now.events

    @property
    def phase(self) -> Phase:
        """Whether the game is waiting for discards or for a card, or is over."""
        return self._now.phase

    @property
    def waiting(self) -> tuple[int, ...]:
        """Every seat that owes a move, from the dealer's left."""
        return self._now.waiting

    @property
    def turn(self) -> int | None:
        """The first seat that owes a move, or None when the game is over."""
        return self._now.waiting[0] if self._now.waiting else None

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores by side. They stop at the target."""
        return self._now.board.scores

    @property
    def winner(self) -> int | None:
        """The side that won, or None until the end."""
        return self._now.winner

    @property
    def match_points(self) -> int | None:
        """What the win is worth under `rules.match_scoring`, or None until the end."""
        return None if self.winner is None else match_points(self._rules, self.scores)

    def discard(self, cards: Cards, *, seat: int | None = None) -> tuple[Event, ...]:
        """Give cards to the crib, and return what happened. Seats may discard in any order.

        `seat` defaults to `turn`.

        Raises:
            IllegalMoveError: With the reason. The game is left as it was.

        Examples:
            >>> game = Game(seed=1, dealer=0)
            >>> game.discard(game.view(0).hand[:2], seat=0)
            (Discarded(seat=0),)
        """
        seat = self._mover(seat, Phase.DISCARD)
        thrown = parse_cards(cards)
        due = self._rules.cards_discarded
        if len(thrown) != due:
            raise IllegalMoveError(
                f"seat {seat} must discard {due} card{'s' * (due > 1)}, not {len(thrown)}"
            )
        for card in thrown:
            if card not in self._now.deal.hands[seat]:
                raise IllegalMoveError(f"seat {seat} does not hold {card}")
        return self._apply(Move(Phase.DISCARD, seat, thrown))

    def play(self, card: CardLike, *, seat: int | None = None) -> tuple[Event, ...]:
        """Lay a card, and return what happened: any go, the show and the next deal included.

        `seat` defaults to `turn`. A bare rank lays the first card held of that rank.

        Raises:
            IllegalMoveError: With the reason. The game is left as it was.

        Examples:
            >>> deal = Deal(["5H 5D 5C JS 2C 9D", "AH 3S 7D 8C QH KH"], "5S")
            >>> game = Game(dealer=0, deals=[deal])
            >>> _ = game.discard("AH 3S"), game.discard("2C 9D"), game.play("KH")
            >>> print(*game.play("5D"))
            Seat 0 plays 5D for 15: fifteen two.
        """
        seat = self._mover(seat, Phase.PLAY)
        pegging = self._now.pegging
        written = card if type(card) is Card else read_one(card, "a play")
        held = find_card(written, pegging.hands[seat])
        if not held:
            raise IllegalMoveError(f"seat {seat} does not hold {written}")
        pegging.require_room(held[0], written)
        return self._apply(Move(Phase.PLAY, seat, (held[0],)))

    def step(self, player: Player) -> tuple[Event, ...]:
        """Have `player` make the move that is due, for the seat whose turn it is.

        Raises:
            IllegalMoveError: If the player's move is illegal, naming the seat and the move.

        Examples:
            >>> Game(dealer=0).step(bots.RandomBot())
            (Discarded(seat=1),)
        """
        phase = self._now.phase
        seat, discarding = self._mover(None, phase), phase is Phase.DISCARD
        view = self._view(seat)
        move: Any = player.discard(view) if discarding else player.play(view)
        try:
            return self.discard(move) if discarding else self.play(move)
        except CribbageError as error:
            raise IllegalMoveError(
                f"seat {seat} ({type(player).__name__}) tried to "
                f"{'discard' if discarding else 'play'} {_move_text(move)}: {error}"
            ) from None

    def view(self, seat: int) -> View:
        """All that `seat` may know now.

        Examples:
            >>> Game(dealer=0).view(0).own_crib
            True
        """
        return self._view(self._seat("seat", seat))

    def copy(self) -> Game:
        """An independent game in the same position, with the same deals to come.

        Examples:
            >>> game = Game(dealer=0)
            >>> _ = game.copy().step(bots.RandomBot())
            >>> game.waiting
            (1, 0)
        """
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._now, twin.meta, twin._closed = self._now.copy(), copy.deepcopy(self.meta), False
        return twin

    __copy__ = copy

    def undo(self) -> None:
        """Take back the last discard or card, with all that followed from it.

        Raises:
            IllegalMoveError: If no move has been made, or the game's match has moved on.

        Examples:
            >>> game = play_game([bots.RandomBot(), bots.RandomBot()])
            >>> game.undo()
            >>> game.winner is None
            True
        """
        if self._closed:
            raise IllegalMoveError("the match has gone on to its next game; undo in a copy()")
        if not self._now.moves:
            if not self._finished:
                raise IllegalMoveError("there is no move to undo")
            self._now, self._finished = self._finished[-1], self._finished[:-1]
            self._earlier_events = self._earlier_events[: -len(self._now.events)]
        self._now = self._now.without_last_move()

    def to_json(self) -> str:
        """The game's record. It holds every hidden card and the seed, so keep it from the players.

        Examples:
            >>> game = Game(seed=1)
            >>> Game.from_json(game.to_json()).view(0) == game.view(0)
            True
        """
        return records.dump("game", records.game_data(self))

    @classmethod
    def from_json(cls, text: str | bytes) -> Game:
        """Load a record, replaying and checking every move. Bytes may be UTF-8, 16 or 32.

        Raises:
            InvalidRecordError: If it is damaged, altered, too new or over 1 MB, saying where.

        Examples:
            >>> Game.from_json(Game(dealer=1, scores=(90, 85)).to_json())
            <Game to 121: scores (90, 85), seat 0 to discard>
        """
        return records.read_game(records.load("game", text), cls)

    def __repr__(self) -> str:
        due = f"seat {self.turn} to {self.phase}"
        state = due if self.winner is None else f"side {self.winner} won"
        return f"<Game to {self._rules.target}: scores {self.scores}, {state}>"

    def _seat(self, name: str, seat: object) -> int:
        return whole_number(name, seat, 0, self._rules.players - 1)

    def _mover(self, seat: int | None, phase: Phase) -> int:
        """The seat that is moving, if it owes a move of this kind."""
        now = self._now
        if not now.waiting:
            raise IllegalMoveError("the game is over")
        if phase is not now.phase:
            raise IllegalMoveError(
                f"no card can be played until seat {now.waiting[0]} has discarded"
                if phase is Phase.PLAY
                else f"the discards are over: seat {now.waiting[0]} must play a card"
            )
        if seat is None:
            return now.waiting[0]
        try:
            seat = self._seat("seat", seat)
        except CribbageError as error:
            raise IllegalMoveError(str(error)) from None
        if seat not in now.waiting:
            raise IllegalMoveError(
                f"it is seat {now.waiting[0]}'s turn, not seat {seat}'s"
                if phase is Phase.PLAY
                else f"seat {seat} has already discarded"
            )
        return seat

    def _apply(self, move: Move) -> tuple[Event, ...]:
        now = self._now
        events = now.apply(move)
        if now.waiting or now.winner is not None:
            return events
        self._finished += (now,)
        self._earlier_events += now.events
        self._now = self._deal((now.dealer + 1) % self._rules.players, now.board)
        return events + self._now.events

    def _deal(self, dealer: int, board: Board) -> DealState:
        number = len(self._finished)
        if number < len(self._scripted):
            deal = self._scripted[number]
        else:
            deal = shuffled_deal(self._rules, self._seed, number, dealer)
        return DealState(self._rules, deal, dealer, board)

    def _view(self, seat: int) -> View:
        now, rules = self._now, self._rules
        # A view is made for every move, and a frozen dataclass's __init__ is slow.
        fields = {
            "rules": rules,
            "seat": seat,
            "dealer": now.dealer,
            "own_crib": rules.side_of(seat) == now.crib_side,
            "turn": now.waiting[0] if now.waiting else None,
            "waiting": now.waiting,
            "phase": now.phase,
            "scores": now.board.scores,
            "previous_scores": now.board.previous,
            "starter": now.starter,
            "pile": now.pegging.pile,
            "count": now.pegging.count,
            "events": self._earlier_events + now.events,
            "hand": now.pegging.hands[seat],
            "keep": now.keeps[seat],
            "discards": now.discards[seat],
            "legal": now.legal(seat),
            "cards_left": tuple(map(len, now.pegging.hands)),
        }
        view = object.__new__(View)
        object.__setattr__(view, "__dict__", fields)
        return view


def deals_of(game: Game) -> tuple[DealState, ...]:
    """Every deal so far, hidden cards and all, for records and review."""
    return (*game._finished, game._now)


def opening(game: Game) -> dict[str, Any]:
    """The arguments that start this game again."""
    first = deals_of(game)[0]
    return {
        "rules": game.rules,
        "seed": game._seed,
        "dealer": None if game._cuts else first.dealer,
        "scores": first.opening_board.scores,
        "deals": game._scripted,
    }


def replay(game: Game) -> Iterator[tuple[int, View, Move]]:
    """Each move so far, with its deal's number and what its player could see."""
    again = Game(**opening(game))
    for number, deal in enumerate(deals_of(game)):
        for move in deal.moves:
            yield number, again.view(move.seat), move
            again._apply(move)


def _move_text(move: object) -> str:
    cards: Any = move if isinstance(move, list | tuple) else [move]
    return card_text(cards) if cards and all(type(c) is Card for c in cards) else quote(move)


def _read_scores(rules: Rules, scores: Iterable[int] | None) -> tuple[int, ...]:
    if scores is None:
        return (0,) * rules.sides
    ordered = isinstance(scores, Iterable) and not isinstance(scores, str | bytes | dict | set)
    listed = list(islice(scores, rules.sides + 1)) if ordered else []
    if len(listed) != rules.sides:
        raise CribbageError(
            f"scores must hold one score for each of the {rules.sides} sides, not {quote(scores)}"
        )
    return tuple(whole_number("a starting score", score, 0, rules.target - 1) for score in listed)


def _read_deals(rules: Rules, deals: Iterable[Deal]) -> tuple[Deal, ...]:
    if not isinstance(deals, Iterable):
        raise CribbageError(f"deals must be a list of Deal, not {quote(deals)}")
    listed = tuple(islice(deals, _MOST_SCRIPTED_DEALS + 1))
    if len(listed) > _MOST_SCRIPTED_DEALS:
        raise CribbageError(f"a game takes at most {_MOST_SCRIPTED_DEALS:,} scripted deals")
    for number, deal in enumerate(listed):
        if not isinstance(deal, Deal):
            raise CribbageError(f"deals[{number}] must be a Deal, not {quote(deal)}")
        if len(deal.hands) != rules.players:
            raise CribbageError(
                f"deals[{number}] has {len(deal.hands)} hands, for {rules.players} players"
            )
    return listed
