"""`cribscore play`: sets up a game or a match, or resumes one."""

import os
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from cribscore.bots import BUILT_IN
from cribscore.cli.files import load_record
from cribscore.cli.options import (
    Commands,
    Parser,
    add_command,
    add_game,
    add_lowball,
    add_scoring,
    as_flag,
    game_rules,
)
from cribscore.cli.output import complain
from cribscore.cli.players import CHOICES, make_player, player_blamed
from cribscore.cli.saving import (
    SaveFile,
    game_to_resume,
    games_in_progress,
    resume_command,
    start_saving,
)
from cribscore.cli.session import Session
from cribscore.errors import Argument, CribbageError
from cribscore.game import (
    Game,
    Match,
    Player,
    Rules,
    derive,
    evaluator_for,
    has_evaluator,
    opening,
    seed_of,
)
from cribscore.report import table_names

_TERMS = (
    *("players", "partners", "target", "variant", "lowball", "scoring", "skunk_lines"),
    *("count", "muggins", "to", "best_of", "seed"),
)


def add(commands: Commands) -> Parser:
    parser = add_command(commands, "play", "play a game against a bot", "--save game.json")
    parser.add_argument(
        "--bot",
        help=f"{CHOICES} (default: expert, or greedy in a game that the expert cannot play)",
    )
    add_game(parser, "from 2 (default) to 6")
    add_lowball(parser)
    for flag, purpose in (
        ("--count", "count your own hands, and lose what you miss"),
        ("--muggins", "count your own hands, and the opponent takes what you miss"),
    ):
        parser.add_argument(flag, action="store_true", default=None, help=purpose)
    parser.add_argument(
        "--to", type=int, metavar="N", help="play a match, to this many match points"
    )
    parser.add_argument(
        "--best-of", type=int, metavar="N", help="play a match that is the best of N games"
    )
    add_scoring(parser, "what a win and a skunk are worth in a match (default: lurch)")
    parser.add_argument("--seed", help="a number or text; the same seed gives the same deals")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save here after every move")
    parser.add_argument(
        "--resume",
        nargs="?",
        const=True,
        type=Path,
        metavar="FILE",
        help="go on with the last unfinished game, or with this one",
    )
    return parser


def run(options: Namespace) -> None:
    if options.resume is True:
        options.resume = game_to_resume()
    contest = _resumed(options) if options.resume else _new(options)
    name = _bot_name(options.bot, contest)
    bot = _bot(name, contest)
    names = _names_at_table(contest.rules, name)
    if options.resume and options.bot:
        _change_bot(contest, name)
    if not options.resume:
        contest.meta = {"names": names, "bot": name}
        _point_to_last_game(options.save)
    file = None
    if options.save and not (options.resume and _is_same_file(options.save, options.resume)):
        file = start_saving(options.save, contest)
    elif options.resume:
        file = SaveFile(options.resume)
    with suppress(ImportError):
        import readline  # noqa: F401  (Importing it gives the prompt its arrow keys.)
    Session(contest, bot, names, file).run()


def _point_to_last_game(new_file: Path | None) -> None:
    """`--resume` will now go on with the new game, so say how to get back to the last."""
    last = next((path for path, problem in games_in_progress() if not problem), None)
    if last and not (new_file and _is_same_file(last, new_file)):
        complain(f"your unfinished game is kept. To go back to it: {resume_command(last)}")


def _is_same_file(first: Path, second: Path) -> bool:
    return os.path.realpath(first) == os.path.realpath(second)


def _new(options: Namespace) -> Game | Match:
    counting = "muggins" if options.muggins else "manual" if options.count else "automatic"
    rules = game_rules(options, counting=counting)
    if options.to is None and options.best_of is None:
        return Game(rules, seed=options.seed)
    return Match(rules, to=options.to, best_of=options.best_of, seed=options.seed)


def _resumed(options: Namespace) -> Game | Match:
    for name in _TERMS:
        if getattr(options, name) is not None:
            raise CribbageError(
                f"{as_flag(Argument(name))} cannot go with --resume: the saved game has its own"
            )
    return load_record(options.resume)


def _bot_name(asked: str | None, contest: Game | Match) -> str:
    saved = contest.meta.get("bot")
    if asked is None and isinstance(saved, str):
        # A record may come from anyone, so it never gets to name code to import.
        if saved not in BUILT_IN:
            raise CribbageError("this game was against a bot that is not built in: give --bot")
        asked = saved
    name = asked or ("expert" if has_evaluator(contest.rules) else "greedy")
    if name.lower() in BUILT_IN.keys() - {"random", "greedy"}:
        evaluator_for(contest.rules, f"{name} bot")
    return name.lower() if name.lower() in BUILT_IN else name


def _names_at_table(rules: Rules, bot: str) -> list[str]:
    return table_names(rules, bot.capitalize() if bot in BUILT_IN else "Bot")


def _change_bot(contest: Game | Match, bot: str) -> None:
    """The names follow the bot, unless they are a user's own or their game is over."""
    before = _names_at_table(contest.rules, str(contest.meta.get("bot")))
    games = contest.games if isinstance(contest, Match) else [contest]
    for part in (contest, *games):
        if part.winner is None and part.meta.get("names") == before:
            part.meta["names"] = _names_at_table(contest.rules, bot)
    contest.meta["bot"] = bot


def _bot(name: str, contest: Game | Match) -> Player:
    bot = make_player(name)
    if hasattr(bot, "reset"):
        seed = seed_of(contest) if isinstance(contest, Match) else opening(contest).seed
        with player_blamed():
            bot.reset(int.from_bytes(derive(seed, "bot", 0, 4)))
    return bot
