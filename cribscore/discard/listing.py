"""An analysis as the rows of a table, which is how it prints."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cribscore.cards.parse import card_text, keep_text

if TYPE_CHECKING:
    from cribscore.discard.analysis import DiscardAnalysis, DiscardOption

# Values that agree to this many decimals are ties, whatever the rounding errors of their sums.
TIE_DECIMALS = 9
# Throws that are nearer than this, in points, are as good as each other.
LEAST_POINTS = 0.1
COLUMNS = ("Keep", "Throw", "Hand", "Crib", "Net", "Range", "Behind")


def distinct_options(analysis: DiscardAnalysis) -> list[DiscardOption]:
    """The options worth showing: with bare ranks, those that differ only in suits are one."""
    shown: dict[tuple[str, str], DiscardOption] = {}
    for option in analysis:
        shown.setdefault((keep_text(option.keep), card_text(option.discard)), option)
    return list(shown.values())


def heading(analysis: DiscardAnalysis) -> str:
    whose = "your" if analysis.own_crib else "their"
    return f"{card_text(analysis.cards)}, {whose} crib"


def table_row(analysis: DiscardAnalysis, option: DiscardOption) -> tuple[str, ...]:
    behind = analysis[0].net - option.net
    return (
        keep_text(option.keep),
        card_text(option.discard),
        *(f"{value:z.2f}" for value in (option.hand, option.crib, option.net)),
        f"{min(option.hand_odds)}-{max(option.hand_odds)}",
        "best" if round(behind, TIE_DECIMALS) == 0 else f"{behind:.2f}",
    )
