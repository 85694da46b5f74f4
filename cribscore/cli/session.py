"""A person's game against bots: the prompts, and what can be typed at them."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from cribscore import strategy
from cribscore.bots import GreedyBot
from cribscore.cards.card import Card
from cribscore.cards.parse import card_text, find_card, read_tokens
from cribscore.cli.display import Display
from cribscore.cli.output import Screen, complain
from cribscore.cli.players import player_blamed
from cribscore.cli.review import print_review
from cribscore.cli.saving import SaveFile, resume_command
from cribscore.errors import CribbageError, IllegalMoveError
from cribscore.event import Event
from cribscore.game.events import Dealt
from cribscore.game.game import Game, deals_of
from cribscore.game.rules import skunk_level
from cribscore.game.view import Phase, Player, View, events_of_this_deal
from cribscore.strategy.winning import supports
from cribscore.text import percent

_SEAT = 0
_HELP = """\
Type cards as 5H, 10d or 5 of hearts. A rank alone (5, Q) will do if it is clear.
  hint       suggest a move
  undo       take back your last move
  save FILE  save the game there, now and after every move
  help       show this
  quit       leave"""
_SKUNKS = ("", "That is a skunk.", "That is a double skunk.")


class _Undone(Exception):
    """The question that was asked no longer stands."""


class Session:
    def __init__(
        self, game: Game, bot: Player, names: Sequence[str], file: SaveFile | None
    ) -> None:
        self._game = game
        self._bot = bot
        self._file = file
        self._is_saved = file is not None
        self._screen = Screen()
        self._table = Display(self._screen, names)

    def run(self) -> None:
        self._screen.say("Type help for the commands.", "dim")
        view = self._view
        self._call(view.events if len(deals_of(self._game)) == 1 else events_of_this_deal(view))
        try:
            while True:
                try:
                    while self._game.turn is not None:
                        self._next_move()
                    self._finish()
                    break
                except _Undone:
                    self._screen.say("Taken back.")
        except EOFError:
            self._screen.say()
        except KeyboardInterrupt:
            self._screen.say()
            raise
        finally:
            self._leave()

    @property
    def _view(self) -> View:
        return self._game.view(_SEAT)

    def _next_move(self) -> None:
        events = self._own_move() if _SEAT in self._game.waiting else self._bot_move()
        self._save()
        if isinstance(events[-1], Dealt):
            self._call(events[:-1])
            self._ask("Enter for the next deal> ", is_move=False)
            events = events[-1:]
        self._call(events)

    def _bot_move(self) -> tuple[Event, ...]:
        with player_blamed():
            return self._game.step(self._bot)

    def _own_move(self) -> tuple[Event, ...]:
        view = self._view
        self._table.show(view)
        while True:
            try:
                if view.phase is Phase.PLAY:
                    return self._lay(view)
                count = "two cards" if view.rules.cards_discarded == 2 else "a card"
                typed = self._ask(f"Throw {count} to {self._table.whose_crib(view)}> ")
                thrown = _pick(typed, view.hand, view.rules.cards_discarded, suits_matter=True)
                return self._game.discard(thrown, seat=_SEAT)
            except CribbageError as error:
                self._screen.say(f"{error}. Try again, or type help.", "yellow")

    def _lay(self, view: View) -> tuple[Event, ...]:
        only = str(view.legal[0]) if len(view.legal) == 1 else ""
        typed = self._ask(f"Your card (Enter for {only})> " if only else "Your card> ")
        return self._game.play(_pick(typed or only, view.hand, 1, suits_matter=False)[0])

    def _finish(self) -> None:
        game = self._game
        self._table.show(self._view)
        if skunk := _SKUNKS[skunk_level(game.rules, game.scores)]:
            self._screen.say(skunk, "bold")
        if not supports(game.rules):
            return
        if not self._ask("Review the game? [Y/n] ", is_move=False).lower().startswith("n"):
            self._screen.say()
            print_review(self._screen, game, strategy.review(game))

    def _ask(self, prompt: str, *, is_move: bool = True) -> str:
        """The first line typed that is not a command."""
        while True:
            typed = read_line(self._screen.faces(prompt))
            match [word.lower() for word in typed.split(None, 1)]:
                case ["quit" | "exit"]:
                    raise EOFError
                case ["help" | "?"]:
                    self._screen.print(_HELP)
                case ["hint"]:
                    self._screen.say(
                        self._hint() if is_move else "There is nothing to choose just now."
                    )
                case ["undo"]:
                    self._undo()
                case ["save"]:
                    self._screen.say("Name the file: save game.json")
                case ["save", _]:
                    self._save_as(Path(os.path.expanduser(typed.split(None, 1)[1].strip("'\""))))
                case _:
                    return typed

    def _hint(self) -> str:
        view = self._view
        verb = "Throw" if view.phase is Phase.DISCARD else "Lay"
        if supports(view.rules):
            best = strategy.advise(view)[0]
            return f"{verb} {card_text(best.cards)}, for a chance of {percent(best.win)} to win."
        bot = GreedyBot()
        cards = bot.discard(view) if view.phase is Phase.DISCARD else [bot.play(view)]
        return f"{verb} {card_text(cards)}: the greedy choice."

    def _undo(self) -> None:
        def own_moves() -> int:
            return sum(move.seat == _SEAT for deal in deals_of(self._game) for move in deal.moves)

        made = own_moves()
        if not made:
            self._screen.say("You have made no move to take back.")
            return
        while own_moves() == made:
            self._game.undo()
        self._save()
        raise _Undone

    def _call(self, events: Sequence[Event]) -> None:
        for event in events:
            self._table.call(event)

    def _save(self) -> None:
        """A failure is reported and the game goes on. The last good record is still there."""
        try:
            if self._file is not None:
                self._is_saved = False
                self._file.save(self._game)
                self._is_saved = True
        except CribbageError as error:
            complain(f"not saved: {error}. Type save FILE to save elsewhere")

    def _save_as(self, path: Path) -> None:
        try:
            self._file, self._is_saved = start_saving(path, self._game), True
            self._screen.print(f"Saving to {path}.")
        except CribbageError as error:
            complain(str(error))

    def _leave(self) -> None:
        if self._file is None:
            return
        if not self._is_saved:
            self._save()
        if self._is_saved and self._game.turn is not None:
            self._screen.print(
                f"Saved. To go on: {resume_command(self._file.path)}", soft_wrap=True
            )
        elif self._is_saved:
            self._screen.print(f"Saved in {self._file.path}.")


def read_line(prompt: str) -> str:
    if sys.stdin is None:
        raise EOFError
    typed = input(prompt)
    if not sys.stdin.isatty():
        print()  # Nobody pressed Enter to end the prompt's line.
    return typed.strip()


def start_saving(path: Path, game: Game) -> SaveFile:
    """Save at once, so that a file that cannot be written is known before the game goes on."""
    file = SaveFile(path)
    if file.content and file.content != game.to_json().encode() and not _may_replace(path):
        raise CribbageError(f"{path} already exists: use --resume to go on, or another name")
    file.save(game)
    return file


def _may_replace(path: Path) -> bool:
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    try:
        return read_line(f"{path} already exists. Replace it? [y/N] ").lower() in ("y", "yes")
    except EOFError:
        return False


def _pick(typed: str, hand: Sequence[Card], count: int, *, suits_matter: bool) -> list[Card]:
    """The cards of a hand that were typed."""
    tokens = read_tokens(typed)
    if len(tokens) != count:
        raise IllegalMoveError(f"Type {'one card' if count == 1 else 'two cards'}")
    picked: list[Card] = []
    tokens.sort(key=lambda token: token.suit is None)
    for place, token in enumerate(tokens):
        held = find_card(token, (card for card in hand if card not in picked))
        if not held:
            other = "other " if find_card(token, hand) else ""
            raise IllegalMoveError(f"You hold no {other}{token}")
        if suits_matter and len(held) > tokens[place:].count(token):
            raise IllegalMoveError(f"Which {token}? You hold {card_text(sorted(held))}")
        picked.append(held[0])
    return picked
