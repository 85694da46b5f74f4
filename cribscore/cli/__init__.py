"""The `cribscore` command. Each subcommand is a module with `add` and `run`."""

import errno
import io
import os
import signal
import sys
from collections.abc import Sequence

from cribscore import __version__
from cribscore.arena import on_stop_signals
from cribscore.cli import (
    advise,
    chances,
    check,
    discard,
    duel,
    opponent,
    pairings,
    peg,
    play,
    review,
    score,
    standings,
    web,
)
from cribscore.cli.files import expanded
from cribscore.cli.options import Parser
from cribscore.cli.output import BAD_INPUT, SIGNALLED, complain, in_flags
from cribscore.errors import CribbageError

_COMMANDS = (
    *(discard, advise, check, chances, score, peg, play, review, opponent, web, duel),
    *(pairings, standings),
)


def build_parser() -> Parser:
    parser = Parser(
        prog="cribscore",
        description="Score cribbage hands, choose discards and plays, and play or review a game.",
        epilog="example:\n  cribscore discard 5H 5D 6C 7S JH KD --dealer",
    )
    parser.add_argument("--version", action="version", version=f"cribscore {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in _COMMANDS:
        command.add(commands).set_defaults(run=command.run)
    return parser


class _Stopped(KeyboardInterrupt):
    """A signal to stop, which tidies up as Ctrl-C does. Its argument is the signal's number."""


def _stop(number: int, frame: object) -> None:
    raise _Stopped(number)


def _is_closed_pipe(error: OSError) -> bool:
    as_windows_says = sys.platform == "win32" and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or as_windows_says


def main(arguments: Sequence[str] | None = None) -> int:
    # A letter that the console lacks is written as its code, so that two names never look alike.
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    if sys.stdout is None:
        complain("cannot write the output: it is closed")
        return 1
    parser = build_parser()
    try:
        try:
            options = parser.parse_args(arguments)
            for name in {"file", "files"} & vars(options).keys():
                setattr(options, name, expanded(getattr(options, name) or ()))
            if "run" in options:
                with on_stop_signals(_stop):
                    options.run(options)
            else:
                parser.print_help()
        finally:
            sys.stdout.flush()
    except CribbageError as error:
        complain(in_flags(error))
        return BAD_INPUT
    except KeyboardInterrupt as stop:
        return SIGNALLED + int(stop.args[0] if isinstance(stop, _Stopped) else signal.SIGINT)
    except OSError as error:
        # Files have their own messages, so this is stdout. If the reader has gone, as `head`
        # does, that is no news. Python would try to write again on its way out.
        if not _is_closed_pipe(error):
            complain(f"cannot write the output: {error.strerror or error}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0
