"""Draws the board: a lane for each side, winding to and fro in streets of thirty holes."""

from collections.abc import Iterator, Sequence
from math import ceil

from cribscore.errors import CribbageError, quote
from cribscore.game import Board, Game, Rules, Scorekeeper, View
from cribscore.svg.picture import BLUE, GREEN, RED, element, picture, text
from cribscore.text import listed, printable

_STREET, _GROUP = 30, 5
_STEP, _GROUP_GAP, _LANE, _STREET_GAP = 15, 8, 16, 24
_LEFT, _TOP, _SCORES_ROOM = 82, 62, 36
_LENGTH = (_STREET - 1) * _STEP + (_STREET // _GROUP - 1) * _GROUP_GAP
_NAME_ROOM = 36  # Letters, among all the players.
_WOOD, _EDGE, _INK = "#e6c493", "#a87b43", "#4a3115"
_COLOURS = (RED, BLUE, GREEN, "#7b3fa0", "#333333", "#9a6a00")
_LANES = ("#eda394", "#a9c6e8", "#a5d0a6", "#cfb0e3", "#c4c4c4", "#f3dc7a")
Point = tuple[float, float]


def board(game_or_view: Game | View | Scorekeeper, *, names: Sequence[str] | None = None) -> str:
    """The board, with each side's two pegs: one at its score, and one where it stood before.

    Args:
        game_or_view: The game to draw: a `Game`, any seat's `View` of one, or a `Scorekeeper`.
        names: The players' names, by seat. Long ones are cut short.

    Returns:
        SVG text, which also displays in a notebook.

    Raises:
        CribbageError: If it is none of those, or there is not one name for each seat.

    See Also:
        `svg.cards` draws cards, and `report.html` draws the board after every deal of a review.

    Examples:
        >>> "Seat 0: 94, Seat 1: 86" in svg.board(Game(scores=(94, 86)))
        True
    """
    view = game_or_view.view(0) if isinstance(game_or_view, Game) else game_or_view
    if not isinstance(view, View | Scorekeeper):
        raise CribbageError(f"board takes a Game, a View or a Scorekeeper, not {quote(view)}")
    return board_picture(view.rules, Board(view.scores, view.previous_scores), names)


def board_picture(
    rules: Rules, pegs: Board, names: Sequence[str] | None, *, with_scores: bool = True
) -> str:
    """The app leaves out the scores, which it writes larger than a picture can."""
    track = _Track(rules, _TOP if with_scores else _TOP - _SCORES_ROOM)
    width, height = _LENGTH + 2 * track.left, track.street_top(track.streets) - 2
    sides = _side_names(rules, names)
    tallies = [f"{name}: {score}" for name, score in zip(sides, pegs.scores, strict=True)]
    parts = [
        element("rect", x=1, y=1, width=width - 2, height=height, rx=16, fill=_WOOD, stroke=_EDGE),
        *track.draw(),
        *(_scores(tallies, width) if with_scores else ()),
    ]
    for side, (front, back) in enumerate(zip(pegs.scores, pegs.previous, strict=True)):
        parts += [
            # With no earlier score, the back peg waits in the second starting hole.
            _peg(track.hole(side, back if back < front else -1), side, 5),
            _peg(track.hole(side, front), side, 7),
        ]
    return picture(width, height + 2, f"A cribbage board. {', '.join(tallies)}", parts)


def _scores(tallies: Sequence[str], width: float) -> Iterator[str]:
    size, start = (15, _LEFT) if len(tallies) <= 3 else (12, 24)
    for side, tally in enumerate(tallies):
        x = start + side * (width - 2 * start) / len(tallies)
        yield _peg((x, 23), side, 6)
        yield text(tally, x + 13, 28, fill=_INK, font_size=size, font_weight=600)


def _side_names(rules: Rules, names: Sequence[str] | None) -> list[str]:
    seats = [range(side, rules.players, rules.sides) for side in range(rules.sides)]
    if names is None:
        return [f"Seat{'s' * rules.partners} {listed(list(map(str, side)))}" for side in seats]
    is_list = isinstance(names, Sequence) and not isinstance(names, str)
    if not is_list or len(names) != rules.players or not all(isinstance(n, str) for n in names):
        raise CribbageError(f"names must be {rules.players} texts, one a seat, not {quote(names)}")
    room = _NAME_ROOM // rules.players
    short = [
        name if len(name) <= room else f"{name[: room - 1]}…" for name in map(printable, names)
    ]
    return [listed([short[seat] for seat in side]) for side in seats]


class _Track:
    def __init__(self, rules: Rules, top: int) -> None:
        self._rules, self._top = rules, top
        self.left = _LEFT + _LANE * max(rules.sides - 3, 0)  # Room for the lanes to turn.
        self._last = max(rules.target - 1, 1)
        self.streets = ceil(self._last / _STREET)

    def street_top(self, street: int) -> float:
        return self._top + street * (self._rules.sides * _LANE + _STREET_GAP)

    def hole(self, side: float, score: int) -> Point:
        """Scores of 0 and -1 are the starting holes. All sides share the game hole."""
        if score <= 0:
            return self.left - 26 + score * _STEP, self._top + side * _LANE
        if score == self._rules.target:
            x, y = self._in_lane((self._rules.sides - 1) / 2, self._last)
            return x + (28 if self.streets % 2 else -28), y
        return self._in_lane(side, score)

    def draw(self) -> Iterator[str]:
        rules = self._rules
        for side in range(rules.sides):
            yield element(
                "path",
                d=self._lane(side),
                fill="none",
                stroke=_LANES[side],
                stroke_width=_LANE - 3,
                stroke_linecap="round",
            )
            spots = (self.hole(side, score) for score in range(-1, rules.target))
            dots = "".join(f"M{x:g} {y:g}h0" for x, y in spots)
            yield element("path", d=dots, stroke=_INK, stroke_width=4.5, stroke_linecap="round")
        x, y = self.hole(0, rules.target)
        yield element("circle", cx=x, cy=y, r=4, fill=_INK, stroke=_EDGE, stroke_width=3)
        yield text(str(rules.target), x, y - 11, "middle", fill=_INK, font_size=11, font_weight=600)
        # The last hole at which a loser is skunked. Its word takes the room of the numbers near it.
        skunk = rules.skunk_lines[0] - 1
        holes = [
            n
            for n in range(2 * _GROUP, rules.target, 2 * _GROUP)
            if abs(n - skunk) > 4 or skunk < 1
        ]
        for score in holes + [skunk] * (skunk > 0):
            mark = f"skunk {score}" if score == skunk else str(score)
            x, y = self._in_lane(0, score)[0], self.street_top((score - 1) // _STREET) - 11
            yield text(mark, x, y, "middle", fill=_INK, font_size=10)

    def _in_lane(self, side: float, score: int) -> Point:
        street, place = divmod(score - 1, _STREET)
        along = place * _STEP + place // _GROUP * _GROUP_GAP
        if street % 2:  # On the way back the lanes are mirrored, so that they never cross.
            along, side = _LENGTH - along, self._rules.sides - 1 - side
        return self.left + along, self.street_top(street) + side * _LANE

    def _lane(self, side: int) -> str:
        x, y = self.hole(side, -1)
        path = f"M{x:g} {y:g}"
        for street in range(self.streets):
            end = min((street + 1) * _STREET, self._last)
            x, y = self._in_lane(side, end)
            path += f"H{x:g}"
            if end < self._last:
                radius = (self._in_lane(side, end + 1)[1] - y) / 2
                out = -10 if street % 2 else 10
                path += f"h{out}a{radius:g} {radius:g} 0 0 {1 - street % 2} 0 {2 * radius:g}"
        return path


def _peg(at: Point, side: int, radius: float) -> str:
    return element(
        "circle", cx=at[0], cy=at[1], r=radius, fill=_COLOURS[side], stroke="#fff", stroke_width=1.5
    )
