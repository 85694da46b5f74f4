"""`cribscore peg`."""

from argparse import Namespace
from itertools import accumulate

from cribscore.cards.parse import assign_suits, read_tokens
from cribscore.cli.options import Commands, Parser, add_command, add_json
from cribscore.cli.output import Screen, print_json
from cribscore.cli.score import score_data
from cribscore.errors import InvalidCardError
from cribscore.scoring.play import explain_count


def add(commands: Commands) -> Parser:
    parser = add_command(commands, "peg", "score one count of the play, card by card", "4 6 5")
    parser.add_argument("cards", nargs="+", help="the cards as laid, up to 31; bare ranks will do")
    add_json(parser)
    return parser


def run(options: Namespace) -> None:
    written = read_tokens(options.cards)
    if not written:
        raise InvalidCardError("there are no cards to score")
    (cards,) = assign_suits(written)
    counts = accumulate(card.value for card in cards)
    plays = list(zip(map(str, written), counts, explain_count(options.cards), strict=True))
    if options.json:
        bare = [card for card, token in zip(cards, written, strict=True) if token.suit is None]
        data = [{"card": c, "count": n, **score_data(score, bare)} for c, n, score in plays]
        print_json({"plays": data})
        return
    rows = [(c, str(n), str(score.points), str(score) if score else "") for c, n, score in plays]
    Screen().table([("Card", "Count", "Points", "Call"), *rows], "<>><")
