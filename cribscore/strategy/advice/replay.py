"""Replays a remembered deal on the engine, for its events and for my view at each choice."""

from collections.abc import Sequence
from itertools import chain, islice, takewhile
from typing import NamedTuple

from cribscore.cards import (
    DECK,
    Card,
)
from cribscore.event import Event, events_in, log_of
from cribscore.game import (
    Board,
    DealState,
    Discarded,
    Shown,
    StarterTurned,
    View,
    deals_extra_card,
    has_choice,
    unchecked_deal,
)
from cribscore.scoring import (
    RANKS,
)
from cribscore.strategy.advice.readings import (
    ME,
    Impossible,
    Reading,
    Remembered,
    furthest,
    hands_in,
    play_through,
)
from cribscore.strategy.outcomes import Position


class Replay(NamedTuple):
    reading: Reading
    events: tuple[Event, ...]  # As far as they are known.
    turns: list[tuple[View, Card]]  # Each of my choices in the play, with the card that I laid.


def view_of_the_throw(at: Position, hand: Sequence[Card]) -> View:
    """My view of a hand just dealt. The others' cards are not known, and do not matter yet."""
    return _dealt(at, [tuple(hand)] * at.rules.players, DECK[0]).view(ME)


def replay_of(deal: Remembered, reading: Reading, at: Position) -> Replay:
    """Replays a reading with each rank that the unseen cards may be, and keeps what all agree on.

    Whether the last card given had a go may hang on those cards, and is then left out.
    """
    found, failures = [], []
    is_whole = deal.hints.is_over or all(hands_seen(reading, deal.rules.players))
    for unseen_rank in range(RANKS, RANKS - 1 if is_whole else 0, -1):
        try:
            play_through(deal, reading, unseen_rank)
            found.append(_replay(reading, at, unseen_rank, deal.is_cut_known))
        except Impossible as failure:
            failures.append(failure)
            if failure.place < len(deal.play) - 1:
                break  # Lower cards would explain no more.
    if not found:
        raise furthest(failures)
    together = zip(*(replay.events for replay in found), strict=False)
    agreed = takewhile(lambda events: len(set(events)) == 1, together)
    return found[0]._replace(events=tuple(events[0] for events in agreed))


def hands_seen(reading: Reading, players: int) -> list[tuple[Card, ...] | None]:
    """Each seat's hand, or None for one that was not all seen."""
    hands = hands_in(reading, players, unseen_rank=None)
    return [hand if len(hand) == len(reading.keep) else None for hand in hands]


def _replay(reading: Reading, at: Position, unseen_rank: int, is_cut_known: bool) -> Replay:
    rules, keeps = at.rules, [reading.keep, *hands_in(reading, at.rules.players, unseen_rank)[1:]]
    # The rest of the crib is not known, so spare cards stand in, and its count is never told.
    seen = {card.id for card in (*chain(*keeps), *reading.discards, reading.starter)}
    spare = iter({card.rank: card for card in DECK if card.id not in seen}.values())
    throws = [tuple(islice(spare, rules.cards_discarded)) for _ in keeps]
    throws[ME] = reading.discards or throws[ME]
    hands = [keep + throw for keep, throw in zip(keeps, throws, strict=True)]
    state = _dealt(at, hands, reading.starter, next(spare) if deals_extra_card(rules) else None)
    for seat in state.waiting:
        state.discard(seat, throws[seat])
    turns = []
    for seat, card in reading.laid:
        if seat == ME and has_choice(view := _my_view(state, reading, is_cut_known)):
            turns.append((view, card))
        state.lay(seat, card)
    is_all_laid = is_cut_known and not any(state.pegging.hands)
    untold = Discarded if is_cut_known else Discarded | StarterTurned
    known = takewhile(
        lambda event: not isinstance(event, Shown) or (is_all_laid and not event.crib),
        events_in(state.log),
    )
    return Replay(reading, tuple(e for e in known if not isinstance(e, untold)), turns)


def _my_view(state: DealState, reading: Reading, is_cut_known: bool) -> View:
    """My view of the deal, without the cards that only stand in for unknown ones."""
    told = state.copy()
    told.discards[ME] = reading.discards
    if not is_cut_known:
        told.starter = None
        told.log = log_of(e for e in events_in(told.log) if not isinstance(e, StarterTurned))
    return told.view(ME)


def _dealt(
    at: Position, hands: Sequence[tuple[Card, ...]], starter: Card, extra: Card | None = None
) -> DealState:
    deal = unchecked_deal(tuple(hands), starter, extra)
    return DealState(at.rules, deal, at.dealer, Board(at.scores, at.scores))
