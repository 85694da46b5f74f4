"""Tells a deal again from what one player remembers, with their view at each choice."""

import copy
from collections.abc import Sequence
from itertools import takewhile

from cribscore.cards import Card
from cribscore.discard import DEALT
from cribscore.event import Event
from cribscore.game import Board, Dealt, Phase, Rules, Shown, StarterTurned, View
from cribscore.scoring import (
    HAND_SIZE,
    HIGHEST_COUNT,
    RANKS,
    CountEnded,
    Played,
    PlayEvent,
    count_hand,
    heels,
)
from cribscore.strategy.advice import (
    ME,
    THEM,
    Impossible,
    Reading,
    Remembered,
    furthest,
    play_through,
)
from cribscore.strategy.grading.decisions import has_choice


class Retelling:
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
    if len(reading.laid) == 2 * HAND_SIZE and table.board.winner is None:
        table.add([shown for shown in shows_of(reading)[:: -1 if deal.own_crib else 1] if shown])
    return reading, table, turns


def _events_by_card(deal: Remembered, reading: Reading) -> list[list[PlayEvent]]:
    """Whether the last card given had a go may hang on cards not seen. That is left out."""
    found, failures = [], []
    is_whole = sum(seat == THEM for seat, _ in reading.laid) >= HAND_SIZE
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


def shows_of(reading: Reading) -> list[Shown | None]:
    """My hand, then theirs."""
    theirs = [card for seat, card in reading.laid if seat == THEM]
    return [
        Shown(seat, hand, False, count_hand(hand, reading.starter, False))
        if len(hand) == HAND_SIZE
        else None
        for seat, hand in enumerate((tuple(sorted(reading.keep)), tuple(sorted(theirs))))
    ]
