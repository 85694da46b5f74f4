"""One game, move by move."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from cribscore.arguments import whole_number
from cribscore.cards import Card, CardLike, Cards, card_text, find_card, parse_cards, read_one
from cribscore.errors import CribbageError, IllegalMoveError, quote
from cribscore.event import Event, Log, events_in
from cribscore.game import records
from cribscore.game.board import Board, with_winner
from cribscore.game.dealing import Deal, cut_for_deal, seed_text, shuffled_deal
from cribscore.game.events import three_for_last
from cribscore.game.moves import Claim, Discard, Move, Play, Resign
from cribscore.game.records import Opening
from cribscore.game.rules import (
    STANDARD_RULES,
    Rules,
    hand_sizes,
    left_of,
    require_rules,
    scheme_points,
    spread,
    starting_scores,
    throwers,
    variant_of,
)
from cribscore.game.score_sheet import transcript
from cribscore.game.state import DISCARD, PLAY, DealRecord, DealState, moves_of, win_of
from cribscore.game.view import Phase, Player, View
from cribscore.scoring import HIGHEST_HAND
from cribscore.text import counted

T = TypeVar("T")
_MOST_SCRIPTED_DEALS = 1000
# Why a kind of move is refused, and what is due instead.
_NOT_NOW = {
    Phase.DISCARD: "the discards are over",
    Phase.PLAY: "no card can be played",
    Phase.COUNT: "nothing can be claimed",
}
_DUE = {
    Phase.DISCARD: " until seat {} has discarded",
    Phase.PLAY: ": seat {} must play a card",
    Phase.COUNT: ": seat {} must claim",
}


class Game:
    """A game of cribbage. It takes discards, cards and any claims, and does the rest by itself.

    Args:
        rules: The number of players, the variant, the target and who counts.
        seed: An int or a str that fixes every shuffle for good. With none, the shuffles are secret.
        dealer: The seat that deals first. With none, the players cut for it.
        scores: The scores to start from, by side. A five-card game that is given them has had its
            three for last already.
        deals: Up to 1,000 `Deal`s to play before any shuffled one. They need a `dealer`.

    Attributes:
        meta: Your own JSON data, such as the players' names. It is saved with the record.

    Raises:
        CribbageError: If an argument is not valid under the rules.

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
        text, scripted = seed_text(seed), _read_deals(rules, deals)
        log: Log = ()
        if dealer is not None:
            first_dealer = dealer = self._seat("dealer", dealer)
        elif scripted:
            raise CribbageError("scripted deals need a dealer: pass dealer=0, for one")
        else:
            first_dealer, log = cut_for_deal(rules, text)
        _require_hands_fit(rules, scripted, first_dealer)
        start = read_starting_scores(rules, scores)
        board, head_start = Board(start, start), variant_of(rules).head_start * (scores is None)
        for side, points in enumerate(starting_scores(rules, first_dealer) if head_start else ()):
            if points:
                board = board.after(side, points, rules.target)
                log += ((three_for_last, side, points),)
                if board.winner is not None:
                    board = with_winner(board, rules)
                    log += (win_of(board, rules),)
        self._opening = Opening(rules, text, dealer, None if head_start else start, scripted)
        # Finished deals are never changed, so copies of the game share them.
        self._finished: tuple[DealState, ...] = ()
        self._closed = False
        self._now = self._deal(first_dealer, board, (log,))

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
        return events_in(chain(*self._now.earlier, self._now.log))

    @property
    def deals(self) -> tuple[DealRecord, ...]:
        """Every deal so far, the present one last. They hold the hidden cards, as a record does."""
        return tuple([deal.record() for deal in (*self._finished, self._now)])

    @property
    def phase(self) -> Phase:
        """Whether the game is waiting for discards, a card or a claim, or is over."""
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
        return self._now.board.winner

    @property
    def skunk_level(self) -> int | None:
        """None until the end. Then 0 for a plain win, 1 for a skunk and 2 for a double skunk."""
        return self._now.board.skunk_level

    @property
    def match_points(self) -> int | None:
        """What the win is worth under `rules.match_scoring`, or None until the end."""
        level = self.skunk_level
        return None if level is None else scheme_points(self._rules.match_scoring)[level]

    @property
    def spread(self) -> int | None:
        """The winner's score less the best other, and never below 0. None until the end."""
        return None if self.winner is None else spread(self.scores, self.winner)

    @property
    def resigned(self) -> int | None:
        """The seat that resigned, or None."""
        return self._now.view(0).resigned

    def apply(self, move: Move, seat: int) -> tuple[Event, ...]:
        """Make any move, and return what happened: any go, the show and the next deal included.

        Args:
            move: One of that seat's `View.moves`, or `Resign()`.
            seat: Who makes it. A server takes this from its own login.

        Returns:
            The events that followed, in order.

        Raises:
            IllegalMoveError: With a reason that tells the seat nothing that its view does not. The
                game is left as it was.

        Examples:
            >>> game = Game(seed=1)
            >>> while (seat := game.turn) is not None:
            ...     _ = game.apply(game.view(seat).moves[0], seat)
            >>> max(game.scores)
            121
        """
        seat = _move_number("seat", seat, self._rules.players - 1)
        match move:
            case Discard(cards):
                return self.discard(cards, seat=seat)
            case Play(card):
                return self.play(card, seat=seat)
            case Claim(points):
                return self.claim(points, seat=seat)
            case Resign():
                self._mover(None, self._now.phase)
                return self._telling(lambda seat, _: self._now.resign(seat), seat, move)
        raise IllegalMoveError(
            f"a move is a Discard, a Play, a Claim or a Resign, not {quote(move)}"
        )

    def discard(self, cards: Cards, *, seat: int | None = None) -> tuple[Event, ...]:
        """Give cards to the crib, and return what happened. Seats may discard in any order.

        Args:
            cards: As many as the rules ask for.
            seat: Who discards. The default is `turn`.

        Returns:
            The events that followed, in order.

        Raises:
            IllegalMoveError: With the reason. The game is left as it was.

        Examples:
            >>> game = Game(seed=1, dealer=0)
            >>> game.discard(game.view(0).hand[:2], seat=0)
            (Discarded(seat=0),)
        """
        return self._telling(self._discard, self._mover(seat, Phase.DISCARD), cards)

    def play(self, card: CardLike, *, seat: int | None = None) -> tuple[Event, ...]:
        """Lay a card, and return what happened: any go, the show and the next deal included.

        Args:
            card: A card held. A bare rank lays the first card of that rank.
            seat: Who lays it. The default is `turn`.

        Returns:
            The events that followed, in order.

        Raises:
            IllegalMoveError: With the reason. The game is left as it was.

        Examples:
            >>> deal = Deal(["5H 5D 5C JS 2C 9D", "AH 3S 7D 8C QH KH"], "5S")
            >>> game = Game(dealer=0, deals=[deal])
            >>> _ = game.discard("AH 3S"), game.discard("2C 9D"), game.play("KH")
            >>> print(*game.play("5D"))
            Seat 0 plays 5D for 15: fifteen two.
        """
        return self._telling(self._play, self._mover(seat, Phase.PLAY), card)

    def claim(self, points: int, *, seat: int | None = None) -> tuple[Event, ...]:
        """Count the hand or crib that is laid out, and return what happened.

        This is for rules with `counting="manual"` or `"muggins"`.

        Args:
            points: What the seat says that `view.to_count` is worth, from 0 to 29.
            seat: Who is claiming. It defaults to `turn`.

        Returns:
            The events that followed, in order.

        Raises:
            IllegalMoveError: With the reason. The game is left as it was.

        Examples:
            >>> deal = Deal(["5H 5D 5C JS 2C 9D", "AH 3S 7D 8C QH KH"], "5S")
            >>> game = Game(Rules(counting="muggins"), dealer=0, deals=[deal])
            >>> while game.phase is not Phase.COUNT:
            ...     _ = game.step(bots.GreedyBot())
            >>> game.claim(2)[-1]
            Muggins(seat=0, points=2)
        """
        return self._telling(self._claim, self._mover(seat, Phase.COUNT), points)

    def step(self, player: Player, *, seat: int | None = None) -> tuple[Event, ...]:
        """Have `player` make the move that is due. One with no `claim` method counts correctly.

        Args:
            player: Who chooses the move.
            seat: The seat that it moves for, which matters while several owe a discard. It defaults
                to `turn`.

        Returns:
            The events that followed, in order.

        Raises:
            IllegalMoveError: If the player's move is illegal, naming the seat and the move.

        Examples:
            >>> Game(dealer=0).step(bots.RandomBot(), seat=0)
            (Discarded(seat=0),)
        """
        return self._telling(self._ask, self._mover(seat, self._now.phase), player)

    def view(self, seat: int) -> View:
        """All that `seat` may know now.

        Args:
            seat: A seat, counted from 0.

        Returns:
            A snapshot, which later moves do not change.

        Raises:
            CribbageError: If there is no such seat.

        Examples:
            >>> Game(dealer=0).view(0).own_crib
            True
        """
        return self._now.view(self._seat("seat", seat))

    def copy(self) -> Game:
        """An independent game in the same position, with the same deals to come.

        Returns:
            The new game.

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
        """Take back the last move, with all that followed from it.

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
        if not self._now.moves():
            if not self._finished:
                raise IllegalMoveError("there is no move to undo")
            self._now, self._finished = self._finished[-1], self._finished[:-1]
        self._now = self._now.without_last_move()

    def to_json(self) -> str:
        """The game's record. It holds every hidden card and the seed, so keep it from the players.

        Returns:
            JSON text.

        Examples:
            >>> game = Game(seed=1)
            >>> Game.from_json(game.to_json()).view(0) == game.view(0)
            True
        """
        return records.dump("game", records.game_data(self, self._opening))

    def to_text(self, seat: int) -> str:
        """The game as `seat` would write it down, for [check_game][cribscore.strategy.check_game].

        It is for two players. It holds only what that seat saw, and any `meta["names"]`.

        Args:
            seat: A seat, counted from 0.

        Returns:
            The text, with a deal to a line.

        Raises:
            CribbageError: Unless it is a game for two, and not lowball.

        Examples:
            >>> game = Game(seed=1, dealer=0)
            >>> _ = game.discard("QC 6S", seat=0)
            >>> game.to_text(0).splitlines()[-1]
            '0*-0  JH QS KH KS (6S QC)'
        """
        is_played_out = self.winner is not None and self.resigned is None
        seat, end = self._seat("seat", seat), self.scores if is_played_out else None
        return transcript(self._rules, self.meta.get("names"), self.deals, seat, end)

    @classmethod
    def from_json(cls, text: str | bytes) -> Game:
        """Load a record, replaying and checking every move. Bytes may be UTF-8, 16 or 32.

        Args:
            text: The saved JSON, as text or bytes.

        Returns:
            The game.

        Raises:
            InvalidRecordError: If it is damaged, altered, too new or over 1 MB, saying where.

        Examples:
            >>> Game.from_json(Game(dealer=1, scores=(90, 85)).to_json())
            <Game to 121: scores (90, 85), seat 0 to discard>
        """
        return records.read_game(
            *records.load("game", text),
            partial(start_again, kind=cls),
            cls.apply,
            keep_stored_result,
        )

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
        if phase is Phase.COUNT and self._rules.counting == "automatic":
            raise IllegalMoveError("nothing is claimed in this game: its counting is automatic")
        if phase is not now.phase:
            raise IllegalMoveError(f"{_NOT_NOW[phase]}{_DUE[now.phase].format(now.waiting[0])}")
        if seat is None:
            return now.waiting[0]
        seat = _move_number("seat", seat, self._rules.players - 1)
        if seat not in now.waiting:
            has_thrown = seat in throwers(self._rules.players, now.dealer)
            raise IllegalMoveError(
                f"seat {seat} {'has already discarded' if has_thrown else 'has no discard to make'}"
                if phase is Phase.DISCARD
                else f"it is seat {now.waiting[0]}'s turn, not seat {seat}'s"
            )
        return seat

    def _telling(self, make: Callable[[int, T], None], seat: int, move: T) -> tuple[Event, ...]:
        """Make a move, and give the events that follow from it."""
        before, told = self._now, len(self._now.log)
        make(seat, move)
        self._deal_if_due()
        return events_in(before.log[told:] + (() if self._now is before else self._now.log))

    def _discard(self, seat: int, cards: Cards) -> None:
        thrown, due = parse_cards(cards), self._rules.cards_discarded
        if len(thrown) != due:
            raise IllegalMoveError(
                f"seat {seat} must discard {counted(due, 'card')}, not {len(thrown)}"
            )
        for card in thrown:
            if card not in self._now.deal.hands[seat]:
                raise IllegalMoveError(f"seat {seat} does not hold {card}")
        self._now.discard(seat, thrown)

    def _play(self, seat: int, card: CardLike) -> None:
        pegging = self._now.pegging
        written = card if type(card) is Card else read_one(card, "a play")
        held = find_card(written, pegging.hands[seat])
        if not held:
            raise IllegalMoveError(f"seat {seat} does not hold {written}")
        pegging.require_room(held[0], written)
        self._now.lay(seat, held[0])

    def _claim(self, seat: int, points: int) -> None:
        self._now.claim(_move_number("a claim", points, HIGHEST_HAND))

    def _ask(self, seat: int, player: Player) -> None:
        """Have the player make the move that the seat owes."""
        now = self._now
        view = now.view(seat)
        make: Callable[[int, Any], None]
        move: Any
        if now.phase is PLAY:
            move = player.play(view)
            for card in view.legal:
                if card is move:  # Nearly always, and then it needs no checks.
                    return now.lay(seat, card)
            make = self._play
        elif now.phase is DISCARD:
            make, move = self._discard, player.discard(view)
            if type(move) is tuple and len(move) == self._rules.cards_discarded:
                try:  # It fails, and changes nothing, unless these are cards that the seat holds.
                    return now.discard(seat, move)
                except IndexError:
                    pass
        else:
            claim = getattr(player, "claim", None)
            make, move = self._claim, claim(view) if callable(claim) else now.true_points()
        try:
            return make(seat, move)
        except CribbageError as error:
            raise IllegalMoveError(
                f"seat {seat} ({type(player).__name__}) tried to {make.__name__.strip('_')} "
                f"{_move_text(move)}: {error}"
            ) from None

    def _deal_if_due(self) -> None:
        now = self._now
        if not now.waiting and now.board.winner is None:
            self._finished += (now,)
            dealer = left_of(self._rules, now.dealer)
            self._now = self._deal(dealer, now.board, now.earlier + (now.log,))

    def _deal(self, dealer: int, board: Board, earlier: tuple[Log, ...]) -> DealState:
        number, scripted = len(self._finished), self._opening.deals
        if number < len(scripted):
            deal = scripted[number]
        else:
            deal = shuffled_deal(self._rules, self._opening.seed, number, dealer)
        return DealState(self._rules, deal, dealer, board, earlier)


def play_out(game: Game, players: Sequence[Player]) -> None:
    """To the end, without making events that nobody would read."""
    ask = game._ask
    while (now := game._now).waiting:
        while waiting := now.waiting:
            ask(waiting[0], players[waiting[0]])
        game._deal_if_due()


def opening(game: Game) -> Opening:
    return game._opening


def start_again(start: Opening, kind: type[Game] = Game) -> Game:
    rules, seed, dealer, scores, deals = start
    return kind(rules, seed=seed, dealer=dealer, scores=scores, deals=deals)


def resumed(
    rules: Rules, seed: str, deal: Deal, dealer: int, board: Board, earlier: tuple[Log, ...]
) -> Game:
    """A game that takes up from the `earlier` logs of another, with the pegs where they stood."""
    scores = board.scores if board.winner is None else None
    game = Game(rules, seed=seed, dealer=dealer, scores=scores, deals=[deal])
    game._now = game._deal(dealer, board, earlier)
    return game


def keep_stored_result(game: Game) -> None:
    game._now.keep_stored_result()


def close(game: Game) -> None:
    """Stop a finished game from being undone, once its match has gone on."""
    game._closed = True


def replay(game: Game) -> Iterator[tuple[int, Game, int, Move]]:
    """For each move so far: its deal's number, a game just before it, its seat, and the move."""
    again = start_again(opening(game))
    for number, deal in enumerate(game.deals):
        for seat, move in moves_of(deal):
            yield number, again, seat, move
            again.apply(move, seat)


def moves_by(game: Game, seat: int) -> int:
    return sum(mover == seat for deal in game.deals for mover, _ in moves_of(deal))


def take_back(game: Game, seat: int) -> None:
    """Undo a seat's last move, and all that followed it."""
    made = moves_by(game, seat)
    if not made:
        raise IllegalMoveError("there is no move to take back")
    while moves_by(game, seat) == made:
        game.undo()


def _move_number(name: str, value: object, highest: int) -> int:
    try:
        return whole_number(name, value, 0, highest)
    except CribbageError as error:
        raise IllegalMoveError(str(error)) from None


def _move_text(move: object) -> str:
    cards: Any = move if isinstance(move, list | tuple) else [move]
    return card_text(cards) if cards and all(type(c) is Card for c in cards) else quote(move)


def read_starting_scores(rules: Rules, scores: Iterable[int] | None) -> tuple[int, ...]:
    if scores is None:
        return (0,) * rules.sides
    ordered = isinstance(scores, Iterable) and not isinstance(scores, str | bytes | dict | set)
    listed = list(islice(scores, rules.sides + 1)) if ordered else []
    if len(listed) != rules.sides:
        raise CribbageError(
            f"scores must hold one score for each of the {rules.sides} sides, not {quote(scores)}"
        )
    return tuple(whole_number("a starting score", score, 0, rules.target - 1) for score in listed)


def _require_hands_fit(rules: Rules, deals: Sequence[Deal], dealer: int) -> None:
    """With five or six players, who is dealt the short hands goes by who deals."""
    for number, deal in enumerate(deals):
        if tuple(map(len, deal.hands)) != (sizes := hand_sizes(rules, dealer)):
            raise CribbageError(
                f"in deals[{number}] seat {dealer} deals, so the hands hold {sizes}"
            )
        dealer = left_of(rules, dealer)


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
        if (size := max(map(len, deal.hands))) != rules.cards_dealt:
            raise CribbageError(
                f"deals[{number}] has hands of {size} cards, "
                f"but this {rules.variant} game deals {rules.cards_dealt}"
            )
    return listed
