"""Players by name: a built-in bot, `module:Class` or `exec:COMMAND`."""

import importlib
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from cribscore.arena import Engine
from cribscore.bots import BUILT_IN
from cribscore.errors import CribbageError, quote
from cribscore.game import Player, require_player

CHOICES = f"{', '.join(BUILT_IN)}, your own class as module:Class, or a program as exec:COMMAND"


def make_player(name: str) -> Player:
    if name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()]()
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        raise CribbageError(f"there is no player {quote(name)}: use {CHOICES}")
    if module == "exec":
        return _engine(attribute)
    # As `python -m cribscore` would, so that a file in the current folder is found.
    sys.path.insert(0, os.getcwd())
    try:
        player: Player = getattr(importlib.import_module(module.removesuffix(".py")), attribute)()
    except (Exception, SystemExit) as error:
        raise CribbageError(f"cannot make {name}: {type(error).__name__}: {error}") from None
    require_player(player, name)
    return player


def _engine(command: str) -> Engine:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":  # There, a backslash or an apostrophe is part of a path.
        words.escape, words.quotes = "", '"'
    try:
        return Engine(list(words))
    except ValueError:
        problem = f"exec: needs a command with its quotes closed, not {quote(command)}"
        raise CribbageError(problem) from None


def failure(error: BaseException) -> CribbageError:
    """A player's own exception, as the one line that the command prints."""
    if isinstance(error, CribbageError):
        return error
    message = f"a player raised {type(error).__name__}: {error}"
    return CribbageError(". ".join([message, *getattr(error, "__notes__", ())]))


@contextmanager
def player_blamed() -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise failure(error) from None
