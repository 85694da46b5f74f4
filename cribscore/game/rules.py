"""What a game is played to, by how many, and what a win is worth."""

import re
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from math import ceil
from operator import attrgetter
from typing import Any, Literal, NoReturn, Self, TypeAlias, get_args

from cribscore.arguments import flag, one_of, whole_number, whole_score
from cribscore.cards import Sizes
from cribscore.errors import Argument, CribbageError, Message, quote
from cribscore.json_data import Node
from cribscore.scoring import (
    CRIB_SIZE,
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    SIX_CARD,
    VARIANTS,
    Variant,
    VariantName,
    seats_after,
    variant_for,
)

STANDARD_TARGET = SIX_CARD.target
HIGHEST_TARGET = 1000

WhoCounts: TypeAlias = Literal["automatic", "manual", "muggins"]
"""Who counts: `"automatic"` for the game, or `"manual"` or `"muggins"` for the players."""
COUNTINGS = get_args(WhoCounts)
MatchScoring: TypeAlias = Literal["lurch", "skunk", "acc", "plain"] | str
"""The match points for a win, a skunk and a double skunk: any three, as in `"2/3/4"`, or a name.

`"lurch"` is 1/1/2, `"skunk"` is 1/2/4, `"acc"` is 2/3/3 and `"plain"` is 1/1/1.
"""

_NAMED_SCHEMES = {"lurch": "1/1/2", "skunk": "1/2/4", "acc": "2/3/3", "plain": "1/1/1"}
_ACC_SKUNK_MARGIN = 31


class Rules:
    """The terms of a game.

    Attributes:
        players: How many play, from 2 to 6.
        target: The score that wins, from 1 to 1,000. The default is 121, or 61 for five-card.
        match_scoring: What a win is worth in a match: `"lurch"`, `"skunk"`, `"acc"`, `"plain"`, or
            the points for a win, a skunk and a double skunk, as in `"2/3/4"`.
        variant: `"six-card"`, or `"five-card"` for two players.
        counting: `"automatic"` counts every hand for the players. With `"manual"` they claim their
            own, and lose what they miss. With `"muggins"` the opponent takes it.
        partners: Whether the even seats play against the odd. By default they do, with four or six
            players.
        lowball: Whether the first side to reach the target loses. It is for two sides.
        skunk_lines: The lowest scores that escape a skunk and a double skunk, or 0 where there is
            none. The default is three quarters of the target, and half. Under `"acc"` a skunk is a
            win by 31 or more, with no double skunk, and lowball has neither.

    See Also:
        `Game`, `Match` and `Scorekeeper` play by them. `Rules.replace` gives a changed copy.

    Examples:
        >>> rules = Rules(players=4, target=61)
        >>> rules.sides, rules.side_of(3), rules.cards_dealt, rules.cards_discarded
        (2, 1, 5, 1)
    """

    players: int
    target: int
    match_scoring: MatchScoring
    variant: VariantName
    counting: WhoCounts
    partners: bool
    lowball: bool
    skunk_lines: tuple[int, int]

    def __init__(
        self,
        *,
        players: int = 2,
        target: int | None = None,
        match_scoring: MatchScoring = "lurch",
        variant: VariantName = "six-card",
        counting: WhoCounts = "automatic",
        partners: bool | None = None,
        lowball: bool = False,
        skunk_lines: Sequence[int] | None = None,
    ) -> None:
        players = whole_number("players", players, FEWEST_PLAYERS, MOST_PLAYERS)
        usual = variant_for(variant, players).target
        target = whole_score("target", usual if target is None else target, 1, HIGHEST_TARGET)
        match_scoring, lowball = read_scheme(match_scoring), flag("lowball", lowball)
        one_of("counting", counting, COUNTINGS)
        can_pair = has_partners(players)
        partners = can_pair if partners is None else flag("partners", partners)
        if partners and not can_pair:
            raise CribbageError(f"partners need four or six players, not {players}")
        if lowball and not (partners or players == 2):
            raise CribbageError(f"lowball is for two sides, not {players}")
        vars(self).update(
            players=players,
            target=target,
            match_scoring=match_scoring,
            variant=variant,
            counting=counting,
            partners=partners,
            lowball=lowball,
            skunk_lines=_read_lines(skunk_lines, target, match_scoring, lowball),
        )

    def replace(self, **terms: Any) -> Self:
        """A copy with some terms changed.

        If the skunk lines and `partners` were the defaults, the copy gets the defaults for its new
        terms. Every other term stays as it is, so pass `target=None` with a new variant to get that
        variant's own target.

        Args:
            **terms: Any of the arguments that `Rules` takes.

        Returns:
            The new rules.

        Raises:
            CribbageError: If the terms are not valid together.

        Examples:
            >>> Rules().replace(target=61).skunk_lines
            (46, 31)
            >>> Rules(skunk_lines=(31, 0)).replace(target=61).skunk_lines
            (31, 0)
        """
        return type(self)(**self._chosen_terms() | terms)

    __replace__ = replace

    def to_dict(self) -> dict[str, Any]:
        """Every term as JSON data.

        Returns:
            A dict that `json.dumps` takes.

        Examples:
            >>> Rules().to_dict()["skunk_lines"]
            [91, 61]
        """
        return dict(zip(TERMS, _values_of(self), strict=True)) | {
            "skunk_lines": [*self.skunk_lines]
        }

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """The rules that `to_dict` gave this data for. A term that is left out has its default.

        Args:
            data: JSON data, as `json.loads` gives it.

        Returns:
            The rules.

        Raises:
            CribbageError: If it has an unknown key, or a term that is not valid.

        Examples:
            >>> Rules.from_dict({"players": 3}) == Rules(players=3)
            True
        """
        node = Node(data, "rules")
        return cls(**read_terms(node, [name for name in TERMS if name in node.of_type(dict)]))

    def _chosen_terms(self) -> dict[str, Any]:
        """Every term, but for skunk lines and partners that follow from the others."""
        terms = dict(zip(TERMS, _values_of(self), strict=True))
        if self.partners == has_partners(self.players):
            del terms["partners"]
        if self.skunk_lines == _usual_lines(self.target, self.match_scoring, self.lowball):
            del terms["skunk_lines"]
        return terms

    def __repr__(self) -> str:
        """House rules are shown only where they are not the usual ones."""
        terms = self._chosen_terms()
        if not self.lowball:
            del terms["lowball"]
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in terms.items())})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and _values_of(self) == _values_of(other)

    def __hash__(self) -> int:
        return hash(_values_of(self))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("Rules cannot be changed: rules.replace(...) gives a changed copy")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("Rules cannot be changed: rules.replace(...) gives a changed copy")

    @cached_property
    def sides(self) -> int:
        """How many scores there are. Partners share one."""
        return 2 if self.partners else self.players

    @cached_property
    def cards_discarded(self) -> int:
        """How many cards each player gives to the crib. With five or six, only four give one."""
        return max(CRIB_SIZE // self.players, 1)

    @cached_property
    def cards_dealt(self) -> int:
        """How many cards each player is dealt. One who gives none to the crib has one fewer."""
        return variant_of(self).kept + self.cards_discarded

    def side_of(self, seat: int) -> int:
        """The side that a seat scores for.

        Args:
            seat: A seat, counted from 0.

        Returns:
            The side, counted from 0.

        Examples:
            >>> Rules(players=3).side_of(2), Rules(players=4).side_of(2)
            (2, 0)
        """
        return seat % self.sides


TERMS = tuple(Rules.__annotations__)
_values_of = attrgetter(*TERMS)


def read_terms(node: Node, names: Sequence[str] = TERMS) -> dict[str, Any]:
    """The arguments of `Rules`, from a JSON object that has just these terms."""
    fields = node.fields(*names)
    for field in fields.values():
        if field.value is None:  # It would stand for the default.
            raise field.error("it has no value")
    return {name: field.value for name, field in fields.items()}


def has_partners(players: int) -> bool:
    """Whether so many can play as two teams, as they usually do."""
    return players in (4, 6)


def read_scheme(scheme: object) -> MatchScoring:
    """A scheme of match points, checked: its name, or its points with no spaces."""
    text = scheme.replace(" ", "") if isinstance(scheme, str) else ""
    if text in _NAMED_SCHEMES:
        return text
    if re.fullmatch("/".join(["[1-9][0-9]{0,2}"] * 3), text):
        points = scheme_points(text)
        if points == tuple(sorted(points)):
            return text
    names = ", ".join(map(repr, _NAMED_SCHEMES))
    problem = (
        f" must be {names}, or points that do not fall for a win, a skunk and a double skunk, "
        f"such as '2/3/4', not {quote(scheme)}"
    )
    raise CribbageError(Message(Argument("match_scoring"), problem))


@lru_cache(maxsize=64)
def scheme_points(scheme: MatchScoring) -> tuple[int, ...]:
    """The match points for a plain win, a skunk, and a double skunk."""
    return tuple(map(int, _NAMED_SCHEMES.get(scheme, scheme).split("/")))


def traditional_lines(target: int) -> tuple[int, int]:
    return ceil(3 * target / 4), ceil(target / 2)


def _usual_lines(target: int, scheme: MatchScoring, lowball: bool) -> tuple[int, int]:
    if lowball:
        return 0, 0
    if scheme == "acc":
        return max(target - _ACC_SKUNK_MARGIN + 1, 0), 0
    return traditional_lines(target)


def _read_lines(given: object, target: int, scheme: MatchScoring, lowball: bool) -> tuple[int, int]:
    if given is None:
        return _usual_lines(target, scheme, lowball)
    if not isinstance(given, list | tuple) or len(given) != 2:
        problem = f" must be two scores, for a skunk and a double skunk, not {quote(given)}"
        raise CribbageError(Message(Argument("skunk_lines"), problem))
    skunk = whole_score("the skunk line", given[0], 0, target)
    if skunk and lowball:
        raise CribbageError("lowball has no skunks")
    return skunk, whole_score("the double skunk line", given[1], 0, skunk)


STANDARD_RULES = Rules()


def variant_of(rules: Rules) -> Variant:
    return VARIANTS[rules.variant]


def require_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise CribbageError(f"rules must be a Rules, such as Rules(players=3), not {quote(rules)}")
    return rules


def read_seat(rules: Rules, seat: object, name: str = "seat") -> int:
    if type(seat) is int and 0 <= seat < rules.players:  # A server asks this at every move.
        return seat
    return whole_number(name, seat, 0, rules.players - 1)


def deals_extra_card(rules: Rules) -> bool:
    """Whether the discards leave the crib short, so that a card is dealt straight to it."""
    return rules.players * rules.cards_discarded < CRIB_SIZE


@cache
def throwers(players: int, dealer: int) -> tuple[int, ...]:
    """The seats that give to the crib: from the dealer's left, until it is full."""
    return seats_after(dealer, players)[:CRIB_SIZE]


def hand_sizes(rules: Rules, dealer: int) -> tuple[int, ...]:
    """How many cards each seat is dealt."""
    throwing, kept = throwers(rules.players, dealer), variant_of(rules).kept
    return tuple(rules.cards_dealt if seat in throwing else kept for seat in range(rules.players))


def best_loser(scores: Sequence[int], winner: int) -> int:
    return max(score for side, score in enumerate(scores) if side != winner)


def skunk_level(rules: Rules, scores: Sequence[int], winner: int) -> int:
    """0 for a plain win, 1 for a skunk and 2 for a double skunk.

    A winner who is short of the target, as after a resignation, is taken to have gone on to it,
    and the others to have moved by as many holes.
    """
    holes_to_go = max(rules.target - scores[winner], 0)
    return lines_missed(rules, best_loser(scores, winner) + holes_to_go)


def lines_missed(rules: Rules, score: int) -> int:
    """How many of the skunk lines a score is short of."""
    return sum(score < line for line in rules.skunk_lines)


def match_points(rules: Rules, skunk_level: int | None) -> int | None:
    """What a win is worth. A game that is not over has no skunk level, and no points."""
    return None if skunk_level is None else scheme_points(rules.match_scoring)[skunk_level]


def spread(scores: Sequence[int], winner: int) -> int:
    return max(scores[winner] - best_loser(scores, winner), 0)


def scores_crib(rules: Rules, place: int) -> bool:
    """Whether the crib is that of a place's side. Places go in the order of play, from 0."""
    return rules.side_of(place) == rules.side_of(rules.players - 1)


def place_of(rules: Rules, seat: int, dealer: int) -> int:
    return (seat - dealer - 1) % rules.players


def left_of(rules: Rules, seat: int) -> int:
    """The dealer's left leads the play, deals next, and in five-card has the three for last."""
    return (seat + 1) % rules.players


@cache
def show_order(players: int, dealer: int) -> tuple[tuple[int, bool], ...]:
    """Each seat that counts, in turn, and whether it is the crib: the hands, and then that."""
    return (*((seat, False) for seat in seats_after(dealer, players)), (dealer, True))


def starting_scores(rules: Rules, dealer: int) -> tuple[int, ...]:
    """The scores by side as the first deal begins, with any three for last."""
    pone = rules.side_of(left_of(rules, dealer))
    return tuple(variant_of(rules).head_start * (side == pone) for side in range(rules.sides))


def sizes_of(rules: Rules) -> Sizes:
    return Sizes(variant_of(rules).kept, rules.cards_discarded, rules.players)
