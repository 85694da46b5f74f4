"""`cribscore duel`."""

from argparse import Namespace
from dataclasses import astuple

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from cribscore.arena import DuelResult, duel, usable_cores
from cribscore.cli.options import (
    Commands,
    Parser,
    add_command,
    add_game,
    add_json,
    add_lowball,
    add_scoring,
    game_rules,
    score_argument,
)
from cribscore.cli.output import Screen, complain, print_json
from cribscore.cli.players import CHOICES, failure, make_player
from cribscore.errors import CribbageError

_GAMES = 1000
_PARTS = ("Dealer: pegging", "hand", "crib", "Pone: pegging", "hand")


def add(commands: Commands) -> Parser:
    parser = add_command(
        commands, "duel", "play two bots against each other", "greedy random --games 2000"
    )
    parser.add_argument("a", help=f"the player whose wins are reported: {CHOICES}")
    parser.add_argument("b", help="its opponent")
    parser.add_argument(
        "--games",
        type=int,
        metavar="N",
        help="how many games to play, as a multiple of the number of sides (default: about 1000)",
    )
    parser.add_argument(
        "--seed", default="0", help="the same seed gives the same deals (default: 0)"
    )
    parser.add_argument(
        "--workers",
        type=int,
        default=usable_cores(),
        metavar="N",
        help="processes to use (default: one for each core)",
    )
    add_game(parser, "from 2 (default) to 6")
    add_lowball(parser)
    add_scoring(parser, "what a win and a skunk are worth to the bots (default: lurch)")
    parser.add_argument(
        "--score", type=score_argument, metavar="A-B", help="start each game from these scores"
    )
    add_json(parser)
    return parser


def run(options: Namespace) -> None:
    players = make_player(options.a), make_player(options.b)
    if options.score and options.score.starred is not None:
        raise CribbageError("--score takes no star here, since each game cuts for the deal")
    if options.games is None:
        options.games = _GAMES - _GAMES % game_rules(options).sides
    so_far: DuelResult | None = None
    terminal = Console(stderr=True)
    # Redrawn by hand, since a drawing thread would be forked into the workers mid-stroke.
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=terminal,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not terminal.is_terminal,
    )
    task = bar.add_task("Playing", total=options.games)

    def note(result: DuelResult) -> None:
        nonlocal so_far
        so_far = result
        won = f"{result.win_rate:.1%} won"
        bar.update(task, completed=result.games, description=won, refresh=True)

    try:
        with bar:
            result = duel(
                *players,
                games=options.games,
                rules=game_rules(options),
                scores=options.score.scores
                if options.score and any(options.score.scores)
                else None,
                seed=options.seed,
                workers=options.workers,
                progress=note,
            )
    except KeyboardInterrupt:
        complain(f"stopped after {so_far.games if so_far else 0:,} of {options.games:,} games")
        if so_far:
            _report(so_far, options)
        raise
    except Exception as error:
        raise failure(error) from None
    _report(result, options)


def _report(result: DuelResult, options: Namespace) -> None:
    names = options.a, options.b
    if options.json:
        data = result.to_dict()
        del data["by_game"]
        print_json({"players": names, **data})
        return
    screen = Screen()
    screen.print(f"{names[0]} against {names[1]}", style="bold")
    screen.say(str(result))
    if result.lead_interval:
        low, high = result.lead_interval
        screen.say(
            f"Lead: {result.lead:+z.2f} points a deal (95% interval {low:+z.2f} to {high:+z.2f})"
        )
    screen.say()
    rows = [
        (name, *(f"{mean:.2f}" for mean in astuple(means)), f"{skunks:,}")
        for name, means, skunks in zip(names, result.per_deal, result.skunks, strict=True)
    ]
    screen.table([("Points a deal", *_PARTS, "Skunks"), *rows], "<", cards=False)
