"""How a game begins: the arguments of `Game`, checked."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple, SupportsInt

from cribscore.arguments import whole_score
from cribscore.errors import CribbageError, quote
from cribscore.game.dealing import Deal, seed_text
from cribscore.game.rules import Rules, hand_sizes, left_of, read_seat, require_rules, variant_of

_MOST_SCRIPTED_DEALS = 1000


class Opening(NamedTuple):
    """All that it takes to start the same game again."""

    rules: Rules
    seed: str
    dealer: int | None  # None where the players cut for it.
    scores: tuple[int, ...] | None  # None where a head start is to be pegged.
    deals: tuple[Deal, ...]


def read_opening(
    rules: Rules,
    seed: int | str | None,
    dealer: int | None,
    scores: Iterable[SupportsInt] | None,
    deals: Iterable[Deal],
) -> Opening:
    rules = require_rules(rules)
    text, scripted = seed_text(seed), _read_deals(rules, deals)
    if dealer is not None:
        dealer = read_seat(rules, dealer, "dealer")
        _require_hands_fit(rules, scripted, dealer)
    elif scripted:
        raise CribbageError("scripted deals need a dealer: pass dealer=0, for one")
    return Opening(rules, text, dealer, opening_scores(rules, scores), scripted)


def opening_scores(rules: Rules, scores: Iterable[SupportsInt] | None) -> tuple[int, ...] | None:
    """None where a head start is to be pegged."""
    has_head_start = scores is None and variant_of(rules).head_start
    return None if has_head_start else read_starting_scores(rules, scores)


def read_starting_scores(rules: Rules, scores: Iterable[SupportsInt] | None) -> tuple[int, ...]:
    if scores is None:
        return (0,) * rules.sides
    ordered = isinstance(scores, Iterable) and not isinstance(scores, str | bytes | dict | set)
    listed = list(islice(scores, rules.sides + 1)) if ordered else []
    if len(listed) != rules.sides:
        raise CribbageError(
            f"scores must hold one score for each of the {rules.sides} sides, not {quote(scores)}"
        )
    return tuple(whole_score("a starting score", score, 0, rules.target - 1) for score in listed)


def _require_hands_fit(rules: Rules, deals: Sequence[Deal], dealer: int) -> None:
    """With five or six players, who is dealt the short hands goes by who deals."""
    for number, deal in enumerate(deals):
        if tuple(map(len, deal.hands)) != (sizes := hand_sizes(rules, dealer)):
            raise CribbageError(
                f"in deals[{number}] seat {dealer} deals, so the hands hold {sizes}"
            )
        dealer = left_of(rules, dealer)


def _read_deals(rules: Rules, deals: Iterable[Deal]) -> tuple[Deal, ...]:
    if not isinstance(deals, Iterable):
        raise CribbageError(f"deals must be a list of Deal, not {quote(deals)}")
    listed = tuple(islice(deals, _MOST_SCRIPTED_DEALS + 1))
    if len(listed) > _MOST_SCRIPTED_DEALS:
        raise CribbageError(f"a game takes at most {_MOST_SCRIPTED_DEALS:,} scripted deals")
    for number, deal in enumerate(listed):
        if not isinstance(deal, Deal):
            raise CribbageError(f"deals[{number}] must be a Deal, not {quote(deal)}")
        if len(deal.hands) != rules.players:
            raise CribbageError(
                f"deals[{number}] has {len(deal.hands)} hands, for {rules.players} players"
            )
        if (size := max(map(len, deal.hands))) != rules.cards_dealt:
            raise CribbageError(
                f"deals[{number}] has hands of {size} cards, "
                f"but this {rules.variant} game deals {rules.cards_dealt}"
            )
    return listed
