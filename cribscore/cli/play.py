"""`cribscore play`: sets up a game, or resumes one."""

import os
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from cribscore.cli.display import YOU
from cribscore.cli.files import load_game, read_record
from cribscore.cli.options import Commands, Parser, add_command
from cribscore.cli.players import BUILT_IN, CHOICES, make_player, player_blamed
from cribscore.cli.saving import SaveFile
from cribscore.cli.session import Session, start_saving
from cribscore.errors import CribbageError
from cribscore.game.dealing import derive
from cribscore.game.game import Game, opening
from cribscore.game.rules import STANDARD_TARGET, Rules
from cribscore.strategy.winning import ADVICE, supports


def add(commands: Commands) -> Parser:
    parser = add_command(commands, "play", "play a game against a bot", "--save game.json")
    parser.add_argument(
        "--bot", help=f"{CHOICES} (default: expert for two players, and otherwise greedy)"
    )
    parser.add_argument("--players", type=int, metavar="N", help="2 (default), 3 or 4")
    parser.add_argument(
        "--target",
        type=int,
        choices=(61, STANDARD_TARGET),
        help="the score that wins (default: 121)",
    )
    parser.add_argument("--seed", help="fixes the deals")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save after every move")
    parser.add_argument(
        "--resume", type=Path, metavar="FILE", help="go on with a saved game, and keep saving to it"
    )
    return parser


def run(options: Namespace) -> None:
    game = _resumed_game(options) if options.resume else _new_game(options)
    name = _bot_name(options.bot, game)
    bot = make_player(name)
    if hasattr(bot, "reset"):
        with player_blamed():
            bot.reset(int.from_bytes(derive(opening(game)["seed"], "bot", 0, 4)))
    names = {
        2: [YOU, name.capitalize() if name in BUILT_IN else "Bot"],
        3: [YOU, "West", "East"],
        4: [YOU, "West", "Partner", "East"],
    }[game.rules.players]
    if not options.resume:
        game.meta = {"names": names, "bot": name}
    file = None
    if options.save and not (options.resume and _is_same_file(options.save, options.resume)):
        file = start_saving(options.save, game)
    elif options.resume:
        file = SaveFile(options.resume)
    with suppress(ImportError):
        import readline  # noqa: F401  (Importing it gives the prompt its arrow keys.)
    Session(game, bot, names, file).run()


def _is_same_file(first: Path, second: Path) -> bool:
    return os.path.realpath(first) == os.path.realpath(second)


def _new_game(options: Namespace) -> Game:
    terms = {name: getattr(options, name) for name in ("players", "target")}
    rules = Rules(**{name: value for name, value in terms.items() if value is not None})
    return Game(rules, seed=options.seed)


def _resumed_game(options: Namespace) -> Game:
    for name in ("players", "target", "seed"):
        if getattr(options, name) is not None:
            raise CribbageError(f"--{name} cannot go with --resume: the saved game has its own")
    return load_game(options.resume, read_record(options.resume))


def _bot_name(asked: str | None, game: Game) -> str:
    saved = game.meta.get("bot")
    if asked is None and isinstance(saved, str):
        # A record may come from anyone, so it never gets to name code to import.
        if saved not in BUILT_IN:
            raise CribbageError("this game was against a bot that is not built in: give --bot")
        asked = saved
    name = asked or ("expert" if supports(game.rules) else "greedy")
    name = name.lower() if name.lower() in BUILT_IN else name
    if name == "expert":
        ADVICE.require(game.rules, "the expert")
    return name
