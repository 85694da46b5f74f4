"""The rules again, as slowly and obviously as possible. Nothing here imports cribscore.

A card is its text, such as "5H". In the play a bare rank letter will do.
"""

from itertools import combinations

RANKS = "A23456789TJQK"
DECK = [rank + suit for rank in RANKS for suit in "CDHS"]


def rank(card):
    return RANKS.index(card[0]) + 1


def value(card):
    return min(rank(card), 10)


def is_run(cards):
    ranks = sorted(map(rank, cards))
    return len(ranks) >= 3 and ranks == list(range(ranks[0], ranks[0] + len(ranks)))


def subsets(cards):
    return [s for size in range(1, len(cards) + 1) for s in combinations(cards, size)]


def fifteens(cards):
    return sum(2 for subset in subsets(cards) if sum(map(value, subset)) == 15)


def pairs(cards):
    return sum(2 for a, b in combinations(cards, 2) if rank(a) == rank(b))


def runs(cards):
    found = [set(subset) for subset in subsets(cards) if is_run(subset)]
    return sum(len(run) for run in found if not any(run < other for other in found))


def show(hand, starter, crib=False):
    cards = [*hand, starter]
    points = fifteens(cards) + pairs(cards) + runs(cards) + ("J" + starter[1] in hand)
    if len({card[1] for card in cards}) == 1:
        return points + len(cards)
    return points + len(hand) * (len({card[1] for card in hand}) == 1 and not crib)


def count(pile):
    return sum(map(value, pile))


def last_card_points(pile):
    tails = [pile[-size:] for size in range(1, len(pile) + 1)]
    alike = max(len(tail) for tail in tails if len(set(map(rank, tail))) == 1)
    run = max((len(tail) for tail in tails if is_run(tail)), default=0)
    return 2 * (count(pile) in (15, 31)) + alike * (alike - 1) + run


def playable(hand, pile):
    return [card for card in hand if count(pile) + value(card) <= 31]


def lay(hands, pile, seat, card):
    """The hands, the pile and the next seat (or None) after a card, and its points with any go."""
    hands, pile = [list(hand) for hand in hands], [*pile, card]
    hands[seat].remove(card)
    points = last_card_points(pile)
    if not any(playable(hand, pile) for hand in hands):
        points += count(pile) != 31
        pile = []
    seats = [(seat + step) % len(hands) for step in range(1, len(hands) + 1)]
    return hands, pile, next((s for s in seats if playable(hands[s], pile)), None), points


def play_out(hands, seat, choose, pile=()):
    """Each `(seat, card, points)` to the end, with `choose` picking among the playable cards."""
    while seat is not None:
        card = choose(playable(hands[seat], pile))
        hands, pile, next_seat, points = lay(hands, pile, seat, card)
        yield seat, card, points
        seat = next_seat
