"""Puts the moves of one position in order, and says what each gives up."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from cribscore.cards import Card
from cribscore.discard import TIE_DECIMALS
from cribscore.game import Rules, scheme_points, starting_scores, variant_of
from cribscore.strategy.advice.choice import Choice, Grounds
from cribscore.strategy.outcomes import (
    LEAST_CHANCE,
    Estimate,
    Position,
)

# Chances that differ by less than this are a tie, which the next measure settles.
_TIE = 1e-4
# What moves are ranked by, in order, each with the greatest difference that is still a tie.
_MEASURES: tuple[tuple[Callable[[Choice], float], float], ...] = (
    (lambda choice: choice._grounds.wins_at_once, 0),
    (lambda choice: choice.match_points / choice._grounds.stake, _TIE),
    (lambda choice: (choice.win == 1) - (choice.win == 0), 0),  # A sure win, or a sure loss.
    (lambda choice: choice.win, _TIE),
    (lambda choice: choice._grounds.by_skunks, _TIE),
    (lambda choice: choice._grounds.weight, 0),
    (lambda choice: choice.points, 0),
)


def ranked(estimates: Iterable[Estimate], at: Position) -> tuple[Choice, ...]:
    """Best first. Moves that tie by every measure go by their cards."""
    skunks_possible = at.skunks_possible()
    by_cards = sorted(estimates, key=lambda estimate: estimate.cards)
    left = {one.cards: _choice_of(one, at.rules, *skunks_possible) for one in by_cards}
    in_order = []
    while left:
        in_order.append(left.pop(_best_of(list(left.values())).cards))
    is_a_throw = bool(in_order[0].keep)
    return _graded(in_order, is_best_total_right=is_a_throw and _is_at_no_score(at))


def by_total(throws: Iterable[Choice]) -> tuple[Choice, ...]:
    """Throws ranked by points alone, as `analyze_discards` does, for a player who gave no score."""
    blind = (
        throw._changed(Grounds("points", other_sides=throw._grounds.other_sides))
        for throw in throws
    )
    return _graded(sorted(blind, key=lambda c: (-c.points, -c.parts["hand"], c.cards)))


def renamed(throws: Iterable[Choice], names: Mapping[Card, Card]) -> tuple[Choice, ...]:
    """Throws with other cards standing in for their bare ranks."""

    def sort(cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(sorted(names[card] for card in cards))

    return tuple(one._changed(cards=sort(one.cards), keep=sort(one.keep)) for one in throws)


def _best_of(choices: list[Choice]) -> Choice:
    """Each measure in turn keeps the choices that tie with the best by it."""
    for measure, tie in _MEASURES:
        values = list(map(measure, choices))
        least = max(values) - tie
        choices = [one for one, value in zip(choices, values, strict=True) if value >= least]
        if len(choices) == 1:
            break
    return choices[0]


def _graded(choices: Sequence[Choice], is_best_total_right: bool = False) -> tuple[Choice, ...]:
    """Gives each ranked choice its place and its loss."""
    if not choices:
        return ()
    best, most_points, graded = choices[0], max(choice.points for choice in choices), []
    for place, choice in enumerate(choices):
        is_faultless = (
            choice.is_as_good_as(best)
            or choice._grounds.weight > 0  # The expert mixes it with the best.
            or 0 < best.lead_over(choice) < best.sampling_margins(choice)[0]
            or (is_best_total_right and choice.points == most_points)
        )
        loss = 0.0 if is_faultless else _rounded(max(best.win - choice.win, 0.0))
        grounds = choice._grounds._replace(place=place, is_faultless=is_faultless)
        graded.append(choice._changed(grounds, loss=loss))
    return tuple(graded)


def _is_at_no_score(at: Position) -> bool:
    """Whether it is the start of a usual game, where the best total is never a mistake.

    A player who gives no score is told to throw that.
    """
    is_the_start = at.scores == starting_scores(at.rules, at.dealer)
    return is_the_start and at.rules.target == variant_of(at.rules).target


def _choice_of(estimate: Estimate, rules: Rules, can_skunk: bool, can_be_skunked: bool) -> Choice:
    """An estimate's figures as they are stated: rounded, and sure only where that is proved."""
    won, skunk, double_skunk, _, skunked, double_skunked = estimate.results.tolist()
    win = _stated(won + skunk + double_skunk, estimate.is_certain)

    # A loss costs only a share of the winner's points, since I am set against the others' mean.
    other_sides = rules.sides - 1
    share = 1 / other_sides
    net_skunks, net_doubles = skunk - share * skunked, double_skunk - share * double_skunked
    for_a_win, for_a_skunk, for_a_double = scheme_points(rules.match_scoring)
    extra = (for_a_skunk - for_a_win) * net_skunks + (for_a_double - for_a_win) * net_doubles

    choice = Choice(
        estimate.cards,
        points=_rounded(sum(estimate.parts.values())),
        win=win,
        skunk=min(_stated(skunk + double_skunk, estimate.wins_at_once or not can_skunk), win),
        skunked=min(_stated(skunked + double_skunked, not can_be_skunked), _rounded(1 - win)),
        match_points=_rounded(for_a_win * (win - share * (1 - win)) + extra),
        parts=estimate.parts,
        replies=estimate.replies,
        keep=estimate.keep,
    )
    grounds = Grounds(
        aim="win" if for_a_win == for_a_double else "match points",
        routes=estimate.routes,
        batches=estimate.batches,
        stake=for_a_win * (1 + share),
        other_sides=other_sides,
        weight=estimate.weight,
        wins_at_once=estimate.wins_at_once,
        by_skunks=_rounded(net_skunks + 3 * net_doubles),
    )
    return choice._changed(grounds)


def _stated(chance: float, is_certain: bool) -> float:
    return _rounded(chance if is_certain else min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE))


def _rounded(value: float) -> float:
    return round(value, TIE_DECIMALS) + 0.0
