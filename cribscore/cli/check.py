"""`cribscore check`."""

from argparse import Namespace
from pathlib import Path

from cribscore.cli import options as flags
from cribscore.cli.files import write_output
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen, print_json
from cribscore.report import (
    check_html,
    check_names,
    check_passages,
    check_title,
    faces,
    whole_page,
)
from cribscore.strategy.grading import check_written
from cribscore.strategy.outcomes import read_standpoint


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands,
        "check",
        "grade a deal that you played with real cards",
        '"6-7-9-J (3-Q)" --score "0-0*" --cut 6 --played "9 9 (18-2) J (28-1)"',
    )
    parser.add_argument(
        "cards", nargs="+", help="the cards that you kept, then in brackets those thrown"
    )
    flags.add_place(parser)
    flags.add_cards(parser, "--discards", "what you threw, if not in brackets", "--throw")
    flags.add_starter(parser)
    flags.add_cards(parser, "--played", "every card laid by any player; it may stop early")
    flags.add_score(parser, "the scores before the deal (default: 0-0)", ranks=False)
    parser.add_argument("--html", type=Path, metavar="FILE", help="also write the check as a page")
    flags.add_json(parser)
    return parser


def run(options: Namespace) -> None:
    deal = flags.written_deal(options, options.cards)
    check = check_written(deal, read_standpoint(**flags.standpoint(options)))
    if options.html:
        page = whole_page(faces(check_title(check)), check_html(check))
        write_output(options.html, page.encode(), "--html")
    if options.json:
        print_json(check.to_dict())
    else:
        Screen().show(check_passages(check, check_names(check)))
