"""A person's game or match against bots: its moves, and the words that work at any prompt."""

import os
from collections.abc import Sequence
from pathlib import Path

from cribscore import strategy
from cribscore.cli.display import Display
from cribscore.cli.output import Screen, complain
from cribscore.cli.players import player_blamed
from cribscore.cli.prompts import confirm, pick_cards, read_line
from cribscore.cli.saving import SaveFile, Saver, is_kept, resume_command, start_saving
from cribscore.errors import CribbageError, IllegalMoveError
from cribscore.event import Event
from cribscore.game import (
    Dealt,
    Game,
    Match,
    Phase,
    Player,
    Resign,
    View,
    cards_in_move,
    events_of_this_deal,
    has_choice,
    has_evaluator,
    moves_by,
    replay,
    take_back,
)
from cribscore.report import hint_for, judgement, report_of
from cribscore.strategy import advise


def why(game: Game, seat: int, typed: str) -> str:
    """Judges the cards typed or, with none, the seat's last real choice."""
    view = game.view(seat)
    if typed:
        is_throw = view.phase is Phase.DISCARD
        count = view.rules.cards_discarded if is_throw else 1
        try:
            return judgement(
                view,
                advise(view),
                pick_cards(typed, view.legal, count, suits_matter=is_throw),
            )[1]
        except CribbageError as error:
            return f"{error}."
    made = [
        (before.view(seat), cards_in_move(move))
        for _, before, mover, move in replay(game)
        if mover == seat and cards_in_move(move)
    ]
    for earlier, cards in reversed(made):
        if has_choice(earlier):
            return judgement(earlier, advise(earlier), cards)[1]
    return hint_for(view).figures if view.legal else "You have made no choice yet."


_SEAT = 0
_HELP = """\
Type cards as 5H, 10d or 5 of hearts. A rank alone (5, Q) will do if it is clear.
  hint       suggest a move, and say why; hint more gives the figures
  why        judge your last move; why CARDS judges one that you might make now
  undo       take back your last move
  save FILE  save the game there, now and after every move
  resign     give up this game
  help       show this
  quit       leave"""


class _Overtaken(Exception):
    """The question that was asked no longer stands."""


class Session:
    def __init__(
        self, contest: Game | Match, bot: Player, names: Sequence[str], file: SaveFile | None
    ) -> None:
        self._contest = contest
        self._bot = bot
        self._names = names
        self._saver = Saver(file)
        self._screen = Screen()
        self._table = Display(self._screen, contest.rules, names)

    def run(self) -> None:
        self._screen.say("Type help for the commands.", "dim")
        try:
            self._play_game()
            while self._contest.winner is None:
                self._ask("Enter for the next game> ", is_move=False, can_undo=False)
                self._play_game()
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

    def _play_game(self) -> None:
        contest = self._contest
        if isinstance(contest, Game):
            self._game = contest
        else:
            self._game = contest.next_game() if contest.winner is None else contest.games[-1]
            self._game.meta.setdefault("names", list(self._names))
        self._save()
        view = self._view
        self._call(view.events if len(self._game.deals) == 1 else events_of_this_deal(view))
        while True:
            try:
                while self._game.turn is not None:
                    self._next_move()
                self._finish()
                return
            except _Overtaken:
                continue

    def _next_move(self) -> None:
        if _SEAT in self._game.waiting:
            events = self._own_move()
        else:
            with player_blamed():
                events = self._game.step(self._bot)
        self._save()
        if isinstance(events[-1], Dealt):
            self._call(events[:-1])
            self._ask("Enter for the next deal> ", is_move=False)
            events = events[-1:]
        self._call(events)

    def _own_move(self) -> tuple[Event, ...]:
        view = self._view
        self._table.show(view)
        move = {Phase.DISCARD: self._throw, Phase.PLAY: self._lay, Phase.COUNT: self._claim}
        while True:
            try:
                return move[view.phase](view)
            except CribbageError as error:
                self._screen.paragraph(f"{error}. Try again, or type help.", style="yellow")

    def _throw(self, view: View) -> tuple[Event, ...]:
        count = view.rules.cards_discarded
        cards = "two cards" if count == 2 else "a card"
        typed = self._ask(f"Throw {cards} to {self._table.whose_crib(view)}> ")
        return self._game.discard(
            pick_cards(typed, view.hand, count, suits_matter=True), seat=_SEAT
        )

    def _lay(self, view: View) -> tuple[Event, ...]:
        only = str(view.legal[0]) if len(view.legal) == 1 else ""
        typed = self._ask(f"Your card (Enter for {only})> " if only else "Your card> ")
        return self._game.play(pick_cards(typed or only, view.hand, 1, suits_matter=False)[0])

    def _claim(self, view: View) -> tuple[Event, ...]:
        typed = self._ask(f"Count your {'crib' if view.counting_crib else 'hand'}> ", is_move=False)
        if not (typed.isdecimal() and len(typed) < 4):
            raise IllegalMoveError("Type the points as a number")
        return self._game.claim(int(typed))

    def _finish(self) -> None:
        game, contest = self._game, self._contest
        self._table.show(self._view)
        if isinstance(contest, Match):
            self._table.show_match(contest)
        if has_evaluator(game.rules) and not self._ask(
            "Review the game? [Y/n] ", is_move=False
        ).lower().startswith("n"):
            self._screen.say()
            self._screen.show(report_of(strategy.review(game)))

    def _ask(self, prompt: str, *, is_move: bool = True, can_undo: bool = True) -> str:
        """The first line typed that is not a command."""
        while True:
            typed = read_line(self._screen.faces(prompt))
            rest = "".join(typed.split(None, 1)[1:])
            match [word.lower() for word in typed.split(None, 1)]:
                case ["quit" | "exit"]:
                    if self._may_quit():
                        raise EOFError
                case ["help" | "?"]:
                    self._screen.print(_HELP)
                case ["hint"] | ["hint", "more"] | ["why", _] if not is_move:
                    self._screen.say("There is nothing to choose just now.")
                case ["hint"]:
                    self._screen.paragraph(hint_for(self._view).words)
                case ["hint", "more"]:
                    self._screen.paragraph(" ".join(hint_for(self._view)[1:]))
                case ["why", *_]:
                    self._screen.paragraph(why(self._game, _SEAT, rest))
                case ["undo"]:
                    self._undo(can_undo)
                case ["resign"]:
                    self._resign()
                case ["save"]:
                    self._screen.say("Name the file: save game.json")
                case ["save", _]:
                    self._save_as(Path(os.path.expanduser(rest.strip("'\""))))
                case _:
                    return typed

    def _may_quit(self) -> bool:
        if self._saver.path or self._contest.winner is not None:
            return True
        return confirm("This game is not saved (save FILE does that). Quit? [y/N] ", if_ended=True)

    def _undo(self, can_undo: bool) -> None:
        if not (can_undo and moves_by(self._game, _SEAT)):
            self._screen.say("You have made no move to take back.")
            return
        take_back(self._game, _SEAT)
        self._save()
        self._screen.say("Taken back.")
        raise _Overtaken

    def _resign(self) -> None:
        if self._game.winner is not None:
            self._screen.say("This game is over.")
        elif confirm("Resign this game? [y/N] ", if_ended=False):
            self._call(self._game.apply(Resign(), _SEAT))
            self._save()
            raise _Overtaken

    def _call(self, events: Sequence[Event]) -> None:
        for event in events:
            self._table.call(event)

    def _save(self) -> None:
        self._saver.save(self._contest)

    def _save_as(self, path: Path) -> None:
        try:
            self._saver.move_to(start_saving(path, self._contest))
            self._save()
            self._screen.print(f"Saving to {path}.")
        except CribbageError as error:
            complain(str(error))

    def _leave(self) -> None:
        if self._saver.path is None:
            self._save()
        if (path := self._saver.path) and self._contest.winner is None:
            command = "cribscore play --resume" if is_kept(path) else resume_command(path)
            self._screen.print(f"Saved. To go on: {command}", soft_wrap=True)
        elif path:
            self._screen.print(f"Saved in {path}.", soft_wrap=True)
