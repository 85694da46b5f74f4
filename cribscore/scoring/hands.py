"""The public functions of the show. Each reads its arguments, then calls the rules or a table."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from cribscore.arguments import flag
from cribscore.cards import (
    DECK,
    PLAIN_SPELLINGS,
    RANK_OF_SIGN,
    Card,
    CardLike,
    Cards,
    Suit,
    Token,
    assign_suits,
    card_of,
    card_text,
    parse_ranks,
    plain_ranks,
    plain_words,
    read_one,
    read_tokens,
    require_count,
    token_text,
)
from cribscore.errors import Argument, InvalidCardError, Message, quote
from cribscore.scoring.hand_table import (
    CELLS,
    HIGH_PAIR,
    LOW_PAIR,
    RANK_KEYS,
    rank_totals,
    show_points,
    three_card_points,
)
from cribscore.scoring.score import (
    Kind,
    Score,
)
from cribscore.scoring.show import (
    HAND_SIZE,
    by_rank,
    count_hand,
    find_fifteens,
    find_flush,
    find_nobs,
    find_runs,
    find_sets,
    suit_points,
)
from cribscore.scoring.variants import FIVE_CARD, VARIANTS, VariantName, show_size
from cribscore.text import counted

_MOST_CARDS = 13
_PLAIN_IDS: dict[object, int] = {text: card.id for text, card in PLAIN_SPELLINGS.items()}
_PLAIN_IDS |= {card: card.id for card in DECK}
_BARE_KEYS: dict[object, int] = {sign: RANK_KEYS[rank] for sign, rank in RANK_OF_SIGN.items()}
_SIZES: dict[object, dict[object, int]] = {
    name: {crib: show_size(name, crib) for crib in (False, True)} for name in VARIANTS
}


def score_hand(
    hand: Cards, starter: CardLike | None, *, crib: bool = False, variant: VariantName = "six-card"
) -> int:
    """The points for a hand and the starter, looked up in the table of all hands.

    The table is built in memory by the first call.

    Args:
        hand: The four cards held, or three in five-card cribbage. Cards that are given without
            suits make no flush or nobs.
        starter: The card turned, or `None` to count the hand before the cut.
        crib: Whether the hand is a crib, which scores a flush only with the starter.
        variant: The kind of cribbage: `"six-card"`, or `"five-card"` for two players.

    Returns:
        The points, from 0 to 29.

    Raises:
        InvalidCardError: If a card is unknown or repeated, or there are too many or too few. Also
            if only some have suits, and the rest could add points.

    See Also:
        `explain_hand` gives the reasons, and `batch.score_hands` scores many hands at once.

    Examples:
        >>> score_hand("5H 5D 5C JS", "5S")
        29
        >>> score_hand("5-5-5-J", "5")
        28
        >>> score_hand("5H 5D 5C JS", None)
        14
    """
    held: Any = hand
    try:
        if type(held) is tuple or type(held) is list:
            a, b, c, d = held
            a, b, c = a._card_id, b._card_id, c._card_id
            d, turned = d._card_id, starter._card_id  # type: ignore[union-attr]
        else:
            held = str.split(held if len(held) < 20 else "")
            if len(held) != 4 or held[0] not in _PLAIN_IDS:
                held = plain_words(hand)  # type: ignore[arg-type]
                if len(held) != 4 or held[0] not in _PLAIN_IDS:
                    return _plain_points(held, starter, crib, variant)
            a, b, c, d = held
            a, b, c = _PLAIN_IDS[a], _PLAIN_IDS[b], _PLAIN_IDS[c]
            d, turned = _PLAIN_IDS[d], _PLAIN_IDS[starter]
        # A sorting network, which is quicker than sorted().
        if a > b:
            a, b = b, a
        if c > d:
            c, d = d, c
        if a > c:
            a, c = c, a
        if b > d:
            b, d = d, b
        if b > c:
            b, c = c, b
        if b < c and (crib is False or crib is True) and variant == "six-card":
            points: int = CELLS[1 if crib else 0][LOW_PAIR[b][a] + HIGH_PAIR[d][c] + turned]
            if points >= 0:
                return points
    except (AttributeError, LookupError, TypeError, ValueError):
        pass
    if type(hand) is tuple or type(hand) is list:
        with suppress(LookupError, TypeError, ValueError):
            return _plain_points(hand, starter, crib, variant)
    # All else is read in full, as is every mistake and the first call.
    held, starter, crib = read_show(hand, starter, crib, variant)
    if starter is None:
        return count_hand(held, None, crib).points
    return show_points(tuple(sorted(held)), starter, crib)


def _plain_points(words: Sequence[object], starter: object, crib: object, variant: object) -> int:
    """The lookup for bare ranks, and for three cards. Anything else raises an error."""
    if len(words) != _SIZES[variant][crib] or type(crib) is not bool:
        raise ValueError
    if starter in _BARE_KEYS:
        key = _BARE_KEYS[starter]
        for sign in words:
            key += _BARE_KEYS[sign]
        return rank_totals()[key]
    a, b, c = words
    return three_card_points(_PLAIN_IDS[a], _PLAIN_IDS[b], _PLAIN_IDS[c], _PLAIN_IDS[starter])


def fifteens(cards: Cards) -> Score:
    """Two points for each set of cards that sums to 15, among up to 13 cards or bare ranks.

    Args:
        cards: Up to 13 cards, as `Card`s or as text. They need not have suits.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: If the cards cannot be read, or there is the wrong number of them.

    See Also:
        `pairs` and `runs` find other combinations, and `explain_hand` counts a whole hand.

    Examples:
        >>> fifteens("7-8-8-K")
        <Score 4: fifteen two and fifteen four>
    """
    return Score(find_fifteens(_read_some(cards)))


def pairs(cards: Cards) -> Score:
    """Two points for each rank held exactly twice, among up to 13 cards or bare ranks.

    Three or four of a rank belong to `royal_pairs`, so that nothing is counted twice.

    Args:
        cards: Up to 13 cards, as `Card`s or as text. They need not have suits.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: If the cards cannot be read, or there is the wrong number of them.

    See Also:
        `royal_pairs` finds three or four of a rank, and `explain_hand` counts a whole hand.

    Examples:
        >>> pairs("8-8-K-K-K")
        <Score 2: a pair is two>
    """
    return Score(c for c in find_sets(by_rank(_read_some(cards))) if c.kind is Kind.PAIR)


def royal_pairs(cards: Cards) -> Score:
    """Six points for three of a rank and twelve for four, among up to 13 cards or bare ranks.

    Args:
        cards: Up to 13 cards, as `Card`s or as text. They need not have suits.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: If the cards cannot be read, or there is the wrong number of them.

    See Also:
        `pairs` finds two of a rank, and `explain_hand` counts a whole hand.

    Examples:
        >>> royal_pairs("8-8-K-K-K")
        <Score 6: a royal pair is six>
    """
    return Score(c for c in find_sets(by_rank(_read_some(cards))) if c.kind is not Kind.PAIR)


def runs(cards: Cards) -> Score:
    """A point a card for each longest run of three or more, among up to 13 cards or bare ranks.

    Args:
        cards: Up to 13 cards, as `Card`s or as text. They need not have suits.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: If the cards cannot be read, or there is the wrong number of them.

    See Also:
        `explain_hand` counts a whole hand, and `explain_play` finds a run in the play.

    Examples:
        >>> runs("3-4-4-5-K")
        <Score 6: a run of three is three and a run of three is six>
    """
    return Score(find_runs(by_rank(_read_some(cards))))


def flushes(
    hand: Cards, starter: CardLike | None, *, crib: bool = False, variant: VariantName = "six-card"
) -> Score:
    """A point a card for a hand of one suit, and one more with the starter. A crib needs all five.

    Args:
        hand: The four cards held, or three in five-card cribbage. Cards that are given without
            suits make no flush or nobs.
        starter: The card turned, or `None` to count the hand before the cut.
        crib: Whether the hand is a crib, which scores a flush only with the starter.
        variant: The kind of cribbage: `"six-card"`, or `"five-card"` for two players.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: If the cards cannot be read, or there is the wrong number of them.

    See Also:
        `nobs` is the other score that needs suits, and `explain_hand` counts a whole hand.

    Examples:
        >>> flushes("2H 6H 9H KH", "5S").points
        4
        >>> flushes("2H 6H 9H KH", "5S", crib=True).points
        0
    """
    return Score(find_flush(*read_show(hand, starter, crib, variant)))


def nobs(
    hand: Cards, starter: CardLike | None, *, crib: bool = False, variant: VariantName = "six-card"
) -> Score:
    """One point for holding the jack of the starter's suit.

    Args:
        hand: The four cards held, or three in five-card cribbage. Cards that are given without
            suits make no flush or nobs.
        starter: The card turned, or `None` to count the hand before the cut.
        crib: Whether the hand is a crib, which scores a flush only with the starter.
        variant: The kind of cribbage: `"six-card"`, or `"five-card"` for two players.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: If the cards cannot be read, or there is the wrong number of them.

    See Also:
        `flushes` is the other score that needs suits, and `explain_hand` counts a whole hand.

    Examples:
        >>> nobs("2H 6D 9C JS", "5S")
        <Score 1: one for his nobs>
    """
    return Score(find_nobs(*read_show(hand, starter, crib, variant)[:2]))


def explain_hand(
    hand: Cards, starter: CardLike | None, *, crib: bool = False, variant: VariantName = "six-card"
) -> Score:
    """Everything that a hand and the starter score, with the reasons.

    Args:
        hand: The four cards held, or three in five-card cribbage. Cards that are given without
            suits make no flush or nobs.
        starter: The card turned, or `None` to count the hand before the cut.
        crib: Whether the hand is a crib, which scores a flush only with the starter.
        variant: The kind of cribbage: `"six-card"`, or `"five-card"` for two players.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: If a card is unknown or repeated, or there are too many or too few.

    See Also:
        `score_hand` gives just the points, and is much quicker. `fifteens`, `pairs`, `royal_pairs`,
        `runs`, `flushes` and `nobs` each give one kind of score.

    Examples:
        >>> print(explain_hand("4H 5D 6C JS", "2S"))
        fifteen two, fifteen four, a run of three is seven and one for his nobs is eight
    """
    return count_hand(*read_show(hand, starter, crib, variant))


def possible_suit_points(held: Sequence[Token], turned: Token | None, crib: bool) -> set[int]:
    """What a flush and his nobs could come to, whatever suits the bare ranks really had."""
    tokens, found = [*held] if turned is None else [*held, turned], set()
    for suits in product(*(range(len(Suit)) if t.suit is None else [t.suit] for t in tokens)):
        suited = list(zip(tokens, suits, strict=True))
        cards = tuple(card_of(token.rank, suit) for token, suit in suited)
        if len(set(cards)) == len(cards) and len({s for t, s in suited if t.matched}) <= 1:
            found.add(suit_points(cards[: len(held)], None if turned is None else cards[-1], crib))
    return found


def take_show(
    held: Sequence[Token], turned: Token | None, variant: VariantName, crib: bool
) -> tuple[tuple[Card, ...], Card]:
    """A hand and its starter as typed, where the starter is needed."""
    if turned is None:
        found = f"found {counted(len(held), 'card')} ({token_text(held)})"
        raise InvalidCardError(
            Message(
                f"{found}: give a hand and its starter, as the last card or with ",
                Argument("starter"),
            )
        )
    hand, (starter,) = _take_cards(held, [turned], variant, crib)
    return hand, starter


def _take_cards(
    held: Sequence[Token], turned: Sequence[Token], variant: VariantName, crib: bool
) -> list[tuple[Card, ...]]:
    """A hand, and any starter. Only some suits will do, if the rest could add nothing."""
    require_show_size(held, variant, crib)
    if turned and turned[0].suit is not None and turned[0] in held:
        raise InvalidCardError(f"'{turned[0]}' appears twice: in the hand and as the starter")
    hand, starter = assign_suits(held, turned)
    bare = [token for token in (*held, *turned) if token.suit is None]
    if 0 < len(bare) < len(held) + len(turned):
        possible = possible_suit_points(held, turned[0] if turned else None, crib)
        if max(possible) > suit_points(hand, starter[0] if starter else None, crib):
            raise InvalidCardError(
                f"'{bare[0]}' has no suit, which could hide a flush or his nobs: "
                "give a suit for every card, or for none"
            )
    return [hand, starter]


def require_show_size(held: Sequence[Card | Token], variant: VariantName, crib: bool) -> None:
    size = show_size(variant, crib)
    if len(held) != size:
        what = "a crib" if crib else "a five-card hand" if size < HAND_SIZE else "a hand"
        is_five_card = not crib and len(held) == FIVE_CARD.kept
        hint = Message("; three cards need ", Argument("variant", "five-card"))
        require_count(held, size, what, hint if is_five_card else "")


def read_show(
    hand: Cards, starter: CardLike | None, crib: bool, variant: VariantName
) -> tuple[tuple[Card, ...], Card | None, bool]:
    crib = flag("crib", crib)
    if cards := plain_ranks(hand) if starter is None else plain_ranks(hand, starter):
        held = cards if starter is None else cards[:-1]
        require_show_size(held, variant, crib)
        return held, None if starter is None else cards[-1], crib
    tokens = read_tokens(hand)
    turned = [] if starter is None else [read_one(starter, Argument("starter"))]
    held, starters = _take_cards(tokens, turned, variant, crib)
    return held, starters[0] if starters else None, crib


def _read_some(cards: Cards) -> tuple[Card, ...]:
    found = parse_ranks(cards)
    if len(found) > _MOST_CARDS:
        raise InvalidCardError(
            f"at most {_MOST_CARDS} cards can be counted together, "
            f"found {len(found)}: {quote(card_text(found))}"
        )
    return found
