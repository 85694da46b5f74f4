"""`cribscore check`."""

from argparse import Namespace
from pathlib import Path

from cribscore.cli import options as flags
from cribscore.cli.files import write_output
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen, print_json
from cribscore.report import checks, markup, pages
from cribscore.report.deals import grade, lines_of
from cribscore.report.reasons import reasons
from cribscore.report.wording import faces
from cribscore.strategy.grading import DealCheck, check_written, is_mistake


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands,
        "check",
        "grade a deal that you played with real cards",
        '"6-7-9-J (3-Q)" --score "0-0*" --cut 6 --played "9 9 (18-2) J (28-1)"',
    )
    parser.add_argument(
        "cards", nargs="+", help="the four that you kept, then in brackets the two thrown"
    )
    flags.add_seat(parser)
    flags.add_cards(parser, "--discards", "the two that you threw, if not in brackets", "--throw")
    flags.add_starter(parser)
    flags.add_cards(parser, "--played", "every card laid by either player; it may stop early")
    flags.add_score(parser, "the scores before the deal (default: 0-0)", ranks=False)
    parser.add_argument("--html", type=Path, metavar="FILE", help="also write the check as a page")
    flags.add_json(parser)
    return parser


def run(options: Namespace) -> None:
    deal = flags.written_deal(options, options.cards)
    check = check_written(deal, **flags.standpoint(options))
    if options.html:
        page = markup.page(faces(checks.title(check)), pages.check_html(check))
        write_output(options.html, page.encode(), "--html")
    if options.json:
        print_json(check.to_dict())
    else:
        _print(Screen(), check)


def _print(screen: Screen, check: DealCheck) -> None:
    screen.say(checks.title(check), "bold")
    screen.paragraph(f"The throw: {checks.graded(check, check.decisions[0])}.")
    rows = [
        (
            checks.NAMES[seat],
            what,
            count,
            str(points or ""),
            grade(decision) if decision else call * (not count),
        )
        for seat, what, count, points, call, decision in lines_of(check.events, check.decisions)
    ]
    if rows:
        screen.say()
        screen.table([("Who", "Card", "Count", "Points", "Note"), *rows], "<<>><")
    screen.say()
    for caveat in checks.caveats_in_play(check):
        screen.paragraph(caveat)
    screen.paragraph(checks.totals(check))
    screen.paragraph(checks.verdict(check), style="bold")
    for mistake in filter(is_mistake, check.decisions):
        screen.say()
        screen.paragraph(reasons(mistake.view, mistake.best, mistake.chosen))
