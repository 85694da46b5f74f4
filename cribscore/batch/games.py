"""Many games at once, each making one move a step."""

import copy
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribscore.arguments import whole_number
from cribscore.batch.observation import encode, knowledge_in, require_encodable
from cribscore.cards import DECK
from cribscore.columns import as_array
from cribscore.data import Array, Bools, Ints, read_only
from cribscore.discard import Opponent, OpponentModel, model_of
from cribscore.errors import CribbageError, IllegalMoveError, quote
from cribscore.game import (
    Discard,
    Play,
    Rules,
    View,
    derive,
    events_of_this_deal,
    moves_in,
    opening_board,
    seed_text,
    starting_scores,
)
from cribscore.scoring import CARDS, HIGHEST_COUNT, VariantName, seats_after
from cribscore.strategy.rollouts import Deals, Scores, draw_deals, quick_moves, wrapped


def deals_like(view: View, model: OpponentModel, games: int, rng: np.random.Generator) -> Deals:
    """Deals in a view's position. They are dealt afresh, and then the view's moves are made."""
    rules, seats = view.rules, seats_after(view.dealer, view.rules.players)
    keeps, throws, rest = draw_deals(view, model, games, rng)
    cards = np.concatenate([*(part[seat] for seat in seats for part in (keeps, throws)), rest])
    moves = list(moves_in(events_of_this_deal(view), [view.discards] * rules.players))
    order = [seat for seat, move in moves if isinstance(move, Discard)]
    order += [seat for seat in seats if seat not in order]
    opening = opening_board(view).scores
    scores = [opening[rules.side_of(seat)] for seat in seats[: rules.sides]]
    pegs = Scores(np.array(scores)[:, None].repeat(games, axis=1), rules.target)
    deals = Deals(rules, cards, pegs, list(map(seats.index, order)))
    for seat, move in moves:
        if isinstance(move, Play):
            deals.move(np.full(games, move.card.id, np.int8))
        else:
            for thrown in throws[seat]:
                deals.move(thrown)
    return deals


_MOST_GAMES = 10_000_000


class _Cohort(NamedTuple):
    """Games that are at the same point of a deal.

    In six-card cribbage that is all of them. A five-card play may end early, and the games in which
    it does begin their next deal as a new cohort.
    """

    games: Ints
    dealer: Ints
    deals: Deals

    def select(self, rows: Ints) -> "_Cohort":
        return _Cohort(self.games[rows], self.dealer[rows], self.deals.select(rows))

    def seats_at(self, places: Ints) -> Ints:
        return wrapped(self.dealer + places + np.int8(1), self.deals.rules.players)

    def scores(self) -> Array:
        """`[side, game]`, with the sides of the seats, and not of the places."""
        return _turned(self.deals.pegs.scores, self.dealer + np.int8(1))


class Games:
    """`n` games on arrays, each making one move a step.

    A discard is a step for each card, and the seats discard in the order of play. The first dealer
    is random. The cut, the go, the show and the next deal happen by themselves.

    Args:
        n: The number of games, up to ten million.
        seed: An int or a str that fixes the deals for this version of cribscore and numpy.
            They are not those of `Game`.
        target: The score that wins. The default is 121, or 61 for five-card.
        players: The number of players: 2, 3, or 4 in partnerships.
        variant: The game: `"six-card"`, or `"five-card"` for two players.

    Raises:
        CribbageError: If this kind of game is not played on arrays.

    See Also:
        `Game` is one game with all its events, and `batch.observe` encodes a view of one.

    Examples:
        >>> games = batch.Games(1000, seed=1)
        >>> while not games.done.all():
        ...     games.step(games.legal[:, 0])
        >>> set(games.scores.max(axis=1).tolist())
        {121}
    """

    def __init__(
        self,
        n: int,
        *,
        seed: int | str | None = None,
        target: int | None = None,
        players: int = 2,
        variant: VariantName = "six-card",
    ) -> None:
        self._n = whole_number("n", n, 0, _MOST_GAMES)
        self._rules = rules = Rules(players=players, variant=variant, target=target)
        require_encodable(rules, "batch.Games")
        self._rng = np.random.default_rng(int.from_bytes(derive(seed_text(seed), "batch", 0, 16)))
        # Apart from the deals' generator, so that asking for a suggestion changes no deal.
        self._luck = self._rng.spawn(1)[0]
        dealer = self._rng.integers(rules.players, size=self._n, dtype=np.int8)
        scores = np.repeat([starting_scores(rules, rules.players - 1)], self._n, axis=0).T
        self._settle([self._deal(np.arange(self._n), dealer, scores)])

    @classmethod
    def sample(
        cls,
        view: View,
        n: int,
        *,
        seed: int | str | None = None,
        opponent: Opponent | Literal["expert", "random"] = "expert",
    ) -> "Games":
        """`n` games in the position of a view, each with hidden cards as `View.sample` draws them.

        Args:
            view: One seat's view of an unfinished game that has automatic counting.
            n: The number of games.
            seed: Fixes the draws and the later deals.
            opponent: How the others chose what to keep. With `"random"`, every holding that fits is
                equally likely.

        Returns:
            The new games.

        Raises:
            CribbageError: If this kind of game is not played on arrays.

        Examples:
            >>> view = Game(seed=1, scores=(110, 100)).view(0)
            >>> games = batch.Games.sample(view, 100)
            >>> games.scores[0].tolist(), bool((games.observe(0) == batch.observe(view)).all())
            ([110, 100], True)
        """
        if not isinstance(view, View):
            raise CribbageError(f"sample takes a View, from game.view(seat), not {quote(view)}")
        require_encodable(view.rules, "batch.Games")
        if view.turn is None:
            raise IllegalMoveError("the game is over")
        rules = view.rules
        games = cls(n, seed=seed, target=rules.target, players=rules.players, variant=rules.variant)
        dealer = np.full(games._n, view.dealer, np.int8)
        deals = deals_like(view, model_of(opponent, rules), games._n, games._rng)
        games._settle([_Cohort(np.arange(games._n), dealer, deals)])
        return games

    def __copy__(self) -> "Games":
        return copy.deepcopy(self)

    def __len__(self) -> int:
        return self._n

    def __repr__(self) -> str:
        return f"<Games to {self._rules.target}: {self.done.sum():,} of {self._n:,} done>"

    @property
    def legal(self) -> NDArray[np.int8]:
        """Shape (n, cards dealt): the ids that the seat to move may choose, ascending, then -1."""
        return read_only(self._legal).T

    @property
    def turn(self) -> NDArray[np.int8]:
        """The seat to move in each game, or -1 where it is over."""
        seats = self._gather(lambda cohort: cohort.seats_at(cohort.deals.turn))
        return seats | -self.done.view(np.int8)

    @property
    def scores(self) -> NDArray[np.int16]:
        """Shape (n, sides): the scores by side. They stop at the target."""
        return np.minimum(self._gather(_Cohort.scores), self._rules.target).T

    @property
    def winner(self) -> NDArray[np.int8]:
        """The side that won each game, or -1 until its end."""
        return np.asarray(self.scores.argmax(axis=1).astype(np.int8) | -self._live.view(np.int8))

    @property
    def done(self) -> NDArray[np.bool_]:
        """Whether each game is over."""
        return ~self._live

    def step(self, ids: Any) -> None:
        """Discard or lay one card in each game. Finished games ignore their entry.

        Args:
            ids: A card's id for each game.

        Raises:
            IllegalMoveError: Naming the first game whose move is illegal. No game is changed.

        Examples:
            >>> games = batch.Games(3, seed=1)
            >>> games.step(games.legal[:, 0])
            >>> (games.legal >= 0).sum(axis=1).tolist()
            [5, 5, 5]
        """
        cards, going_on, played = self._checked(ids), [], []
        for cohort in self._cohorts:
            deals = cohort.deals
            # Finished games play on unseen, with their scores frozen, which keeps the arrays valid.
            chosen, lowest = (
                cards if len(self._cohorts) == 1 else cards[cohort.games],
                deals.hand[0],
            )
            deals.move(lowest + deals.pegs.live * (chosen - lowest))
            is_played = deals.is_played()
            if not is_played.any():
                going_on.append(cohort)
            elif is_played.all():
                played.append(cohort)
            else:
                going_on.append(cohort.select(np.flatnonzero(~is_played)))
                played.append(cohort.select(np.flatnonzero(is_played)))
        self._settle([*going_on, self._deal_again(played)] if played else going_on)

    def suggest(self) -> NDArray[np.int8]:
        """The move of `bots.QuickBot` in every game, ready for `step`. It is -1 where one is over.

        Returns:
            A card's id for each game.

        Examples:
            >>> import numpy as np
            >>> games = batch.Games(100, seed=1)
            >>> while not games.done.all():
            ...     games.step(np.where(games.turn == 0, games.suggest(), games.legal[:, 0]))
            >>> bool((games.winner == 0).mean() > 0.9)
            True
        """
        moves = self._gather(lambda cohort: quick_moves(cohort.deals, self._luck))
        return np.where(self._live, moves, np.int8(-1))

    def observe(self, seat: int | None = None) -> NDArray[np.int16]:
        """Shape (n, 301): what `seat` knows in each game, or by default the seat to move.

        Finished games give zeros.

        Args:
            seat: A seat, or None for the one to move in each game.

        Returns:
            A row of numbers for each game.

        Raises:
            CribbageError: If there is no such seat.

        Examples:
            >>> batch.Games(3).observe().shape
            (3, 301)
        """
        players = self._rules.players
        own = None if seat is None else whole_number("seat", seat, 0, players - 1)

        def encoded(cohort: _Cohort) -> Ints:
            place = cohort.deals.turn if own is None else (own - 1 - cohort.dealer) % players
            return encode(knowledge_in(cohort.deals, place)).T

        observations = self._gather(encoded).T
        observations[self.done] = 0
        return np.ascontiguousarray(observations)

    def _checked(self, ids: Any) -> Ints:
        """The moves as bytes."""
        given = _integers(ids, self._live)
        if given.shape != (self._n,) or (given.dtype.kind not in "iu" and self._n):
            raise IllegalMoveError(
                f"step takes {self._n} integer card ids, one for each game, "
                f"not {given.dtype} of shape {given.shape}"
            )
        cards = given.astype(np.int8)
        legal = (self._legal == cards).any(axis=0) & (cards >= 0) & (cards == given)
        for game in np.flatnonzero(self._live & ~legal)[:1]:
            id = int(given[game])
            if not 0 <= id < CARDS:
                reason = f"{id} is not a card id"
            elif id in self._gather(lambda cohort: self._padded(cohort.deals.hand))[:, game]:
                reason = f"{DECK[id]} would take the count past {HIGHEST_COUNT}"
            else:
                reason = f"seat {self.turn[game]} does not hold {DECK[id]} (id {id})"
            raise IllegalMoveError(f"game {game}: {reason}")
        return cards

    def _deal(self, games: Ints, dealer: Ints, scores: Ints) -> _Cohort:
        pegs = Scores(scores, self._rules.target)
        return _Cohort(games, dealer, Deals.shuffled(self._rules, pegs, self._rng))

    def _deal_again(self, played: list[_Cohort]) -> _Cohort:
        for _, _, deals in played:
            for place, points in deals.shows():
                deals.pegs.peg(place, points)
        parts = [(games, dealer, deals.pegs.next_deal()) for games, dealer, deals in played]
        games, dealer, scores = (np.concatenate(part, axis=-1) for part in zip(*parts, strict=True))
        if len(games) == self._n and len(played) > 1:  # A lone cohort is taken to be in order.
            order = games.argsort()
            games, dealer, scores = games[order], dealer[order], scores[:, order]
        dealer = wrapped(dealer + np.int8(1), self._rules.players)
        return self._deal(games, dealer, scores)

    def _settle(self, cohorts: list[_Cohort]) -> None:
        self._cohorts = cohorts
        self._live = self._gather(lambda cohort: cohort.deals.pegs.live)
        self._legal = self._gather(lambda cohort: self._padded(cohort.deals.legal()))

    def _padded(self, cards: Ints) -> Ints:
        padding = np.full((self._rules.cards_dealt - len(cards), cards.shape[1]), -1, np.int8)
        return np.concatenate([cards, padding])

    def _gather(self, part: Callable[[_Cohort], Array]) -> Array:
        """One array for all the games, from one for each cohort."""
        if len(self._cohorts) == 1:
            return part(self._cohorts[0])
        joined = np.concatenate(list(map(part, self._cohorts)), axis=-1)
        places = np.empty(self._n, np.intp)
        places[np.concatenate([cohort.games for cohort in self._cohorts])] = np.arange(self._n)
        return np.asarray(joined.take(places, axis=-1))


def _turned(rows: Ints, steps: Ints) -> Ints:
    """`np.roll` on the first axis, by a number of steps for each game."""
    sources = (np.arange(len(rows), dtype=np.int8)[:, None] - steps) % len(rows)
    return np.take_along_axis(rows, sources, axis=0)


def _integers(ids: Any, live: Bools) -> Ints:
    cells = as_array(ids, "ids")
    if cells.dtype != object or cells.shape != live.shape:
        return cells
    cells = np.where(live, cells, -1)
    for game, cell in enumerate(cells):
        if not isinstance(cell, int | np.integer) or isinstance(cell, bool) or abs(int(cell)) >> 62:
            problem = "its move is missing" if cell is None else f"{quote(cell)} is not a card id"
            raise IllegalMoveError(f"game {game}: {problem}")
    return cells.astype(np.int64)
