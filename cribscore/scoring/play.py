"""What one card scores when it is laid on the count."""

from collections.abc import Sequence

from cribscore.cards import (
    RANK_VALUES,
    Card,
    CardLike,
    Cards,
    Token,
    Written,
    assign_suits,
    plain_cards,
    read_play,
    require_count,
)
from cribscore.errors import IllegalMoveError
from cribscore.scoring.marks import at_card, check_marks
from cribscore.scoring.score import (
    FIFTEEN,
    FIFTEEN_POINTS,
    NO_SCORE,
    OF_A_KIND,
    SHORTEST_RUN,
    Combo,
    Kind,
    Score,
)
from cribscore.scoring.variants import MOST_PLAYERS

HIGHEST_COUNT = 31
GO_POINTS = 1
SCORING_COUNTS = {FIFTEEN: (Kind.FIFTEEN, FIFTEEN_POINTS), HIGHEST_COUNT: (Kind.THIRTY_ONE, 2)}


def score_play(pile: Cards, card: CardLike) -> int:
    """The points for laying `card` on `pile`, the cards of the current count. Bare ranks work.

    The go is not included, since it depends on the hands: see `score_pegging`.

    Raises:
        IllegalMoveError: If the count would pass 31.

    Examples:
        >>> score_play("4-6", "5")
        5
    """
    cards, count = _read_play(pile, card)
    points = find_tail(cards)[2]
    return points + SCORING_COUNTS[count][1] if count in SCORING_COUNTS else points


def explain_play(pile: Cards, card: CardLike) -> Score:
    """As `score_play`, with the reasons.

    Examples:
        >>> print(explain_play("4-6", "5"))
        fifteen two and a run of three is five
    """
    return count_play(*_read_play(pile, card))


def explain_count(cards: Cards) -> tuple[Score, ...]:
    """The score of each card of one count up to 31, without the go. Bare ranks work.

    Counts and points in brackets, as in "7 8 (15-2)", are checked.

    Examples:
        >>> [score.points for score in explain_count("4-5-4-3")]
        [0, 0, 0, 3]
    """
    return _score_count(read_play(cards).cards)[1]


def can_be_stuck(count: int) -> bool:
    """Whether some card would not fit on a count that is still open."""
    return 0 < HIGHEST_COUNT - count < max(RANK_VALUES)


def count_play(pile: tuple[Card, ...], count: int) -> Score:
    """The score of the last card of a pile that is known to be sound."""
    combos = []
    if count in SCORING_COUNTS:
        kind, points = SCORING_COUNTS[count]
        combos.append(Combo(kind, pile, points))
    tail_kind, length, points = find_tail(pile)
    if tail_kind is not None:
        combos.append(Combo(tail_kind, pile[-length:], points))
    return Score(combos) if combos else NO_SCORE


def find_tail(pile: Sequence[Card]) -> tuple[Kind | None, int, int]:
    """The kind, length and points of the pair or run that ends a pile. It cannot end in both."""
    size = len(pile)
    low = high = last = pile[-1].rank
    length = 1
    while length < size and pile[-length - 1].rank == last:
        length += 1
    if length > 1:
        kind, points = OF_A_KIND[length]
        return kind, length, points
    longest = 0
    seen = 1 << last
    while length < size:
        length += 1
        rank = pile[-length].rank
        if seen >> rank & 1:
            break
        seen |= 1 << rank
        if rank < low:
            low = rank
        elif rank > high:
            high = rank
        if high - low + 1 == length:
            longest = length
    return (Kind.RUN, longest, longest) if longest >= SHORTEST_RUN else (None, 0, 0)


def past_the_limit(written: Card | Token, value: int, count: int) -> IllegalMoveError:
    return IllegalMoveError(
        f"{written} would take the count from {count} to {count + value}, past {HIGHEST_COUNT}"
    )


def _read_play(pile: Cards, card: CardLike) -> tuple[tuple[Card, ...], int]:
    cards = plain_cards((*pile, card)) if type(pile) is tuple or type(pile) is list else None
    if cards is not None:
        return cards, _total(cards, cards)
    written = read_play(card).cards
    require_count([laid.token for laid in written], 1, "a play")
    cards = _score_count(read_play(pile).cards + written)[0]
    return cards, _total(cards, cards)


def _score_count(written: list[Written]) -> tuple[tuple[Card, ...], tuple[Score, ...]]:
    """The cards of one count and their scores, once its marks are checked."""
    tokens = [card.token for card in written]
    (pile,) = assign_suits(tokens)
    scores = []
    for length, card in enumerate(written, 1):
        count = _total(pile[:length], tokens)
        scores.append(count_play(pile[:length], count))
        # The count's last card may have had the go too.
        go = GO_POINTS * (length == len(pile) and count < HIGHEST_COUNT)
        try:
            most_gos = MOST_PLAYERS if can_be_stuck(count) else 0
            check_marks(card, count, {scores[-1].points, scores[-1].points + go}, most_gos)
        except IllegalMoveError as error:
            raise at_card(length - 1, error) from None
    return pile, tuple(scores)


def _total(pile: Sequence[Card], written: Sequence[Card | Token]) -> int:
    count = 0
    for card in pile:
        if count + card.value > HIGHEST_COUNT:
            raise past_the_limit(written[pile.index(card)], card.value, count)
        count += card.value
    return count
