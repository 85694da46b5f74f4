"""Tells a deal again from what one player remembers, with their view at each choice."""

import copy
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from cribscore.cards import Card
from cribscore.event import Event
from cribscore.game import Board, Dealt, Phase, Shown, StarterTurned, View
from cribscore.scoring import (
    HIGHEST_COUNT,
    RANKS,
    CountEnded,
    Played,
    PlayEvent,
    count_hand,
    heels,
    seats_after,
)
from cribscore.strategy.advice import (
    ME,
    Impossible,
    Reading,
    Remembered,
    furthest,
    play_through,
)
from cribscore.strategy.grading.decisions import has_choice
from cribscore.strategy.outcomes import Standpoint


class Retelling:
    """The events and the pegs so far."""

    def __init__(self, standpoint: Standpoint) -> None:
        self.rules, self._own_crib = standpoint.rules, standpoint.own_crib
        self.dealer = (-1 - standpoint.place) % self.rules.players
        self.board = Board(standpoint.scores, standpoint.scores)
        self.events: tuple[Event, ...] = (Dealt(self.dealer),)

    def add(self, events: Sequence[Event]) -> None:
        self.board, happened = self.board.after(tuple(events), self.rules)
        self.events += happened

    def view(self, hand: Sequence[Card], reading: Reading | None) -> View:
        """Mine, when I am to throw from `hand` or, with a reading, to lay a card from it."""
        this_count = takewhile(lambda event: not isinstance(event, CountEnded), self.events[::-1])
        pile = tuple(event.card for event in this_count if isinstance(event, Played))[::-1]
        count = sum(card.value for card in pile)
        laid = Counter(event.seat for event in self.events if isinstance(event, Played))
        held = len(reading.keep) if reading else len(hand)
        return View(
            *(self.rules, ME, self.dealer, self._own_crib, ME, (ME,)),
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
            cards_left=tuple(held - laid[seat] for seat in range(self.rules.players)),
            winner=None,
            to_count=(),
            counting_crib=False,
        )


def tell(
    deal: Remembered, reading: Reading, start: Retelling
) -> tuple[Reading, Retelling, list[tuple[View, Card]]]:
    """The deal by one reading, and each of my choices in the play with the card that I laid."""
    table, hand, turns = copy.copy(start), list(reading.keep), []
    table.add([StarterTurned(table.dealer, reading.starter, heels(reading.starter))])
    for place, events in enumerate(_events_by_card(deal, reading)):
        seat, card = reading.laid[place]
        if seat == ME:
            if has_choice(view := table.view(hand, reading)):
                turns.append((view, card))
            hand.remove(card)
        table.add(events)
    if len(reading.laid) == deal.rules.players * len(reading.keep) and table.board.winner is None:
        shows = shows_of(reading, deal.rules.players)
        table.add(
            [shown for seat in seats_after(table.dealer, len(shows)) if (shown := shows[seat])]
        )
    return reading, table, turns


def _events_by_card(deal: Remembered, reading: Reading) -> list[list[PlayEvent]]:
    """Whether the last card given had a go may hang on cards not seen. That is left out."""
    found, failures = [], []
    is_whole = deal.hints.is_over or all(shows_of(reading, deal.rules.players)[1:])
    for unseen_rank in range(RANKS, RANKS - 1 if is_whole else 0, -1):
        try:
            found.append(play_through(deal, reading, unseen_rank)[1])
        except Impossible as failure:
            failures.append(failure)
            if failure.place < len(deal.play) - 1:
                break  # Lower cards would explain no more.
    if not found:
        raise furthest(failures)
    events = found[0]
    if events and len(found) > 1:
        lasts = zip(*(by_card[-1] for by_card in found), strict=False)
        events[-1] = [same[0] for same in takewhile(lambda same: len(set(same)) == 1, lasts)]
    return events


def shows_of(reading: Reading, players: int) -> list[Shown | None]:
    """By seat. A hand that was not all seen has None."""
    hands = [[card for seat, card in reading.laid if seat == other] for other in range(1, players)]
    return [
        Shown(seat, hand, False, count_hand(hand, reading.starter, False))
        if len(hand) == len(reading.keep)
        else None
        for seat, hand in enumerate(tuple(sorted(hand)) for hand in (reading.keep, *hands))
    ]
