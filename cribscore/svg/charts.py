"""Draws a discard analysis."""

from collections.abc import Callable, Iterator
from math import floor, sqrt

from cribscore.discard import (
    DiscardAnalysis,
    DiscardOption,
    Measure,
    cells_of,
    distinct_options,
    heading,
    measure_of,
)
from cribscore.errors import CribbageError, quote
from cribscore.svg.picture import BLUE, ORANGE, chart, element, grid_line, label

_WIDTH, _ROW, _TOP = 680, 25, 96
_THROW_X, _PLOT_LEFT, _PLOT_RIGHT = 124, 204, 604


def discards(analysis: DiscardAnalysis) -> str:
    """A chart of a hand's throws, the best first.

    Each row shows how often the cards kept make each score, their mean, and the figure that the
    throws are ranked by.

    Args:
        analysis: What `analyze_discards` returned.

    Returns:
        SVG text, which also displays in a notebook.

    Raises:
        CribbageError: If it is not a `DiscardAnalysis`.

    See Also:
        `analyze_discards` makes the analysis, and `svg.cards` draws the cards themselves.

    Examples:
        >>> picture = svg.discards(analyze_discards("5H 5D 6C 7S JH KD", own_crib=True))
        >>> "5D 5H JH KD" in picture
        True
    """
    if not isinstance(analysis, DiscardAnalysis):
        raise CribbageError(f"discards takes the result of analyze_discards, not {quote(analysis)}")
    options, measure = distinct_options(analysis), measure_of(analysis)
    worths: list[float] = [getattr(option, measure) for option in options]
    low = min(0, floor(worths[-1]))
    high = max(floor(worths[0]) + 1, *(max(option.hand_odds) for option in options))
    bottom = _TOP + len(options) * _ROW

    def x_of(points: float) -> float:
        return _PLOT_LEFT + (points - low) / (high - low) * (_PLOT_RIGHT - _PLOT_LEFT)

    parts = [label(heading(analysis), 16, 28, size=16), *_legend(analysis.own_crib, measure)]
    for name, x, anchor in (
        ("Keep", 16, "start"),
        ("Throw", _THROW_X, "start"),
        (measure.capitalize(), 664, "end"),
    ):
        parts.append(label(name, x, _TOP - 8, anchor, faint=True))
    for points in range(low, high + 1):
        if points % (2 if high - low <= 24 else 4) == 0:
            parts.append(grid_line(x_of(points), _TOP, x_of(points), bottom))
            parts.append(label(str(points), x_of(points), _TOP - 8, "middle", faint=True, size=12))
    for place, option in enumerate(options):
        y = _TOP + (place + 0.5) * _ROW
        keep, throw, *_, worth, _ = cells_of(option, measure).values()
        words = (
            label(keep, 16, y + 4) + label(throw, _THROW_X, y + 4) + label(worth, 664, y + 4, "end")
        )
        parts.append(element("g", words, font_weight=400 if place else 700))
        parts += _row(option, worths[place], x_of, y)
    return chart(_WIDTH, bottom + 14, f"Discards from {heading(analysis)}", parts)


def _row(
    option: DiscardOption, worth: float, x_of: Callable[[float], float], y: float
) -> Iterator[str]:
    for points, chance in option.hand_odds.items():
        yield _bubble(x_of(points), y, chance)
    hand, net = x_of(option.hand), x_of(worth)
    yield element("line", x1=hand, y1=y, x2=net, y2=y, stroke=ORANGE, stroke_width=2)
    yield _tick(hand, y)
    yield _diamond(net, y)


def _legend(own_crib: bool, measure: Measure) -> Iterator[str]:
    yield _bubble(24, 52, 0.3) + label("Hand scores, sized by their odds", 38, 56, faint=True)
    yield _tick(284, 52) + label("Mean hand", 293, 56, faint=True)
    crib = "plus your crib" if own_crib else "less their crib"
    words = f"Net: the hand {crib}" if measure == "net" else "Total: with the crib and the pegging"
    yield _diamond(396, 52) + label(words, 408, 56, faint=True)


def _bubble(x: float, y: float, chance: float) -> str:
    return element("circle", cx=x, cy=y, r=13 * sqrt(chance), fill=BLUE, fill_opacity=0.55)


def _tick(x: float, y: float) -> str:
    return element("rect", x=x - 1, y=y - 8, width=2, height=16, class_="cribscore-ink")


def _diamond(x: float, y: float) -> str:
    return element("path", d=f"M{x:.1f} {y - 7:g}l6 7l-6 7l-6-7Z", fill=ORANGE)
