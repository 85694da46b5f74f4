"""Many two-player games in lockstep.

Every deal takes twelve steps (four discards and eight cards), so all unfinished games are always
at the same point of a deal. Arrays have the games on their last axis and single bytes for cards,
which lets numpy work on many games with each instruction.
"""

import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribscore.arguments import whole_number
from cribscore.batch.drawing import draw_hidden, draw_places
from cribscore.batch.hands import score_hands
from cribscore.batch.observation import Knowledge, encode
from cribscore.cards import DECK
from cribscore.columns import as_array
from cribscore.data import Array, read_only
from cribscore.errors import CribbageError, IllegalMoveError, quote
from cribscore.game import (
    ANY_TARGET,
    MATCH_POINTS,
    STANDARD_RULES,
    STANDARD_TARGET,
    Rules,
    Support,
    View,
    derive,
    seed_text,
)
from cribscore.scoring import (
    CARDS,
    HAND_SIZE,
    HIGHEST_COUNT,
    NO_CARD,
    heels_points,
    lay_ranks,
    next_turn,
)
from cribscore.strategy.rollouts import or_winning_slots, quick_slots, quick_throws
from cribscore.strategy.tables import DECIDING_SIZES, after_card, extend_history

_DEALT = STANDARD_RULES.cards_dealt
_THROWN = STANDARD_RULES.cards_discarded
_DISCARD_STEPS = 2 * _THROWN
_STEPS = 2 * _DEALT
_EMPTY = 127  # Pads a hand, sorting after every card.
_MOST_GAMES = 10_000_000
_ON_ARRAYS = Support(
    "six-card cribbage between two players, with automatic counting",
    {"target": ANY_TARGET, "match_scoring": MATCH_POINTS},
)


class Games:
    """`n` two-player games on arrays, each making one move a step.

    A discard is two single-card steps, the non-dealer's first. The first dealer is random. The
    cut, the go, the show and the next deal happen by themselves.

    Args:
        n: The number of games, up to ten million.
        seed: An int or a str that fixes the deals for this version of cribscore and numpy.
            They are not those of `Game`.
        target: The score that wins.

    Examples:
        >>> games = batch.Games(1000, seed=1)
        >>> while not games.done.all():
        ...     games.step(games.legal[:, 0])
        >>> set(games.scores.max(axis=1).tolist())
        {121}
    """

    def __init__(
        self, n: int, *, seed: int | str | None = None, target: int = STANDARD_TARGET
    ) -> None:
        self._n = whole_number("n", n, 0, _MOST_GAMES)
        self._target = Rules(target=target).target
        self._rng = np.random.default_rng(int.from_bytes(derive(seed_text(seed), "batch", 0, 16)))
        # Apart from the deals' generator, so that asking for a suggestion changes no deal.
        self._luck = self._rng.spawn(1)[0]
        self._scores = np.zeros((2, self._n), np.int16)
        self._live = np.ones(self._n, bool)
        # A seat is a bool: whether it is seat 1.
        self._deal(self._rng.integers(2, size=self._n, dtype=bool))

    @classmethod
    def sample(cls, view: View, n: int, *, seed: int | str | None = None) -> "Games":
        """`n` games in the position of a view, each with hidden cards as `View.sample` draws them.

        Args:
            view: Of an unfinished six-card game between two players, with automatic counting.
            n: The number of games.
            seed: Fixes the draws and the later deals.

        Examples:
            >>> view = Game(seed=1, scores=(110, 100)).view(0)
            >>> games = batch.Games.sample(view, 100)
            >>> games.scores[0].tolist(), bool((games.observe(0) == batch.observe(view)).all())
            ([110, 100], True)
        """
        if not isinstance(view, View):
            raise CribbageError(f"sample takes a View, from game.view(seat), not {quote(view)}")
        _ON_ARRAYS.require(view.rules, "batch.Games")
        if view.turn is None:
            raise IllegalMoveError("the game is over")
        games = cls(n, seed=seed, target=view.rules.target)
        deal = draw_hidden(view, games._n, games._rng)
        games._scores[:] = np.array(deal.opening_scores)[:, None]
        dealer, first = np.full(games._n, view.dealer == 1), deal.first_to_discard
        games._begin(dealer, deal.hands[first], deal.hands[1 - first], deal.starter)
        games._turn = np.full(games._n, first == 1)
        for cards in deal.moves:
            games._advance(cards)
        return games

    def __copy__(self) -> "Games":
        return copy.deepcopy(self)

    def __len__(self) -> int:
        return self._n

    def __repr__(self) -> str:
        return f"<Games to {self._target}: {self.done.sum():,} of {self._n:,} done>"

    @property
    def legal(self) -> NDArray[np.int8]:
        """Shape (n, 6): the ids that the seat to move may choose, ascending and padded with -1."""
        return read_only(self._legal).T

    @property
    def turn(self) -> NDArray[np.int8]:
        """The seat to move in each game, or -1 where it is over."""
        return self._turn.view(np.int8) | -self.done.view(np.int8)

    @property
    def scores(self) -> NDArray[np.int16]:
        """Shape (n, 2): the scores by seat. They stop at the target."""
        return np.minimum(self._scores, self._target).T

    @property
    def winner(self) -> NDArray[np.int8]:
        """The seat that won each game, or -1 until its end."""
        winner: Array = (self._scores[1] >= self._target).view(np.int8) | -self._live.view(np.int8)
        return winner

    @property
    def done(self) -> NDArray[np.bool_]:
        """Whether each game is over."""
        return ~self._live

    def step(self, ids: Any) -> None:
        """Discard or lay one card in each game. Finished games ignore their entry.

        Raises:
            IllegalMoveError: Naming the first game whose move is illegal. No game is changed.

        Examples:
            >>> games = batch.Games(3, seed=1)
            >>> games.step(games.legal[:, 0])
            >>> (games.legal >= 0).sum(axis=1).tolist()
            [5, 5, 5]
        """
        self._advance(self._checked(ids))

    def _advance(self, cards: Array) -> None:
        hand = self._hand
        hand[:-1] += (hand[:-1] >= cards) * (hand[1:] - hand[:-1])
        hand[-1] = _EMPTY
        self._moves[self._step], self._movers[self._step] = cards, self._turn
        self._step += 1
        if self._step > _DISCARD_STEPS:
            self._lay(cards)
        elif self._step % _THROWN == 0:
            self._pass_turn(np.ones(self._n, bool))
            if self._step == _DISCARD_STEPS:
                self._pass_turn(self._turn == self._dealer)  # In a sample, the dealer may be first.
                self._keeps = [self._hand[:HAND_SIZE].copy(), self._other_hand[:HAND_SIZE].copy()]
                self._peg(self._dealer, heels_points().take(self._starter))
        if self._step == _STEPS:
            self._show()
            self._deal(~self._dealer)
        else:
            self._find_legal()

    def suggest(self) -> NDArray[np.int8]:
        """The move of `bots.QuickBot` in every game, ready for `step`. It is -1 where one is over.

        Examples:
            >>> import numpy as np
            >>> games = batch.Games(100, seed=1)
            >>> while not games.done.all():
            ...     games.step(np.where(games.turn == 0, games.suggest(), games.legal[:, 0]))
            >>> bool((games.winner == 0).mean() > 0.9)
            True
        """
        discarding = self._step < _DISCARD_STEPS
        moves = self._suggest_throw() if discarding else self._suggest_card()
        return np.where(self._live, moves, np.int8(-1))

    def _suggest_throw(self) -> Array:
        hand, is_second = self._hand, self._step % _THROWN == 1
        if is_second:
            first = self._moves[self._step - 1]
            hand = _sorted(np.concatenate([hand[:-1], first[None]]))
        least_to_go = self._target - self._scores.max(axis=0)
        places = quick_throws(hand, self._turn == self._dealer, least_to_go)
        lower, higher = np.take_along_axis(hand, places.T, axis=0)
        return np.asarray(np.where(lower == first, higher, lower) if is_second else lower)

    def _suggest_card(self) -> Array:
        sizes, slots = (self._hand != _EMPTY).sum(axis=0), np.zeros(self._n, np.intp)
        to_go = self._target - np.where(self._turn, self._scores[1], self._scores[0])
        for size in DECIDING_SIZES:
            (rows,) = ((sizes == size) & self._live).nonzero()
            if len(rows):
                ranks = self._hand[:size, rows] >> 2
                solved = quick_slots(ranks, self._history[rows], self._luck.random(len(rows)))
                pile = self._tail[rows], self._count[rows]
                slots[rows] = or_winning_slots(solved, ranks, *pile, to_go[rows])
        return np.asarray(np.take_along_axis(self._hand, slots[None], axis=0)[0])

    def observe(self, seat: int | None = None) -> NDArray[np.int16]:
        """Shape (n, 301): what `seat` knows in each game, or by default the seat to move.

        Finished games give zeros.

        Examples:
            >>> batch.Games(3).observe().shape
            (3, 301)
        """
        me = self._turn if seat is None else np.full(self._n, whole_number("seat", seat, 0, 1) == 1)
        moving = me == self._turn
        hand = np.where(moving, self._hand, self._other_hand)
        mine = self._movers == me
        discarding = self._step < _DISCARD_STEPS
        needs = self._target - self._scores
        encoded = encode(
            Knowledge(
                hand=np.where(hand == _EMPTY, -1, hand).T,
                discards=np.where(mine, self._moves, -1)[:_DISCARD_STEPS].T,
                starter=np.where(discarding, -1, self._starter)[:, None],
                laid=self._moves[_DISCARD_STEPS:].T,
                laid_by=~mine[_DISCARD_STEPS:].T,
                pile_size=self._pile_size,
                pile_count=self._count,
                gos=self._other_said_go & moving,
                discarding=np.full(self._n, discarding),
                own_crib=me == self._dealer,
                dealer=me != self._dealer,
                needs=np.where(me, needs[::-1], needs).T,
            )
        )
        encoded[self.done] = 0
        return encoded

    def _checked(self, ids: Any) -> Array:
        """The moves as bytes, with the first card held standing in for finished games."""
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
            elif id in self._hand[:, game]:
                reason = f"{DECK[id]} would take the count past {HIGHEST_COUNT}"
            else:
                reason = f"seat {int(self._turn[game])} does not hold {DECK[id]} (id {id})"
            raise IllegalMoveError(f"game {game}: {reason}")
        # Finished games play on unseen, with their scores frozen, which keeps every array valid.
        first = self._hand[0]
        checked: Array = first + self._live * (cards - first)
        return checked

    def _deal(self, dealer: Array) -> None:
        cards = draw_places(self._rng, [CARDS] * (2 * _DEALT + 1), self._n)
        self._begin(dealer, cards[:_DEALT], cards[_DEALT:-1], cards[-1])

    def _begin(self, dealer: Array, first: Array, second: Array, starter: Array) -> None:
        self._hand, self._other_hand, self._starter = _sorted(first), _sorted(second), starter
        self._dealer, self._turn = dealer, ~dealer
        self._step = 0
        self._history = np.zeros(self._n, np.int64)
        self._moves: Array = np.full((_STEPS, self._n), -1, np.int8)
        self._movers: Array = np.zeros((_STEPS, self._n), bool)
        self._count, self._pile_size = np.zeros((2, self._n), np.int8)
        self._tail = np.zeros(self._n, np.int32)
        self._other_said_go = np.zeros(self._n, bool)
        self._find_legal()

    def _find_legal(self) -> None:
        allowed = (_values(self._hand) <= HIGHEST_COUNT - self._count) & self._live
        self._legal = self._hand | -(~allowed).view(np.int8)

    def _lay(self, cards: Array) -> None:
        tail, count, points = lay_ranks(self._tail, self._count, cards >> 2)
        turn = next_turn(count, _values(self._hand[0]), _values(self._other_hand[0]))
        self._peg(self._turn, points + turn.go_points)
        self._history = extend_history(self._history, cards >> 2, after_card(turn))
        goes_on = ~turn.count_ends
        self._tail, self._count = tail * goes_on, count * goes_on
        self._pile_size = (self._pile_size + 1) * goes_on
        self._other_said_go = goes_on & ~turn.other_is_next & (self._other_hand[0] != _EMPTY)
        self._pass_turn(turn.other_is_next)

    def _pass_turn(self, where: Array) -> None:
        """`_hand` is always that of the seat to move."""
        swap = (self._hand ^ self._other_hand) & -where.view(np.int8)
        self._hand ^= swap
        self._other_hand ^= swap
        self._turn = self._turn ^ where

    def _show(self) -> None:
        pone_keep, dealer_keep = self._keeps
        for seat, cards, crib in (
            (~self._dealer, pone_keep, False),
            (self._dealer, dealer_keep, False),
            (self._dealer, self._moves[:_DISCARD_STEPS], True),
        ):
            self._peg(seat, score_hands(cards.T, self._starter, crib=crib))

    def _peg(self, seat: Array, points: Array) -> None:
        self._scores[0] += points * (self._live & ~seat)
        self._scores[1] += points * (self._live & seat)
        self._live = self._scores.max(axis=0) < self._target


def _integers(ids: Any, live: Array) -> Array:
    cells = as_array(ids, "ids")
    if cells.dtype != object or cells.shape != live.shape:
        return cells
    cells = np.where(live, cells, -1)
    for game, cell in enumerate(cells):
        if not isinstance(cell, int | np.integer) or isinstance(cell, bool) or abs(int(cell)) >> 62:
            problem = "its move is missing" if cell is None else f"{quote(cell)} is not a card id"
            raise IllegalMoveError(f"game {game}: {problem}")
    return cells.astype(np.int64)


def _values(ids: Array) -> Array:
    values: Array = np.minimum((ids >> 2) + 1, DECK[-1].value)
    values += (ids == _EMPTY) * np.int8(NO_CARD - DECK[-1].value)
    return values


def _sorted(hands: Array) -> Array:
    """Sorts each game's cards by exchanging neighbours, which beats np.sort on so short an axis."""
    hands = hands.copy()
    for sweep in range(len(hands)):
        first, second = hands[sweep % 2 : -1 : 2], hands[sweep % 2 + 1 :: 2]
        first[:], second[:] = np.minimum(first, second), np.maximum(first, second)
    return hands
