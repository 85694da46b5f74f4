"""One deal with real cards, of which only what the table sees is known."""

from collections.abc import Iterable, Sequence

from cribscore.cards import (
    DECK,
    Card,
    MatchedCard,
    as_token,
    card_text,
    is_bare,
    require_count,
)
from cribscore.errors import IllegalMoveError, InvalidCardError
from cribscore.event import Log, Ready
from cribscore.game.board import Board, set_back
from cribscore.game.course import BY_ID, DealCourse
from cribscore.game.events import Announced, Pegged
from cribscore.game.rules import Rules, left_of, variant_of
from cribscore.scoring import (
    COPIES,
    HIGHEST_COUNT,
    HIGHEST_HAND,
    PlayCourse,
    possible_suit_points,
    show_points,
    show_size,
    suit_points,
)
from cribscore.text import listed

# By count: how many cards of the pack are too high to be laid on it.
_TOO_HIGH = [
    sum(count + card.value > HIGHEST_COUNT for card in DECK) for count in range(HIGHEST_COUNT + 1)
]
# By the number of cards held: the points, up to the best hand's, that they never make.
_IMPOSSIBLE_SHOWS = {4: (19, 25, 26, 27), 3: (16, 17, 18, 19, *range(21, HIGHEST_HAND + 1))}


class TableDeal(DealCourse[PlayCourse]):
    """It refuses, before it changes anything, each step that the cards seen so far rule out.

    Attributes:
        seen: Every card that has been turned, laid or shown.
        laid: By seat, the cards laid.
        go_counts: For each seat that has said go, the lowest count at which it did.
    """

    def __init__(self, rules: Rules, dealer: int, board: Board, earlier: tuple[Log, ...]) -> None:
        variant = variant_of(rules)
        play = PlayCourse([variant.kept] * rules.players, left_of(rules, dealer), variant.one_count)
        super().__init__(rules, dealer, play, board, earlier)
        self.opening_board = board
        self.seen: list[Card] = []
        self.laid: list[tuple[Card, ...]] = [()] * rules.players
        self.go_counts: dict[int, int] = {}

    def cut(self, starter: Card) -> None:
        for seat in self.waiting:
            self.note_discard(seat)
        self.seen.append(starter)
        self.turn_starter(starter)

    def play(self, card: Card) -> None:
        seat, play = self.waiting[0], self.pegging
        _require_unseen(card, self.seen)
        play.require_room(card, card)
        if self.go_counts:
            self._require_true_gos(seat, card)
            cards_left = play.cards_left.copy()
            cards_left[seat] -= 1
            if not _enough_high_cards(self.go_counts, cards_left, [*self.seen, card]):
                raise IllegalMoveError(
                    f"seat {seat} cannot hold {card}: it would leave too few high cards "
                    "for those who have said go"
                )
        self.seen.append(card)
        self.laid[seat] += (card,)
        self.lay(seat, card)

    def go(self) -> None:
        seat, play = self.waiting[0], self.pegging
        go_counts = self.go_counts | {seat: min(play.count, self.go_counts.get(seat, play.count))}
        if not _enough_high_cards(go_counts, play.cards_left, self.seen):
            reason = "too few high cards are unseen" if _TOO_HIGH[play.count] else "any card fits"
            raise IllegalMoveError(f"seat {seat} cannot say go at {play.count}: {reason}")
        self.go_counts = go_counts
        self.lay(seat, None)

    def count_next(self, shown: tuple[Card, ...] | None, claimed: int | None) -> None:
        """Count the hand or crib that is due, from its cards, the points claimed, or both."""
        assert self.starter is not None
        seat, crib = self.to_show[0]
        laid, seen = () if crib else self.laid[seat], self.seen
        cards, size = laid, show_size(self.rules.variant, crib)
        if shown is not None:
            cards, seen = self._with_laid(shown, laid, size)
        cards = tuple(sorted(cards, key=BY_ID))

        if len(cards) < size:
            if claimed is None:
                problem = "has not all been seen: give its cards or points"
                raise IllegalMoveError(f"{self.due()} {problem}")
            if claimed in _IMPOSSIBLE_SHOWS[size]:
                raise IllegalMoveError(f"{size} cards and a starter are never worth {claimed}")
            self._announce(claimed)
        elif worths := _worths_in_doubt(cards, self.starter, crib, claimed):
            if claimed is None or claimed not in worths:
                raise self._suits_needed(cards, worths)
            self._announce(claimed)
        else:
            self._count(cards, self.starter, crib, claimed)
        self.seen = seen

    def peg(self, seat: int, points: int) -> None:
        log = (Ready(Pegged(seat, points), seat, points),)
        if points < 0:
            self.board = set_back(self.board, self.rules.side_of(seat), -points)
            self.log += log
        else:
            self.happen(log)

    def due(self) -> str:
        """The count that is due, in words."""
        seat, crib = self.to_show[0]
        return f"seat {seat}'s {'crib' if crib else 'hand'}"

    def _count(self, cards: tuple[Card, ...], starter: Card, crib: bool, claim: int | None) -> None:
        """Where the rules ask for no claims, only one that is wrong is told as a claim."""
        is_automatic = self.rules.counting == "automatic"
        if is_automatic and (claim is None or claim == show_points(cards, starter, crib)):
            self.show([cards])
        else:
            self.claim(cards, show_points(cards, starter, crib) if claim is None else claim)

    def _announce(self, points: int) -> None:
        """Peg a count that cannot be checked."""
        seat, crib = self.next_show()
        self.happen((Ready(Announced(seat, crib, points), seat, points),))

    def _with_laid(
        self, shown: tuple[Card, ...], laid: tuple[Card, ...], size: int
    ) -> tuple[tuple[Card, ...], list[Card]]:
        """The cards shown, with any suits that the play told, and all that has then been seen."""
        seat, crib = self.to_show[0]
        hint = "; leave out the starter" if len(shown) > size else ""
        require_count(shown, size, self.due(), hint)
        known, new, seen = [], [*shown], self.seen.copy()
        for card in sorted(laid, key=is_bare):  # A whole card has first call on its match.
            same = card if card in new else _same_but_for_a_suit(card, new)
            if same is None:
                raise IllegalMoveError(
                    f"seat {seat} laid {card}, which is not in {card_text(shown)}"
                )
            new.remove(same)
            seen.remove(card)
            known.append(same if is_bare(card) else card)
        for card in () if crib else new:
            self._require_true_gos(seat, card)
        for card in known + new:
            _require_unseen(card, seen)
            seen.append(card)
        is_called_a_flush = MatchedCard in map(type, shown)
        if is_called_a_flush and len({card.suit for card in laid if not is_bare(card)}) > 1:
            raise IllegalMoveError(f"seat {seat} laid {card_text(laid)}, which is no flush")
        return (*known, *new), seen

    def _require_true_gos(self, seat: int, card: Card) -> None:
        count = self.go_counts.get(seat)
        if count is not None and count + card.value <= HIGHEST_COUNT:
            raise IllegalMoveError(
                f"seat {seat} said go at {count}, when it could have laid {card}: "
                "undo back to that go"
            )

    def _suits_needed(self, cards: tuple[Card, ...], worths: list[int]) -> InvalidCardError:
        # A starter's suit cannot be given afterwards, so then the hand's suits may not settle it.
        is_starter_bare = self.starter is not None and is_bare(self.starter)
        remedy = "its points" if is_starter_bare else "its points, or its cards with their suits"
        return InvalidCardError(
            f"{self.due()}, {card_text(cards)} with the starter {self.starter}, is worth "
            f"{listed([*map(str, worths)], 'or')}, by suits that were not given: "
            f"give {remedy}"
        )


def _worths_in_doubt(
    cards: tuple[Card, ...], starter: Card, crib: bool, claimed: int | None
) -> list[int]:
    """All that a hand could be worth, if suits that are missing leave its count in doubt.

    As in `score_hand`, ranks alone make no flush or nobs, unless more is claimed for them.
    """
    if {*map(type, cards), type(starter)} == {Card}:  # None is a bare rank.
        return []
    worth = show_points(cards, starter, crib)
    is_ranks_alone = all(map(is_bare, (*cards, starter)))
    if claimed == worth or (is_ranks_alone and (claimed is None or claimed < worth)):
        return []
    for_ranks = worth - suit_points(cards, starter, crib)
    for_suits = possible_suit_points([*map(as_token, cards)], as_token(starter), crib)
    worths = sorted(for_ranks + points for points in for_suits)
    return [] if worths == [worth] else worths


def _same_but_for_a_suit(card: Card, among: Iterable[Card]) -> Card | None:
    """A card that could be this one, since one of the two has no suit."""
    could_be = (other for other in among if is_bare(card) or is_bare(other))
    return next((other for other in could_be if other.rank == card.rank), None)


def _require_unseen(card: Card, seen: Sequence[Card]) -> None:
    of_its_rank = 0
    for other in seen:
        if other.rank == card.rank:
            of_its_rank += 1
            if other is card and not is_bare(card):
                raise IllegalMoveError(f"{card} has been seen already in this deal")
    if of_its_rank == COPIES:
        raise IllegalMoveError(f"{card} would be the fifth of its rank in this deal")


def _enough_high_cards(go_counts: dict[int, int], cards_left: list[int], seen: list[Card]) -> bool:
    """Whether each seat that said go could be holding only cards that did not fit."""
    for count in go_counts.values():
        if sum(cards_left) + len(seen) <= _TOO_HIGH[count]:  # As it is for two or three players.
            continue
        needed = sum([cards_left[seat] for seat, own in go_counts.items() if own <= count])
        gone = [card for card in seen if count + card.value > HIGHEST_COUNT]
        if needed > _TOO_HIGH[count] - len(gone):
            return False
    return True
