"""The rules of the show. Every table of hand scores is derived from these functions."""

from collections.abc import Iterable, Sequence
from itertools import product

from cribscore.cards import (
    JACK,
    Card,
    known_to_match,
)
from cribscore.scoring.score import (
    NO_SCORE,
    Combo,
    Kind,
    Score,
)
from cribscore.scoring.variants import SIX_CARD

HAND_SIZE = SIX_CARD.kept
HEELS_POINTS = 2
NOBS_POINTS = 1
# These hold in the play too.
FIFTEEN = 15
FIFTEEN_POINTS = 2
SHORTEST_RUN = 3
OF_A_KIND = {2: (Kind.PAIR, 2), 3: (Kind.ROYAL_PAIR, 6), 4: (Kind.DOUBLE_ROYAL_PAIR, 12)}


def count_hand(hand: tuple[Card, ...], starter: Card | None, crib: bool) -> Score:
    """All that a hand or a crib scores with the starter, or before the cut.

    A bare card makes no flush or nobs.
    """
    return Score(
        find_rank_combos(hand if starter is None else (*hand, starter))
        + find_flush(hand, starter, crib)
        + find_nobs(hand, starter)
    )


def suit_points(hand: tuple[Card, ...], starter: Card | None, crib: bool) -> int:
    """The points that depend on suits: any flush, and his nobs."""
    return sum(c.points for c in find_flush(hand, starter, crib) + find_nobs(hand, starter))


def heels(starter: Card) -> Score:
    """What the dealer scores for turning this starter."""
    if starter.rank != JACK:
        return NO_SCORE
    return Score([Combo(Kind.HEELS, (starter,), HEELS_POINTS)])


def by_rank(cards: Iterable[Card]) -> dict[int, list[Card]]:
    groups: dict[int, list[Card]] = {}
    for card in cards:
        groups.setdefault(card.rank, []).append(card)
    return groups


def find_rank_combos(cards: Sequence[Card]) -> list[Combo]:
    """All that scores whatever the suits."""
    groups = by_rank(cards)
    return find_fifteens(cards) + find_sets(groups) + find_runs(groups)


def find_fifteens(cards: Iterable[Card]) -> list[Combo]:
    found = []
    short_of_fifteen: list[tuple[int, tuple[Card, ...]]] = [(0, ())]
    for card in cards:
        for total, chosen in short_of_fifteen.copy():
            total += card.value
            if total < FIFTEEN:
                short_of_fifteen.append((total, (*chosen, card)))
            elif total == FIFTEEN:
                found.append(Combo(Kind.FIFTEEN, (*chosen, card), FIFTEEN_POINTS))
    return found


def find_sets(groups: dict[int, list[Card]]) -> list[Combo]:
    found = []
    for group in groups.values():
        if len(group) > 1:
            kind, points = OF_A_KIND[len(group)]
            found.append(Combo(kind, tuple(group), points))
    return found


def find_runs(groups: dict[int, list[Card]]) -> list[Combo]:
    found = []
    for low in groups:
        if low - 1 in groups:
            continue
        past = low + 1
        while past in groups:
            past += 1
        if past - low >= SHORTEST_RUN:
            choices = [groups[rank] for rank in range(low, past)]
            found += [Combo(Kind.RUN, run, len(run)) for run in product(*choices)]
    return found


def find_flush(hand: tuple[Card, ...], starter: Card | None, crib: bool) -> list[Combo]:
    for card in hand[1:]:
        if not known_to_match(card, hand[0]):
            return []
    if starter is not None and known_to_match(starter, hand[0]):
        return [Combo(Kind.FLUSH, (*hand, starter), len(hand) + 1)]
    return [] if crib else [Combo(Kind.FLUSH, hand, len(hand))]


def find_nobs(hand: Iterable[Card], starter: Card | None) -> list[Combo]:
    for card in hand:
        if card.rank == JACK and starter is not None and known_to_match(card, starter):
            return [Combo(Kind.NOBS, (card,), NOBS_POINTS)]
    return []
