"""Ranks every discard of a hand."""

from collections.abc import Iterator, Sequence
from dataclasses import InitVar, dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal, overload

import numpy as np

from cribscore.cards.card import DECK, Card
from cribscore.cards.notation import Token
from cribscore.cards.parse import Cards, assign_suits, bare_cards, card_text, read_tokens
from cribscore.checks import own_crib_flag
from cribscore.data import Array
from cribscore.discard.crib import CribOutlook
from cribscore.discard.listing import COLUMNS, TIE_DECIMALS, distinct_options, table_row
from cribscore.errors import CribbageError, InvalidCardError, quote
from cribscore.game.rules import Rules
from cribscore.scoring.show import HAND_SIZE
from cribscore.scoring.table import rows_of, tables
from cribscore.text import aligned


@dataclass(frozen=True)
class DiscardOption:
    """One way to split a hand, and what it is worth on average.

    Attributes:
        keep: The four cards kept, sorted.
        discard: The cards thrown, sorted.
        hand: The mean points of the keep.
        crib: The mean points of the crib.
        net: `hand + crib` with one's own crib, else `hand - crib`.

    Examples:
        >>> best = analyze_discards("5H 5D 6C 7S JH KD", own_crib=True, opponent="random")[0]
        >>> best
        <DiscardOption keep 5D 5H JH KD, throw 6C 7S: hand 12.41, crib 5.32, net 17.73>
    """

    keep: tuple[Card, ...]
    discard: tuple[Card, ...]
    hand: float
    crib: float
    net: float
    # Not a field, so that a DataFrame of options has just the columns above.
    outlook: InitVar[CribOutlook]

    def __post_init__(self, outlook: CribOutlook) -> None:
        vars(self)["_outlook"] = outlook

    @cached_property
    def by_starter(self) -> dict[Card, int]:
        """The keep's points with each card that may be turned.

        Examples:
            >>> analyze_discards("5H 5D 5C JS 2C 9D", own_crib=True)[0].by_starter[Card("5S")]
            29
        """
        starters = vars(self)["_outlook"].starters()
        points = hand_points([self.keep], starters)[0]
        return {DECK[id]: score for id, score in zip(starters, points.tolist(), strict=True)}

    @cached_property
    def hand_odds(self) -> dict[int, float]:
        """The chance of each score that the keep can make, lowest first.

        Examples:
            >>> analyze_discards("5H 5D 5C JS 2C 9D", own_crib=True)[0].hand_odds[29] == 1 / 46
            True
        """
        return _by_score(np.bincount(list(self.by_starter.values())) / len(self.by_starter))

    @cached_property
    def crib_odds(self) -> dict[int, float]:
        """The chance of each score that the crib can make, lowest first.

        Examples:
            >>> option = analyze_discards("5H 5D 5C JS 2C 9D", own_crib=True)[0]
            >>> round(sum(option.crib_odds.values()), 9)
            1.0
        """
        return _by_score(vars(self)["_outlook"].score_probabilities(self.discard))

    def __repr__(self) -> str:
        return (
            f"<DiscardOption keep {card_text(self.keep)}, throw {card_text(self.discard)}: "
            f"hand {self.hand:.2f}, crib {self.crib:.2f}, net {self.net:.2f}>"
        )


@dataclass(frozen=True, repr=False)
class DiscardAnalysis(Sequence[DiscardOption]):
    """A sequence of every `DiscardOption`, best first. It prints, and displays, as a table.

    `pandas.DataFrame(analysis)` has a row for each option.

    Attributes:
        cards: The hand, sorted.
        own_crib: Whether the crib is this player's.
        suited: False if any card was given as a bare rank, so that its suit is a placeholder.

    Examples:
        >>> analysis = analyze_discards("3C 4C 5D JC KS", own_crib=False, players=3)
        >>> print(analysis)
        Keep         Throw  Hand  Crib    Net  Range  Behind
        3C 4C 5D JC  KS     8.17  3.85   4.32   5-13    best
        3C 4C 5D KS  JC     7.96  4.53   3.43   5-12    0.89
        4C 5D JC KS  3C     6.79  4.75   2.03   4-11    2.29
        3C 5D JC KS  4C     6.53  4.70   1.83   4-11    2.49
        3C 4C JC KS  5D     2.53  6.57  -4.04    0-8    8.36
    """

    cards: tuple[Card, ...]
    own_crib: bool
    suited: bool
    _options: tuple[DiscardOption, ...]
    _bare: frozenset[Card]

    @overload
    def __getitem__(self, index: int) -> DiscardOption: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[DiscardOption, ...]: ...
    def __getitem__(self, index: int | slice) -> DiscardOption | tuple[DiscardOption, ...]:
        return self._options[index]

    def __iter__(self) -> Iterator[DiscardOption]:
        return iter(self._options)

    def __len__(self) -> int:
        return len(self._options)

    def __repr__(self) -> str:
        rows = [COLUMNS, *(table_row(self, option) for option in distinct_options(self))]
        return "\n".join(aligned(rows, "<<>>>>>"))

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{name}</th>" for name in COLUMNS)
        body = "".join(
            f"<tr><td>{'</td><td>'.join(table_row(self, option))}</td></tr>"
            for option in distinct_options(self)
        )
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def analyze_discards(
    cards: Cards,
    *,
    own_crib: bool,
    players: int = 2,
    opponent: Literal["expert", "random"] = "expert",
) -> DiscardAnalysis:
    """Rank every discard by its net points. The values are exact, not sampled.

    Ties go to the better hand, and then to the lower cards thrown.

    Args:
        cards: Six cards, or five with three or four players. A card given as a bare rank is in
            no flush, for the keep or for the crib.
        own_crib: Whether the crib scores for you.
        players: 2, 3 or 4. With more than two, the others' discards count as random.
        opponent: `"expert"` feeds their own crib and starves yours; `"random"` throws anything.

    Examples:
        >>> best = analyze_discards("5H 5D 6C 7S JH KD", own_crib=True)[0]
        >>> best.discard, round(best.hand, 2)
        ((Card('6C'), Card('7S')), 12.41)
    """
    own_crib = own_crib_flag(own_crib)
    rules = Rules(players=players)
    if not isinstance(opponent, str) or opponent not in ("expert", "random"):
        raise CribbageError(f"opponent must be 'expert' or 'random', not {quote(opponent)}")
    hand, bare = read_dealt_hand(read_tokens(cards), rules)
    if opponent == "expert" and rules.players == 2:
        outlook = CribOutlook.against_expert(hand, own_crib, bare)
    else:
        outlook = CribOutlook.against_random(hand, HAND_SIZE - rules.cards_discarded, bare)
    keeps, throws = splits(hand)
    hands = hand_points(keeps, outlook.starters()).mean(axis=1).tolist()
    options = [
        DiscardOption(keep, throw, kept, crib, kept + crib if own_crib else kept - crib, outlook)
        for keep, throw, kept, crib in zip(
            keeps, throws, hands, outlook.means(throws).tolist(), strict=True
        )
    ]
    options.sort(key=lambda option: (-round(option.net, TIE_DECIMALS), -option.hand))
    return DiscardAnalysis(hand, own_crib, not bare, tuple(options), bare)


def read_dealt_hand(
    tokens: Sequence[Token], rules: Rules
) -> tuple[tuple[Card, ...], frozenset[Card]]:
    """The sorted hand, and those of its cards whose suits are only placeholders."""
    (hand,) = assign_suits(tokens)
    if len(hand) != rules.cards_dealt:
        raise InvalidCardError(
            f"with players={rules.players} a hand is dealt {rules.cards_dealt} cards, "
            f"found {len(hand)}: {quote(' '.join(map(str, tokens)))}"
            + ("; five cards need players=3 or players=4" if len(hand) == HAND_SIZE + 1 else "")
        )
    return tuple(sorted(hand)), bare_cards(tokens, hand)


def splits(hand: tuple[Card, ...]) -> tuple[list[tuple[Card, ...]], list[tuple[Card, ...]]]:
    """Every keep, and the throw that goes with each, lowest throws first."""
    keeps = list(combinations(hand, HAND_SIZE))[::-1]
    return keeps, list(combinations(hand, len(hand) - HAND_SIZE))


def hand_points(keeps: Sequence[Sequence[Card]], starters: Array) -> Array:
    """`[keep, starter]`, for sorted keeps."""
    rows = rows_of(np.array([[card.id for card in keep] for keep in keeps]))
    points: Array = tables()[0][rows][:, starters]
    return points


def _by_score(chances: Array) -> dict[int, float]:
    return {points: chance for points, chance in enumerate(chances.tolist()) if chance > 0}
