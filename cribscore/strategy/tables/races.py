"""How the two players' points mount up: in the play from each keep, and over a whole deal."""

from collections.abc import Sequence
from typing import NamedTuple

from cribscore.data import Array, Floats, lazy_table, load

# The shipped probabilities of a keep's pegging are whole numbers of parts, out of this many.
PEGGING_PARTS = 4096


class Race(NamedTuple):
    """How two players score over some stretch of a deal. Arrays may have a first axis of cases."""

    totals: Floats  # [pone's points, dealer's points]: the probability of finishing on these.
    # [seat, n, m]: the probability that the seat reaches n points, with the other then on m.
    reaching: Floats


@lazy_table
def _keep_tables() -> dict[str, Array]:
    return load("keeps", *Race._fields)


def pegging_race(seat: int, keeps: Sequence[int] | Array) -> Race:
    """How the play goes for each keep, when both follow the strategy for points."""
    return Race(*(_keep_tables()[name][seat, keeps] / PEGGING_PARTS for name in Race._fields))


def deal_race(counts: dict[str, Array]) -> Race:
    """A whole deal, from the counts of self-play."""
    return Race(*(counts[name] / counts["totals"].sum() for name in Race._fields))
