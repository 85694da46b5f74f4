"""Draws one seat's view of the table in a terminal 80 columns wide."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from cribscore.cards import Card, card_text
from cribscore.cli.output import Screen
from cribscore.event import Event, told
from cribscore.game import (
    Claimed,
    Dealt,
    Match,
    Phase,
    Rules,
    Shown,
    StarterTurned,
    View,
    Won,
    points_of,
)
from cribscore.report import is_silent

_STREET, _GROUP = 60, 5
_COLOURS = ("bright_red", "bright_blue", "bright_green", "bright_magenta", "bright_cyan", "yellow")
# A hole, the back peg and the front peg; then the top, the sides and the bottom of a card.
_SYMBOLS = ("·", "○", "●"), ("╭───╮", "│", "╰───╯")
_ASCII = (".", "o", "@"), ("+---+", "|", "+---+")


class Display:
    def __init__(self, screen: Screen, rules: Rules, names: Sequence[str]) -> None:
        self._screen = screen
        self._names = names
        self._starter: Card | None = None
        self._sides = ("Us", "Them") if rules.partners else names
        self._pegs, self._frame = _SYMBOLS if screen.has_symbols else _ASCII

    def call(self, event: Event) -> None:
        """Say an event aloud, unless it goes without saying."""
        if is_silent(event):
            return
        if isinstance(event, StarterTurned):
            self._starter = event.card
        words, points = event.describe(self._names), points_of(event)
        if isinstance(event, Shown | Claimed):
            words = told(event, self._names, lambda held: f"{card_text(held)} with {self._starter}")
        if points:
            words += f" (+{points})"
        self._screen.paragraph(
            words, style="bold" if points or isinstance(event, Dealt | Won) else ""
        )

    def show(self, view: View) -> None:
        screen = self._screen
        screen.say()
        for lane in self._board(view):
            screen.print(lane)
        scores = zip(self._sides, view.scores, strict=True)
        facts = [", ".join(f"{side} {score}" for side, score in scores)]
        if view.phase is not Phase.OVER:
            facts.append(self.whose_crib(view).capitalize())
        self._starter = view.starter
        if view.phase in (Phase.PLAY, Phase.COUNT):
            facts.append(f"Starter {view.starter}")
        if view.rules.lowball:
            facts.append(f"First to {view.rules.target} loses")
        elif view.rules.skunk_lines[0]:
            facts.append(f"Skunk line {view.rules.skunk_lines[0]}")
        screen.say("   ".join(facts))
        if view.phase is Phase.PLAY:
            screen.say(f"Count {view.count}: {card_text(view.pile) or 'your lead'}", "bold")
        if view.phase is not Phase.OVER:
            self._show_hand(view)

    def show_match(self, match: Match) -> None:
        points = ", ".join(
            f"{side} {won}" for side, won in zip(self._sides, match.points, strict=True)
        )
        end = "" if match.winner is None else f" {self._sides[match.winner]} won the match."
        title = f"Best of {match.best_of}" if match.best_of else f"Match to {match.to}"
        self._screen.say(f"{title}: {points}.{end}", "bold")

    def whose_crib(self, view: View) -> str:
        return "your crib" if view.dealer == view.seat else f"{self._names[view.dealer]}'s crib"

    def _board(self, view: View) -> Iterator[Text]:
        hole, back_peg, front_peg = self._pegs
        target, skunk_line = view.rules.target, view.rules.skunk_lines[0]
        for side, name in enumerate(self._sides):
            pegs = {view.previous_scores[side]: back_peg, view.scores[side]: front_peg}
            for first in range(1, max(target, 2), _STREET):
                last = min(first + _STREET, target)
                lane = Text.assemble((f"{name if first == 1 else '':<6.6}", _COLOURS[side]))
                # The game hole stands apart, after the last street.
                for score in range(first, last + (last == target)):
                    gap = " " if score % _GROUP == 1 else ""
                    lane.append("|" if score == skunk_line else gap, "bold")
                    style = f"bold {_COLOURS[side]}" if score in pegs else "dim"
                    lane.append(pegs.get(score, hole), style)
                yield lane

    def _show_hand(self, view: View) -> None:
        top, side, bottom = self._frame
        rows = [Text(), Text(), Text()]
        for card in view.to_count or sorted(view.hand):
            face = f"{side}{self._screen.faces(str(card)):>3}{side}"
            for row, part in zip(rows, (top, face, bottom), strict=True):
                row.append(
                    self._screen.styled(
                        f"{part} ", "" if card in view.legal or view.to_count else "dim"
                    )
                )
        for row in rows:
            row.rstrip()
            self._screen.print(row)
