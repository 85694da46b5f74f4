"""`cribscore check`."""

from argparse import Namespace
from pathlib import Path

from cribscore.cli import options as flags
from cribscore.cli.files import write_output
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen, print_json
from cribscore.report import (
    caveats_in_play,
    check_html,
    check_names,
    check_title,
    check_totals,
    check_verdict,
    faces,
    grade,
    graded,
    lines_of,
    reasons_for,
    whole_page,
)
from cribscore.strategy.grading import DealCheck, check_written, is_mistake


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
    check = check_written(deal, **flags.standpoint(options))
    if options.html:
        page = whole_page(faces(check_title(check)), check_html(check))
        write_output(options.html, page.encode(), "--html")
    if options.json:
        print_json(check.to_dict())
    else:
        _print(Screen(), check)


def _print(screen: Screen, check: DealCheck) -> None:
    screen.say(check_title(check), "bold")
    screen.paragraph(f"The throw: {graded(check, check.decisions[0])}.")
    rows = [
        (
            check_names(check)[seat],
            what,
            count,
            str(points or ""),
            grade(decision) if decision else "" if count else call,
        )
        for seat, what, count, points, call, decision in lines_of(check.events, check.decisions)
    ]
    if rows:
        screen.say()
        screen.table([("Who", "Card", "Count", "Points", "Note"), *rows], "<<>><")
    screen.say()
    for caveat in caveats_in_play(check):
        screen.paragraph(caveat)
    screen.paragraph(check_totals(check))
    screen.paragraph(check_verdict(check), style="bold")
    for mistake in filter(is_mistake, check.decisions):
        screen.say()
        screen.paragraph(reasons_for(mistake.view, mistake.best, mistake.chosen))
