"""Ranks every discard of a hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import InitVar, dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal, overload

import numpy as np

from cribscore.arguments import flag, own_crib_flag
from cribscore.cards import (
    Card,
    Cards,
    Split,
    Token,
    any_bare,
    as_token,
    assign_suits,
    card_text,
    keep_text,
    parse_ranks,
    read_tokens,
    require_count,
    spaced_text,
    splits_for,
    which_throw,
)
from cribscore.data import Array, Floats
from cribscore.discard.crib import DEALT, THROWN, CribOutlook
from cribscore.discard.fitted_opponent import Opponent, model_of
from cribscore.discard.keeps import by_score, hand_points, keep_analysis
from cribscore.discard.opponent_model import Seating, seating_for
from cribscore.errors import Argument, InvalidCardError, Message, quote
from cribscore.game import Rules
from cribscore.scoring import HIGHEST_HAND, VariantName, index_of
from cribscore.text import aligned

Measure = Literal["net", "total"]
PARTS_BY_MEASURE = {
    "net": ("hand", "crib", "net"),
    "total": ("hand", "crib", "net", "pegging", "total"),
}


@dataclass(frozen=True)
class DiscardOption:
    """One way to split a hand, and what it is worth on average.

    Attributes:
        keep: The cards kept, sorted.
        discard: The cards thrown, sorted.
        hand: The mean points of the keep.
        crib: The mean points of the crib.
        net: `hand + crib` with one's own crib, else `hand - crib`.
        pegging: What the keep is worth in the play: your side's mean points, less the other's.
        total: `net` plus `pegging`, which is the same as `Choice.points`. With several other sides
            it is your lead over their mean, so with three players another's crib counts a half.

    See Also:
        `analyze_discards` gives one for each throw. `strategy.Choice` is a throw valued at a score.

    Examples:
        >>> analyze_discards("5H 5D 6C 7S JH KD", own_crib=True)[0]
        <DiscardOption keep 5D 5H 6C 7S, throw JH KD: hand 12.22, crib 3.97, total 18.46>
    """

    keep: tuple[Card, ...]
    discard: tuple[Card, ...]
    hand: float
    crib: float
    net: float
    pegging: float
    total: float
    # Not fields, so that a DataFrame of options has just the columns above.
    outlook: InitVar[CribOutlook]
    measure: InitVar[Measure]
    best: InitVar[float]
    own_crib: InitVar[bool]

    def __post_init__(
        self, outlook: CribOutlook, measure: Measure, best: float, own_crib: bool
    ) -> None:
        vars(self).update(_outlook=outlook, _measure=measure, _best=best, _own_crib=own_crib)

    @property
    def loss(self) -> float:
        """How many points it is behind the best option, in the measure that ranks them.

        Examples:
            >>> round(analyze_discards("5H 5D 6C 7S JH KD", own_crib=True)[1].loss, 2)
            0.52
        """
        behind = vars(self)["_best"] - getattr(self, vars(self)["_measure"])
        return float(behind) if round(behind, TIE_DECIMALS) else 0.0

    @cached_property
    def show_odds(self) -> dict[int, float]:
        """The chance of each total of the hand plus your crib, or less theirs, lowest first.

        Hand and crib share a starter, so this is not the product of their own odds.

        Examples:
            >>> analysis = analyze_discards("5H 5D 5C JS QH KD", own_crib=True, opponent="random")
            >>> odds = analysis.find("QH KD").show_odds
            >>> round(sum(chance for points, chance in odds.items() if points >= 28), 3)
            0.08
        """
        outlook, sign = vars(self)["_outlook"], 1 if vars(self)["_own_crib"] else -1
        chances = outlook.score_probabilities(self.discard)
        hands = hand_points([self.keep], outlook.starters())[0]
        totals = hands[:, None] + sign * np.arange(chances.shape[1]) + HIGHEST_HAND
        odds = by_score(np.bincount(totals.ravel(), chances.ravel()))
        return {points - HIGHEST_HAND: chance for points, chance in odds.items()}

    @cached_property
    def by_starter(self) -> dict[Card, int]:
        """The keep's points with each card that may be turned.

        Examples:
            >>> analyze_discards("5H 5D 5C JS 2C 9D", own_crib=True)[0].by_starter[Card("5S")]
            29
        """
        return keep_analysis(self.keep, self.discard).by_starter

    @cached_property
    def hand_odds(self) -> dict[int, float]:
        """The chance of each score that the keep can make, lowest first.

        Examples:
            >>> analyze_discards("5H 5D 5C JS 2C 9D", own_crib=True)[0].hand_odds[29] == 1 / 46
            True
        """
        points = hand_points([self.keep], vars(self)["_outlook"].starters())[0]
        return by_score(np.bincount(points) / len(points))

    @cached_property
    def crib_odds(self) -> dict[int, float]:
        """The chance of each score that the crib can make, lowest first.

        Examples:
            >>> option = analyze_discards("5H 5D 5C JS 2C 9D", own_crib=True)[0]
            >>> round(sum(option.crib_odds.values()), 9)
            1.0
        """
        return by_score(vars(self)["_outlook"].score_probabilities(self.discard).sum(axis=0))

    def to_dict(self) -> dict[str, str | float]:
        """One flat row, with cards as text. `"suited"` is False if any is a bare rank.

        Returns:
            A dict that `json.dumps` takes.

        Examples:
            >>> row = analyze_discards("5H 5D 5C JS 2C 9D", own_crib=True)[0].to_dict()
            >>> list(row), row["discard"]
            (['keep', 'discard', 'hand', 'crib', 'net', 'pegging', 'total', 'suited'], '2C 9D')
        """
        cards = {"keep": spaced_text(self.keep), "discard": spaced_text(self.discard)}
        return {
            **cards,
            **{name: getattr(self, name) for name in PARTS_BY_MEASURE["total"]},
            "suited": not any_bare(self.keep + self.discard),
        }

    def __repr__(self) -> str:
        measure = vars(self)["_measure"]
        return (
            f"<DiscardOption keep {keep_text(self.keep)}, throw {card_text(self.discard)}: "
            f"hand {self.hand:.2f}, crib {self.crib:.2f}, {measure} {getattr(self, measure):.2f}>"
        )


# Values that agree to this many decimals are ties, whatever the rounding errors of their sums.
TIE_DECIMALS = 9
# Throws that are nearer than this, in points, are as good as each other.
LEAST_POINTS = 0.1


@dataclass(frozen=True, repr=False)
class DiscardAnalysis(Sequence[DiscardOption]):
    """A sequence of every `DiscardOption`, best first. It prints, and displays, as a table.

    Attributes:
        cards: The hand, sorted.
        own_crib: Whether the crib is this player's.
        suited: False if any card was given as a bare rank.

    See Also:
        `analyze_discards` makes one, and `svg.discards` draws it.

    Examples:
        >>> print(analyze_discards("3C 4C 5D JC KS", own_crib=False, players=3))
        Keep         Throw  Hand  Crib  Pegging  Total  Range  Behind
        3C 4C 5D JC  KS     8.17  4.03    -0.18   5.98   5-13    best
        3C 4C 5D KS  JC     7.96  4.46    -0.05   5.68   5-12    0.30
        4C 5D JC KS  3C     6.79  4.56    -0.22   4.28   4-11    1.70
        3C 5D JC KS  4C     6.53  4.44    -0.27   4.04   4-11    1.94
        3C 4C JC KS  5D     2.53  6.58    -0.83  -1.59    0-8    7.57
    """

    cards: tuple[Card, ...]
    own_crib: bool
    suited: bool
    _options: tuple[DiscardOption, ...]
    _ranked_by: Measure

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

    def find(self, discard: Cards) -> DiscardOption:
        """The option that throws these cards.

        Args:
            discard: The throw. Bare ranks work, unless it matters which of two suits is meant.

        Returns:
            The option, with its values and its `loss`.

        Raises:
            InvalidCardError: If the hand lacks those cards.

        Examples:
            >>> analyze_discards("5H 5D 6C 7S JH KD", own_crib=True).find("J K").loss
            0.0
        """
        thrown = read_tokens(discard)
        require_count(thrown, len(self[0].discard), "a discard")
        return option_thrown(self, splits_for(list(map(as_token, self.cards)), thrown))

    def to_dicts(self) -> list[dict[str, str | float]]:
        """A row for each option, best first, for pandas, polars or `csv.DictWriter`.

        Returns:
            A list of flat dicts.

        Examples:
            >>> len(analyze_discards("5H 5D 5C JS 2C 9D", own_crib=True).to_dicts())
            15
        """
        return [option.to_dict() for option in self]

    def __repr__(self) -> str:
        rows = analysis_table(self)
        return "\n".join(aligned(rows, "<<".ljust(len(rows[0]), ">")))

    def _repr_html_(self) -> str:
        header, *rows = analysis_table(self)
        head = "".join(f"<th>{name}</th>" for name in header)
        body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def distinct_options(analysis: DiscardAnalysis) -> list[DiscardOption]:
    """The options worth showing: with bare ranks, those that differ only in suits are one."""
    shown: dict[tuple[str, str], DiscardOption] = {}
    for option in analysis:
        shown.setdefault((keep_text(option.keep), card_text(option.discard)), option)
    return list(shown.values())


def heading(analysis: DiscardAnalysis) -> str:
    whose = "your" if analysis.own_crib else "their"
    return f"{card_text(analysis.cards)}, {whose} crib"


def analysis_table(analysis: DiscardAnalysis) -> list[tuple[str, ...]]:
    """The first row is the header."""
    measure, rows = measure_of(analysis), []
    for option in distinct_options(analysis):
        behind = f"{option.loss:.2f}" if option.loss else "best"
        rows.append(cells_of(option, measure) | {"Behind": behind})
    return [tuple(rows[0]), *(tuple(row.values()) for row in rows)]


def cells_of(option: DiscardOption, measure: Measure) -> dict[str, str]:
    """By their headings."""
    return {
        "Keep": keep_text(option.keep),
        "Throw": card_text(option.discard),
        "Hand": f"{option.hand:.2f}",
        "Crib": f"{option.crib:.2f}",
        **({"Pegging": f"{option.pegging:+z.2f}"} if measure == "total" else {}),
        measure.capitalize(): f"{getattr(option, measure):z.2f}",
        "Range": f"{min(option.hand_odds)}-{max(option.hand_odds)}",
    }


def analyze_discards(
    cards: Cards,
    *,
    own_crib: bool,
    players: int = 2,
    opponent: Opponent | Literal["expert", "random"] = "expert",
    variant: VariantName = "six-card",
    pegging: bool = True,
    from_dealer: int | None = None,
    partners: bool | None = None,
) -> DiscardAnalysis:
    """Rank every discard by its mean points. The hand and the crib are exact, not sampled.

    Ties go to the better hand, and then to the lower cards thrown.

    Args:
        cards: The cards dealt: six, or five with three or four players or in five-card cribbage. A
            card given as a bare rank is in no flush, for the keep or for the crib.
        own_crib: Whether the crib scores for you.
        players: How many play: 2, 3 or 4. With four, a partner's crib is your own.
        opponent: How the others throw. `"expert"` feeds their own side's crib and starves the
            other's, `"random"` throws anything, and an `Opponent` throws as they were seen to.
        variant: The kind of game: `"six-card"`, or `"five-card"`, in which three cards are kept.
        pegging: With False, what the keep pegs is left out of the ranking. The order is then by
            `net`, as in printed tables, and not by `total`.
        from_dealer: Your place at the table: 0 is the dealer, and 1 is on their left. Without it,
            each value is the mean over the places that fit `own_crib`.
        partners: With False, four players each play for themselves.

    Returns:
        A sequence of every option, best first, which prints as a table.

    Raises:
        CribbageError: If a hand cannot be read or is the wrong size, or another argument is not
            valid.

    See Also:
        `strategy.advise_discard` plays to the score, `batch.best_discards` is for many hands at
        once, and `analyze_keep` is for the four cards kept.

    Examples:
        >>> best = analyze_discards("5H 5D 6C 7S JH KD", own_crib=True)[0]
        >>> best.discard, round(best.hand, 2)
        ((Card('JH'), Card('KD')), 12.22)
        >>> analyze_discards("5H 5D 6C 7S JH KD", own_crib=True, pegging=False)[0].discard
        (Card('6C'), Card('7S'))
    """
    own_crib = own_crib_flag(own_crib)
    rules = Rules(players=players, variant=variant, partners=partners)
    seating = seating_for(model_of(opponent, rules), own_crib, from_dealer)
    return analysis_of(read_dealt_hand(read_tokens(cards), rules), seating, measure_for(pegging))


def analysis_of(hand: tuple[Card, ...], seating: Seating, measure: Measure) -> DiscardAnalysis:
    """For a sorted hand."""
    outlook = seating.outlook(hand)
    keeps, throws = splits(hand, seating.rules.cards_discarded)
    parts = exact_values(hand, seating, outlook)
    values = zip(*(part.tolist() for part in parts.values()), strict=True)
    shared = outlook, measure, float(parts[measure].max()), seating.own_crib
    options = [
        DiscardOption(keep, throw, kept, crib, net, pegging, total, *shared)
        for keep, throw, (kept, crib, net, pegging, total) in zip(
            keeps, throws, values, strict=True
        )
    ]
    options.sort(key=lambda option: (-round(getattr(option, measure), TIE_DECIMALS), -option.hand))
    return DiscardAnalysis(hand, seating.own_crib, not any_bare(hand), tuple(options), measure)


def exact_values(
    hand: tuple[Card, ...], seating: Seating, outlook: CribOutlook
) -> dict[str, Array]:
    keeps, throws = splits(hand, seating.rules.cards_discarded)
    hands = hand_points(keeps, outlook.starters()).mean(axis=1)
    pegging = seating.keep_pegging[[index_of(keep) for keep in keeps]]
    return values_of_throws(hands, outlook.means(throws), pegging, np.array(seating.crib_share))


def values_of_throws(hand: Floats, crib: Floats, pegging: Floats, share: Array) -> dict[str, Array]:
    """The one place where a throw is valued. `share` is what a point in the crib is worth."""
    net, total = hand + crib * np.sign(share), hand + crib * share + pegging
    return dict(zip(PARTS_BY_MEASURE["total"], (hand, crib, net, pegging, total), strict=True))


def measure_for(pegging: object) -> Measure:
    return "total" if flag("pegging", pegging) else "net"


def measure_of(analysis: DiscardAnalysis) -> Measure:
    return analysis._ranked_by


def option_thrown(analysis: DiscardAnalysis, ways: Sequence[Split]) -> DiscardOption:
    """The option that a player took. A bare rank may fit two cards only if that hardly matters."""
    keeps = [Counter(way.kept) for way in ways]
    fitting = [option for option in analysis if Counter(map(as_token, option.keep)) in keeps]
    if len(ways) > 1 and abs(fitting[0].net - fitting[-1].net) >= LEAST_POINTS:
        raise which_throw(ways)
    return fitting[0]


def read_dealt_hand(tokens: Sequence[Token], rules: Rules) -> tuple[Card, ...]:
    """The hand, sorted."""
    (hand,) = assign_suits(tokens)
    if len(hand) != rules.cards_dealt:
        raise _wrong_size(hand, rules)
    return tuple(sorted(hand))


def _wrong_size(hand: tuple[Card, ...], rules: Rules) -> InvalidCardError:
    game = "in five-card"
    if rules.variant == "six-card":
        game = Message("with ", Argument("players", rules.players))
    found = (
        f" a hand is dealt {rules.cards_dealt} cards, found {len(hand)}: {quote(card_text(hand))}"
    )
    if len(hand) != DEALT - 1:
        return InvalidCardError(Message(game, found))
    three, four = Argument("players", 3), Argument("players", 4)
    hint = Message(three, ", ", four, " or ", Argument("variant", "five-card"))
    return InvalidCardError(Message(game, found, "; five cards need ", hint))


def splits(
    hand: tuple[Card, ...], thrown: int = THROWN
) -> tuple[list[tuple[Card, ...]], list[tuple[Card, ...]]]:
    """Every keep, and the throw that goes with each, lowest throws first."""
    return list(combinations(hand, len(hand) - thrown))[::-1], list(combinations(hand, thrown))


def average_crib(
    discard: Cards, *, own_crib: bool, opponent: Opponent | Literal["expert", "random"] = "expert"
) -> float:
    """The mean crib when you throw these two ranks and the opponent throws the rest.

    This is the table that players learn, so it goes by ranks and averages over suits and over
    what you keep. `analyze_discards` gives the exact value for a given hand.

    Args:
        discard: The two cards thrown. Bare ranks work.
        own_crib: Whether the crib is yours, which decides what the opponent throws to it.
        opponent: How the others throw and keep: `"expert"`, `"random"`, or a fitted `Opponent`.

    Returns:
        The crib's mean points.

    Raises:
        InvalidCardError: If the cards cannot be read, or there are too many or too few.

    See Also:
        `analyze_discards` values every throw from a whole hand.

    Examples:
        >>> average_crib("5-5", own_crib=True) > 8 > 4 > average_crib("9-K", own_crib=True)
        True
    """
    cards = parse_ranks(discard)
    require_count(cards, THROWN, "a discard")
    return float(model_of(opponent).average_cribs[int(own_crib_flag(own_crib)), index_of(cards)])


def parts_of_throws(
    hand: tuple[Card, ...], seating: Seating, outlook: CribOutlook
) -> dict[tuple[Card, ...], dict[str, float]]:
    """The mean points that each throw leads to, as in `Choice.parts`."""
    values, throws = (
        exact_values(hand, seating, outlook),
        splits(hand, seating.rules.cards_discarded)[1],
    )
    parts = values["hand"], values["crib"] * seating.crib_share, values["pegging"]
    return {
        throw: {"hand": kept, "crib": crib, "pegging": pegging}
        for throw, (kept, crib, pegging) in zip(throws, np.transpose(parts).tolist(), strict=True)
    }
