"""A player that is another program, which answers lines of JSON. See docs/duels.md."""

import json
import os
import threading
import uuid
import weakref
from collections.abc import Sequence
from typing import Any, Self

from cribscore.arena.processes import Program
from cribscore.cards import Card, card_text, parse_cards
from cribscore.errors import Argument, CribbageError, IllegalMoveError, Message, quote
from cribscore.game import View, events_of_this_deal, view_data

_PROTOCOL = 1
# By engine, process and thread. A duel sends a new copy of its players with every task, and the
# copies that one worker gets share a program.
_RUNNING: dict[tuple[str, int, int], tuple[Program, str]] = {}


class Engine:
    """A `Player` that is a program in [any language](../duels.md#other-languages).

    The program starts when it is first asked, once in each worker, and without a shell. Use the
    engine in a `with` block, or call `close`. Otherwise the program ends when Python does.

    Args:
        command: The program and its arguments, such as `["node", "bot.js"]`.
        timeout: The seconds that it has for each answer, its start included.

    Raises:
        CribbageError: From any move, if the program will not start, hangs, dies, answers badly or
            breaks the rules. It is then stopped.

    See Also:
        `duel` and `play_game` take it as they take any `Player`.

    Examples:
        >>> with arena.Engine(["no-such-bot"]) as engine:
        ...     engine.name
        Traceback (most recent call last):
        cribscore.errors.CribbageError: the engine 'no-such-bot' will not start: no such program
    """

    def __init__(self, command: Sequence[str | os.PathLike[str]], *, timeout: float = 10.0) -> None:
        is_a_list = isinstance(command, Sequence) and not isinstance(command, str)
        if not (is_a_list and command and all(isinstance(w, str | os.PathLike) for w in command)):
            problem = f' must be a list, such as ["node", "bot.js"], not {quote(command)}'
            raise CribbageError(Message(Argument("command"), problem))
        if type(timeout) not in (int, float) or not timeout > 0:
            problem = f" must be a number of seconds above 0, not {quote(timeout)}"
            raise CribbageError(Message(Argument("timeout"), problem))
        self._command, self._timeout = tuple(os.fspath(word) for word in command), timeout
        self.seed: int | None = None
        self._id = uuid.uuid4().hex
        weakref.finalize(self, _close, self._id)

    @property
    def name(self) -> str:
        """What the program calls itself."""
        return self._running()[1]

    def reset(self, seed: int) -> None:
        """Tell the program that a game begins, with a seed for any chance that it uses.

        Args:
            seed: A whole number, from which the program's chance choices are to follow.
        """
        self.seed = seed
        self._ask({"ask": "reset", "seed": str(seed)})

    def discard(self, view: View) -> tuple[Card, ...]:
        """Ask the program for its throw.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The cards to throw.
        """
        return self._move("discard", "cards", view, view.rules.cards_discarded)

    def play(self, view: View) -> Card:
        """Ask the program for its card.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The card to lay.
        """
        return self._move("play", "card", view, 1)[0]

    def close(self) -> None:
        """End the program. It starts again if it is asked again."""
        _close(self._id)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Engine({list(self._command)})"

    def _move(self, ask: str, key: str, view: View, count: int) -> tuple[Card, ...]:
        answer = self._ask({"ask": ask, "view": view_data(view, events_of_this_deal(view))})
        if key not in answer:
            raise self._failed(f'answered {quote(answer)} to "{ask}", with no "{key}"')
        try:
            cards = parse_cards(answer[key])
        except CribbageError:
            cards = ()
        if len(cards) != count or not set(cards) <= set(view.legal):
            problem = f"made an illegal move, {quote(answer[key])}: it must {ask} {count} of"
            raise self._failed(f"{problem} {card_text(view.legal)}", IllegalMoveError)
        return cards

    def _running(self) -> tuple[Program, str]:
        if self._key not in _RUNNING:
            try:
                program = Program(self._command)
            except CribbageError as error:
                raise self._failed(str(error)) from None
            _RUNNING[self._key] = program, ""
            name = self._ask({"ask": "hello", "protocol": _PROTOCOL}).get("name")
            _RUNNING[self._key] = program, name if isinstance(name, str) else self._command[0]
        return _RUNNING[self._key]

    @property
    def _key(self) -> tuple[str, int, int]:
        return self._id, os.getpid(), threading.get_ident()

    def _ask(self, question: dict[str, Any]) -> dict[str, Any]:
        program, _ = self._running()
        try:
            line = program.exchange(json.dumps(question).encode(), self._timeout)
        except CribbageError as error:
            raise self._failed(f'{error}, when asked "{question["ask"]}"') from None
        except BaseException:  # An answer that came later would be taken for the next.
            self._stop()
            raise
        try:
            answer = json.loads(line)
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, dict):
            said = quote(line.decode(errors="replace").strip())
            raise self._failed(f"answered {said}, which is not a JSON object")
        return answer

    def _stop(self) -> None:
        if running := _RUNNING.pop(self._key, None):
            running[0].kill()

    def _failed(self, problem: str, kind: type[CribbageError] = CribbageError) -> CribbageError:
        self._stop()
        return kind(f"the engine {quote(' '.join(self._command))} {problem}")


def _close(engine: str) -> None:
    for key in list(_RUNNING):
        if key[:2] == (engine, os.getpid()):
            _RUNNING.pop(key)[0].close()
