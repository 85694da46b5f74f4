"""Draws a review, for its page. The graphs are narrow, so that their text is legible on a phone."""

from collections.abc import Sequence
from math import ceil

from cribscore.strategy.grading import Review, skill_of
from cribscore.svg.picture import BLUE, ORANGE, chart, element, grid_line, label

_WIDTH, _HEIGHT = 420, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 404, 16, 180
_MOST_LABELS = 12


def chance_graph(wins: Sequence[float], deals: int, name: str) -> str:
    """A player's chance before each deal and, if there is one more, at the end."""
    step = (_RIGHT - _LEFT) / deals
    spots = [(_LEFT + place * step, _height(win, 0, 1)) for place, win in enumerate(wins)]
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in spots)
    parts = [
        *_axes(deals, [(share / 4, f"{share / 4:.0%}") for share in range(5)]),
        element("polyline", points=line, fill="none", stroke=BLUE, stroke_width=2.5),
        *(element("circle", cx=x, cy=y, r=3.5, fill=BLUE) for x, y in spots),
    ]
    return chart(_WIDTH, _HEIGHT, f"{name}: the chance of winning, deal by deal", parts)


def luck_graph(review: Review, name: str) -> str:
    """What each deal's cards, and each deal's errors, did for seat 0."""
    rules = review.game.rules
    swings = [(deal.luck[0], sum(skill_of(rules, 0, deal.errors))) for deal in review.deals]
    reach = max(ceil(10 * max(abs(swing) for pair in swings for swing in pair)), 1) / 10
    step = (_RIGHT - _LEFT) / len(swings)
    marks = [
        (half * reach / 2, f"{half * reach / 2:+.0%}" if half else "0") for half in range(-2, 3)
    ]
    parts = _axes(len(swings), marks)
    bar, zero = min(step * 0.36, 24), _height(0, -reach, reach)
    for place, pair in enumerate(swings):
        for offset, swing, colour in zip((-bar, 0), pair, (BLUE, ORANGE), strict=True):
            x, y = _LEFT + (place + 0.5) * step + offset, _height(swing, -reach, reach)
            parts.append(
                element("rect", x=x, y=min(y, zero), width=bar, height=abs(y - zero), fill=colour)
            )
    for x, word, colour in ((_LEFT, "Luck", BLUE), (_LEFT + 62, "Skill", ORANGE)):
        parts.append(element("rect", x=x, y=_HEIGHT - 17, width=11, height=11, fill=colour))
        parts.append(label(word, x + 16, _HEIGHT - 7))
    return chart(_WIDTH, _HEIGHT, f"{name}: luck and skill, deal by deal", parts)


def _height(value: float, low: float, high: float) -> float:
    return _BOTTOM - (value - low) / (high - low) * (_BOTTOM - _TOP)


def _axes(deals: int, marks: Sequence[tuple[float, str]]) -> list[str]:
    parts = [label("Deal", (_LEFT + _RIGHT) / 2, _HEIGHT - 6, "middle", faint=True)]
    for value, words in marks:
        y = _height(value, marks[0][0], marks[-1][0])
        parts += [grid_line(_LEFT, y, _RIGHT, y), label(words, _LEFT - 6, y + 4, "end", faint=True)]
    for deal in range(0, deals, ceil(deals / _MOST_LABELS)):
        x = _LEFT + (deal + 0.5) * (_RIGHT - _LEFT) / deals
        parts.append(label(str(deal + 1), x, _BOTTOM + 17, "middle", faint=True))
    return parts
