"""Tells and grades a deal that was played with real cards, from what one player remembers."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from cribscore.cards.card import Card, any_bare
from cribscore.cards.notation import Token
from cribscore.cards.parse import (
    CardLike,
    Cards,
    assign_suits,
    read_one,
    read_tokens,
    require_count,
)
from cribscore.cards.written_play import read_play
from cribscore.checks import own_crib_flag
from cribscore.discard.analysis import read_dealt_hand
from cribscore.discard.opponent import DEALT, THROWN
from cribscore.errors import Argument, CribbageError, InvalidCardError, Message
from cribscore.event import Event, json_data
from cribscore.game.board import Board
from cribscore.game.events import Dealt, Shown, StarterTurned
from cribscore.game.rules import STANDARD_RULES, STANDARD_TARGET, Rules
from cribscore.game.view import Phase, View
from cribscore.scoring.pegging import PlayEvent, pegged_by_seat
from cribscore.scoring.play import HIGHEST_COUNT
from cribscore.scoring.play_events import CountEnded, Played
from cribscore.scoring.ranks import RANKS
from cribscore.scoring.show import HAND_SIZE, count_hand, heels
from cribscore.strategy.discards import rank_discards
from cribscore.strategy.objective import Objective
from cribscore.strategy.plays import rank_plays
from cribscore.strategy.position import from_view
from cribscore.strategy.readings import (
    ME,
    THEM,
    Impossible,
    Reading,
    Remembered,
    at_card,
    only_reading,
    replay,
    take_out,
)
from cribscore.strategy.reviewing import Decision, has_choice, judge
from cribscore.strategy.winning import read_points_to_go


@dataclass(frozen=True, slots=True)
class DealCheck:
    """A deal as far as it is known. You are seat 0, and the opponent is seat 1.

    Attributes:
        decisions: Your throw, and each card for which you had a choice.
        events: What the table saw, up to the last card given or the end of the game. After a whole
            play both hands are shown, but never the crib.
        pegged: The points in the play: yours, then theirs.
        hands: The points of the two hands, or None for one that was not fully seen. A card
            without its suit makes no flush or nobs.

    Examples:
        >>> strategy.check_deal("6-7-9-J-3-Q", own_crib=False, discards="3-Q", starter="6").hands
        (6, None)
    """

    decisions: tuple[Decision, ...]
    events: tuple[Event, ...]
    pegged: tuple[int, int]
    hands: tuple[int | None, int | None]

    def to_dict(self) -> dict[str, Any]:
        """The check as JSON data. A card that was given as a bare rank stays one.

        Examples:
            >>> found = strategy.check_deal("6-7-9-J-3-Q", own_crib=False, discards="3-Q")
            >>> found.to_dict()["decisions"][0]["chosen"]["cards"]
            ['3', 'Q']
        """
        told = {name: json_data(getattr(self, name)) for name in ("events", "pegged", "hands")}
        return {"decisions": [decision.to_dict() for decision in self.decisions], **told}

    def __repr__(self) -> str:
        loss = sum(decision.loss for decision in self.decisions)
        return (
            f"<DealCheck of {len(self.decisions)} decisions: {loss:.1%} lost, pegged {self.pegged}>"
        )


def check_deal(
    cards: Cards,
    *,
    own_crib: bool,
    discards: Cards,
    starter: CardLike | None = None,
    played: Cards = (),
    my_score: int = 0,
    their_score: int = 0,
    target: int = STANDARD_TARGET,
) -> DealCheck:
    """Work out who laid each card, and grade your throw and cards on what you knew at the time.

    Bare ranks work, with any suits that you recall.

    Args:
        cards: The six cards that you were dealt.
        own_crib: Whether you dealt.
        discards: The two of them that you threw.
        starter: The card turned. Without it, only the throw is graded.
        played: Every card laid by either player, in order. It may stop early, and any counts and
            points in brackets are checked.
        my_score: Before the deal.
        their_score: Before the deal.
        target: At most 121.

    Raises:
        CribbageError: Naming the first card or mark that cannot be right. Where ranks alone leave
            two readings of who laid a card, the message gives both.

    Examples:
        >>> played = "9 9 (18-2) J (28-1) 9 6 (15-2) 8 7 (30-5) 7 (7-1)"
        >>> found = strategy.check_deal(
        ...     "6-7-9-J-3-Q", own_crib=False, discards="3-Q", starter="6", played=played
        ... )
        >>> found.pegged, found.hands
        ((8, 3), (6, 16))
    """
    own_crib = own_crib_flag(own_crib)
    to_go = read_points_to_go(my_score, their_score, target)
    kept, thrown = _split(read_tokens(cards), read_tokens(discards))
    play = read_play(played).cards
    if len(play) > 2 * HAND_SIZE:
        raise at_card(2 * HAND_SIZE, "the play is over after eight")
    scores = to_go.target - to_go.mine, to_go.target - to_go.theirs
    start = _Table(Rules(target=target), own_crib, scores)
    hand = read_dealt_hand([*kept, *thrown], STANDARD_RULES)
    throws = rank_discards(hand, own_crib, Objective(to_go))
    (as_dealt,) = assign_suits([*kept, *thrown])
    if starter is None:
        if play:
            raise CribbageError(Message(Argument("played"), " needs ", Argument("starter"), " too"))
        throw = judge(0, start.view(hand, None), throws, as_dealt[HAND_SIZE:])
        return DealCheck((throw,), start.events, (0, 0), (None, None))

    deal = Remembered(own_crib, kept, thrown, read_one(starter, Argument("starter")), play)
    reading, table, turns = only_reading(deal, lambda reading: _tell(deal, reading, start))
    # Later cards can change which suits are free for placeholders, but not the throw's grade.
    now = dict(zip(as_dealt, (*reading.keep, *reading.discards), strict=True))
    if any_bare(hand):
        throws = tuple(
            replace(throw, cards=tuple(sorted(now[c] for c in throw.cards))) for throw in throws
        )
    decisions = [judge(0, start.view(sorted(now.values()), None), throws, reading.discards)]
    for view, card in turns:
        objective = Objective(read_points_to_go(view.scores[ME], view.scores[THEM], target))
        choices = rank_plays(from_view(view), objective)
        decisions.append(judge(0, view, choices, [card]))
    pegged = pegged_by_seat((e for e in table.events if isinstance(e, Played | CountEnded)), 2)
    mine, theirs = (None if shown is None else shown.score.points for shown in _shows(reading))
    return DealCheck(tuple(decisions), table.events, (pegged[ME], pegged[THEM]), (mine, theirs))


class _Table:
    """The events and the pegs so far."""

    def __init__(self, rules: Rules, own_crib: bool, scores: tuple[int, int]) -> None:
        self.rules, self.dealer = rules, ME if own_crib else THEM
        self.board = Board(scores, scores)
        self.events: tuple[Event, ...] = (Dealt(self.dealer),)

    def add(self, events: Sequence[Event]) -> None:
        self.board, happened = self.board.after(tuple(events), self.rules)
        self.events += happened

    def view(self, hand: Sequence[Card], reading: Reading | None) -> View:
        """Mine, when I am to throw from `hand` or, with a reading, to lay a card from it."""
        this_count = takewhile(lambda event: not isinstance(event, CountEnded), self.events[::-1])
        pile = tuple(event.card for event in this_count if isinstance(event, Played))[::-1]
        count = sum(card.value for card in pile)
        theirs = sum(isinstance(event, Played) and event.seat == THEM for event in self.events)
        return View(
            *(self.rules, ME, self.dealer, self.dealer == ME, ME, (ME,)),
            phase=Phase.PLAY if reading else Phase.DISCARD,
            scores=self.board.scores,
            previous_scores=self.board.previous,
            starter=reading.starter if reading else None,
            pile=pile,
            count=count,
            events=self.events,
            hand=tuple(hand),
            keep=reading.keep if reading else (),
            discards=reading.discards if reading else (),
            legal=tuple(card for card in hand if count + card.value <= HIGHEST_COUNT),
            cards_left=(len(hand), HAND_SIZE - theirs if reading else DEALT),
            winner=None,
            to_count=(),
            counting_crib=False,
        )


def _split(dealt: list[Token], thrown: list[Token]) -> tuple[list[Token], list[Token]]:
    """The keep and the throw, each card with its suit if that was given in either place."""
    require_count(dealt, DEALT, "the hand dealt")
    require_count(thrown, THROWN, Argument("discards"))
    places, known = take_out(thrown, dealt), []
    for token, place in zip(thrown, places, strict=True):
        if place is None:
            raise InvalidCardError(f"the discard '{token}' is not among the six cards")
        known.append(dealt[place] if token.suit is None else token)
    return [token for place, token in enumerate(dealt) if place not in places], known


def _tell(
    deal: Remembered, reading: Reading, start: _Table
) -> tuple[Reading, _Table, list[tuple[View, Card]]]:
    """The deal by one reading, and each of my choices in the play with the card that I laid."""
    table, hand, turns = copy.copy(start), list(reading.keep), []
    table.add([StarterTurned(table.dealer, reading.starter, heels(reading.starter))])
    for place, events in enumerate(_events_by_card(deal, reading)):
        if table.board.winner is not None:
            raise Impossible(place, at_card(place, "the game was over by then"))
        seat, card = reading.laid[place]
        if seat == ME:
            if has_choice(view := table.view(hand, reading)):
                turns.append((view, card))
            hand.remove(card)
        table.add(events)
    if len(reading.laid) == 2 * HAND_SIZE and table.board.winner is None:
        table.add([shown for shown in _shows(reading)[:: -1 if deal.own_crib else 1] if shown])
    return reading, table, turns


def _events_by_card(deal: Remembered, reading: Reading) -> list[list[PlayEvent]]:
    """Whether the last card given had a go may hang on cards not seen. That is left out."""
    found, failures = [], []
    is_whole = sum(seat == THEM for seat, _ in reading.laid) >= HAND_SIZE
    for unseen_rank in range(RANKS, RANKS - 1 if is_whole else 0, -1):
        try:
            found.append(replay(deal, reading, unseen_rank)[1])
        except Impossible as failure:
            failures.append(failure)
            if failure.progress < len(deal.play) - 1:
                break  # Lower cards would explain no more.
    if not found:
        raise max(failures, key=lambda failure: failure.progress)
    events = found[0]
    if events and len(found) > 1:
        lasts = zip(*(by_card[-1] for by_card in found), strict=False)
        events[-1] = [same[0] for same in takewhile(lambda same: len(set(same)) == 1, lasts)]
    return events


def _shows(reading: Reading) -> list[Shown | None]:
    """My hand, then theirs."""
    theirs = [card for seat, card in reading.laid if seat == THEM]
    return [
        Shown(seat, hand, False, count_hand(hand, reading.starter, False))
        if len(hand) == HAND_SIZE
        else None
        for seat, hand in enumerate((tuple(sorted(reading.keep)), tuple(sorted(theirs))))
    ]
