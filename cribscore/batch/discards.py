"""Values the discards of many hands at once."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from cribscore.batch.throwing import valued_blocks
from cribscore.columns import (
    CardColumn,
    Errors,
    FlagColumn,
    NumberColumn,
    Rows,
    ranks_in,
    row_texts,
)
from cribscore.data import Array
from cribscore.discard import (
    PARTS_BY_MEASURE,
    Measure,
    Opponent,
    measure_for,
    split_places,
    throw_numbers,
)
from cribscore.errors import CribbageError
from cribscore.game import MatchScoring, Rules
from cribscore.scoring import VariantName


def discard_values(
    hands: CardColumn,
    *,
    own_crib: FlagColumn,
    opponent: Opponent | Literal["expert", "random"] = "expert",
    pegging: bool = True,
    suits: bool | None = None,
    players: int = 2,
    variant: VariantName = "six-card",
    from_dealer: NumberColumn | None = None,
    partners: bool | None = None,
) -> dict[str, NDArray[np.float64]]:
    """The `"hand"`, `"crib"`, `"net"`, `"pegging"` and `"total"` of each hand's every discard.

    They are those of `analyze_discards`, to within 0.001. Each array has shape (n, 15), with the
    places thrown in the order of `itertools.combinations(range(6), 2)`. In the other games,
    it has a column for each of their throws, in the same way.

    Args:
        hands: The cards dealt, a row for each hand: a card in each cell, or the hand in one text.
        own_crib: Whether the crib is your side's: one bool for every row, or a column of them.
        opponent: How the others throw: `"expert"`, `"random"`, or a fitted `Opponent`. With a
            fitted one, each set of ranks is slow the first time that it is seen.
        pegging: With False, the result has no `"pegging"` or `"total"`.
        suits: True says that integers are card ids. False says that they are ranks from 1 to 13,
            and drops every suit. It is needed where the integers could be either.
        players: How many play: 2, 3 or 4. With 3 or 4, a new set of ranks is slow the first time.
        variant: The kind of game: `"six-card"`, or `"five-card"` for two players.
        from_dealer: Your place at the table, where 0 is the dealer and 1 is on their left: one
            number for every row, or a column of them.
        partners: With False, four players each play for themselves.

    Returns:
        A dict of arrays, with a row for each hand and a column for each throw.

    Raises:
        CribbageError: If a hand cannot be read or is the wrong size, or another argument is not
            valid.

    See Also:
        `batch.best_discards` gives only the best throw, and `analyze_discards` is for one hand.

    Examples:
        >>> values = batch.discard_values(["5H 5D 6C 7S JH KD"], own_crib=True)
        >>> values["total"].shape, int(values["total"].argmax())
        ((1, 15), 14)
    """
    rules = Rules(players=players, variant=variant, partners=partners)
    measure, thrown = measure_for(pegging), split_places(rules).thrown
    rows = _rows(hands, own_crib, rules, suits, "raise", from_dealer=from_dealer)
    found = {name: np.empty((*rows.shape, len(thrown))) for name in PARTS_BY_MEASURE[measure]}
    for valued in valued_blocks(rows, rules, opponent, measure):
        numbers = throw_numbers(rules, valued.places.T[thrown.T])
        for name, by_throw in valued.values.items():
            valued.block.fill(found[name], np.take_along_axis(by_throw, numbers, axis=0).T)
    return found


def best_discards(
    hands: CardColumn,
    *,
    own_crib: FlagColumn,
    opponent: Opponent | Literal["expert", "random"] = "expert",
    pegging: bool = True,
    suits: bool | None = None,
    players: int = 2,
    variant: VariantName = "six-card",
    from_dealer: NumberColumn | None = None,
    partners: bool | None = None,
    discards: CardColumn | None = None,
    my_score: NumberColumn | None = None,
    their_score: NumberColumn | None = None,
    target: int | None = None,
    skunk_lines: Sequence[int] | None = None,
    match_scoring: MatchScoring = "plain",
    errors: Errors = "raise",
) -> dict[str, NDArray[Any]]:
    """The best throw from each hand, and what the throws that were made gave up.

    A row without a score gets the first option of `analyze_discards`, by lookup. A row with a score
    gets the first choice of `strategy.advise_discard`. That is a search, which is roughly a
    thousand times as slow as the lookup.

    | Key | What it holds | When it is there |
    |---|---|---|
    | `"keep"`, `"discard"` | The best choice. | Always |
    | `"hand"`, `"crib"`, `"net"` | Its mean points, as in `DiscardOption`. | Always |
    | `"pegging"`, `"total"` | Likewise, with the play counted. | Unless `pegging` is False |
    | `"win"` | The chance of winning after it. | With scores |
    | `"loss"` | How many points the throw made is behind it. | With `discards` |
    | `"hand_loss"`, `"crib_loss"`, `"pegging_loss"` | The parts of the loss. | With `discards` |
    | `"win_loss"` | The chance of winning that the throw made gave up. | With both of those |
    | `"error"` | Why a row is bad, or `""` for a good one. | With `errors="coerce"` |

    For hands given as text, `"keep"` and `"discard"` are text too, so the result goes straight into
    a frame. Otherwise they have a column for each card, and are ascending ids, or ranks if `suits`
    is False. At a score, `"loss"` may be negative, since the best throw may give up points.

    Args:
        hands: The cards dealt, a row for each hand: a card in each cell, or the hand in one text.
        own_crib: Whether the crib is your side's: one bool for every row, or a column of them.
        opponent: How the others throw and keep: `"expert"`, `"random"`, or a fitted `Opponent`.
        pegging: With False, the pegging is left out, and throws are ranked by their net.
        suits: True says that integers are card ids. False says that they are ranks from 1 to 13,
            and drops every suit. It is needed where the integers could be either.
        players: How many play: 2, 3 or 4.
        variant: The kind of game: `"six-card"`, or `"five-card"` for two players.
        from_dealer: Your place at the table, where 0 is the dealer and 1 is on their left: one
            number for every row, or a column of them.
        partners: With False, four players each play for themselves.
        discards: The throw that was made from each hand, in any form that the hands may take. A row
            whose throw is missing has NaN for each loss.
        my_score: Your side's score before the deal: one number for every row, or a column of them.
            A row that is missing both scores is advised without them, and has NaN for `"win"`.
        their_score: The other side's score before the deal, in the same forms as `my_score`. With
            three players each row has two scores, going left from you.
        target: The score that wins. The default is 121, or 61 for five-card.
        skunk_lines: The lowest scores that escape a skunk and a double skunk, if not the usual
            ones.
        match_scoring: What to play for, in a row that has a score. `"plain"` is the win alone.
        errors: With `"coerce"`, a bad row does not stop the call. It gets NaN for each figure, and
            `""` for its cards, or -1 where they are ids.

    Returns:
        A dict of arrays with a row for each hand, under the keys in the table above.

    Raises:
        CribbageError: For an argument that is not valid, or naming a bad row. The error's `row` is
            that row's position, counted from 0.

    See Also:
        `batch.discard_values` gives the value of every throw. `analyze_discards` and
        `strategy.advise_discard` are for one hand.

    Examples:
        >>> best = batch.best_discards(["5H 5D 6C 7S JH KD"], own_crib=True)
        >>> best["discard"].tolist(), best["total"].round(2).tolist()
        (['JH KD'], [18.46])
        >>> graded = batch.best_discards(
        ...     ["5H 5D 6C 7S JH KD", "5H 5D"], own_crib=True, discards=["5 5", ""], errors="coerce"
        ... )
        >>> graded["loss"].round(2).tolist(), graded["error"].tolist()
        ([6.45, nan], ['', "hands: each cell must be 6 cards, found 2: '5H 5D'"])
    """
    rules = Rules(
        players=players,
        variant=variant,
        partners=partners,
        target=target,
        skunk_lines=skunk_lines,
        match_scoring=match_scoring,
    )
    measure, scores = measure_for(pegging), {"my_score": my_score, "their_score": their_score}
    if (my_score is None) != (their_score is None):
        raise CribbageError("give both my_score and their_score, or neither")
    if my_score is None and (target, skunk_lines, match_scoring) != (None, None, "plain"):
        raise CribbageError("target, skunk_lines and match_scoring need my_score and their_score")
    if my_score is not None and not pegging:
        raise CribbageError("advice at a score counts the pegging, so leave out pegging=False")
    rows = _rows(
        hands, own_crib, rules, suits, errors, discards=discards, from_dealer=from_dealer, **scores
    )
    found = _empty_results(rows, rules, measure)
    for valued in valued_blocks(rows, rules, opponent, measure):
        advice = valued.advice()
        for name in ("keep", "discard"):
            if rows.is_text:
                advice[name] = row_texts(advice[name])
            elif rows.has_bare:
                advice[name] = ranks_in(advice[name]) + 1
        for name, values in found.items():
            valued.block.fill(values, advice[name])
    return rows.marked(found)


def _rows(
    hands: object, own_crib: object, rules: Rules, suits: bool | None, errors: str, **optional: Any
) -> Rows:
    widths = {"discards": rules.cards_discarded, "their_score": rules.sides - 1}
    given = {what: column for what, column in optional.items() if column is not None}
    terms: dict[str, Any] = {"suits": suits, "errors": errors, "widths": widths}
    return Rows(hands, rules.cards_dealt, **terms, own_crib=own_crib, **given)


def _empty_results(rows: Rows, rules: Rules, measure: Measure) -> dict[str, Array]:
    sizes = (places.shape[1] for places in split_places(rules))
    cards = {
        name: np.empty(rows.shape, f"U{3 * size}")
        if rows.is_text
        else np.empty((*rows.shape, size), np.int8)
        for name, size in zip(("keep", "discard"), sizes, strict=True)
    }
    names = [*PARTS_BY_MEASURE[measure], *["win"] * ("my_score" in rows)]
    if "discards" in rows:
        parts = [part for part in ("hand", "crib", "pegging", "win") if part in names]
        names += ["loss", *(f"{part}_loss" for part in parts)]
    return cards | {name: np.empty(rows.shape) for name in names}
