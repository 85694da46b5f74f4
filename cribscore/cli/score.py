"""`cribscore score`."""

from argparse import Namespace
from collections.abc import Iterable

from cribscore.cards.card import Card
from cribscore.cards.parse import (
    all_suited,
    assign_suits,
    card_text,
    read_one,
    read_tokens,
    require_count,
)
from cribscore.cli.options import Commands, Parser, add_command, add_json
from cribscore.cli.output import Screen, card_list, print_json
from cribscore.scoring.score import Score
from cribscore.scoring.show import HAND_SIZE, count_hand, find_rank_combos

_RANKS_ONLY = "With bare ranks, no flush or nobs is counted."


def add(commands: Commands) -> Parser:
    parser = add_command(commands, "score", "count a hand or a crib", "5H 5D 5C JS --starter 5S")
    parser.add_argument("cards", nargs="+", help="the four cards, or their bare ranks")
    parser.add_argument("--starter", required=True, metavar="CARD", help="the card turned")
    parser.add_argument("--crib", action="store_true", help="count it as a crib")
    add_json(parser)
    return parser


def run(options: Namespace) -> None:
    held, turned = read_tokens(options.cards), read_one(options.starter, "the starter")
    require_count(held, HAND_SIZE, "a hand")
    suited = all_suited([*held, turned])
    hand, (starter,) = assign_suits(held, [turned])
    if suited:
        score = count_hand(hand, starter, options.crib)
    else:
        score = Score(find_rank_combos((*hand, starter)))
    if options.json:
        print_json(
            {
                "hand": card_list(hand, suits=suited),
                "starter": str(turned),
                "crib": options.crib,
                "suited": suited,
                **score_data(score, () if suited else (*hand, starter)),
            }
        )
        return
    screen = Screen()
    what = f"{card_text(hand, suits=suited)} with {turned}{', as a crib' * options.crib}"
    screen.say(f"{what}: {score.points} point{'s' * (score.points != 1)}", "bold")
    rows = [("Combination", "Cards", "Points", "Total")]
    total = 0
    for combo in score.combos:
        total += combo.points
        cards = card_text(combo.cards, suits=suited)
        rows.append((combo.kind.replace("_", " "), cards, str(combo.points), str(total)))
    if score:
        screen.table(rows, "<<>>")
    screen.say(f"{str(score).capitalize()}.")
    if not suited:
        screen.say(_RANKS_ONLY, "dim")


def score_data(score: Score, bare: Iterable[Card]) -> dict[str, object]:
    """`Score.to_dict`, without the placeholder suits of the `bare` cards."""
    ranks = {str(card): card_text([card], suits=False) for card in bare}
    data = score.to_dict()
    for combo in data["combos"]:
        combo["cards"] = [ranks.get(card, card) for card in combo["cards"]]
    return data
