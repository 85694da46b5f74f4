"""`cribscore chances`."""

from argparse import Namespace

from cribscore.cards import read_score, score_text
from cribscore.cli import options as flags
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen
from cribscore.cli.typed import as_typed, print_answer, unused_words, written_deal
from cribscore.errors import CribbageError
from cribscore.report import Table
from cribscore.strategy.advice import SIDE_NAMES
from cribscore.strategy.outcomes import chances_at, position_in_game
from cribscore.text import percent


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands, "chances", "say who is ahead, from the score alone", '"94*-86"'
    )
    parser.add_argument(
        "score",
        nargs="+",
        help="your score and then theirs, with a star on the next dealer's",
    )
    flags.add_place(parser, "you deal next", "the opponent deals next")
    flags.add_game(parser)
    flags.add_skunk_lines(parser)
    flags.add_json(parser)
    return parser


def run(options: Namespace) -> None:
    words, options.score, unused = options.score, None, ""
    try:
        options.score = read_score(as_typed(words))
    except CribbageError as error:  # It may yet be a deal, or a score with a seat in words.
        deal = written_deal(options, words, "{score}, their deal")
        if deal.my_score is None:
            raise error from None
        unused = unused_words(deal, "my_score", "own_crib")
    at, screen = flags.position(options), Screen()
    if options.json:
        mine, *theirs = at.scores
        asked = {
            "own_crib": at.own_crib,
            "my_score": mine,
            "their_score": theirs if len(theirs) > 1 else theirs[0],
            **{name: getattr(at.rules, name) for name in ("target", "players", "variant")},
            "from_dealer": -at.dealer % at.rules.players
            if len(theirs) > 1
            else options.from_dealer,
        }
        print_answer(asked | chances_at(at)._asdict(), unused)
        return
    whose = "your" if at.own_crib else "their"
    rows: Table = [("", "Win", "Win by a skunk")]
    for side, name in enumerate(SIDE_NAMES[at.rules.sides]):
        found = chances_at(position_in_game(at.rules, side, at.dealer, at.scores))
        rows.append((name.capitalize(), percent(found.win), percent(found.skunk)))
    screen.say(f"At {score_text(at.scores)}, with {whose} deal next", "bold")
    screen.table(rows, "<")
    screen.note(unused)
