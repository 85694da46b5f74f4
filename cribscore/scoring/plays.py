"""The public functions of the play, which also check any counts, points and gos as written."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple, cast

from cribscore.arguments import whole_number
from cribscore.cards import (
    RANK_VALUES,
    Card,
    CardLike,
    Cards,
    Token,
    Written,
    WrittenPlay,
    assign_suits,
    find_card,
    plain_ranks,
    read_play,
    read_tokens,
    require_count,
)
from cribscore.errors import CribbageError, IllegalMoveError, InvalidCardError, quote
from cribscore.event import events_in
from cribscore.scoring.events import CountEnded, Played, PlayEvent, SaidGo, pegged_by_seat
from cribscore.scoring.pegging import Pegging, go_score
from cribscore.scoring.pile_table import pile_points
from cribscore.scoring.play import (
    GO_POINTS,
    HIGHEST_COUNT,
    count_play,
    past_the_limit,
)
from cribscore.scoring.score import (
    NO_SCORE,
    Score,
)
from cribscore.scoring.variants import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Variant,
    VariantName,
    variant_for,
)


def check_marks(
    card: Written, count: int, points: Collection[int], most_gos: int, may_end: bool
) -> None:
    """`points` are what the card can have brought: two values where a go is in doubt."""
    if card.stated_count not in (None, count):
        could_be_points = card.stated_points is None and card.stated_count in points
        hint = f"; write points as (+{card.stated_count})" if could_be_points else ""
        raise IllegalMoveError(
            f"the count after the {card.token} is {count}, not {card.stated_count}{hint}"
        )
    is_the_count = card.may_be_the_count and card.stated_points == count
    if card.stated_points not in (None, *points) and not is_the_count:
        brings = " or ".join(map(str, sorted(points)))
        raise IllegalMoveError(
            f"the {card.token} at a count of {count} brings {brings}, not {card.stated_points}"
        )
    if card.ends_count and not may_end:
        raise IllegalMoveError(
            f"the count cannot end after the {card.token}, at {count}: whoever can play must"
        )
    if card.gos > most_gos:
        who = "not so many can" if most_gos else "nobody can"
        raise IllegalMoveError(f"{who} have said go after the {card.token}, at a count of {count}")


def at_card(place: int, error: IllegalMoveError) -> IllegalMoveError:
    """The same error, with the card's place in the order, counted from 0."""
    return IllegalMoveError(f"card {place + 1} of the order: {error}")


class ScoredCard(NamedTuple):
    card: Card
    count_after: int
    score: Score
    ending: Score  # The go or last card.


def score_order(play: WrittenPlay, variant: Variant, players: int) -> list[ScoredCard]:
    """A play that stops early gets a go for its last card only if its writer says so."""
    (cards,) = assign_suits(play.tokens)
    all_cards = players * variant.kept
    if len(cards) > all_cards:
        raise IllegalMoveError(f"{players} players lay at most {all_cards} cards, not {len(cards)}")
    pile: tuple[Card, ...] = ()
    scored, count = [], 0
    for place, (written, card) in enumerate(zip(play.cards, cards, strict=True)):
        if count + card.value > HIGHEST_COUNT:
            if variant.one_count:
                raise at_card(place, past_the_limit(written.token, card.value, count))
            pile, count = (), 0
        pile, count = (*pile, card), count + card.value
        score, is_last = count_play(pile, count), place + 1 == all_cards
        if place + 1 < len(cards):
            may_end = ends = count + cards[place + 1].value > HIGHEST_COUNT
        else:
            may_end = is_last or can_be_stuck(count)
            is_said_to = (
                written.ends_count
                or written.gos == players
                or written.stated_points == score.points + GO_POINTS
            )
            is_first_count = len(pile) == len(cards)
            must_end = players == 2 and is_first_count and _has_played_out(play.cards, variant)
            ends = is_last or (may_end and (is_said_to or must_end))
        go = GO_POINTS * (count < HIGHEST_COUNT)
        possible = {score.points + go * ending for ending in (ends, may_end)}
        most_gos = 0
        if can_be_stuck(count) or (is_last and go):
            most_gos = players if may_end else players - 1
        try:
            check_marks(written, count, possible, most_gos, may_end or count == HIGHEST_COUNT)
        except IllegalMoveError as error:
            raise at_card(place, error) from None
        ending = go_score(card, is_last) if ends and go else NO_SCORE
        scored.append(ScoredCard(card, count, score, ending))
    return scored


def _has_played_out(count: Sequence[Written], variant: Variant) -> bool:
    """Whether one of two players has said go in the first count, and the other has no card left."""
    go = next((place for place, card in enumerate(count) if card.gos), None)
    return go is not None and go // 2 + len(count) - go >= variant.kept


def score_play(pile: Cards, card: CardLike) -> int:
    """The points for laying `card` on `pile`, the cards of the current count. Bare ranks work.

    The go is not included, since it depends on the hands: see `score_pegging`.

    Args:
        pile: The cards of the current count, in the order laid.
        card: The card to lay.

    Returns:
        The points, without any for a go.

    Raises:
        IllegalMoveError: If the count would pass 31.

    See Also:
        `explain_play` gives the reasons, and `score_pegging` scores a whole play with its gos.

    Examples:
        >>> score_play("4-6", "5")
        5
    """
    return pile_points(*_read_play(pile, card))


def explain_play(pile: Cards, card: CardLike) -> Score:
    """What laying `card` on `pile` scores, with the reasons.

    Args:
        pile: The cards of the current count, in the order laid.
        card: The card to lay.

    Returns:
        A `Score`, with each combination that was found.

    Raises:
        CribbageError: If a card cannot be read, or could not have been laid then.

    See Also:
        `score_play` gives just the points, and `explain_count` scores every card of a count.

    Examples:
        >>> print(explain_play("4-6", "5"))
        fifteen two and a run of three is five
    """
    return count_play(*_read_play(pile, card))


def explain_count(cards: Cards) -> tuple[Score, ...]:
    """The score of each card of one count up to 31, without the go. Bare ranks work.

    Counts and points in brackets, as in "7 8 (15-2)", are checked.

    Args:
        cards: The cards of one count in the order laid, with any counts and points in brackets.

    Returns:
        A `Score` for each card, in order.

    Raises:
        CribbageError: If a card cannot be read, or could not have been laid then.

    See Also:
        `explain_play` scores one card, and `explain_pegging` a whole play with its gos.

    Examples:
        >>> [score.points for score in explain_count("4-5-4-3")]
        [0, 0, 0, 3]
    """
    return _score_count(read_play(cards).cards)[1]


def can_be_stuck(count: int) -> bool:
    """Whether some card would not fit on a count that is still open."""
    return 0 < HIGHEST_COUNT - count < max(RANK_VALUES)


def _read_play(pile: Cards, card: CardLike) -> tuple[tuple[Card, ...], int]:
    cards = plain_ranks(pile, card)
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
            check_marks(
                card,
                count,
                {scores[-1].points, scores[-1].points + go},
                most_gos,
                length == len(pile),
            )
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


def explain_pegging(
    hands: Iterable[Cards], order: Cards, *, leader: int = 0, variant: VariantName = "six-card"
) -> tuple[Played | SaidGo | CountEnded, ...]:
    """Everything that happens when `hands` are laid in `order`, which may stop early.

    Args:
        hands: The cards that each player kept, in the order of their seats. Each hand has the same
            number of cards, up to four. They need not have suits.
        order: The cards as they were laid. Every go and reset is worked out. Any counts and points
            in brackets, as in "7 8 (15-2)", are checked.
        leader: The seat that lays the first card.
        variant: With `"five-card"`, two hands of up to three cards play one count only.

    Returns:
        The events of the play, in order.

    Raises:
        IllegalMoveError: For an order that the rules forbid, naming the card and the reason.

    See Also:
        `score_pegging` gives just the totals. `Scorekeeper` follows a play without knowing the
        hands.

    Examples:
        >>> for event in explain_pegging(["KH QH 9C 8C", "5D 7S 8S 9S"], "KH 5D QH"):
        ...     print(event)
        Seat 0 plays KH for 10.
        Seat 1 plays 5D for 15: fifteen two.
        Seat 0 plays QH for 25.
        Seat 1 says go.
        Seat 0 scores one for the go.
    """
    return tuple(_play_out(hands, order, leader, variant)[1])


def score_pegging(
    hands: Iterable[Cards], order: Cards, *, leader: int = 0, variant: VariantName = "six-card"
) -> tuple[int, ...]:
    """Each seat's points for a whole play, with every go, 31 and last card.

    Args:
        hands: The cards that each player kept, in the order of their seats.
        order: Every card in the order laid, to the end of the play.
        leader: The seat that lays the first card.
        variant: The kind of cribbage: `"six-card"`, or `"five-card"` for two players.

    Returns:
        The points, by seat.

    Raises:
        CribbageError: If a card cannot be read, or could not have been laid then.

    See Also:
        `explain_pegging` gives each event, and `score_play` scores one card.

    Examples:
        >>> score_pegging(["K-Q-9-8", "5-7-8-9"], "K-5-Q-7-8-9-9-8")
        (3, 7)
    """
    pegging, events = _play_out(hands, order, leader, variant)
    if pegging.turn is not None:
        raise InvalidCardError(
            f"the order stops with {sum(map(len, pegging.hands))} of the cards still to be laid; "
            "explain_pegging takes an unfinished play"
        )
    return pegged_by_seat(events, len(pegging.hands))


def list_hands(hands: Iterable[Cards]) -> list[Cards]:
    """One entry for each player, from an argument that should hold 2 to 6 hands."""
    if isinstance(hands, Iterable) and not isinstance(hands, str | dict | set):
        listed = list(islice(hands, MOST_PLAYERS + 1))
        if FEWEST_PLAYERS <= len(listed) <= MOST_PLAYERS:
            return listed
    raise CribbageError(f"hands must be a list of 2, 3 or 4 hands, not {quote(hands)}")


def _play_out(
    hands: Iterable[Cards], order: Cards, leader: int, name: VariantName
) -> tuple[Pegging, list[PlayEvent]]:
    held = assign_suits(*map(read_tokens, list_hands(hands)))
    variant = variant_for(name, len(held))
    sizes = [len(hand) for hand in held]
    if len(set(sizes)) > 1 or not 1 <= sizes[0] <= variant.kept:
        raise InvalidCardError(
            f"every hand must have the same number of cards, from 1 to {variant.kept}, "
            f"found {sizes}"
        )
    pegging = Pegging(held, whole_number("leader", leader, 0, len(held) - 1), variant.one_count)
    events: list[PlayEvent] = []
    for place, written in enumerate(read_play(order).cards):
        try:
            events += lay_written(pegging, written)
        except IllegalMoveError as error:
            raise at_card(place, error) from None
    return pegging, events


def lay_written(
    pegging: Pegging, written: Written, to_go: int | None = None
) -> tuple[PlayEvent, ...]:
    """Lay the next card of a written order, or say why it cannot come next.

    If the card itself scores the points that its player has `to_go`, no go need follow it.
    """
    seat, token, hands = pegging.turn, written.token, pegging.hands
    if seat is None:
        end = "the one count is over" if any(hands) else "every card has been laid"
        raise IllegalMoveError(f"{token} comes after {end}")
    held = find_card(token, hands[seat])
    if not held:
        holders = [other for other, hand in enumerate(hands) if find_card(token, hand)]
        if not holders:
            raise IllegalMoveError(f"{token} is in no hand, or has been laid already")
        raise IllegalMoveError(
            f"{token} is seat {holders[0]}'s, but it is seat {seat}'s turn: "
            f"the count is {pegging.count}, and whoever can play must"
        )
    pegging.require_room(held[0], token)
    count, earlier_gos = pegging.count + held[0].value, pegging.said_go
    events = cast(tuple[PlayEvent, ...], events_in(pegging.lay(seat, held[0])))
    points = {pegged_by_seat(events, len(hands))[seat]}
    own_points = pegged_by_seat(events[:1], len(hands))[seat]
    if to_go is not None and own_points >= to_go:
        points.add(own_points)
    # Writers put a go after any card from which somebody is stuck, and one for each player
    # after a card that ends the count.
    most_gos = 0
    if count < HIGHEST_COUNT and (len(events) > 1 or earlier_gos or pegging.turn == seat):
        most_gos = len(hands) if isinstance(events[-1], CountEnded) else len(hands) - 1
    check_marks(written, count, points, most_gos, isinstance(events[-1], CountEnded))
    return events
