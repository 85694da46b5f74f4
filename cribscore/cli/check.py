"""`cribscore check`."""

from argparse import Namespace
from pathlib import Path

from cribscore.cli import options as flags
from cribscore.cli.files import load_text, write_output
from cribscore.cli.options import Commands, Parser, as_flag
from cribscore.cli.output import Screen, print_json
from cribscore.cli.review import add_top, claim_page, present
from cribscore.cli.typed import written_deal
from cribscore.errors import Argument, CribbageError
from cribscore.report import html, report_of
from cribscore.strategy import check_game
from cribscore.strategy.grading import GameCheck, check_parsed
from cribscore.text import printable

_FOR_ONE_DEAL = (
    *("dealer", "pone", "from_dealer", "discards", "starter", "played"),
    *("score", "players", "variant", "target", "partners"),
)


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands,
        "check",
        "grade a deal or a game that you played with real cards",
        '"6-7-9-J (3-Q)" --score "0-0*" --cut 6 --played "9 9 (18-2) J (28-1)"',
    )
    parser.add_argument(
        "cards", nargs="*", help="the cards that you kept, then in brackets those thrown"
    )
    purpose = "check whole games, from text files that have one deal on each line"
    parser.add_argument("--file", nargs="+", action="extend", type=Path, help=purpose)
    purpose = "the encoding of --file, such as utf-8 or cp1250"
    parser.add_argument("--encoding", metavar="NAME", help=purpose)
    add_top(parser)
    flags.add_place(parser)
    flags.add_cards(parser, "--discards", "what you threw, if not in brackets", "--throw")
    flags.add_starter(parser)
    flags.add_cards(parser, "--played", "every card laid by any player; it may stop early")
    flags.add_score(parser, "the scores before the deal (default: 0-0)", ranks=False)
    parser.add_argument("--html", type=Path, metavar="FILE", help="also write the check as a page")
    flags.add_force(parser)
    flags.add_json(parser)
    return parser


def run(options: Namespace) -> None:
    if options.file:
        _check_games(options)
    elif not options.cards:
        raise CribbageError('give a deal, such as "6-7-9-J (3-Q)", or a whole game with --file')
    elif options.top is not None:
        raise CribbageError("--top goes with --file: one deal shows all its mistakes")
    elif options.encoding:
        raise CribbageError("--encoding goes with --file")
    else:
        _check_deal(options)


def _check_deal(options: Namespace) -> None:
    deal = written_deal(options, options.cards, "{keep} ({throw}), their crib, at {score}, cut 4")
    check = check_parsed(deal, flags.position(options))
    if options.html:
        write_output(options.html, html(check), "--html", "page", options.force)
    if options.json:
        print_json(check.to_dict())
    else:
        Screen().show(report_of(check))


def _check_games(options: Namespace) -> None:
    if options.cards:
        raise CribbageError("give either cards or --file, not both")
    for name in _FOR_ONE_DEAL:
        if getattr(options, name) is not (False if name in ("dealer", "pone") else None):
            flag = as_flag(Argument(name))
            raise CribbageError(f"{flag} cannot go with --file: the text has its own")
    claim_page(options, options.file)
    checked = [(printable(path.name), _checked(path, options.encoding)) for path in options.file]
    present("Check", checked, [check.to_dict() for _, check in checked], options)


def _checked(path: Path, encoding: str | None) -> GameCheck:
    text = load_text(path, encoding)
    try:
        return check_game(text)
    except CribbageError as error:
        raise CribbageError(f"{path}: {error}") from None
