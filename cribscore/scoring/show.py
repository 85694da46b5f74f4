"""The rules of the show. Every table of hand scores is derived from these functions."""

from collections.abc import Iterable, Sequence
from itertools import product

from cribscore.arguments import flag
from cribscore.cards import (
    JACK,
    Card,
    CardLike,
    Cards,
    Sizes,
    Suit,
    Token,
    WrittenDeal,
    assign_suits,
    card_of,
    card_text,
    known_to_match,
    parse_ranks,
    plain_cards,
    read_one,
    read_to_count,
    read_tokens,
    require_count,
    token_text,
)
from cribscore.errors import Argument, InvalidCardError, Message, quote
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
from cribscore.scoring.variants import CRIB_SIZE, FIVE_CARD, SIX_CARD, VariantName, variant_for
from cribscore.text import counted

HAND_SIZE = SIX_CARD.kept
HEELS_POINTS = 2
NOBS_POINTS = 1
_MOST_CARDS = 13


def fifteens(cards: Cards) -> Score:
    """Two points for each set of cards that sums to 15, among up to 13 cards or bare ranks.

    Args:
        cards: Cards in any notation. Bare ranks work.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: If the cards cannot be read, or there are too many or too few.

    Examples:
        >>> fifteens("7-8-8-K")
        <Score 4: fifteen two and fifteen four>
    """
    return Score(find_fifteens(_read_some(cards)))


def pairs(cards: Cards) -> Score:
    """Two points for each rank held exactly twice, among up to 13 cards or bare ranks.

    Three or four of a rank belong to `royal_pairs`, so that nothing is counted twice.

    Args:
        cards: Cards in any notation. Bare ranks work.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: If the cards cannot be read, or there are too many or too few.

    Examples:
        >>> pairs("8-8-K-K-K")
        <Score 2: a pair is two>
    """
    return Score(c for c in find_sets(by_rank(_read_some(cards))) if c.kind is Kind.PAIR)


def royal_pairs(cards: Cards) -> Score:
    """Six points for three of a rank and twelve for four, among up to 13 cards or bare ranks.

    Args:
        cards: Cards in any notation. Bare ranks work.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: If the cards cannot be read, or there are too many or too few.

    Examples:
        >>> royal_pairs("8-8-K-K-K")
        <Score 6: a royal pair is six>
    """
    return Score(c for c in find_sets(by_rank(_read_some(cards))) if c.kind is not Kind.PAIR)


def runs(cards: Cards) -> Score:
    """A point a card for each longest run of three or more, among up to 13 cards or bare ranks.

    Args:
        cards: Cards in any notation. Bare ranks work.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: If the cards cannot be read, or there are too many or too few.

    Examples:
        >>> runs("3-4-4-5-K")
        <Score 6: a run of three is three and a run of three is six>
    """
    return Score(find_runs(by_rank(_read_some(cards))))


def flushes(
    hand: Cards, starter: CardLike, *, crib: bool = False, variant: VariantName = "six-card"
) -> Score:
    """A point a card for a hand of one suit, and one more with the starter. A crib needs all five.

    Args:
        hand: Four cards, or three in five-card cribbage. Bare ranks make no flush or nobs.
        starter: The card turned.
        crib: Whether the hand is a crib, which scores a flush only with the starter.
        variant: `"six-card"`, or `"five-card"` for two players.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: If the cards cannot be read, or there are too many or too few.

    Examples:
        >>> flushes("2H 6H 9H KH", "5S").points
        4
        >>> flushes("2H 6H 9H KH", "5S", crib=True).points
        0
    """
    return Score(find_flush(*read_show(hand, starter, crib, variant)))


def nobs(
    hand: Cards, starter: CardLike, *, crib: bool = False, variant: VariantName = "six-card"
) -> Score:
    """One point for holding the jack of the starter's suit.

    Args:
        hand: Four cards, or three in five-card cribbage. Bare ranks make no flush or nobs.
        starter: The card turned.
        crib: Whether the hand is a crib, which scores a flush only with the starter.
        variant: `"six-card"`, or `"five-card"` for two players.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: If the cards cannot be read, or there are too many or too few.

    Examples:
        >>> nobs("2H 6D 9C JS", "5S")
        <Score 1: one for his nobs>
    """
    return Score(find_nobs(*read_show(hand, starter, crib, variant)[:2]))


def explain_hand(
    hand: Cards, starter: CardLike, *, crib: bool = False, variant: VariantName = "six-card"
) -> Score:
    """Everything that a hand and the starter score, with the reasons.

    Args:
        hand: Four cards, or three in five-card cribbage. Bare ranks make no flush or nobs.
        starter: The card turned.
        crib: Whether the hand is a crib, which scores a flush only with the starter.
        variant: `"six-card"`, or `"five-card"` for two players.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        InvalidCardError: Unless these are the right number of different cards.

    Examples:
        >>> print(explain_hand("4H 5D 6C JS", "2S"))
        fifteen two, fifteen four, a run of three is seven and one for his nobs is eight
    """
    return count_hand(*read_show(hand, starter, crib, variant))


def count_hand(hand: tuple[Card, ...], starter: Card, crib: bool) -> Score:
    """`explain_hand` for cards that are known to be sound. A bare one makes no flush or nobs."""
    return Score(
        find_rank_combos((*hand, starter))
        + find_flush(hand, starter, crib)
        + find_nobs(hand, starter)
    )


def suit_points(hand: tuple[Card, ...], starter: Card, crib: bool) -> int:
    """Those for a flush and for his nobs."""
    return sum(c.points for c in find_flush(hand, starter, crib) + find_nobs(hand, starter))


def possible_suit_points(held: Sequence[Token], turned: Token, crib: bool) -> set[int]:
    """The same for each way to give suits to the cards that have none."""
    tokens, found = [*held, turned], set()
    for suits in product(*(range(len(Suit)) if t.suit is None else [t.suit] for t in tokens)):
        suited = list(zip(tokens, suits, strict=True))
        cards = tuple(card_of(token.rank, suit) for token, suit in suited)
        if len(set(cards)) == len(cards) and len({s for t, s in suited if t.matched}) <= 1:
            found.add(suit_points(cards[:-1], cards[-1], crib))
    return found


def take_show(
    held: Sequence[Token], turned: Token | None, variant: VariantName, crib: bool
) -> tuple[tuple[Card, ...], Card]:
    """A hand and its starter as typed. Only some suits will do, if the rest could add nothing."""
    if turned is None:
        found = f"found {counted(len(held), 'card')} ({token_text(held)})"
        raise InvalidCardError(
            Message(
                f"{found}: give a hand and its starter, as the last card or with ",
                Argument("starter"),
            )
        )
    require_show_size(held, variant, crib)
    if turned.suit is not None and turned in held:
        raise InvalidCardError(f"'{turned}' appears twice: in the hand and as the starter")
    hand, (starter,) = assign_suits(held, [turned])
    bare = [token for token in (*held, turned) if token.suit is None]
    known = suit_points(hand, starter, crib)
    if 0 < len(bare) <= len(held) and max(possible_suit_points(held, turned, crib)) > known:
        raise InvalidCardError(
            f"'{bare[0]}' has no suit, which could hide a flush or his nobs: "
            "give a suit for every card, or for none"
        )
    return hand, starter


def read_typed_show(
    text: str, variant: VariantName, crib: bool, starter: str | None = None
) -> tuple[WrittenDeal, tuple[Card, ...], Card]:
    """All that a text says, and the hand and starter in it."""
    deal = read_to_count(text, Sizes(show_size(variant, crib)), CRIB_SIZE, starter)
    return deal, *take_show(deal.held, deal.starter, variant, crib or deal.is_a_crib)


def heels(starter: Card) -> Score:
    """What the dealer scores for turning this starter."""
    if starter.rank != JACK:
        return NO_SCORE
    return Score([Combo(Kind.HEELS, (starter,), HEELS_POINTS)])


def show_size(variant: VariantName, crib: bool) -> int:
    kept = variant_for(variant).kept
    return CRIB_SIZE if crib else kept


def require_show_size(held: Sequence[Card | Token], variant: VariantName, crib: bool) -> None:
    size = show_size(variant, crib)
    if len(held) != size:
        what = "a crib" if crib else "a five-card hand" if size < HAND_SIZE else "a hand"
        is_five_card = not crib and len(held) == FIVE_CARD.kept
        hint = Message("; three cards need ", Argument("variant", "five-card"))
        require_count(held, size, what, hint if is_five_card else "")


def read_show(
    hand: Cards, starter: CardLike, crib: bool, variant: VariantName
) -> tuple[tuple[Card, ...], Card, bool]:
    crib, cards = flag("crib", crib), plain_cards(hand)
    if cards and (turned := plain_cards((starter,))) and turned[0] not in cards:
        require_show_size(cards, variant, crib)
        return cards, turned[0], crib
    return *take_show(
        read_tokens(hand), read_one(starter, Argument("starter")), variant, crib
    ), crib


def _read_some(cards: Cards) -> tuple[Card, ...]:
    found = parse_ranks(cards)
    if len(found) > _MOST_CARDS:
        raise InvalidCardError(
            f"at most {_MOST_CARDS} cards can be counted together, "
            f"found {len(found)}: {quote(card_text(found))}"
        )
    return found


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


def find_flush(hand: tuple[Card, ...], starter: Card, crib: bool) -> list[Combo]:
    for card in hand[1:]:
        if not known_to_match(card, hand[0]):
            return []
    if known_to_match(starter, hand[0]):
        return [Combo(Kind.FLUSH, (*hand, starter), len(hand) + 1)]
    return [] if crib else [Combo(Kind.FLUSH, hand, len(hand))]


def find_nobs(hand: Iterable[Card], starter: Card) -> list[Combo]:
    for card in hand:
        if card.rank == JACK and known_to_match(card, starter):
            return [Combo(Kind.NOBS, (card,), NOBS_POINTS)]
    return []
