"""One game, move by move."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from itertools import chain
from typing import Any, SupportsInt

from cribscore.cards import CardLike, Cards
from cribscore.event import Event, events_in
from cribscore.game import records
from cribscore.game.course import Phase
from cribscore.game.deal_record import DealRecord
from cribscore.game.dealing import Deal
from cribscore.game.engine import GameEngine
from cribscore.game.moves import Move
from cribscore.game.player import Player
from cribscore.game.rules import STANDARD_RULES, Rules, match_points, read_seat, spread
from cribscore.game.score_sheet import transcript
from cribscore.game.start import read_opening
from cribscore.game.view import View


class Game:
    """A game of cribbage. It takes discards, cards and any claims, and does the rest by itself.

    Args:
        rules: The number of players, the variant, the target and who counts.
        seed: An int or a str that fixes every shuffle, in this and later versions. With none, the
            shuffles are secret.
        dealer: The seat that deals first. With none, the players cut for it.
        scores: The scores to start from, by side. In five-card cribbage, they are taken to include
            the three for last.
        deals: Up to 1,000 `Deal`s to play before any shuffled one. Give a `dealer` with them.

    Attributes:
        meta: Your own JSON data, such as the players' names. It is saved with the record.

    Raises:
        CribbageError: If an argument is not valid under the rules.

    See Also:
        `play_game` plays one to its end, `Match` is a series of them, and `Scorekeeper` keeps score
        of a game with real cards.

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
        scores: Iterable[SupportsInt] | None = None,
        deals: Iterable[Deal] = (),
    ) -> None:
        self.meta: dict[str, Any] = {}
        self._engine = GameEngine(read_opening(rules, seed, dealer, scores, deals))

    @property
    def rules(self) -> Rules:
        """The terms of the game."""
        return self._engine.rules

    @property
    def dealer(self) -> int:
        """The seat that dealt the current deal."""
        return self._engine.now.dealer

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything that has happened, in order."""
        return events_in(chain(*self._engine.now.earlier, self._engine.now.log))

    @property
    def deals(self) -> tuple[DealRecord, ...]:
        """Every deal so far, the present one last. They hold the hidden cards, as a record does."""
        return self._engine.records()

    @property
    def phase(self) -> Phase:
        """Whether the game is waiting for discards, a card or a claim, or is over."""
        return self._engine.now.phase

    @property
    def waiting(self) -> tuple[int, ...]:
        """Every seat that has a move to make, from the dealer's left."""
        return self._engine.now.waiting

    @property
    def turn(self) -> int | None:
        """The first seat that has a move to make, or None when the game is over."""
        waiting = self._engine.now.waiting
        return waiting[0] if waiting else None

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores by side. They stop at the target."""
        return self._engine.now.board.scores

    @property
    def winner(self) -> int | None:
        """The side that won, or None until the end."""
        return self._engine.now.board.winner

    @property
    def skunk_level(self) -> int | None:
        """None until the end. Then 0 for a plain win, 1 for a skunk and 2 for a double skunk."""
        return self._engine.now.board.skunk_level

    @property
    def match_points(self) -> int | None:
        """What the win is worth under `rules.match_scoring`, or None until the end."""
        return match_points(self.rules, self.skunk_level)

    @property
    def spread(self) -> int | None:
        """The winner's margin over the best loser, and never below 0. None until the end."""
        return None if self.winner is None else spread(self.scores, self.winner)

    @property
    def resigned(self) -> int | None:
        """The seat that resigned, or None."""
        return self._engine.now.view(0).resigned

    def apply(self, move: Move, seat: int) -> tuple[Event, ...]:
        """Make any move, and return what happened: any go, the show and the next deal included.

        Args:
            move: One of that seat's `View.moves`, or `Resign()`.
            seat: The seat that makes the move. A server takes this from its own login.

        Returns:
            The events that followed, in order.

        Raises:
            IllegalMoveError: With a reason that tells the seat nothing that its view does not. The
                game is left as it was.

        See Also:
            `View.moves` lists the legal moves. `discard`, `play` and `claim` are short forms of
            this, and `step` asks a player for the move.

        Examples:
            >>> game = Game(seed=1)
            >>> while (seat := game.turn) is not None:
            ...     _ = game.apply(game.view(seat).moves[0], seat)
            >>> max(game.scores)
            121
        """
        return events_in(self._engine.apply(move, seat))

    def discard(self, cards: Cards, *, seat: int | None = None) -> tuple[Event, ...]:
        """Give cards to the crib, and return what happened. Seats may discard in any order.

        Args:
            cards: The cards to throw: two with two players, and otherwise one.
            seat: The seat that discards. The default is `turn`.

        Returns:
            The events that followed, in order.

        Raises:
            IllegalMoveError: With the reason. The game is left as it was.

        Examples:
            >>> game = Game(seed=1, dealer=0)
            >>> game.discard(game.view(0).hand[:2], seat=0)
            (Discarded(seat=0),)
        """
        return events_in(self._engine.make(self._engine.discard, Phase.DISCARD, seat, cards))

    def play(self, card: CardLike, *, seat: int | None = None) -> tuple[Event, ...]:
        """Lay a card, and return what happened: any go, the show and the next deal included.

        Args:
            card: A card that the seat holds. A bare rank lays the first card of that rank.
            seat: The seat that lays the card. The default is `turn`.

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
        return events_in(self._engine.make(self._engine.play, Phase.PLAY, seat, card))

    def claim(self, points: int, *, seat: int | None = None) -> tuple[Event, ...]:
        """Count the hand or crib that is laid out, and return what happened.

        This is for rules with `counting="manual"` or `"muggins"`.

        Args:
            points: What the seat says that `view.to_count` is worth, from 0 to 29.
            seat: The seat that claims. The default is `turn`.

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
        return events_in(self._engine.make(self._engine.claim, Phase.COUNT, seat, points))

    def step(self, player: Player, *, seat: int | None = None) -> tuple[Event, ...]:
        """Have `player` make the move that is due. One with no `claim` method counts correctly.

        Args:
            player: The `Player` that chooses the move.
            seat: The seat to move for, which matters while several must discard. The default is
                `turn`.

        Returns:
            The events that followed, in order.

        Raises:
            IllegalMoveError: If the player's move is illegal, naming the seat and the move.

        Examples:
            >>> Game(dealer=0).step(bots.RandomBot(), seat=0)
            (Discarded(seat=0),)
        """
        return events_in(self._engine.make(self._engine.ask, self.phase, seat, player))

    def view(self, seat: int) -> View:
        """All that `seat` may know now.

        Args:
            seat: A seat, counted from 0.

        Returns:
            A snapshot, which later moves do not change.

        Raises:
            CribbageError: If there is no such seat.

        See Also:
            `View.to_dict` makes it fit to send, and `strategy.advise` ranks its moves.

        Examples:
            >>> Game(dealer=0).view(0).own_crib
            True
        """
        return self._engine.now.view(read_seat(self.rules, seat))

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
        twin._engine, twin.meta = self._engine.copy(), copy.deepcopy(self.meta)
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
        self._engine.undo()

    def to_json(self) -> str:
        """The game's record. It holds every hidden card and the seed, so keep it from the players.

        Returns:
            JSON text.

        See Also:
            `from_json` loads it, and `to_text` writes one player's side of the game.

        Examples:
            >>> game = Game(seed=1)
            >>> Game.from_json(game.to_json()).view(0) == game.view(0)
            True
        """
        return records.dump("game", records.game_data(self._engine, self.meta))

    def to_text(self, seat: int) -> str:
        """The game as `seat` would write it down, for [check_game][cribscore.strategy.check_game].

        It is for two players. It holds only what that seat saw, and any `meta["names"]`.

        Args:
            seat: A seat, counted from 0.

        Returns:
            The text, with a deal to a line.

        Raises:
            CribbageError: If the game is lowball, or is not for two players.

        Examples:
            >>> game = Game(seed=1, dealer=0)
            >>> _ = game.discard("QC 6S", seat=0)
            >>> game.to_text(0).splitlines()[-1]
            '0*-0  JH QS KH KS (6S QC)'
        """
        is_played_out = self.winner is not None and self.resigned is None
        seat, end = read_seat(self.rules, seat), self.scores if is_played_out else None
        return transcript(self.rules, self.meta.get("names"), self.deals, seat, end)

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
        loaded, meta = records.read_game(*records.load("game", text))
        game = cls(loaded.rules)
        game._engine, game.meta = loaded, meta
        return game

    def __repr__(self) -> str:
        due = f"seat {self.turn} to {self.phase}"
        state = due if self.winner is None else f"side {self.winner} won"
        return f"<Game to {self.rules.target}: scores {self.scores}, {state}>"


def engine_of(game: Game) -> GameEngine:
    """For the rest of this package, which drives the engine directly."""
    return game._engine


def game_of(engine: GameEngine, meta: dict[str, Any] | None = None) -> Game:
    game = object.__new__(Game)
    game._engine, game.meta = engine, meta or {}
    return game
